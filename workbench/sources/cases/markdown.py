"""Cases in Markdown: rows of pipe tables, and sections. The heading above a table is its name, as a sheet's is."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import pyromark

from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message
from workbench.sources.cases import table
from workbench.sources.cases.header import ACTIONS, IDS, RULES, TITLES, fold
from workbench.sources.cases.model import CaseColumns, CaseFile
from workbench.sources.cases.sections import Section, with_sections
from workbench.sources.cases.traces import trace_in
from workbench.sources.formats.markdown import markdown_events, row_cells
from workbench.sources.source import Source
from workbench.sources.tables.table import Table

_BLOCKS = ("Heading", "Table", "TableHead", "TableRow", "Paragraph", "Item", "HtmlBlock")
_FIELD_LABELS = ("항목", "구분", "속성", "item", "field", "attribute", "property", "")
_MARKUP = re.compile(r"[*_`\[<&\\]")
_BOLD_LABEL = re.compile(r"\*\*[^*:]{1,30}:?\*\*:?")
_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_STRUCK = re.compile(r"</?(?:s|del|strike)>", re.IGNORECASE)
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)


def pipe_tables(source: Source) -> list[Table]:
    reader = _MarkdownReader(source)
    reader.read()
    return reader.tables


def read_pipe_tables(source: Source, columns: CaseColumns, read: Callable[[Sequence[Table]], CaseFile]) -> CaseFile:
    reader = _MarkdownReader(source)
    reader.read()
    tables = [one for one in reader.tables if not _is_fields(one)]
    for one in tables:
        _refuse_long_rows(source.path, one, columns)
    sections = [] if columns.sheet else reader.sections
    has_header = any(table.find_header(one.rows, columns)[0] for one in tables)
    if has_header or not with_sections((), sections):
        found = read(tables)
    else:
        traces = tuple(trace for one in tables if (trace := trace_in(source.path, one, columns)))
        found = CaseFile((), {Message("rows of other tables"): sum(len(one.rows) for one in tables)}, traces=traces)
    skipped = Counter(found.skipped)
    skipped[Message("rows of HTML tables")] += reader.html_rows
    skipped[Message("rows of other tables")] += sum(len(one.rows) for one in reader.tables if _is_fields(one))
    return CaseFile(with_sections(found.cases, sections), dict(+skipped), traces=found.traces)


def _is_fields(one: Table) -> bool:
    """Whether it is headed like `Item | Value`, and so describes one thing."""
    labels = one.rows[0][1]
    return len(labels) == 2 and fold(labels[0]) in _FIELD_LABELS


def _is_steps(labels: Sequence[str]) -> bool:
    """Whether it is headed like `Step | Action | Expected result`, with no id, title or links of its own."""
    names = set(map(fold, labels))
    return bool(names & ACTIONS) and names.isdisjoint(IDS[0] | TITLES[0] | TITLES[1] | TITLES[2] | RULES)


class _MarkdownReader:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.tables: list[Table] = []
        """Less those of fields that a section has taken."""
        self.sections: list[Section] = []
        self.html_rows = 0
        self._heading = self._subheading = ""
        self._section: Section | None = None

    def read(self) -> None:
        data, line, at = self.source.text.encode(), 1, 0
        for event, tag, start, end in markdown_events(self.source, pyromark.Options.ENABLE_TABLES):
            kind = next(iter(tag)) if isinstance(tag, dict) else tag
            if event == "End" and kind == "Table":
                self._end_table()
            elif event == "Start" and kind in _BLOCKS:
                line, at = line + data.count(b"\n", at, start), start
                self._block(kind, data[start:end].decode().strip(), line)

    def _block(self, kind: str, text: str, line: int) -> None:
        if kind == "Heading":
            self._start_section(text, line)
        elif kind == "Table":
            self.tables.append(Table([], self._heading))
        elif kind in ("TableHead", "TableRow"):
            self.tables[-1].rows.append((line, [_plain(cell) for cell in row_cells(text)]))
        elif kind == "HtmlBlock":
            self.html_rows += _COMMENT.sub("", text).lower().count("<tr")
        elif kind == "Paragraph" and (stray := re.search(r"^[ >]*\|.*\|", text, re.MULTILINE)):
            detail = Message(
                "this row is in no table. Remove the break above it, or give it a header and a |---| line."
            )
            where = Location.of_line(self.source.path, line + text.count("\n", 0, stray.start()))
            raise Blocked(Cause.MALFORMED, detail, where)
        elif self._section and kind == "Paragraph":
            for one in map(str.strip, text.split("\n")):
                if _BOLD_LABEL.fullmatch(one) and not self._section.awaits_result(self._subheading, one):
                    self._subheading = _plain(one).rstrip(":")
                else:
                    self._section.add_line(_plain(one), self._subheading)
        elif self._section:
            self._section.add_line(_plain(text.partition("\n")[0].partition(" ")[2]), self._subheading)

    def _start_section(self, text: str, line: int) -> None:
        self._heading = _plain(text.partition("\n")[0].strip("# "))
        level = len(text) - len(text.lstrip("#")) or 1
        self._subheading = self._heading
        if section := Section.under(self._heading, level, Location.of_line(self.source.path, line)):
            self._begin(section)
        elif self._section and level <= self._section.level:
            self._section = None

    def _end_table(self) -> None:
        (line, labels), *rows = self.tables[-1].rows
        if _is_fields(self.tables[-1]):
            fields = [(cells[0], "|".join(cells[1:])) for _, cells in rows if cells]
            own = Section.of_fields(fields, Location.of_line(self.source.path, line))
            if own and not (self._section and self._section.level and self._section.id == own.id):
                self._begin(own)
            elif self._section:
                self._section.fields += fields
            else:
                return
            self.tables.pop()
        elif self._section and _is_steps(labels):
            self._section.fields += [pair for _, cells in rows for pair in zip(labels, cells, strict=False)]
            self.tables.pop()

    def _begin(self, section: Section) -> None:
        self.sections.append(section)
        self._section, self._subheading = section, ""


def _refuse_long_rows(path: str, one: Table, columns: CaseColumns) -> None:
    width = len(one.rows[0][1])
    long = next((line for line, cells in one.rows if len(cells) > width), None)
    if long and table.find_header(one.rows, columns)[0]:
        detail = Message(
            "this row has more cells than the header's {width}. Write \\| for a bar inside a cell.", width=width
        )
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
