"""The two sides of a comparison, and what it finds."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from workbench.model import ExitCode, Location

SCHEMA = 1

Json = dict[str, Any]
Key = tuple[str, str]
Level = Literal["weaker", "worse", "ask", "better", "note"]
LEVELS: tuple[Level, ...] = ("weaker", "worse", "ask", "better", "note")


class Change(NamedTuple):
    level: Level
    kind: str
    message: str
    location: Location | None = None


def weaker(kind: str, message: str, location: Location | None = None) -> Change:
    return Change("weaker", kind, message, location)


class Text(NamedTuple):
    """A file that differs. A side is None where it has no such file, or the file is not text."""

    path: str
    state: Literal["added", "removed", "changed", "renamed"]
    old: str | None
    new: str | None
    old_path: str | None = None


@dataclass(frozen=True)
class Side:
    """One run, in the form of the JSON report, so that a revision and a saved report are compared alike."""

    name: str
    results: dict[Key, Json]
    bases: dict[Key, Json] | None
    files: dict[str, bytes] | None = None
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Comparison:
    against: str
    compared: int
    changes: dict[Change, list[Key]] = field(default_factory=dict)
    """Each change once, the gravest first, with the results that it applies to."""
    texts: tuple[Text, ...] = ()
    notes: tuple[str, ...] = ()
    """What stood in for something, or could not be compared."""

    def at(self, level: Level) -> list[Change]:
        return [change for change in self.changes if change.level == level]

    @property
    def exit_code(self) -> ExitCode:
        return ExitCode.FAIL if self.at("weaker") or self.at("worse") else ExitCode.PASS
