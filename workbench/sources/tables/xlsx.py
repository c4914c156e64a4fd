"""The sheets of a workbook, through calamine. A row's line is its number in its sheet."""

import datetime
import re
from collections.abc import Iterator
from contextlib import contextmanager
from unicodedata import normalize

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message
from workbench.sources.limits import WORKBOOK_CELLS
from workbench.sources.tables.package import Package
from workbench.sources.tables.table import Table

_LITERAL = r"""(?:"[^"]*"|\\.|_.|[-A-Za-z ])*"""
_PADDED = re.compile(rf"({_LITERAL})#*(0+)(?:\.(0+))?({_LITERAL})(?:;.*)?")


@contextmanager
def opened(path: str, data: bytes) -> Iterator[Package]:
    """The workbook's parts. Whatever goes wrong while they are read is `Blocked`."""
    try:
        yield Package(path, data)
    except (Blocked, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in calamine is no `Exception`.
        detail = Message(
            "not a readable workbook ({error}). Save it as .xlsx without a password, or as CSV.", error=error
        )
        raise Blocked(Cause.MALFORMED, detail, Location(path)) from None


def tables_of(package: Package) -> list[Table]:
    tables = []
    formats = package.number_formats()
    book = CalamineWorkbook.from_filelike(package.checked())
    room = WORKBOOK_CELLS
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = book.get_sheet_by_name(about.name)
        room -= _area(sheet)
        if room < 0:
            raise package.too_large(Message("spans more than {most:,} cells", most=WORKBOOK_CELLS))
        tables.append(_table(sheet, formats.get(about.name, {}), about.visible != SheetVisibleEnum.Visible))
    return tables


def _area(sheet: CalamineSheet) -> int:
    """The cells to visit: those up to the last value, and those that a merge fills."""
    last_row, last_column = sheet.end or (-1, -1)
    merges = sheet.merged_cell_ranges or ()
    return (last_row + 1) * (last_column + 1) + sum(max(0, min(end[0], last_row) - start[0]) for start, end in merges)


def _table(sheet: CalamineSheet, formats: dict[tuple[int, int], str], hidden: bool) -> Table:
    grid = [
        [cell.strip() if type(cell) is str else _shown(cell, formats.get((y, x), "")) for x, cell in enumerate(row)]
        for y, row in enumerate(sheet.to_python(skip_empty_area=False) if sheet.end else [])
    ]
    merged: dict[int, dict[int, str]] = {}
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for y in range(top + 1, min(bottom + 1, len(grid))):
            if left < len(grid[top]):
                merged.setdefault(y + 1, {})[left] = grid[top][left]
    return Table(list(enumerate(grid, 1)), normalize("NFC", sheet.name), merged, hidden)


def _shown(value: object, format: str) -> str:
    """What the cell shows, as far as an id needs: 7 under `000` is 007, and 3.1 under `0.00` is 3.10."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ")
    if not isinstance(value, int | float):
        return str(value)
    if format and (match := _PADDED.fullmatch(format)):
        places = len(match[3] or "")
        width = len(match[2]) + (places and places + 1)
        return f"{_literal(match[1])}{value:0{width}.{places}f}{_literal(match[4])}".strip()
    return f"{value:.15g}"


def _literal(text: str) -> str:
    return re.sub(r'"([^"]*)"|\\(.)|_.', lambda match: match[1] or match[2] or "", text)
