"""A grid as a file, in each format. As HTML or xlsx, that of a coverage gate is a report to sign."""

from collections.abc import Iterator

from workbench.engine.project import Project
from workbench.model import Result, WorkbenchError
from workbench.reports.grid import Grid
from workbench.reports.grid_export import as_csv, as_markdown
from workbench.reports.grid_html import as_html
from workbench.reports.sign_off import sign_off

SUFFIXES = {"csv": "csv", "markdown": "md", "html": "html", "xlsx": "xlsx"}


def grid_file(project: Project, grid: Grid, result: Result | None, format_: str) -> bytes:
    """`result` is that of the coverage gate. The grid of tokens has none."""
    if format_ == "xlsx":
        from workbench.reports.sign_off_xlsx import as_xlsx

        if result is None:
            raise WorkbenchError("Only a coverage gate has a workbook. Export the grid of tokens as csv.")
        return as_xlsx(sign_off(project, grid, result))
    if format_ == "html":
        pieces = as_html(grid, sign_off(project, grid, result) if result else None)
    else:
        pieces = as_csv(grid) if format_ == "csv" else as_markdown(grid)
    return "".join(pieces).encode()


def grid_files(project: Project, grid: Grid, result: Result | None) -> Iterator[tuple[str, bytes]]:
    """The suffix and content of each file that there is of this grid."""
    for format_, suffix in SUFFIXES.items():
        if result or format_ != "xlsx":
            yield suffix, grid_file(project, grid, result, format_)
