"""Rows of a table to rules."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from workbench.matching import Regex
from workbench.sources.outlines.formatting import Target
from workbench.spec.slices import Origin
from workbench.spec.slicing import inline, non_rules
from workbench.spec.slicing.collector import Collector
from workbench.spec.slicing.fragments import fragments
from workbench.spec.slicing.grids import Cell, CellRow
from workbench.spec.slicing.language import has_keyword, is_normative, is_sentence, tidy
from workbench.spec.slicing.statements import DataRow, RowCell, Statement
from workbench.spec.slicing.targets import addresses
from workbench.spec.slicing.written_ids import leading_id, only_ids

_BLANK = re.compile(r"[-–—:\s]*")
_VALUE = re.compile(r"[-+]?\d[\d.,]* ?(?:%|ms|s|초|분|원|개|회)?|[OXox○×✓✗✅❌]")
_WIDEST_CONTEXT = 50
_CLAUSE_WORDS = 4

CellReader = Callable[[str], inline.VisibleText]


class _Placed(NamedTuple):
    column: int
    cell: Cell
    visible: inline.VisibleText
    text: str
    own: bool = True
    """False below the first row of a row span."""

    @property
    def targets(self) -> tuple[Target, ...]:
        return (*self.cell.targets, *self.visible.targets)


def slice_table(rows: list[CellRow], parents: str, read: CellReader, collector: Collector) -> None:
    grid = list(_place(rows, read, collector))
    top = next((i for i, row in enumerate(rows) if not all(cell.head for cell in row.cells)), len(rows))
    if top == len(rows) or any(_reads_as_data(cells, collector.own_ids) for cells in grid[:top]):
        top = 0
    labels: dict[int, str] = {}
    for cells in grid[:top]:
        for one in cells:
            if one.own and one.text:
                for column in range(one.column, one.column + one.cell.columns):
                    labels[column] = f"{labels[column]} / {one.text}" if column in labels else one.text
    table, of_header = collector.next_block(), [one for cells in grid[:top] for one in cells]
    headers = {tuple(one.text for one in cells) for cells in grid[:top]}
    history = non_rules.is_history_table([*labels.values()], non_rules.names_history(collector.heading))
    for index, (row, cells) in enumerate(zip(rows, grid, strict=True)):
        values = tuple(one.text for one in cells)
        collector.next_block()
        if all(_BLANK.fullmatch(one.text) for one in cells if one.own):
            collector.skip("empty-row", row.line, row.end_line)
        elif values in headers and any(map(has_keyword, values)):
            collector.rule(" · ".join(filter(None, values)), parents, "table-row", row.line, row.end_line)
        elif values in headers:
            collector.skip("header-row" if index < top else "repeated-header", row.line, row.end_line)
        elif history and non_rules.is_history_row(values):
            collector.skip("history", row.line, row.end_line)
        else:
            filled = [one for one in cells if one.text]
            named = tuple(RowCell(_label(one, labels), one.text, one.own) for one in filled)
            targets = addresses(target for one in (*of_header, *cells) for target in one.targets)
            for found in _slice_row(row, filled, DataRow(table, tuple(labels.values()), named, parents), collector):
                found.targets = targets


def _place(rows: list[CellRow], read: CellReader, collector: Collector) -> Iterator[list[_Placed]]:
    """Each row's cells by column, with those that reach down from above."""
    reaching: dict[int, tuple[int, _Placed]] = {}
    for index, row in enumerate(rows):
        reaching = {column: span for column, span in reaching.items() if span[0] > index}
        cells, column = [span[1] for span in reaching.values()], 0
        for cell in row.cells:
            while column in reaching:
                column += reaching[column][1].cell.columns
            visible = read(cell.raw)
            for reason, first, last in visible.hidden:
                collector.skip(reason, cell.line + first, cell.line + last + visible.slack)
            cells.append(_Placed(column, cell, visible, tidy(visible.text)))
            if cell.rows > 1:
                reaching[column] = index + cell.rows, cells[-1]._replace(own=False)
            column += cell.columns
        yield sorted(cells, key=lambda one: one.column)


def _reads_as_data(cells: list[_Placed], own_ids: Regex | None) -> bool:
    """Markdown has no table without a header, so people put their first data row there."""
    if own_ids and any(leading_id(one.text, own_ids) or only_ids(one.text, own_ids) for one in cells):
        return True
    values = [one.text for one in cells if _VALUE.fullmatch(one.text)]
    numbers = [int(value) for value in values if value.isdecimal() and len(value) < 10]
    scale = len(values) > 2 and numbers[:1] and numbers == list(range(numbers[0], numbers[0] + len(values)))
    axes = values in (["X"], ["x"]) and any(one.text in ("Y", "y") for one in cells)
    return (bool(values) and not scale and not axes) or any(is_sentence(one.text) for one in cells)


def _slice_row(row: CellRow, cells: list[_Placed], data: DataRow, collector: Collector) -> Iterator[Statement]:
    pairs = [str(cell) for cell in data.cells]
    whole = " · ".join(pairs)
    rest, spoke = [], False
    for index, one in enumerate(cells):
        parts = list(fragments(one.visible.text, one.cell.line, in_cell=True))
        if not any(part.listed or is_sentence(tidy(part.text)) for part in parts):
            rest.append(index)
        elif one.own:
            spoke = True
            others = " · ".join(pairs[:index] + pairs[index + 1 :]) if len(pairs) <= _WIDEST_CONTEXT else whole
            context = " > ".join(filter(None, (data.context, others, data.cells[index].label)))
            cut_from = whole if any(part.bullet for part in parts) else ""
            for part in parts:
                within = " > ".join(filter(None, (context, *part.parents)))
                origin: Origin = "list" if part.listed else "table"
                # The rest of the row is part of each rule, as its context, so each spans the row.
                for text, _, _ in part.statements():
                    found = collector.rule(text, within, origin, row.line, row.end_line, part.mark)
                    found.row, found.bullet, found.cut_from = data, part.bullet, cut_from
                    yield found
    if not spoke or any(_demands(cells[index]) for index in rest):
        text = " · ".join(pairs[index] for index in rest) if spoke else whole
        found = collector.rule(text, data.context, "table-row", row.line, row.end_line)
        found.row = data
        yield found


def _demands(one: _Placed) -> bool:
    """A cell that is no sentence may still be a requirement, and mere context is not counted."""
    return is_normative(one.text) or len(one.text.split()) >= _CLAUSE_WORDS


def _label(one: _Placed, labels: dict[int, str]) -> str:
    if one.cell.columns == 1:
        return labels.get(one.column, "")
    spanned = (labels.get(column, "") for column in range(one.column, one.column + one.cell.columns))
    return ", ".join(filter(None, dict.fromkeys(spanned)))
