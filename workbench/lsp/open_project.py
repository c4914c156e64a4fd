"""One project with files that are open in an editor."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from workbench.engine.engine import Engine
from workbench.engine.project import Project
from workbench.engine.session import Session, Snapshot
from workbench.files.buffers import Buffers
from workbench.files.watched_disk import WatchedDisk
from workbench.files.watcher import DiskWatcher
from workbench.lsp.marks import Mark, MarkFinder
from workbench.model import Location
from workbench.model.message import Message


class Checked(NamedTuple):
    text: str
    """The text that the marks are about. The editor may be ahead of it."""
    marks: list[Mark]


class OpenProject:
    def __init__(self, project: Project, on_checked: Callable[["OpenProject", dict[str, Checked]], None]) -> None:
        """`on_checked` is called on the engine's thread, with every open file."""
        self.project = project
        self._on_checked = on_checked
        self._finder = MarkFinder()
        disk = WatchedDisk(project.root, allow_outside=project.allow_outside, config_path=project.config_path)
        self._buffers = Buffers(disk)
        self._session = Session(project, self._buffers, DiskWatcher(disk), self._take)
        self._problems: list[Mark] = []
        self._session.start()

    def stop(self) -> None:
        self._session.stop()

    def put(self, path: str, text: str | None) -> None:
        """Take the editor's text of a file, or with None go back to the saved one."""

        def change() -> None:
            if path not in self._buffers.texts:
                self._finder.forget()
            self._buffers.put(path, text)

        self._session.change(change, {path})
        # A file that no gate reads starts no run, and a change may leave a broken configuration as it is.
        self._session.change(self._report_soon, set())

    def _take(self, snapshot: Snapshot) -> None:
        self._problems = [Mark("finding", place, "", text) for place, text in snapshot.problems]
        if snapshot.problems or snapshot.is_settled:
            self._report_soon()

    def _report_soon(self) -> None:
        if not self._problems:
            self._session.ask(self._report_results)
            return
        text = Message("BLOCKED: nothing is checked, because {file} cannot be used.", file=self.project.config_path)
        others = self._buffers.texts.keys() - {self.project.config_path}
        self._report([*self._problems, *(Mark("not checked", Location(path), "", text) for path in others)])

    def _report_results(self, engine: Engine) -> None:
        self._report(list(self._finder.marks(engine)))

    def _report(self, marks: list[Mark]) -> None:
        by_path: defaultdict[str, list[Mark]] = defaultdict(list)
        for mark in marks:
            by_path[mark.location.path].append(mark)
        checked = {path: Checked(text, []) for path, text in self._buffers.texts.items()}
        linked = self._buffers.linked()
        for path, own in by_path.items():
            opened = self._buffers.buffer_of(path) if path in linked else path
            if opened in checked:
                checked[opened].marks.extend(dict.fromkeys(own))
        self._on_checked(self, checked)
