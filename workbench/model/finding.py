"""Places in files, and what was found there."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple


class Location(NamedTuple):
    """A range in a file. Lines and columns count characters from 1; the end column is exclusive."""

    path: str
    line: int = 1
    column: int = 1
    end_line: int = 1
    end_column: int = 1

    @classmethod
    def of_line(cls, path: str, line: int) -> "Location":
        return cls(path, line, 1, line, 1)

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.column}"


@dataclass(frozen=True, slots=True, order=True)
class Finding:
    """Something that a gate saw at one place.

    `context` is the text around it. With the path and the message it identifies the finding, so
    neither should hold a line number: a finding that only moved is the same finding.
    """

    location: Location
    message: str
    context: str = ""
    use: str = ""
    """What to write instead."""
    why: str = ""
    key: str = field(default="", compare=False)
    """What the authors call the value that it is in: a message's id, a key, a cell."""
    place: str = field(default="", compare=False)
    """Its cell or paragraph, in a file that has no lines."""
    term: str = field(default="", compare=False)
    """The words that a search found, as a reader sees them."""

    @property
    def where(self) -> str:
        """The place as a person would look for it."""
        return f"{self.location.path}, {self.place}" if self.place else str(self.location)


def in_order(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """The distinct findings, sorted. Many come in order already, which a set would undo."""
    return tuple(sorted(dict.fromkeys(findings), key=attrgetter("location", "message", "context", "use", "why")))
