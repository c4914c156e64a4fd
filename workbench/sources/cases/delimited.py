"""CSV and TSV, with whichever separator the header shows."""

import csv
import io
import re
from itertools import islice

from workbench.model import Blocked, Cause, Location
from workbench.sources.cases.model import CaseColumns, CaseFile
from workbench.sources.cases.table import HEADER_ROWS, NumberedRow, Table, find_header, read_tables
from workbench.sources.limits import FILE_BYTES, WORKBOOK_CELLS
from workbench.sources.source import Source

_DECLARED = re.compile(r'"?sep=([^\n])"?[,;\t ]*(?:\n|\Z)', re.IGNORECASE)
_SEPARATORS = ",;\t|"
_SPELLED = {"tab": "\t", "\\t": "\t"}

csv.field_size_limit(max(csv.field_size_limit(), FILE_BYTES))


def read_delimited(source: Source, columns: CaseColumns) -> CaseFile:
    declared = _DECLARED.match(source.text)
    text = source.text[declared.end() :] if declared else source.text
    separator = columns.separator or (declared[1] if declared else _separator(text, columns))
    separator = _SPELLED.get(separator.lower(), separator)
    if len(separator) != 1 or separator in '"\r\n':
        detail = f"{separator!r} cannot be a separator. Set `columns: {{separator: …}}` to one character, or `tab`."
        raise Blocked(Cause.MALFORMED, detail, Location(source.path))
    if text.count(separator) > WORKBOOK_CELLS:
        detail = f"the file has more than {WORKBOOK_CELLS:,} cells. Split it."
        raise Blocked(Cause.TOO_LARGE, detail, Location(source.path))
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != " ", strict=True)
    rows: list[NumberedRow] = []
    line = first = 2 if declared else 1
    try:
        for cells in reader:
            rows.append((line, list(map(str.strip, cells))))
            line = first + reader.line_num
    except csv.Error:
        detail = (
            'a quote in this row is not closed, or text follows its closing quote. Close it, and write "" for a quote '
            f"inside a cell. If the separator is not {separator!r}, set `columns: {{separator: …}}`."
        )
        raise Blocked(Cause.MALFORMED, detail, Location.of_line(source.path, line)) from None
    return read_tables(source.path, [Table(rows)], columns, delimited=True)


def _separator(text: str, columns: CaseColumns) -> str:
    """The one that gives the best header, and of those the widest."""
    head = text[:100_000]

    def fit(separator: str) -> tuple[int, int]:
        reader = csv.reader(io.StringIO(head), delimiter=separator, skipinitialspace=True)
        rows = [(0, cells) for cells in islice(filter(any, reader), HEADER_ROWS)]
        points, index = find_header(rows, columns)
        return points, len(rows[index][1]) if rows else 0

    return max(_SEPARATORS, key=fit)
