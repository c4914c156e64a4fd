"""Where each character of a value was typed, when the value's text differs from the file's."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from workbench.model.message import Message

Piece = tuple[int, int, int, str]
"""Where a piece begins in the text, its start and end in the file, and what it is if it is not prose."""

_WORDED: dict[str, str] = {label: label for label in (Message("code"), Message("keys"), Message("URLs"))}
"""The readers' labels, as messages that can be translated."""


class Places(NamedTuple):
    """A text of `length` characters, joined from pieces of a file. A look-up is a binary search."""

    pieces: Sequence[Piece]
    length: int
    shift: int = 0
    """Where the value begins in that text, if it is only a part of it."""

    def file_range(self, start: int, end: int) -> tuple[int, int]:
        return self._character(start)[0], self._character(max(start, end - 1))[1]

    def not_prose(self, start: int, end: int) -> str:
        pieces = self.pieces[self._number(start) : self._number(max(start, end - 1)) + 1]
        labels = [piece[3] for piece in pieces]
        return _WORDED.get(labels[0], labels[0]) if all(labels) else ""

    def runs(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        """A range of the text, cut wherever a new piece begins."""
        inner = self.pieces[self._number(start) + 1 : self._number(max(start, end - 1)) + 1]
        return pairwise([start, *(piece[0] - self.shift for piece in inner), end])

    def _number(self, index: int) -> int:
        return bisect_right(self.pieces, index + self.shift, key=itemgetter(0)) - 1

    def _character(self, index: int) -> tuple[int, int]:
        number = self._number(index)
        begins, start, end, _ = self.pieces[number]
        ends = self.pieces[number + 1][0] if number + 1 < len(self.pieces) else self.length
        if ends - begins != end - start:  # An escape or an entity, which stands for its text as a whole.
            return start, end
        at = start + index + self.shift - begins
        return at, at + 1
