"""Pipe tables in Markdown. The heading above a table is its name, as a sheet's is."""

import re
from dataclasses import replace
from typing import Any

import pyromark

from workbench.model import Blocked, Cause, Location
from workbench.sources.cases import table
from workbench.sources.cases.model import CaseColumns, CaseFile
from workbench.sources.formats.markdown import markdown_events, row_cells
from workbench.sources.source import Source
from workbench.sources.tables.table import Table

_MARKUP = re.compile(r"[*_`\[<&\\]")
_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_STRUCK = re.compile(r"</?(?:s|del|strike)>", re.IGNORECASE)
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)


def read_pipe_tables(source: Source, columns: CaseColumns) -> CaseFile:
    data = source.text.encode()
    tables: list[Table] = []
    heading, line, at, html_rows = "", 1, 0, 0
    for event, tag, start, end in markdown_events(source, pyromark.Options.ENABLE_TABLES):
        kind = next(iter(tag)) if isinstance(tag, dict) else tag
        if event != "Start" or kind not in ("Heading", "Table", "TableHead", "TableRow", "Paragraph", "HtmlBlock"):
            continue
        line, at = line + data.count(b"\n", at, start), start
        text = data[start:end].decode().strip()
        if kind == "Heading":
            heading = _plain(text.partition("\n")[0].strip("# "))
        elif kind == "Table":
            tables.append(Table([], heading))
        elif kind == "HtmlBlock":
            html_rows += _COMMENT.sub("", text).lower().count("<tr")
        elif kind == "Paragraph":
            if stray := re.search(r"^[ >]*\|.*\|", text, re.MULTILINE):
                detail = "this row is in no table. Remove the break above it, or give it a header and a |---| line."
                where = Location.of_line(source.path, line + text.count("\n", 0, stray.start()))
                raise Blocked(Cause.MALFORMED, detail, where)
        else:
            tables[-1].rows.append((line, [_plain(cell) for cell in row_cells(text)]))
    for one in tables:
        _refuse_long_rows(source.path, one, columns)
    found = table.read_tables(source.path, tables, columns)
    return replace(found, skipped={**found.skipped, "rows of HTML tables": html_rows}) if html_rows else found


def _refuse_long_rows(path: str, one: Table, columns: CaseColumns) -> None:
    width = len(one.rows[0][1])
    long = next((line for line, cells in one.rows if len(cells) > width), None)
    if long and table.find_header(one.rows, columns)[0]:
        detail = f"this row has more cells than the header's {width}. Write \\| for a bar inside a cell."
        raise Blocked(Cause.MALFORMED, detail, Location.of_line(path, long))


def _plain(cell: str) -> str:
    """The text that a reader sees. `~~` stays, so that a link that is struck out names no rule."""
    if not _MARKUP.search(cell):
        return cell
    parts = []
    # The letter in front keeps a cell such as `1. Open` from being read as a list.
    events: Any = pyromark.events("x " + cell)
    for event in events:
        for name, value in () if isinstance(event, str) else event.items():
            if name in ("Text", "Code"):
                parts.append(value)
            elif name == "InlineHtml":
                parts.append("\n" if _BREAK.match(value) else "~~" if _STRUCK.match(value) else "")
    return "".join(parts)[1:].strip()
