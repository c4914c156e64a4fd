"""A file's text, and the lines and columns in it."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

from workbench.model import Location


class Source:
    """Decoded text with `\\n` line ends and no byte order mark."""

    guessed_encoding = ""

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text
        self._marked: dict[str, frozenset[int]] = {}

    @cached_property
    def line_starts(self) -> Sequence[int]:
        lengths = (len(line) + 1 for line in self.text.split("\n")[:-1])
        return array("I", accumulate(lengths, initial=0))

    @property
    def line_count(self) -> int:
        return self.text.count("\n") + (bool(self.text) and not self.text.endswith("\n"))

    def line_span(self, number: int) -> tuple[int, int]:
        start = self.line_starts[number - 1]
        end = self.text.find("\n", start)
        return start, len(self.text) if end < 0 else end

    def line(self, number: int) -> str:
        start, end = self.line_span(number)
        return self.text[start:end]

    def position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1

    def offset(self, line: int, column: int) -> int:
        return self.line_starts[line - 1] + column - 1

    def lines_with(self, marker: str) -> frozenset[int]:
        """The numbers of the lines that hold a marker."""
        if marker not in self._marked:
            lines = enumerate(self.text.split("\n"), 1)
            self._marked[marker] = frozenset(number for number, line in lines if has_marker(line, marker))
        return self._marked[marker]

    def locate(self, start: int, end: int) -> Location:
        return Location(self.path, *self.position(start), *self.position(end))


class BinarySource(Source):
    """A file that is not text. Its reader lays out what it finds as text, a line for each paragraph or row.

    Findings get their line, column and excerpt from that text.
    """

    def __init__(self, path: str, data: bytes) -> None:
        super().__init__(path, "")
        self.data = data

    def lay_out(self, rows: Sequence[Sequence[str]]) -> list[list[tuple[int, int]]]:
        """Set the text from all rows of cells at once, and give the range of each cell in it."""
        lines, spans, at = [], [], 0
        for cells in rows:
            starts = accumulate((len(cell) + 1 for cell in cells), initial=at)
            spans.append([(start, start + len(cell)) for start, cell in zip(starts, cells, strict=False)])
            lines.append("\t".join(cells).replace("\n", " ") + "\n")
            at += len(lines[-1])
        self.text = "".join(lines)
        return spans


class ByteOffsets:
    """Converts the offsets of a parser that counts UTF-8 bytes. A step costs only its distance from the last."""

    def __init__(self, text: str) -> None:
        self.data = text.encode()
        self._byte = self._character = 0

    def character(self, byte: int) -> int:
        if byte > self._byte:
            self._character += len(self.data[self._byte : byte].decode())
        elif byte < self._byte:
            self._character -= len(self.data[byte : self._byte].decode())
        self._byte = byte
        return self._character


def has_marker(text: str, marker: str) -> bool:
    """Whether the marker is there, and is not just part of a longer Latin word."""
    return marker in text and re.search(f"(?<![A-Za-z]){re.escape(marker)}(?![A-Za-z])", text) is not None
