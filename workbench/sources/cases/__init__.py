"""Readers of test cases and results. One that needs a library is imported when a file needs it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message
from workbench.sources import limits
from workbench.sources.cases.delimited import delimited_table
from workbench.sources.cases.junit import cases_of_runs, read_runs
from workbench.sources.cases.model import NO_RESULTS, Case, CaseColumns, CaseFile, CaseRun, Trace
from workbench.sources.cases.table import read_tables
from workbench.sources.cases.traces import trace_in, with_traces
from workbench.sources.cases.tree import read_tree
from workbench.sources.code import grammar_of
from workbench.sources.document import Document
from workbench.sources.sizes import too_many
from workbench.sources.tables.table import Table

__all__ = ["Case", "CaseColumns", "CaseFile", "CaseRun", "read_cases", "read_results", "read_runs", "read_traces"]


def read_cases(document: Document, columns: CaseColumns, *, traces: bool = True) -> CaseFile:
    """The cases of a file, in order. A repeated id gives two cases. Raises `Blocked` rather than guess.

    Without `traces`, a traceability table is read like any other.
    """

    def of_tables(tables: Sequence[Table], *, delimited: bool = False) -> CaseFile:
        read = partial(read_tables, document.path, columns=columns, delimited=delimited)
        return with_traces(document.path, tables, columns, read) if traces else read(tables)

    layout = document.format.case_layout
    if layout == "sheets":
        return of_tables(_sheets(document))
    if document.source.line_count > limits.VALUES:
        raise too_many(Location(document.path, limits.VALUES + 1, 1), Message("lines"))
    if grammar := grammar_of(document.path):
        from workbench.sources.cases.code import read_code_cases

        return read_code_cases(document.source, grammar)
    if document.is_empty:
        return CaseFile(())
    if layout == "mappings":
        return read_tree(document, columns)
    if layout == "pipe tables":
        from workbench.sources.cases.markdown import read_pipe_tables

        return read_pipe_tables(document.source, columns, of_tables)
    suffix = document.path.rpartition(".")[2].lower()
    if suffix == "feature":
        from workbench.sources.cases.gherkin import read_feature

        return read_feature(document.source, columns)
    if suffix == "itest":
        from workbench.sources.cases.code import read_lit_case

        return read_lit_case(document.source)
    if suffix == "xml":
        return cases_of_runs(read_runs(document))
    if suffix in ("csv", "tsv", "tab", "txt") or columns.separator or document.format.name == "csv":
        return of_tables([delimited_table(document.source, columns)], delimited=True)
    detail = Message(
        "cases are read from .csv, .tsv, .txt, .xlsx, .md, .yml, .json, .feature and .xml files, and "
        "from tests in Python, Java, Kotlin, JavaScript and TypeScript. "
        "Rename the file, or set `columns: {{separator: …}}` if it is a table."
    )
    raise Blocked(Cause.UNREADABLE, detail, document.location)


def read_traces(document: Document, columns: CaseColumns) -> list[Trace]:
    """The traceability tables of a workbook, a CSV file or Markdown, whatever else it holds."""
    if document.format.case_layout == "sheets":
        tables = _sheets(document)
    elif document.format.case_layout == "pipe tables":
        from workbench.sources.cases.markdown import pipe_tables

        tables = pipe_tables(document.source)
    else:
        tables = [delimited_table(document.source, CaseColumns())] if document.format.name == "csv" else []
    usual = CaseColumns(results=columns.results)
    return [replace(trace, holds_cases=False) for one in tables if (trace := trace_in(document.path, one, usual))]


def _sheets(document: Document) -> list[Table]:
    from workbench.sources.outlines.sheet_formatting import FormattedCells
    from workbench.sources.tables.xlsx import opened, tables_of

    with opened(document.path, document.data) as package:
        return list(map(FormattedCells(package).marked, tables_of(package)))


def read_results(document: Document, columns: CaseColumns) -> list[CaseRun]:
    """The runs of a JUnit report, or of a sheet with an id and a result column."""
    if not (document.format.case_layout or document.format.name == "csv"):
        return read_runs(document)
    runs = [run for case in _result_rows(document, columns).cases for run in case.runs]
    if not runs:
        detail = Message(
            "no column holds results such as Pass, Fail, 성공 or 실패. "
            "Fill one in, or name it with `columns: {{results: […]}}`."
        )
        raise Blocked(Cause.NO_KEY, detail, document.location)
    return runs


def _result_rows(document: Document, columns: CaseColumns) -> CaseFile:
    """A sheet of results need not have the columns that the cases have. TestRail's has its own ID beside `Case ID`."""
    if NO_RESULTS in columns.results:
        columns = replace(columns, results=())
    usual = CaseColumns(results=columns.results, separator=columns.separator)
    for attempt in (columns, replace(usual, id="Case ID"), replace(usual, id=columns.id), usual):
        with suppress(Blocked):
            return read_cases(document, attempt, traces=False)
    return read_cases(document, replace(usual, results=()), traces=False)
