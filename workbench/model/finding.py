"""Places in files, and what was found there."""

from dataclasses import dataclass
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
