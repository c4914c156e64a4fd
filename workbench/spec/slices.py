"""A spec, cut into rules, with every other line accounted for."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, NamedTuple

from workbench.model import Blocked, Cause, Finding, Location
from workbench.model.message import Message
from workbench.model.wording import quoted
from workbench.sources.source import Source

SCHEMA = 1
MAY_BE_MARKDOWN = re.compile(r"(?:\.(?:txt|text|mdown|mdwn|mkdn?|[qr]md)|(?:^|/)[^./]+)$", re.IGNORECASE)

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
    lead_in: str = ""
    """The label and the sentence that introduce it."""
    mark: str = ""
    """Its step number and check box, after those of its parents."""
    formula: str = ""
    """The code or formula that it introduces."""
    title: str = ""
    """That of its document or sheet, where that is no heading."""
    targets: tuple[str, ...] = ()
    """Where its links lead and which images it shows, with those of its headings, lead-in, parents and row."""
    has_own_id: bool = False
    cut_from: str = ""
    """The paragraph or row, if typed bullets divide it. A version 1 lock holds such text in one piece."""

    def to_json(self) -> dict[str, Any]:
        return {
            "from" if name == "origin" else name: value for name, value in asdict(self).items() if name != "cut_from"
        }


@dataclass(frozen=True, slots=True)
class Skipped:
    reason: str
    line: int
    end_line: int


@dataclass(frozen=True)
class Slices:
    """Ids here follow the order of the text, unless they are the spec's own. Only a lock file makes them last."""

    sections: tuple[Section, ...]
    rules: tuple[SpecRule, ...]
    skipped: tuple[Skipped, ...]
    optional: tuple[SpecRule, ...] = ()
    """Labels and metadata. They are skipped, unless the lock already has them as rules."""
    faults: tuple[Finding, ...] = ()
    unmarked: Mapping[str, str] = field(default_factory=dict)
    """Of Markdown, each text in which a tag raises, lowers or strikes something, as it reads without that."""
    uncounted: Sequence[tuple[str, int]] = ()
    """The name and line of each item that is skipped as unnumbered, though it looks like a rule."""

    def skipped_lines(self) -> Counter[str]:
        """The number of lines that each reason leaves out."""
        lines = {(one.reason, number) for one in self.skipped for number in range(one.line, one.end_line + 1)}
        return Counter(sorted(reason for reason, _ in lines))

    def to_json(self) -> dict[str, Any]:
        return {
            "schema": SCHEMA,
            "sections": [asdict(section) for section in self.sections],
            "rules": [rule.to_json() for rule in self.rules],
            "skipped": [asdict(entry) for entry in self.skipped],
        }


class Spec(NamedTuple):
    source: Source
    slices: Slices


def has_own_ids(specs: Sequence[Spec]) -> bool:
    return any(rule.has_own_id for spec in specs for rule in spec.slices.rules)


def require_own_ids(specs: Sequence[Spec], pattern: object) -> None:
    """A pattern that fits no id would skip most of the spec as unnumbered."""
    if not has_own_ids(specs):
        detail = Message(
            "no heading, item or row of the spec begins with an id that fits {pattern}", pattern=quoted(str(pattern))
        )
        raise Blocked(Cause.EMPTY, detail, Location(specs[0].source.path))
