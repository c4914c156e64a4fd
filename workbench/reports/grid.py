"""A grid of rules against cases, sparse, for the app and for export."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from workbench.model import Verdict
from workbench.model.message import Message, joined
from workbench.reports.lines import Line, Role, Span


class Mark(NamedTuple):
    """What a cell shows, or what state a row is in."""

    glyph: str
    word: str
    role: Role

    @property
    def span(self) -> Span:
        return Span(f"{self.glyph} " + self.word, self.role)


COVERED = Mark("✓", Message("covered"), "pass")
UNCOVERED = Mark("✗", Message("uncovered"), "fail")
SUSPECT = Mark("~", Message("suspect"), "unproven")
EXCLUDED = Mark("-", Message("excluded"), "muted")


class Column(NamedTuple):
    id: str
    title: str
    role: Role = ""
    words: str = ""
    """What stands for it in a list, where its id would say nothing."""


class GridRow(NamedTuple):
    id: str
    text: str
    state: Mark
    cells: Mapping[int, Mark]
    normative: bool = True


@dataclass(frozen=True)
class Group:
    """A section of the grid."""

    id: str
    title: str
    rows: Sequence[GridRow]

    @cached_property
    def summary(self) -> str:
        return summary(self.rows)

    @cached_property
    def cells(self) -> dict[int, Mark]:
        """Its rows' cells laid over each other, with any that is amiss on top."""
        cells = [cell for row in self.rows for cell in row.cells.items()]
        return dict(sorted(cells, key=lambda cell: cell[1].role in ("fail", "unproven")))


@dataclass(frozen=True, eq=False)
class Grid:
    title: str
    verdict: Verdict | None
    """That of the gate behind it. A grid that is only advice has none."""
    groups: Sequence[Group]
    columns: Sequence[Column]
    notes: Sequence[str]
    """Whatever qualifies the numbers, such as lines that were skipped."""
    describe_row: Callable[[GridRow], Iterable[Line]]
    describe_cell: Callable[[GridRow | None, int], Iterable[Line]]
    heading: str
    """What a person would call it. The title is its name in exports."""
    notices: Sequence[str]
    """The few notes that a screen keeps in sight."""
    column_key: str = ""
    """What the ids of its columns stand for, if they are of our making."""

    @cached_property
    def rows(self) -> list[GridRow]:
        """Each row once, although it may stand in several groups."""
        return list({row.id: row for group in self.groups for row in group.rows}.values())

    @cached_property
    def summary(self) -> str:
        return summary(self.rows)

    @cached_property
    def legend(self) -> list[Mark]:
        return sorted({mark for row in self.rows for mark in row.cells.values()})

    @cached_property
    def idle_columns(self) -> list[int]:
        """The cases that cover nothing."""
        used = {index for row in self.rows if row.state != EXCLUDED for index in row.cells}
        return [index for index in range(len(self.columns)) if index not in used]


def summary(rows: Sequence[GridRow]) -> str:
    """`3/5 covered, 1 uncovered, 1 excluded`. Excluded rules stay in the denominator."""
    states = Counter(row.state.word for row in rows)
    covered = states.pop(COVERED.word, 0)
    return joined(
        ", ",
        (
            Message("{covered}/{count} covered", covered=covered, count=len(rows)),
            *(_counted(word, count) for word, count in states.items()),
        ),
    )


def _counted(state: str, count: int) -> str:
    phrases = {
        UNCOVERED.word: Message("{count} uncovered", count=count),
        SUSPECT.word: Message("{count} suspect", count=count),
        EXCLUDED.word: Message("{count} excluded", count=count),
    }
    return phrases.get(state, f"{count} " + state)
