"""The outline of a workbook or a CSV file: a table for each sheet, under the sheet's name if there are several."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from unicodedata import normalize

from workbench.sources.nodes import Scalar
from workbench.sources.outlines.blocks import Block, Grid, GridCell, Outline
from workbench.sources.outlines.formatting import Run
from workbench.sources.outlines.sheet_formatting import FormattedCells, with_unit
from workbench.sources.source import BinarySource, Source
from workbench.sources.tables.nodes import Rows, Sheet
from workbench.sources.tables.table import Table, column_letters, header_by_shape

_DEFAULT_NAME = re.compile(r"(?:sheet|시트)? ?\d*", re.IGNORECASE)
_BESIDE = {"text box": "", "comment": "comment", "formula": "unsaved-formula"}
_Row = dict[int, Block]
"""The cells that are not blank, by column."""


def sheets_outline(rows: Rows) -> Outline:
    sheets = [sheet for sheet in rows.sheets if any(sheet.cells)]
    is_named = sum(not sheet.table.hidden for sheet in sheets) > 1
    outline: Outline = []
    for sheet, cells in zip(sheets, _cells_of(rows.source, sheets), strict=True):
        outline += _sheet(sheet.table, cells, is_named=is_named)
    return [*outline, *_beside_the_cells(rows)]


def _beside_the_cells(rows: Rows) -> Iterator[Block]:
    """Text boxes are running text. A workbook does not keep them with their sheet, so they follow the last one."""
    for text in rows.outside:
        if (what := _BESIDE.get(text.string_key)) is not None:
            yield replace(_block(text, text.text), aside=what)


def _cells_of(source: Source, sheets: list[Sheet]) -> list[list[_Row]]:
    if not isinstance(source, BinarySource):
        return [[{at: _block(cell, cell.text) for at, cell in row.items()} for row in one.cells] for one in sheets]
    from workbench.sources.tables.xlsx import opened

    with opened(source.path, source.data) as package:
        book = FormattedCells(package)
        units = {normalize("NFC", name): formats for name, formats in package.number_formats().items()}
        return [list(_formatted(one, book, units.get(one.table.name, {}))) for one in sheets]


def _formatted(sheet: Sheet, book: FormattedCells, number_formats: Mapping[tuple[int, int], str]) -> Iterator[_Row]:
    addresses = book.addresses(sheet.table)
    for (line, texts), cells in zip(book.marked(sheet.table).rows, sheet.cells, strict=True):
        row = {}
        for column, cell in cells.items():
            text = with_unit(texts[column], number_formats.get((line - 1, column), ""))
            row[column] = _block(cell, text, addresses.get(f"{column_letters(column)}{line}", ""))
        yield row


def _sheet(table: Table, rows: list[_Row], *, is_named: bool) -> Iterator[Block | Grid]:
    if table.hidden:
        yield from (_row_as_text(cells, "hidden-sheet") for cells in rows if cells)
        return
    first = _row_as_text(next(filter(None, rows)), "").line
    name = Block([Run(table.name)], first, first)
    header = header_by_shape([texts for _, texts in table.rows])
    grid = Grid(titles=[_row_as_text(cells, "title") for cells in rows[:header] if cells])
    if is_named:
        yield replace(name, level=1)
    elif not _DEFAULT_NAME.fullmatch(table.name):
        grid.titles.insert(0, replace(name, aside="title"))
    above: dict[int, GridCell] = {}
    for (line, _), cells in zip(table.rows[header:], rows[header:], strict=True):
        if not cells:
            continue
        merged = {column for column in table.merged.get(line, ()) if column in above}
        for column in merged:
            above[column].rows += 1
        own = {at: GridCell([cells[at]] if at in cells else []) for at in range(max(cells) + 1)}
        own = {column: cell for column, cell in own.items() if column not in merged}
        above = {**{column: above[column] for column in merged}, **own}
        grid.rows.append(list(own.values()))
    if all(len(row) == 1 for row in grid.rows):  # One column is a list of rules under its name, not a frame.
        grid.rows[0][0].is_head = True
    yield grid


def _block(cell: Scalar, text: str, address: str = "") -> Block:
    at = cell.location
    return Block([Run(text, address=address)], at.line, at.end_line)


def _row_as_text(cells: _Row, what: str) -> Block:
    runs = [run for cell in cells.values() for run in (Run(" · "), *cell.runs)]
    return Block(runs[1:], cells[min(cells)].line, cells[max(cells)].end_line, aside=what)
