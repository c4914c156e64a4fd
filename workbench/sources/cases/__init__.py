"""Readers of test cases and results. One that needs a library is imported when a file needs it."""

from workbench.model import Blocked, Cause
from workbench.sources import limits
from workbench.sources.cases.delimited import delimited_table
from workbench.sources.cases.junit import cases_of_runs, read_runs
from workbench.sources.cases.model import Case, CaseColumns, CaseFile, CaseRun
from workbench.sources.cases.table import read_tables
from workbench.sources.cases.tree import read_tree
from workbench.sources.document import Document
from workbench.sources.sizes import too_many

__all__ = ["Case", "CaseColumns", "CaseFile", "CaseRun", "read_cases", "read_runs"]


def read_cases(document: Document, columns: CaseColumns) -> CaseFile:
    """The cases of a file, in order. A repeated id gives two cases. Raises `Blocked` rather than guess."""
    layout = document.format.case_layout
    if layout == "sheets":
        from workbench.sources.tables.xlsx import read_workbook

        return read_tables(document.path, read_workbook(document.path, document.data), columns)
    if document.source.line_count > limits.VALUES:
        raise too_many(document.path, "lines")
    if document.is_empty:
        return CaseFile(())
    if layout == "mappings":
        return read_tree(document, columns)
    if layout == "pipe tables":
        from workbench.sources.cases.markdown import read_pipe_tables

        return read_pipe_tables(document.source, columns)
    suffix = document.path.rpartition(".")[2].lower()
    if suffix == "feature":
        from workbench.sources.cases.gherkin import read_feature

        return read_feature(document.source, columns)
    if suffix == "xml":
        return cases_of_runs(read_runs(document))
    if suffix in ("csv", "tsv", "tab", "txt") or columns.separator or document.format.name == "csv":
        return read_tables(document.path, [delimited_table(document.source, columns)], columns, delimited=True)
    detail = (
        "cases are read from .csv, .tsv, .txt, .xlsx, .md, .yml, .json, .feature and .xml files. "
        "Rename the file, or set `columns: {separator: …}` if it is a table."
    )
    raise Blocked(Cause.UNREADABLE, detail, document.location)
