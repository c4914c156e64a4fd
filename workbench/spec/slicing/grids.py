"""Pipe and HTML tables as rows of cells, with their text as typed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from html.parser import HTMLParser

from workbench.sources.formats.markdown import DELIMITER_ROW, row_cells
from workbench.sources.outlines.formatting import Target
from workbench.sources.source import Source

MOST_COLUMNS, _MOST_ROWS = 1000, 65534


@dataclass(slots=True)
class Cell:
    raw: str
    line: int
    head: bool = False
    columns: int = 1
    rows: int = 1
    targets: tuple[Target, ...] = ()
    """Those that `raw` does not hold."""


@dataclass(slots=True)
class CellRow:
    line: int
    end_line: int
    cells: list[Cell] = field(default_factory=list)


def pipe_rows(content: str, line: int) -> list[CellRow]:
    lines, rows = content.split("\n"), []
    headed = len(lines) > 1 and bool(DELIMITER_ROW.fullmatch(lines[1]))
    for index, text in enumerate(lines):
        if headed and index == 1:
            continue
        cells = [Cell(raw, line + index, headed and not index) for raw in row_cells(text)]
        rows.append(CellRow(line + index, line + index, cells))
    return rows


def html_parts(content: str, line: int) -> Iterator[Cell | list[CellRow]]:
    """Each table, and as a lone cell each stretch outside the cells, such as a caption."""
    reader = _CellFinder(content, line)
    # html.parser raises on some marked sections. The mask keeps every offset.
    reader.feed(content.replace("<![", "   "))
    reader.close()
    reader.cut(len(content), len(content))
    return iter(reader.parts)


class _CellFinder(HTMLParser):
    """Finds only where cells begin and end. All that lies between is cut from the source, so none of it is lost."""

    def __init__(self, content: str, line: int) -> None:
        super().__init__()
        self.source, self.first = Source("", content), line
        self.parts: list[Cell | list[CellRow]] = []
        self.rows: list[CellRow] = []
        self.cell: Cell | None = None
        self.depth = self.taken = 0
        self.in_head = self.in_row = False
        self.row_style = self.style = ""

    def _line(self, offset: int) -> int:
        return self.first + self.source.position(offset)[0] - 1

    def _offset(self) -> int:
        line, column = self.getpos()
        return self.source.line_starts[line - 1] + column

    def cut(self, start: int, end: int) -> None:
        raw = self.source.text[self.taken : start]
        if self.cell:
            self.cell.raw = f'<span style="{escape(self.style)}">{raw}</span>' if "line-through" in self.style else raw
            self.rows[-1].end_line = self._line(self.taken + len(raw.rstrip()))
        elif raw.strip():
            self.parts.append(Cell(raw, self._line(self.taken)))
        self.cell, self.taken = None, end

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.depth += tag == "table"
        if self.depth != 1 or tag not in ("table", "thead", "tbody", "tfoot", "tr", "td", "th"):
            return
        start = self._offset()
        self.cut(start, start + len(self.get_starttag_text() or ""))
        if tag == "table":
            self.rows = []
        if tag not in ("tr", "td", "th"):
            self.in_head, self.in_row = tag == "thead", False
            return
        if tag == "tr" or not self.in_row:
            if not self.rows:
                self.parts.append(self.rows)
            self.rows.append(CellRow(self._line(start), self._line(start)))
            self.in_row = True
        named = dict(attrs)
        if tag == "tr":
            self.row_style = named.get("style") or ""
        else:
            self.style = " ".join(f"{self.row_style};{named.get('style') or ''}".split())
            columns, rows = _span(named.get("colspan")) or 1, _span(named.get("rowspan")) or _MOST_ROWS
            self.cell = Cell("", self._line(self.taken), self.in_head or tag == "th", min(columns, MOST_COLUMNS), rows)
            self.rows[-1].cells.append(self.cell)

    def handle_endtag(self, tag: str) -> None:
        if self.depth == 1 and tag in ("table", "thead", "tbody", "tfoot", "tr", "td", "th"):
            start = self._offset()
            self.cut(start, self.source.text.find(">", start) + 1 or start)
            if tag == "tr" and self.in_row:
                self.rows[-1].end_line = self._line(start)
            self.in_row &= tag in ("td", "th")
            self.in_head &= tag != "thead"
        if tag == "table" and self.depth:
            self.depth -= 1


def _span(value: str | None) -> int:
    digits = re.match(r"\s*([0-9]{1,5})", value or "")
    return int(digits[1]) if digits else 1
