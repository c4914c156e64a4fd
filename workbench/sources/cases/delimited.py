"""Cases in CSV and TSV, with whichever separator the header shows."""

from itertools import islice

from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message
from workbench.sources.cases.model import CaseColumns
from workbench.sources.cases.table import find_header
from workbench.sources.source import Source
from workbench.sources.tables.delimited import SEPARATORS, Dialect, declared_separator
from workbench.sources.tables.table import HEADER_ROWS, Table

_SPELLED = {"tab": "\t", "\\t": "\t"}


def delimited_table(source: Source, columns: CaseColumns) -> Table:
    separator = columns.separator or declared_separator(source) or _separator(source.text, columns)
    separator = _SPELLED.get(separator.lower(), separator)
    if len(separator) != 1 or separator in '"\r\n':
        detail = Message(
            "{separator} cannot be a separator. Set `columns: {{separator: …}}` to one character, or `tab`.",
            separator=repr(separator),
        )
        raise Blocked(Cause.MALFORMED, detail, Location(source.path))
    rows = Dialect(separator).rows(
        source,
        Message("If the separator is not {separator}, set `columns: {{separator: …}}`.", separator=repr(separator)),
    )
    return Table([(line, list(map(str.strip, cells))) for line, cells in rows])


def _separator(text: str, columns: CaseColumns) -> str:
    """The one that gives the best header, and of those the widest."""
    head = text[:100_000]

    def fit(separator: str) -> tuple[int, int]:
        rows = [(0, cells) for cells in islice(filter(any, Dialect(separator).reader(head, strict=False)), HEADER_ROWS)]
        points, index = find_header(rows, columns)
        return points, len(rows[index][1]) if rows else 0

    return max(SEPARATORS, key=fit)
