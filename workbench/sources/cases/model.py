"""Test cases and their results, whatever format a team keeps them in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple

from workbench.model import Location

RunStatus = Literal["passed", "failed", "skipped"]
NO_RESULTS = "none"
TABLE_NAME = "Sheet"
"""The label of the detail that says which of a file's tables a case is in."""


class ReportedName(NamedTuple):
    """One way in which a runner names a test in a JUnit report."""

    owner: tuple[str, ...]
    """The parts of its `classname`."""
    name: str


@dataclass(frozen=True, slots=True)
class Case:
    id: str
    """As typed. A case that has none goes by its title."""
    title: str
    location: Location
    references: tuple[str, ...] = ()
    """Each word of its link columns, and each tag's value. Not all of them are rules."""
    details: tuple[tuple[str, str], ...] = ()
    """Its other fields that are not blank, such as steps and expected results, each with its label."""
    inactive: str = ""
    """If it is deprecated, skipped or the like, and so covers nothing: what sort of case it is, in the plural."""
    runs: tuple["CaseRun", ...] = ()
    """The results that stand beside it in its own file."""
    reported_as: tuple[ReportedName, ...] = ()
    """Of a test in code."""
    namesakes: tuple[str, ...] = ()
    """Where ids begin again, the later cases that were typed with this id, such as `TC-01 (Profile)`."""


class TraceCell(NamedTuple):
    row: str
    column: str
    """In a matrix, the head of its column. In a list of ids, one of them."""
    mark: str
    location: Location


@dataclass(frozen=True)
class Trace:
    """A traceability table. In a matrix, either the rows or the columns are the rules; in a list, the rows are."""

    location: Location
    cells: tuple[TraceCell, ...]
    """Those that are not blank."""
    results: tuple["CaseRun", ...] = ()
    has_blanks: bool = True
    holds_cases: bool = False
    """Whether its rows are also cases, with titles or steps."""

    @property
    def has_marks(self) -> bool:
        return any(cell.mark for cell in self.cells)


@dataclass(frozen=True)
class CaseFile:
    cases: tuple[Case, ...]
    skipped: Mapping[str, int] = field(default_factory=dict)
    """Rows that are no case, by reason."""
    is_code: bool = False
    """Such a file may have no case, as helpers lie among tests."""
    traces: tuple[Trace, ...] = ()


@dataclass(frozen=True, kw_only=True)
class CaseColumns:
    """The `columns:` option of a gate: header names, where the usual ones do not fit or are ambiguous."""

    id: str | None = None
    title: str | None = None
    rules: tuple[str, ...] = ()
    results: tuple[str, ...] = ()
    """`none` says that no column of the cases holds results."""
    sheet: str | None = None
    separator: str | None = None


@dataclass(frozen=True, slots=True)
class CaseRun:
    """One `testcase` of a JUnit report, or one result in a sheet."""

    name: str
    classname: str
    status: RunStatus
    location: Location
    case_ids: tuple[str, ...] = ()
    """Ids that its properties give, or that stand in its name in a form such as `[C12]`."""
    references: tuple[str, ...] = ()
    message: str = ""
    platform: str = ""
    build: str = ""
    when: datetime | None = None
    is_typed: bool = False
    """Whether a tester typed it, and no runner wrote it."""
    is_whole_day: bool = False
    """Whether `when` is the end of a day whose hour is not known."""
    applies: bool = True
    """False for a cell such as `N/A`."""
