"""A comparison as JSON, and as Markdown for a pull request."""

import re
from collections.abc import Iterator
from typing import Any

from workbench.model.wording import printable
from workbench.reports.diff_lines import HEADINGS, conclusion, fate, said, text_lines, whose
from workbench.reports.escaping import markdown, markdown_header, markdown_row
from workbench.review.diff.model import LEVELS, SCHEMA, Comparison


def comparison_json(comparison: Comparison) -> dict[str, Any]:
    return {
        "schema": SCHEMA,
        "against": comparison.against,
        "summary": {level: len(comparison.at(level)) for level in LEVELS},
        "notices": list(comparison.notes),
        "changes": [
            {
                **change._asdict(),
                "location": change.location._asdict() if change.location else None,
                "results": [{"subject": subject, "gate": gate} for subject, gate in keys],
            }
            for change, keys in comparison.changes.items()
        ],
        "files": [
            {
                "path": text.path,
                "state": text.state,
                "old_path": text.old_path,
                "lines": [one.text for one in text_lines(text, None)],
            }
            for text in comparison.texts
        ],
    }


def comparison_markdown(comparison: Comparison) -> Iterator[str]:
    yield f"## {conclusion(comparison)}\n\nAgainst {markdown(comparison.against)}\n"
    yield from (f"\n> {markdown(note)}\n" for note in comparison.notes)
    for level in LEVELS:
        if changes := comparison.at(level):
            yield f"\n### {HEADINGS[level]} ({len(changes)})\n\n{markdown_header('Change', 'Results', 'Place')}"
        for change in changes:
            yield markdown_row(said(change), whose(comparison.changes[change]), str(change.location or ""))
    if comparison.texts:
        yield f"\n### Files ({len(comparison.texts)})\n"
    for text in comparison.texts:
        yield f"\n**{markdown(text.path)}**: {markdown(fate(text))}\n"
        if body := "".join(f"{printable(one.text)}\n" for one in text_lines(text)):
            fence = "`" * max(3, 1 + max(map(len, re.findall("`+", body)), default=0))
            yield f"\n{fence}text\n{body}{fence}\n"
