"""CSV and TSV, as rows keyed by the header."""

import re
from typing import Any

from workbench.model import Location
from workbench.model.message import Message
from workbench.sources import limits
from workbench.sources.building import TextBuilder
from workbench.sources.edits import REMOVE
from workbench.sources.formats.base import Format
from workbench.sources.nodes import Mapping, Node, Scalar
from workbench.sources.paragraphs import Paragraph
from workbench.sources.places import Places
from workbench.sources.sizes import too_many
from workbench.sources.source import Source
from workbench.sources.tables.delimited import SEPARATORS, Dialect, dialect_by_shape
from workbench.sources.tables.nodes import Address, Rows, Sheet
from workbench.sources.tables.table import NumberedRow, Table

_DOUBLED_QUOTE = re.compile('""')


class CsvFormat(Format):
    suffixes = ("csv", "tsv")
    is_read_on_use = True
    quote = '"'
    stray = '"'

    def read(self, source: Source) -> list[Node]:
        if source.line_count > limits.VALUES:
            raise too_many(Location(source.path, limits.VALUES + 1, 1), Message("lines"))
        dialect = dialect_by_shape(source)
        rows = dialect.rows(source, Message("To search the file as it is, set `format: text`."))
        filled = 0
        for line, row in rows:
            filled += len(row) - row.count("")
            if filled > limits.VALUES:
                raise too_many(Location(source.path, line, 1), Message("cells"))
        table = Table([(line, list(map(str.strip, cells))) for line, cells in rows])
        cells = [_cells(source, dialect, row, number) for number, row in enumerate(rows)]
        return [Rows(source, [Sheet(table, cells)])]

    def is_blank(self, source: Source) -> bool:
        return not source.text.strip(SEPARATORS + '" \n')

    def escape(self, text: str, value: Node) -> str:
        return text.replace('"', '""')

    def _splice(self, node: Node, data: Any) -> tuple[int, int, str]:
        if data is REMOVE and not node.is_slice and isinstance(node, Scalar | Mapping):
            return node.start, node.end, ""
        return super()._splice(node, data)


class _QuotedCell(Paragraph):
    __slots__ = ()

    def trace(self) -> Places:
        inner = self.source.text[self.start + 1 : self.end - 1]
        start = self.end - 1 - len(inner.lstrip())
        text = TextBuilder(self.source)
        text.unescape(start, start + len(inner.strip()), _DOUBLED_QUOTE, lambda _: '"')
        return text.places


def _cells(source: Source, dialect: Dialect, row: NumberedRow, number: int) -> dict[int, Scalar]:
    cells: dict[int, Scalar] = {}
    for column, (typed, (start, end, is_quoted)) in enumerate(zip(row[1], dialect.spans(source, row), strict=True)):
        if not (text := typed.strip()):
            continue
        if is_quoted:
            cells[column] = _QuotedCell(source, start, end, text, text)
        else:
            begins = start + typed.index(text)
            cells[column] = Paragraph(source, begins, begins + len(text), text, text)
        cells[column].string_key = str(Address("", number, column))
    return cells
