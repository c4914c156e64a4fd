"""The outline of a workbook or a CSV file: a table for each sheet, under the sheet's name if there are several."""

from collections.abc import Iterator

from workbench.sources.nodes import Scalar
from workbench.sources.outlines.blocks import Block, Grid, GridCell, Outline, Run
from workbench.sources.tables.nodes import Rows, Sheet
from workbench.sources.tables.table import header_by_shape


def sheets_outline(rows: Rows) -> Outline:
    sheets = [sheet for sheet in rows.sheets if any(sheet.cells)]
    is_named = sum(not sheet.table.hidden for sheet in sheets) > 1
    return [one for sheet in sheets for one in _sheet(sheet, is_named=is_named)]


def _sheet(sheet: Sheet, *, is_named: bool) -> Iterator[Block | Grid]:
    table = sheet.table
    if table.hidden:
        yield from (_row_as_text(cells, "hidden-sheet") for cells in sheet.cells if cells)
        return
    if is_named:
        line = _row_as_text(next(filter(None, sheet.cells)), "").line
        yield Block([Run(table.name)], line, line, level=1)
    header = header_by_shape([texts for _, texts in table.rows])
    yield from (_row_as_text(cells, "title") for cells in sheet.cells[:header] if cells)
    grid = Grid()
    above: dict[int, GridCell] = {}
    for (line, _), cells in zip(table.rows[header:], sheet.cells[header:], strict=True):
        if not cells:
            continue
        merged = {column for column in table.merged.get(line, ()) if column in above}
        for column in merged:
            above[column].rows += 1
        own = {at: GridCell([_block(cells[at])] if at in cells else []) for at in range(max(cells) + 1)}
        own = {column: cell for column, cell in own.items() if column not in merged}
        above = {**{column: above[column] for column in merged}, **own}
        grid.rows.append(list(own.values()))
    if all(len(row) == 1 for row in grid.rows):  # One column is a list of rules under its name, not a frame.
        grid.rows[0][0].is_head = True
    yield grid


def _block(cell: Scalar) -> Block:
    at = cell.location
    return Block([Run(cell.text)], at.line, at.end_line)


def _row_as_text(cells: dict[int, Scalar], what: str) -> Block:
    first, last = cells[min(cells)].location, cells[max(cells)].location
    return Block([Run(" · ".join(cell.text for cell in cells.values()))], first.line, last.end_line, aside=what)
