"""A spec, cut into rules, with every other line accounted for."""

from dataclasses import dataclass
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
        return {
            "schema": SCHEMA,
            "sections": [{"id": s.id, "heading": s.heading, "level": s.level, "line": s.line} for s in self.sections],
            "rules": [
                {
                    "id": rule.id,
                    "section": rule.section,
                    "text": rule.text,
                    "context": rule.context,
                    "from": rule.origin,
                    "normative": rule.normative,
                    "line": rule.line,
                    "end_line": rule.end_line,
                }
                for rule in self.rules
            ],
            "skipped": [{"reason": s.reason, "line": s.line, "end_line": s.end_line} for s in self.skipped],
        }
