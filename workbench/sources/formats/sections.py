"""`## NAME` sections of tab-separated rows, read as `{NAME: [{column: cell}]}`."""

import re

from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message
from workbench.sources.building import row_of
from workbench.sources.formats.base import Format
from workbench.sources.nodes import Mapping, Node, Scalar, Sequence, text_node
from workbench.sources.paragraphs import Lines
from workbench.sources.sizes import check_count
from workbench.sources.source import Source

_CELL = re.compile(r"[^\t\n]+|\t(?=[\t\n])")
_HEADING = re.compile(r"##\s+(.*?)\s*")


class SectionsFormat(Format):
    """Text above the first section is ignored. The last column takes the rest of the line."""

    needs_columns = True
    searches_keys = True
    case_layout = "mappings"

    def read(self, source: Source) -> list[Node]:
        check_count(source, _CELL, Message("cells"))
        table = Mapping(source, 0, len(source.text))
        rows: Node | None = None
        for line in Lines(source):
            if heading := _HEADING.fullmatch(line.text):
                name = text_node(source, line.start + heading.start(1), line.start + heading.end(1))
                rows = table.get(name.name)
                if rows is None:
                    rows = Sequence(source, line.start, line.end)
                    table.add(name, rows)
            elif isinstance(rows, Sequence):
                rows.add(self._row(line))
        if not table.values and source.text.strip():
            raise Blocked(
                Cause.MALFORMED, Message('there is no "## NAME" line to begin a section'), Location(source.path)
            )
        return [table] if table.values else []

    def _row(self, line: Scalar) -> Mapping:
        cells, start = [], line.start
        for text in line.text.split("\t", len(self.columns) - 1):
            cells.append(text_node(line.source, start, start + len(text)))
            start += len(text) + 1
        if len(cells) < len(self.columns):
            raise Blocked(
                Cause.MALFORMED,
                Message("this line is not {columns}", columns="<TAB>".join(self.columns)),
                line.location,
            )
        return row_of(self.columns, cells)
