"""Collects the paragraphs of a file from the lines that the parser hands over, each at its place."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from docutils import nodes
from docutils.parsers.rst import directives

from workbench.model import Blocked, Cause
from workbench.model.message import Message
from workbench.sources import limits
from workbench.sources.building import TextBuilder
from workbench.sources.extracts import Extract
from workbench.sources.paragraphs import Paragraph
from workbench.sources.rst.inline import inline_paragraphs, with_edges
from workbench.sources.rst.parser import lines_of
from workbench.sources.source import Source

_INLINE_MARK = re.compile(r"[*`|\\]|_(?!\w)")
_SUBSTITUTION = re.compile(r"^ *\.\. +\|([^|\n]+)\| +(replace|unicode):: +(.{1,200})$(?!\n +[^\s:.])", re.MULTILINE)


class RstText:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.lines = lines_of(source)
        self.paragraphs: list[Paragraph] = []
        self.substitutions = _substitutions(source.text)
        self.tables = self.marks = 0
        self.taken: dict[int, int] = {}
        """For a line of a table, the column up to which its cells have been read."""

    def extract(self, lines: Iterable[tuple[int, str]], not_prose: str = "") -> Extract | None:
        """Parts of lines, each given with the index of its line in the file, as one text."""
        text, end = TextBuilder(self.source), 0
        for index, part in lines:
            if text:
                text.add("\n", end, end + 1, not_prose)
            if part := part.strip():
                start, end = self.span(index, part)
                typed = self.source.text[start:end]
                text.add(typed if "\t" in typed else part, start, end, not_prose)
        return Extract(text.build(Paragraph)) if text else None

    def span(self, index: int, part: str) -> tuple[int, int]:
        line = self.lines[index]
        column = line.find(part, self.taken.get(index, 0)) if self.tables else line.rfind(part)
        if column < 0 and (column := line.find(part)) < 0:
            return self.source.line_span(index + 1)
        if self.tables:
            self.taken[index] = column + len(part)
        start, typed = self.source.line_starts[index], self.source.line(index + 1)
        if "\t" not in typed:
            return start + column, start + column + len(part)
        typed_at: list[int] = []
        for number, character in enumerate(typed):
            typed_at += [number] * (8 - len(typed_at) % 8 if character == "\t" else 1)
        return start + typed_at[column], start + typed_at[column + len(part) - 1] + 1

    def verbatim(self, lines: Iterable[tuple[int, str]], not_prose: str) -> None:
        if extract := self.extract(lines, not_prose):
            self.paragraphs.append(extract.whole)

    def prose(self, extract: Extract | None, state: Any) -> None:
        if extract is None:
            return
        marks = len(_INLINE_MARK.findall(extract.text))
        self.marks += marks
        if marks * len(extract.text) > limits.RST_PARAGRAPH or self.marks > limits.VALUES:
            detail = Message("there is too much inline markup up to here. Split the paragraph, or the file.")
            raise Blocked(Cause.TOO_LARGE, detail, extract.whole.location)
        if marks:
            parsed, _ = state.inliner.parse(with_edges(extract.text), 1, state.memo, nodes.paragraph())
            self.paragraphs += extract.in_file(inline_paragraphs(extract, parsed, self.substitutions))
        else:
            self.paragraphs.append(extract.whole)


def _substitutions(text: str) -> dict[str, str]:
    """Those of one short line. A longer one is searched only where it is defined."""
    found = {}
    for name, kind, value in _SUBSTITUTION.findall(text):
        with suppress(ValueError):
            codes = value.partition(" .. ")[0].split()
            shown = value if kind == "replace" else "".join(map(directives.unicode_code, codes))
            found[" ".join(name.lower().split())] = shown
    return found
