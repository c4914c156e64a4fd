"""Confirming suspect links from the grid, after the rewording has been shown."""

from collections.abc import Sequence

from workbench.model import ResultKey, WorkbenchError
from workbench.model.message import Message
from workbench.model.wording import listed
from workbench.reports.grid import SUSPECT, Grid, GridRow
from workbench.reports.lines import BLANK, Line, line, muted, strong
from workbench.review.confirming import confirm_as_seen
from workbench.review.linking import matrix_of
from workbench.tui.jobs import Job
from workbench.tui.tabs.base import Tab


def ask_to_confirm(tab: Tab, key: ResultKey, grid: Grid, rows: Sequence[GridRow], column: int | None) -> None:
    """With a column, only that link of the rows."""
    asked: list[str] = []
    lines: list[Line] = []
    for row in rows:
        suspect = [index for index, mark in row.cells.items() if mark == SUSPECT and column in (None, index)]
        if suspect or (row.state == SUSPECT and column is None):
            asked += [row.id] if column is None else [f"{row.id}:{grid.columns[column].id}"]
            cases = (one for index in suspect for one in grid.describe_cell(row, index))
            lines += [BLANK, *grid.describe_row(row), *cases]
    if not asked:
        raise WorkbenchError(Message("There is no suspect link here."))
    seen = matrix_of(tab.snapshot.report.by_key[key])

    def announce(confirmed: Sequence[str] | None) -> None:
        if confirmed:
            tab.app.say(Message("Confirmed {links}.", links=listed(confirmed)))

    def record() -> None:
        job: Job[Sequence[str]] = Job(tab, lambda: announce(job.result), delays_exit=True)
        job.start(lambda: confirm_as_seen(tab.session.project, key, seen, asked))

    question = line(strong(Message("Do these cases still check the new wording?")))
    keys = line(muted(Message("Enter confirms, and records your name. Esc leaves them suspect.")))
    tab.ask([question, keys, *lines], record)
