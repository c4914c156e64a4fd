"""What a reader makes its values, rows and lists with."""

import re
from collections.abc import Callable, Iterable
from collections.abc import Sequence as Listing
from itertools import zip_longest
from typing import TypeVar
from unicodedata import normalize

from workbench.sources.nodes import Mapping, Node, Scalar, Sequence, text_node
from workbench.sources.places import Piece, Places
from workbench.sources.source import Source

S = TypeVar("S", bound=Scalar)


class TextBuilder:
    """Joins the text of a value from pieces of a file, and keeps the place of each.

    `not_prose` says what a piece is if it is no prose, in the plural: "code", "URLs".
    """

    def __init__(self, source: Source) -> None:
        self.source = source
        self._texts: list[str] = []
        self._pieces: list[Piece] = []
        self._length = 0

    def add(self, text: str, start: int, end: int, not_prose: str = "") -> None:
        """Add the text that this range of the file stands for."""
        if text:
            self._pieces.append((self._length, start, end, not_prose))
            self._texts.append(text)
            self._length += len(text)

    def copy(self, start: int, end: int, not_prose: str = "") -> None:
        """Add a range of the file as it is."""
        self.add(self.source.text[start:end], start, end, not_prose)

    def take(self, value: Scalar, start: int, end: int) -> None:
        """Add `value.text[start:end]`, at the places that it has in that value."""
        for first, last in value.places.runs(start, end) if start < end else ():
            self.add(value.text[first:last], *value.places.file_range(first, last), value.not_prose(first, last))

    def unescape(self, start: int, end: int, escape: re.Pattern[str], meaning: Callable[[re.Match[str]], str]) -> None:
        """Add a range with each escape replaced by its meaning. A tag or a line wrap that means "" is seen through."""
        for match in escape.finditer(self.source.text, start, end):
            self.copy(start, match.start())
            self.add(meaning(match), *match.span())
            start = match.end()
        self.copy(start, end)

    @property
    def places(self) -> Places:
        return Places(self._pieces, self._length)

    def __len__(self) -> int:
        return self._length

    def build(self, kind: type[S], span: tuple[int, int] | None = None) -> S:
        """The value so far, after which the builder is empty again.

        `span` is the range that `prove` writes over: by default, from the first piece to the last.
        """
        text = "".join(self._texts)
        start, end = span or (self._pieces[0][1], self._pieces[-1][2])
        value = kind(self.source, start, end, text, text, self.places if text else None)
        self._texts, self._pieces, self._length = [], [], 0
        return value


def rewritten(value: Scalar, pattern: re.Pattern[str], meaning: Callable[[re.Match[str]], str]) -> Scalar:
    """A value with a second layer of escapes replaced, such as the backslashes inside decoded XML."""
    if not pattern.search(value.text):
        return value
    builder, at = TextBuilder(value.source), 0
    for match in pattern.finditer(value.text):
        builder.take(value, at, match.start())
        builder.add(meaning(match), *value.places.file_range(*match.span()))
        at = match.end()
    builder.take(value, at, len(value.text))
    return builder.build(Scalar, (value.start, value.end))


def list_of(source: Source, items: Iterable[Node]) -> Sequence:
    """A list that spans the file."""
    found = Sequence(source, 0, len(source.text))
    for item in items:
        found.add(item)
    return found


def row_of(names: Listing[str], cells: Listing[Node]) -> Mapping:
    """One or more cells, keyed by name. A cell whose name is blank or taken is keyed by its number too."""
    source = cells[0].source
    row = Mapping(source, min(cell.start for cell in cells), max(cell.end for cell in cells))
    for number, (cell, name) in enumerate(zip_longest(cells, names[: len(cells)]), 1):
        key = normalize("NFC", name or f"column {number}")
        while key in row.keys:
            key = f"{key}, column {number}"
        row.add(text_node(source, cell.start, cell.start, key), cell)
    return row
