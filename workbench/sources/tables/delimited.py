"""CSV and TSV: the separator, the rows, and where each cell stands."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message
from workbench.sources.limits import FILE_BYTES, WORKBOOK_CELLS
from workbench.sources.sizes import first_past
from workbench.sources.source import Source
from workbench.sources.tables.table import HEADER_ROWS, NumberedRow

SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\0"  # No source holds it.
_DECLARED = re.compile(r'"?sep=([^\n"])"?[,;\t ]*(?:\n|\Z)', re.IGNORECASE)

csv.field_size_limit(max(csv.field_size_limit(), FILE_BYTES))


@dataclass(frozen=True)
class Dialect:
    separator: str
    has_quotes: bool = True

    def reader(self, text: str, *, strict: bool) -> Iterator[list[str]]:
        return csv.reader(
            io.StringIO(text),
            delimiter=self.separator,
            quoting=csv.QUOTE_MINIMAL if self.has_quotes else csv.QUOTE_NONE,
            skipinitialspace=self.separator != " ",
            strict=strict,
        )

    def rows(self, source: Source, advice: str = "") -> list[NumberedRow]:
        """Each row with its first line. Space at the end of a cell is still there."""
        if source.text.count(self.separator) > WORKBOOK_CELLS:
            detail = Message("the file has more than {most:,} cells. Split it.", most=WORKBOOK_CELLS)
            raise Blocked(
                Cause.TOO_LARGE, detail, first_past(source, re.compile(re.escape(self.separator)), WORKBOOK_CELLS)
            )
        declared = _DECLARED.match(source.text)
        rows: list[NumberedRow] = []
        line = 2 if declared else 1
        try:
            for cells in self.reader(source.text[declared.end() if declared else 0 :], strict=True):
                rows.append((line, cells))
                line += 1 + "".join(cells).count("\n")
        except csv.Error:
            detail = Message(
                "a quote in this row is not closed, or text follows its closing quote. "
                'Close it, and write "" for a quote inside a cell. {advice}',
                advice=advice,
            )
            raise Blocked(Cause.MALFORMED, detail.strip(), Location.of_line(source.path, line)) from None
        return rows

    def spans(self, source: Source, row: NumberedRow) -> Iterator[tuple[int, int, bool]]:
        """The range of each cell, with its quotes, and whether it has them."""
        line, cells = row
        text, start = source.text, source.line_starts[line - 1]
        for cell in cells:
            while self.separator != " " and text.startswith(" ", start):
                start += 1
            is_quoted = self.has_quotes and text.startswith('"', start)
            end = start + len(cell) + (cell.count('"') + 2 if is_quoted else 0)
            yield start, end, is_quoted
            start = end + 1


def declared_separator(source: Source) -> str | None:
    """The one that a first line such as `sep=;` names."""
    declared = _DECLARED.match(source.text)
    return declared[1] if declared else None


def dialect_by_shape(source: Source) -> Dialect:
    """The separator that gives the most rows one width. If none does, the file has one column."""
    if declared := declared_separator(source):
        return Dialect(declared)
    is_tsv = source.path.lower().endswith((".tsv", ".tab"))
    if is_tsv and "\t" in source.text:
        separator = "\t"
    else:
        evenness = {one: _evenness(source.text[:100_000], one) for one in SEPARATORS}
        separator = max(evenness, key=evenness.__getitem__)
        if evenness[separator] == (0, 0) and _splits(source, Dialect(_NO_SEPARATOR)):
            return Dialect(_NO_SEPARATOR)
    # Most programs write TSV with no quoting, so that a quote at the start of a cell is text.
    return Dialect(separator, has_quotes=separator != "\t" or _splits(source, Dialect("\t")))


def _evenness(head: str, separator: str) -> tuple[int, int]:
    """The per cent of rows that have the commonest width, and that width. Nothing if most rows are one cell."""
    rows = list(islice(filter(any, Dialect(separator).reader(head, strict=False)), HEADER_ROWS * 4))
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    if not widths or (len(rows[0]) == 1 and widths.total() * 2 < len(rows)):
        return 0, 0
    count, width = max((count, width) for width, count in widths.items())
    return 100 * count // len(rows), width


def _splits(source: Source, dialect: Dialect) -> bool:
    try:
        return '"' not in source.text or bool(dialect.rows(source))
    except Blocked:
        return False
