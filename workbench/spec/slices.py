"""A spec, cut into rules, with every other line accounted for."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

SCHEMA = 1

Origin = Literal["list", "table", "table-row", "prose"]


@dataclass(frozen=True, slots=True)
class Section:
    id: str
    heading: str
    level: int
    line: int


@dataclass(frozen=True, slots=True)
class SpecRule:
    id: str
    section: str
    text: str
    context: str
    origin: Origin
    normative: bool
    line: int
    end_line: int


@dataclass(frozen=True, slots=True)
class Skipped:
    reason: str
    line: int
    end_line: int


@dataclass(frozen=True)
class Slices:
    """Ids here follow the order of the text. Only a lock file makes them last."""

    sections: tuple[Section, ...]
    rules: tuple[SpecRule, ...]
    skipped: tuple[Skipped, ...]

    def to_json(self) -> dict[str, Any]:
        renamed = {"origin": "from"}
        parts = asdict(self, dict_factory=lambda fields: {renamed.get(name, name): value for name, value in fields})
        return {"schema": SCHEMA, **{name: list(records) for name, records in parts.items()}}
