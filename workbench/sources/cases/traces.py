"""Traceability tables. They tie rules to cases that stand elsewhere, by marks in a matrix or by lists of ids."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice

from workbench.model import Location
from workbench.model.message import Message
from workbench.sources.cases.header import ACTIONS, IDS, STEPS, TITLES, fold, is_rules_label
from workbench.sources.cases.id_ranges import listed_ids
from workbench.sources.cases.model import NO_RESULTS, CaseColumns, CaseFile, CaseRun, Trace, TraceCell
from workbench.sources.cases.results import result_columns, runs_in
from workbench.sources.cases.table import find_header
from workbench.sources.limits import CASE_COLUMNS
from workbench.sources.tables.table import HEADER_ROWS, NumberedRow, Table

_ID = re.compile(r"[\[(]?((?:(?:[A-Z]{2,5}|Req) (?=\d)|[^\W\d_][\w.~-]{0,60}?)\d[\w.-]*)")
_STRUCK = re.compile("~~.*?~~", re.DOTALL)
_USUAL_CASE_ID = re.compile(r"(?:TC|TS|UT|IT|ST|AT|E2E|TEST|UAT|CASE|T)(?![A-Z])", re.IGNORECASE)
_CASES_LABEL = re.compile(r"test|case|\btcs?(?:\b|_)|\b(?:e2e|unit|manual)\b|verified by|테스트|케이스|매뉴얼", re.I)
_RUNS_LABEL = re.compile(r"test[ _]?(?:cycle|run|execution|plan)", re.IGNORECASE)
_SCENARIOS_LABEL = re.compile(r"scenario|시나리오", re.IGNORECASE)
_CASE_LABEL = re.compile(r"case|\btcs?(?:\b|_)|케이스", re.IGNORECASE)
_COVERAGE_LABEL = re.compile(r"cover|status|커버|상태", re.IGNORECASE)
_GAP = re.compile(r"\W*(?:not covered|uncovered|partial|partly|gap\b|no$|미커버|부분|일부)", re.IGNORECASE)
_DESCRIPTION = TITLES[3]
_TITLE = frozenset().union(*TITLES)
_LONGEST_MARK = 8
_DASHES = "-–—"


def with_traces(
    path: str, tables: Sequence[Table], columns: CaseColumns, read: Callable[[Sequence[Table]], CaseFile]
) -> CaseFile:
    """The cases that `read` finds in the tables that can hold any, and what the traceability tables say."""
    found = [(table, trace_in(path, table, columns)) for table in tables]
    traces = tuple(trace for _, trace in found if trace)
    if not traces or (len(tables) == 1 and _has_a_case_a_row(tables[0], traces[0], columns)):
        return read(tables)
    others = [table for table, trace in found if not trace or trace.holds_cases]
    if any(find_header(table.rows, columns)[0] for table in others if not table.hidden):
        return replace(read(others), traces=traces)
    return CaseFile((), {Message("rows of other tables"): sum(len(table.rows) for table in others)}, traces=traces)


def _has_a_case_a_row(table: Table, trace: Trace, columns: CaseColumns) -> bool:
    """Whether a list of ids reads as well as a sheet of cases: each row has a description and one id of its own."""
    index = find_header(table.rows, columns)[1]
    names, ids = set(map(fold, table.rows[index][1])), [cell.column for cell in trace.cells]
    rows = [line for line, cells in table.rows[index + 1 :] if any(cells)]
    has_one_each = len(set(ids)) == len(ids) and [cell.location.line for cell in trace.cells] == rows
    return bool(names & IDS[0] and names & _DESCRIPTION) and has_one_each and not trace.has_marks


def trace_in(path: str, table: Table, columns: CaseColumns) -> Trace | None:
    is_chosen = not (columns.sheet and table.name) or fold(table.name) == fold(columns.sheet or "")
    if not is_chosen or (table.hidden and not columns.sheet):
        return None
    rows = [row for row in table.rows if any(row[1])]
    for index, (line, labels) in enumerate(islice(rows, HEADER_ROWS)):
        if 1 < len(labels) <= CASE_COLUMNS and not _leading_id(labels[0]):
            reader = _TraceReader(path, table, (line, labels), rows[index + 1 :], columns)
            if trace := reader.matrix() or reader.lists():
                return trace
    return None


def _leading_id(text: str) -> str:
    """`REQ-1` of `REQ-1 Locks the account`."""
    match = _ID.match(text)
    return match[1].rstrip(".-") if match else ""


def _listed_ids(text: str) -> list[str]:
    """Those of a cell that begins with one. `TC-01, 03` is two, and `TC-01~03` is three."""
    text = _STRUCK.sub("", text).lstrip(" ,;")
    return list(listed_ids(text)) if _leading_id(text) else []


def _is_mark(text: str) -> bool:
    return len(text) <= _LONGEST_MARK and not _leading_id(text)


def _cell(cells: Sequence[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


class _TraceReader:
    """Tries one row as the header."""

    def __init__(
        self, path: str, table: Table, header: NumberedRow, body: Sequence[NumberedRow], columns: CaseColumns
    ) -> None:
        self.path, self.table, self.body, self.columns = path, table, body, columns
        self.location, self.labels = Location.of_line(path, header[0]), header[1]
        self.names = [fold(label) for label in self.labels]

    def values(self, column: int) -> list[str]:
        return [text for _, cells in self.body if (text := _cell(cells, column))]

    def holds_ids(self, column: int) -> bool:
        values = self.values(column)
        return sum(bool(_leading_id(text)) for text in values) * 2 > len(values)

    def rules_column(self) -> int | None:
        """The first column that is no row number, if it is named for rules."""
        first = next((at for at, name in enumerate(self.names) if name and name not in IDS[1]), 0)
        is_named = is_rules_label(self.labels[first])
        return first if is_named and not self.is_named_for_cases() and self.holds_ids(first) else None

    def is_named_for_cases(self) -> bool:
        return any(name and fold(name) in self.names for name in (self.columns.id, self.columns.title))

    def matrix(self) -> Trace | None:
        across = [at for at, label in enumerate(self.labels) if _leading_id(label)]
        if len(across) > 1:
            down = next((at for at in range(across[0]) if self.holds_ids(at)), None)
        elif (down := self.rules_column()) is not None and ACTIONS.isdisjoint(self.names):
            # Its columns may be headed by titles or numbers.
            after = range(down + 1, len(self.labels))
            across = [at for at in after if {len(text) for text in self.values(at)} == {1}]
            if all(text in _DASHES for at in across for text in self.values(at)):
                return None
        if down is None or len(across) < 2:
            return None
        marks = [text for at in across for text in self.values(at)]
        if sum(map(_is_mark, marks)) * 2 <= len(marks):
            return None
        heads = {at: _leading_id(self.labels[at]) or self.labels[at] for at in across}
        rows = [(line, head, cells) for line, cells in self.body if (head := _leading_id(_cell(cells, down)))]
        cells = tuple(
            TraceCell(head, heads[at], mark, Location.of_line(self.path, line))
            for line, head, row in rows
            for at in across
            if (mark := _cell(row, at))
        )
        results = self.results(down, across)
        has_titles = any(name in _TITLE | STEPS for at, name in enumerate(self.names) if at != down)
        has_rules_down = is_rules_label(self.labels[down]) or all(map(_USUAL_CASE_ID.match, heads.values()))
        holds_cases = has_titles and not has_rules_down
        has_blanks = len(cells) < len(rows) * len(across)
        return Trace(self.location, cells, results, has_blanks, holds_cases)

    def lists(self) -> Trace | None:
        """A row for each rule, with the ids of its cases. A description before those ids is the rule's."""
        if (down := self.rules_column()) is None:
            return None
        after = range(down + 1, len(self.labels))
        named = (at for at in after if _CASES_LABEL.search(self.labels[at]) and not _RUNS_LABEL.search(self.labels[at]))
        lists = list(filter(self.lists_ids, named))
        if not lists:
            return None
        own = [name for at, name in enumerate(self.names) if at not in lists and name in _TITLE | ACTIONS]
        if not _DESCRIPTION.issuperset(own) or any(name in own for name in self.names[lists[0] :]):
            return None
        cells = tuple(
            TraceCell(self.head(line, row, down), word, "", Location.of_line(self.path, line))
            for line, row in self.body
            for at in self.less_scenarios(lists)
            for word in _listed_ids(_cell(row, at))
        )
        return Trace(self.location, cells, self.results(down, lists))

    def less_scenarios(self, columns: Sequence[int]) -> Sequence[int]:
        """Beside a column of cases, scenarios only group them."""
        if not any(_CASE_LABEL.search(self.labels[at]) for at in columns):
            return columns
        return [
            at for at in columns if _CASE_LABEL.search(self.labels[at]) or not _SCENARIOS_LABEL.search(self.labels[at])
        ]

    def lists_ids(self, column: int) -> bool:
        values = [text for text in self.values(column) if any(map(str.isalnum, text))]
        return sum(bool(_listed_ids(text)) for text in values) * 2 >= len(values) > 0

    def head(self, line: int, cells: Sequence[str], column: int) -> str:
        text = _cell(cells, column) or self.table.merged.get(line, {}).get(column, "")
        return _leading_id(text) or text

    def results(self, down: int, taken: Sequence[int]) -> tuple[CaseRun, ...]:
        """What its own result columns say of each row. `Partly covered` is no pass either."""
        if NO_RESULTS in self.columns.results:
            return ()
        width = len(self.labels)
        body = [(line, [*cells, *[""] * width][:width]) for line, cells in self.body]
        found = result_columns(self.labels, [cells for _, cells in body], [down, *taken], None)
        verdicts = [at for at, label in enumerate(self.labels) if _COVERAGE_LABEL.search(label)]
        gaps = tuple(
            CaseRun(self.head(line, cells, down), "", "skipped", Location.of_line(self.path, line), message=cells[at])
            for line, cells in body
            for at in verdicts
            if at not in found.results and _GAP.match(cells[at])
        )
        return gaps + tuple(
            run
            for line, cells in body
            for run in runs_in(
                found, self.labels, self.head(line, cells, down), [cells], Location.of_line(self.path, line)
            )
        )
