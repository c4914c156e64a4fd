"""Plain text: lines, paragraphs, and tables in sections."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Iterator
from collections.abc import Sequence as Listing
from itertools import compress, count

from workbench.model import Blocked, Cause, Location
from workbench.sources import limits
from workbench.sources.nodes import Mapping, Node, Sequence, text_node
from workbench.sources.sizes import check_count
from workbench.sources.source import Source, has_marker

_PARAGRAPH = re.compile(r"^[^\S\n]*\S.*(?:\n[^\S\n]*\S.*)*", re.MULTILINE)
_LINE = re.compile(r"\S.*")
_CELL = re.compile(r"[^\t\n]+|\t(?=[\t\n])")
_SECTION = re.compile(r"##\s+(.*?)\s*")

Piece = tuple[int, int, int]
"""Where a piece begins in a passage's text, and its start and end in the file."""


class TextPassage:
    """Text joined from pieces of a file."""

    __slots__ = ("pieces", "source", "text")

    def __init__(self, source: Source, text: str, pieces: Listing[Piece]) -> None:
        self.source = source
        self.text = text
        self.pieces = pieces

    def locate(self, start: int, end: int) -> Location:
        return self.source.locate(self._range(start)[0], self._range(max(start, end - 1))[1])

    def file_range(self, piece: Piece) -> tuple[int, int]:
        return piece[1], piece[2]

    def _range(self, index: int) -> tuple[int, int]:
        number = bisect_right(self.pieces, index, key=lambda piece: piece[0]) - 1
        begins, (start, end) = self.pieces[number][0], self.file_range(self.pieces[number])
        ends = self.pieces[number + 1][0] if number + 1 < len(self.pieces) else len(self.text)
        if ends - begins != end - start:  # An entity or a tag, which stands for its text as a whole.
            return start, end
        return start + index - begins, start + index - begins + 1

    def marked(self, marker: str, location: Location) -> bool:
        """A marker counts anywhere on a line that the match touches."""
        return any(has_marker(self.source.line(line), marker) for line in range(location.line, location.end_line + 1))


class Lines:
    """Each line that is not blank. A search needs only the texts, so a passage is made when asked for."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._numbers = array("L", compress(count(1), map(str.strip, source.text.split("\n"))))

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, index: int) -> TextPassage:
        start, end = self.source.line_span(self._numbers[index])
        return TextPassage(self.source, self.source.text[start:end], ((0, start, end),))

    def __iter__(self) -> Iterator[TextPassage]:
        return map(self.__getitem__, range(len(self)))

    def texts(self) -> Iterator[str]:
        return filter(str.strip, self.source.text.split("\n"))


def read_paragraphs(source: Source) -> list[TextPassage]:
    """Each run of lines that no blank line parts."""
    if source.text.count("\n") > limits.VALUES:
        check_count(source, _PARAGRAPH, "paragraphs")
    return [TextPassage(source, match[0], ((0, *match.span()),)) for match in _PARAGRAPH.finditer(source.text)]


def read_line_list(source: Source) -> list[Node]:
    """The lines as a list, so that a text file can be an input with one entry a line."""
    check_count(source, _LINE, "entries")
    lines = Sequence(source, 0, len(source.text))
    for passage in Lines(source):
        lines.add(text_node(source, *passage.pieces[0][1:]))
    return [lines] if lines.items else []


def read_sections(source: Source, columns: Listing[str]) -> list[Node]:
    """`## NAME` sections of tab-separated rows, as `{NAME: [{column: cell}]}`.

    Text above the first section is ignored. The last column takes the rest of the line.
    """
    check_count(source, _CELL, "cells")
    table = Mapping(source, 0, len(source.text))
    rows: Node | None = None
    for line in Lines(source):
        _, start, end = line.pieces[0]
        if heading := _SECTION.fullmatch(line.text):
            rows = table.get(heading[1])
            if rows is None:
                rows = Sequence(source, start, end)
                table.add(text_node(source, start + heading.start(1), start + heading.end(1)), rows)
        elif isinstance(rows, Sequence):
            rows.add(_row(source, start, end, columns))
    if not table.values and source.text.strip():
        raise Blocked(Cause.MALFORMED, 'there is no "## NAME" line to begin a section', Location(source.path))
    return [table] if table.values else []


def _row(source: Source, start: int, end: int, columns: Listing[str]) -> Mapping:
    row = Mapping(source, start, end)
    cells = source.text[start:end].split("\t", len(columns) - 1)
    if len(cells) < len(columns):
        raise Blocked(Cause.MALFORMED, f"this line is not {'<TAB>'.join(columns)}", row.location)
    for column, cell in zip(columns, cells, strict=True):
        row.add(text_node(source, start, start, column), text_node(source, start, start + len(cell)))
        start += len(cell) + 1
    return row
