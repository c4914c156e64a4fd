"""Why a gate could not check."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from workbench.model.finding import Location
from workbench.model.message import Message


class Cause(StrEnum):
    UNDECLARED = "undeclared"
    NO_FILE = "no-file"
    NO_KEY = "no-key"
    EMPTY = "empty"
    TOO_FEW = "too-few"
    MALFORMED = "malformed"
    UNREADABLE = "unreadable"
    UNKNOWN_FORMAT = "unknown-format"
    TOO_LARGE = "too-large"
    OUTSIDE_ROOT = "outside-root"
    DEFERRED = "deferred"
    HALTED = "halted"
    CRASHED = "crashed"


_CAUSE_LABELS: dict[str, str] = {
    label: label
    for label in (
        Message("undeclared"),
        Message("no-file"),
        Message("no-key"),
        Message("empty"),
        Message("too-few"),
        Message("malformed"),
        Message("unreadable"),
        Message("unknown-format"),
        Message("too-large"),
        Message("outside-root"),
        Message("deferred"),
        Message("halted"),
        Message("crashed"),
    )
}


class Step(NamedTuple):
    """One step that the engine took towards an input."""

    ok: bool
    label: str
    detail: str

    def __str__(self) -> str:
        return Message("{mark} {label}: {detail}", mark="✓" if self.ok else "✗", label=self.label, detail=self.detail)


@dataclass(frozen=True, slots=True)
class Missing:
    """An input, or a part of one, that a gate needs and does not have."""

    input: str
    cause: Cause
    detail: str
    location: Location | None = None
    trace: tuple[Step, ...] = ()
    near: tuple[str, ...] = ()
    """Keys or file names that look like the one that is missing."""
    expected: str = ""
    """The shape that the input should have."""
    in_reading: bool = False
    """Whether a file was found and is itself at fault, rather than a reference, a selector or a schema."""
    wants_entries: bool = False
    """Whether `expected` describes a list of texts, which a text file holds one to a line."""

    @property
    def path(self) -> str | None:
        return self.location.path if self.location else None

    @property
    def where(self) -> str:
        """The file, with the line if one is known. Empty if there is no file."""
        if self.location is None:
            return ""
        path = self.location.path
        return path if self.location == Location(path) else f"{path}:{self.location.line}"

    def __str__(self) -> str:
        return Message("{place}: {detail}", place=self.where, detail=self.detail) if self.location else self.detail


class Blocked(Exception):
    """Raised where something turns out to be unusable. The engine makes it a BLOCKED result."""

    def __init__(self, cause: Cause, detail: str, location: Location | None = None, near: tuple[str, ...] = ()) -> None:
        super().__init__(detail)
        self.cause = cause
        self.detail = detail
        self.location = location
        self.near = near

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Blocked) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(self.cause)

    def __reduce__(self) -> tuple[type["Blocked"], tuple[object, ...]]:
        return Blocked, (self.cause, self.detail, self.location, self.near)

    def copy(self) -> "Blocked":
        """One without a traceback, to keep as a value or to raise again."""
        return Blocked(self.cause, self.detail, self.location, self.near)

    def missing(self, name: str, trace: tuple[Step, ...] = ()) -> Missing:
        step = Step(False, _CAUSE_LABELS[self.cause], self.detail)
        return Missing(name, self.cause, self.detail, self.location, (*trace, step), self.near)
