"""The denominator has no holes, by an oracle that shares no code with the slicer."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.sources.document import Document
from workbench.sources.formats import format_named
from workbench.sources.source import Source
from workbench.spec.slicing import slice_document, slice_spec

SPECS = [
    "en_confluence_monitoring",
    "en_oci_distribution",
    "en_semver",
    "ko_bodytory_nested",
    "ko_film_tables",
    "ko_game_enemy_numbers",
    "ko_scheduler_htmltable",
]


def lines_of(entries):
    return {number for one in entries for number in range(one.line, one.end_line + 1)}


def unaccounted(text, slices):
    known = lines_of(slices.rules) | lines_of(slices.skipped) | {section.line for section in slices.sections}
    return [n for n, line in enumerate(text.split("\n"), 1) if any(map(str.isalnum, line)) and n not in known]


@pytest.mark.parametrize("name", SPECS)
def test_a_real_spec_has_no_holes(corpora, name):
    text = (corpora / "specs" / f"{name}.md").read_text(encoding="utf-8")
    slices = slice_spec(Source(name, text))
    assert unaccounted(text, slices) == []
    ruled = lines_of(slices.rules)
    excused = lines_of(s for s in slices.skipped if s.reason in ("empty-row", "repeated-header", "history"))
    lines, fenced, keywords = [*text.split("\n"), ""], False, 0
    for number, line in enumerate(lines[:-1], 1):
        fenced ^= line.strip().startswith("```")
        if fenced:
            assert number not in ruled, line
            continue
        keywords += len(re.findall(r"\b(?:MUST|SHALL)\b", line))
        piped = line.strip().startswith("|") and re.search(r"\w", line)
        if "<td" in line or (piped and not re.fullmatch(r"[\s|:]*-[\s|:-]*", lines[number])):
            assert number in ruled | excused, line
        if re.fullmatch(r"\s*(?:-|\d+\.) \[[^]]*\]\(#.*\)", line):
            assert number not in ruled, line
    assert sum(len(re.findall(r"\b(?:MUST|SHALL)\b", r.text)) for r in slices.rules if r.normative) == keywords


# Each @ becomes a word of its own, which has to come out again.
BLOCKS = [
    "# @",
    "@ MUST @. @\n@.",
    "- @\n  @\n  - @",
    "> 1. @\n>    > @",
    "|a|b|\n|-|-|\n|@|@|@|",
    "|a|b|\n|-|-|\n|@|@ is so. @<br>- @|",
    "<table>@<tr><td rowspan=2>@\n\n<td>@</tr><tr><td><table><tr><td>@</table></table>@",
    "<!-- note --> @",
    "![alt](a.png) @",
    "[@]: @",
    "---",
    "```\ncode\n```",
    "# History\n- @",
    "- [@](#a) @",
    "<div>\n@ `@\n@` **@**. @\n</div>",
]


@given(st.lists(st.tuples(st.sampled_from(BLOCKS), st.sampled_from(["\n", "\n\n"])), max_size=12))
def test_no_word_of_a_generated_spec_vanishes(blocks):
    first, *parts = "".join(block + gap for block, gap in blocks).split("@")
    text = first + "".join(f"w{index}w{part}" for index, part in enumerate(parts))
    slices = slice_spec(Source("spec.md", text))
    assert unaccounted(text, slices) == []
    for number, line in enumerate(text.split("\n"), 1):
        here = [f"{r.text} {r.context}" for r in slices.rules if r.line <= number <= r.end_line]
        found = " ".join(here + [section.heading for section in slices.sections])
        assert [word for word in re.findall(r"w\d+w", line) if word not in found] == []


SCRAPS = [*"\n\n\n |>*_`[]\t\x0c\u3000\\", "- ", "# ", "---", "```", "<!--", "-->", "<![", "a", "한다.", "1. ", "    "]
SCRAPS += ["<table>", "</table>", "<tr>", "<td>", "<th colspan=0>", "<li>", "</ul>", "<h2>", "<pre>", "</pre>", "&#10;"]


@given(st.lists(st.sampled_from(SCRAPS), max_size=60).map("".join))
def test_broken_markup_is_accounted_for_within_the_file(text):
    slices = slice_spec(Source("spec.md", text))
    assert unaccounted(text, slices) == []
    assert all(1 <= one.line <= one.end_line <= text.count("\n") + 1 for one in (*slices.rules, *slices.skipped))


TAGS = [
    "<table>",
    "</table>",
    "<tr>",
    "</tr>",
    "<td>",
    "<th rowspan=2>",
    "<td colspan=3>",
    "<ul>",
    "</ul>",
    "<ol>",
    "<li>",
]
TAGS += ["</li>", "<p>", "<h2>", "</h2>", "<br>", "<b>", "<del>", "<div>", "</div>", "\n", "□ ", *[" @ "] * 8]


@given(st.lists(st.sampled_from(TAGS), max_size=40).map("".join))
def test_no_word_of_a_broken_page_vanishes(page):
    first, *parts = page.split("@")
    text = first + "".join(f"It is w{index}w.{part}" for index, part in enumerate(parts))
    slices = slice_document(Document(Source("spec.html", text), format_named("html")))
    found = " ".join([f"{r.text} {r.context}" for r in slices.rules] + [one.heading for one in slices.sections])
    assert [word for word in re.findall(r"w\d+w", text) if word not in found] == []
