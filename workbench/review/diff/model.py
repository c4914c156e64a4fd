"""The two sides of a comparison, and what it finds."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from workbench.engine.workspace import Workspace
from workbench.model import ExitCode, Location, Report, ResultKey

SCHEMA = 1

Json = dict[str, Any]
Level = Literal["weaker", "worse", "ask", "better", "note"]
LEVELS: tuple[Level, ...] = ("weaker", "worse", "ask", "better", "note")


class Change(NamedTuple):
    level: Level
    kind: str
    message: str
    location: Location | None = None


def weaker(kind: str, message: str, location: Location | None = None) -> Change:
    return Change("weaker", kind, message, location)


class FileChange(NamedTuple):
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
    results: dict[ResultKey, Json]
    bases: dict[ResultKey, Json] | None
    rules: Json | None = None
    """What all results share of the rules. An older report has none, and its rules cannot be run."""
    files: dict[str, bytes] | None = None
    notes: tuple[str, ...] = ()
    near_misses: list[Json] = field(default_factory=list)
    report: Report = field(default_factory=lambda: Report(()))
    """The run itself, unless it was read from a file."""


def inputs_of(bases: Iterable[Json]) -> Iterator[Json]:
    """Each input that these results take."""
    for basis in bases:
        yield from filter(None, [basis["for_each"]])
        for check in basis["checks"]:
            yield from check["inputs"].values()


def digests_read(bases: Iterable[Json]) -> dict[str, str]:
    """By path, of the files that these results have read."""
    return {path: digest for row in inputs_of(bases) for path, digest in row.get("read", {}).items()}


class Context(NamedTuple):
    """What a comparison of two bases needs to know besides them."""

    now: Workspace
    can_experiment: bool
    token_lists: frozenset[str]
    """The names of the inputs of which some old gate needs more tokens."""
    renames: dict[str, str]
    """The new path of each file that was renamed."""
    fewer_findings: frozenset[str] = frozenset()
    """The files in which this result has lost a finding."""


@dataclass(frozen=True)
class Comparison:
    against: str
    compared: int
    changes: dict[Change, list[ResultKey]] = field(default_factory=dict)
    """Each change once, the gravest first, with the results that it applies to."""
    texts: tuple[FileChange, ...] = ()
    notes: tuple[str, ...] = ()
    """What stood in for something, or could not be compared."""

    def at(self, level: Level) -> list[Change]:
        return [change for change in self.changes if change.level == level]

    @property
    def exit_code(self) -> ExitCode:
        return ExitCode.FAIL if self.at("weaker") or self.at("worse") else ExitCode.PASS
