"""The values that prose is read into."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import compress, count
from typing import Any

from workbench.model import Location
from workbench.model.message import Message
from workbench.sources.nodes import Scalar
from workbench.sources.source import Source

COMMENTS = Message("comments")
"""The `not_prose` of a comment that a reader may see, as in a notebook's code. It meets no requirement."""
HIDDEN = Message("hidden text")
"""The `not_prose` of prose that only a script can show. It meets no requirement, and `scope: prose` still takes it."""


class Paragraph(Scalar):
    """A paragraph, heading, table cell or line of prose."""

    __slots__ = ()

    def shows(self, start: int, end: int) -> bool:
        return self.not_prose(start, end) not in (COMMENTS, HIDDEN)

    def marked(self, marker: str, location: Location) -> bool:
        """A marker counts anywhere on a line that the match touches."""
        return not self.source.lines_with(marker).isdisjoint(range(location.line, location.end_line + 1))


def is_shown(value: Scalar, start: int, end: int) -> bool:
    """Whether `value.text[start:end]` can meet a requirement: it is in no comment, hidden element or unused entry."""
    return value.is_in_use and value.shows(start, end)


def paragraph_at(source: Source, start: int, end: int) -> Paragraph:
    text = source.text[start:end]
    return Paragraph(source, start, end, text, text)


class Lines(Sequence[Paragraph]):
    """Each line that is not blank. A search needs only the texts, so a value is made when asked for."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._numbers = array("I", compress(count(1), map(str.strip, source.text.split("\n"))))

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, index: Any) -> Any:
        return paragraph_at(self.source, *self.source.line_span(self._numbers[index]))

    def texts(self) -> Iterator[str]:
        return filter(str.strip, self.source.text.split("\n"))
