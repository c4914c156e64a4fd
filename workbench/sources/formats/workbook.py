"""Excel workbooks, as the rows of all sheets, each keyed by its sheet's header."""

import io
from collections.abc import Sequence
from itertools import accumulate

from workbench.model import Location
from workbench.model.message import Message
from workbench.sources import limits
from workbench.sources.edits import REMOVE, Changes
from workbench.sources.formats.base import Format
from workbench.sources.nodes import Node, Scalar
from workbench.sources.paragraphs import Paragraph
from workbench.sources.sizes import too_many
from workbench.sources.source import BinarySource, Source
from workbench.sources.tables.nodes import Address, Rows, Sheet


class WorkbookFormat(Format):
    suffixes = ("xlsx", "xlsm")
    is_binary = True
    is_read_on_use = True
    case_layout = "sheets"

    def read(self, source: Source) -> list[Node]:
        from workbench.sources.tables.loose_text import loose_texts
        from workbench.sources.tables.xlsx import opened, tables_of

        assert isinstance(source, BinarySource)
        with opened(source.path, source.data) as package:
            tables, loose = tables_of(package), list(loose_texts(package))
        texts = [cells for table in tables for _, cells in table.rows]
        texts += [[one.text] for one in loose]
        for line, filled in enumerate(accumulate(len(cells) - cells.count("") for cells in texts), 1):
            if filled > limits.VALUES:
                raise too_many(Location.of_line(source.path, line), Message("cells"))
        spans = iter(source.lay_out(texts))
        sheets = [Sheet(table, []) for table in tables]
        for sheet in sheets:
            for number, (_, cells) in enumerate(sheet.table.rows):
                sheet.cells.append(row := {})
                for column, (text, span) in enumerate(zip(cells, next(spans), strict=True)):
                    if text:
                        row[column] = Paragraph(source, *span, text, text)
                        row[column].string_key = str(Address(sheet.table.name, number, column))
        rows = Rows(source, sheets)
        for one, [span] in zip(loose, spans, strict=True):
            value = Paragraph(source, *span, one.text, one.text)
            value.string_key, value.unsearched = one.key, one.unsearched
            rows.add_outside([value])
        return [rows]

    def edit(self, source: Source, roots: Sequence[Node], changes: Changes) -> bytes:
        """A new workbook with the same cells. A changed one is split into two runs, as a word in bold splits it."""
        from xlsxwriter import Workbook

        [rows] = roots
        assert isinstance(rows, Rows)
        saved = io.BytesIO()
        with Workbook(saved, {"in_memory": True}) as book:
            bold = book.add_format({"bold": True})
            for sheet in rows.sheets:
                page = book.add_worksheet()
                for number, cells in enumerate(sheet.cells):
                    for column, cell in cells.items():
                        text = _new_text(cell, changes)
                        half = len(text) // 2
                        if half and text != cell.text:
                            page.write_rich_string(number, column, text[:half], bold, text[half:])
                        elif text:
                            page.write_string(number, column, text)
        return saved.getvalue()


def _new_text(cell: Scalar, changes: Changes) -> str:
    data = changes.get(cell, cell.text)
    return "" if REMOVE in (data, changes.get(cell.parent), changes.get(cell.root)) else str(data)
