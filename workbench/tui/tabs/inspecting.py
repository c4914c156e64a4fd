"""Looks up, off the UI thread, what the Gates and Missing tabs say about a missing input."""

from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor

from workbench.engine.engine import Engine, Task
from workbench.engine.session import Session, Snapshot
from workbench.model import Outcome, Result
from workbench.reports.explain import explain_missing
from workbench.reports.lines import Line
from workbench.review.why import Inspection, MissingInput, history, previews
from workbench.tui.tabs.listing import ListTab

_GIT = ThreadPoolExecutor(max_workers=1, thread_name_prefix="git")

_Asked = tuple[Engine, Task | None, tuple[tuple[Result, Outcome], ...]]


class InspectingTab(ListTab):
    def __init__(self, name: str, session: Session) -> None:
        super().__init__(name, session)
        self._backgrounds: dict[tuple[str, ...], tuple[int, Inspection | None]] = {}
        self._lookups: dict[tuple[str, ...], Future[str]] = {}

    def show(self, snapshot: Snapshot) -> None:
        self._backgrounds = {key: pair for key, pair in self._backgrounds.items() if pair[0] >= snapshot.runs - 1}
        super().show(snapshot)

    def explain(self, group: MissingInput, about: Result | None = None) -> Iterator[Line]:
        run, background = self._backgrounds.get(group.key, (-1, None))
        if run != self.snapshot.runs:  # The earlier answer stays on show until the new one comes.
            self._backgrounds[group.key] = (self.snapshot.runs, background)
            self._look_up(group)
        return explain_missing(group, background, self.session.workspace.already_read, about)

    def _look_up(self, group: MissingInput) -> None:
        def ask(engine: Engine) -> _Asked:
            return engine, engine.tasks().get(group.blocks[0].key), previews(engine, group)

        def search_history(asked: _Asked) -> None:
            engine, task, previewed = asked
            if task is None:
                return
            if earlier := self._lookups.pop(group.key, None):
                earlier.cancel()
            future = _GIT.submit(history, self.session.project.root, engine.config, task, group.missing)
            self._lookups[group.key] = future
            self.when_done(future, lambda past: store(Inspection(past, previewed)))

        def store(background: Inspection) -> None:
            self._backgrounds[group.key] = (self._backgrounds.get(group.key, (-1,))[0], background)
            self.show_details()

        self.when_done(self.session.ask(ask), search_history)
