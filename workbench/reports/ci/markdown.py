"""Markdown, for a job summary or a comment on a pull request."""

from bisect import bisect_right
from itertools import accumulate

from workbench.model import Report, Verdict
from workbench.reports.ci.remarks import Checkout, Remark, cut_off_notice, headline, most_important_first, remarks
from workbench.reports.escaping import markdown_header, markdown_row

MOST_BYTES = 1_000_000
"""Of all rows together. GitHub drops a job summary of more than 1 MiB."""


def render(report: Report, checkout: Checkout) -> str:
    worst_first = sorted(report.results, key=lambda result: -result.verdict.severity)
    listed = [remark for result in worst_first for remark in remarks(result, checkout)]
    advice = [_problem_row(remark) for remark in listed if remark.is_advice]
    listed = [remark for remark in listed if not remark.is_advice]
    problems = [_problem_row(remark) for remark in listed]
    near = [markdown_row(near.location.path, near.message) for near in report.near_misses]
    passed = [
        markdown_row(result.subject, result.gate, result.outcome.claim, result.outcome.limit)
        for result in report.results
        if result.verdict is Verdict.PASS
    ]
    parts = [f"## {headline(report)}\n", " ".join(report.notices) + "\n"]
    if _size(problems + near + passed + advice) > MOST_BYTES:
        total = len(problems + near + passed + advice)
        near = _fitting(near, MOST_BYTES // 2)
        problems = _fitting([_problem_row(remark) for remark in most_important_first(listed)], MOST_BYTES - _size(near))
        passed = _fitting(passed, MOST_BYTES - _size(problems + near))
        advice = _fitting(advice, MOST_BYTES - _size(problems + near + passed))
        parts.append(cut_off_notice(total - len(problems + near + passed + advice), total) + "\n")
    for title, columns, rows in (
        ("Did not pass", ("Verdict", "Subject", "Gate", "Where", "Why"), problems),
        ("Advice", ("Level", "Subject", "Gate", "Where", "Why"), advice),
        ("Near misses", ("File", "Why"), near),
        ("Passed", ("Subject", "Gate", "Claim", "Limit"), passed),
    ):
        if rows:
            parts += [f"### {title}\n", markdown_header(*columns) + "".join(rows)]
    return "\n".join(parts)


def _problem_row(remark: Remark) -> str:
    return markdown_row(remark.label, remark.result.subject, remark.result.gate, str(remark.location), remark.message)


def _size(rows: list[str]) -> int:
    return len("".join(rows).encode())


def _fitting(rows: list[str], room: int) -> list[str]:
    """As many rows from the top as fit in this many bytes."""
    return rows[: bisect_right(list(accumulate(len(row.encode()) for row in rows)), room)]
