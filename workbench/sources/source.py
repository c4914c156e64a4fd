"""A file's text, and the lines and columns in it."""

import re
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate
from typing import Protocol

from workbench.model import Location


class Source:
    """Decoded text with `\\n` line ends and no byte order mark."""

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split("\n")[:-1])]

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

    @cached_property
    def _byte_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.encode().split(b"\n")[:-1])]

    def offset_of_byte(self, byte: int) -> int:
        """The offset in characters for one in UTF-8 bytes."""
        line = bisect_right(self._byte_starts, byte)
        head = self.line(line).encode()[: byte - self._byte_starts[line - 1]]
        return self.line_starts[line - 1] + len(head.decode())

    def locate(self, start: int, end: int) -> Location:
        return Location(self.path, *self.position(start), *self.position(end))


class Passage(Protocol):
    """A run of text that a phrase may lie in: a scalar, a paragraph, a table cell or a line."""

    @property
    def text(self) -> str: ...

    @property
    def source(self) -> Source: ...

    def locate(self, start: int, end: int) -> Location:
        """Where `text[start:end]` stands in the file."""

    def marked(self, marker: str, location: Location) -> bool:
        """Whether the author put this marker on the match at `location`."""


def has_marker(text: str, marker: str) -> bool:
    """Whether the marker is there, and is not just part of a longer Latin word."""
    return re.search(f"(?<![A-Za-z]){re.escape(marker)}(?![A-Za-z])", text) is not None
