"""Writing a grid, and the report to sign, from the app."""

from workbench.files.folders import new_folder
from workbench.files.records import write_atomically
from workbench.model import Result
from workbench.model.message import Message, shown
from workbench.reports.grid import Grid
from workbench.reports.grid_files import grid_files
from workbench.tui.jobs import Job
from workbench.tui.tabs.base import Tab


def export(tab: Tab, result: Result | None, grid: Grid) -> None:
    """Write to a new temporary folder in the background, and then say where."""

    def write() -> str:
        folder = new_folder("workbench-grid-")
        for suffix, data in grid_files(tab.session.project, grid, result):
            write_atomically(folder / f"coverage.{suffix}", data)
        return Message("Exported to {folder}", folder=folder)

    def announce() -> None:
        if job.result:
            tab.app.notify(shown(job.result), markup=False, timeout=20)

    job: Job[str] = Job(tab, announce, delays_exit=True)
    job.start(write)
