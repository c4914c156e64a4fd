"""The report to sign, as a workbook with a sheet for each table."""

import io
import math
from collections.abc import Sequence
from typing import Any

import xlsxwriter
from rich.cells import cell_len

from workbench.model.wording import printable
from workbench.reports.sign_off import SIGNATURE_HEADER, SIGNERS, SignOff, Table

_LONGEST_CELL = 32_000
"""A little under what Excel holds."""
_LINE_POINTS = 15
_HIGHEST_ROW = 409
_A4 = 9


def as_xlsx(report: SignOff) -> bytes:
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        writer = _SheetWriter(book)
        writer.summary(report)
        for table in report.tables:
            writer.table(table)
    return buffer.getvalue()


class _SheetWriter:
    def __init__(self, book: Any) -> None:
        self._book = book
        # With the format "@", a cell stays text even after someone edits it.
        text = {"num_format": "@", "text_wrap": True, "valign": "top", "border": 1, "border_color": "#d0d7de"}
        self._text = book.add_format(text)
        self._heading = book.add_format({**text, "bold": True, "bg_color": "#f3f4f6"})
        self._number = book.add_format({**text, "num_format": "0", "align": "left"})
        self._title = book.add_format({"bold": True, "font_size": 14})

    def summary(self, report: SignOff) -> None:
        widths = (16, 64, 16, 28)
        sheet = self._sheet("Summary", widths)
        sheet.write_string(0, 0, printable(report.title), self._title)
        row = 2
        for fact in report.facts:
            self._row(sheet, row, fact, widths, self._text)
            row += 1
        for name, count in report.totals.items():
            row += 1
            sheet.write_string(row, 0, name.capitalize(), self._text)
            sheet.write_number(row, 1, count, self._number)
        self._row(sheet, row + 2, SIGNATURE_HEADER, widths, self._heading)
        for offset, signer in enumerate(SIGNERS, 3):
            self._row(sheet, row + offset, (signer, "", "", ""), widths, self._text)
            sheet.set_row(row + offset, 2 * _LINE_POINTS)

    def table(self, table: Table) -> None:
        widths = list(table.widths.values())
        sheet = self._sheet(table.title, widths)
        self._row(sheet, 0, list(table.widths), widths, self._heading)
        for row, cells in enumerate(table.rows, 1):
            self._row(sheet, row, cells, widths, self._text)
        sheet.freeze_panes(1, 0)
        sheet.repeat_rows(0)
        sheet.autofilter(0, 0, len(table.rows), len(widths) - 1)

    def _sheet(self, name: str, widths: Sequence[int]) -> Any:
        sheet = self._book.add_worksheet(name)
        for column, width in enumerate(widths):
            sheet.set_column(column, column, width)
        sheet.set_paper(_A4)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.set_footer("&L&A&R&P / &N")
        return sheet

    def _row(self, sheet: Any, row: int, cells: Sequence[str], widths: Sequence[int], style: Any) -> None:
        lines = 1
        for column, cell in enumerate(cells):
            text = printable(" ".join(cell.split("\n")))
            text = text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]}…"
            # The library takes a text of the form <r>…</r> for markup of its own.
            sheet.write_string(row, column, f"{text} " if text.endswith("</r>") else text, style)
            lines = max(lines, math.ceil(cell_len(text) / (widths[column] - 2)))
        sheet.set_row(row, min(_HIGHEST_ROW, lines * _LINE_POINTS))
