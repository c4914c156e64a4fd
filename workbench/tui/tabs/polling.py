"""A tab about something that the engine does not watch, and that can start one long run."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import ClassVar, Generic, TypeVar

from workbench.config.model import Config
from workbench.engine.session import Snapshot
from workbench.model import WorkbenchError
from workbench.model.message import Message
from workbench.reports.lines import BLANK, Line, Span, line, muted
from workbench.tui.jobs import Job
from workbench.tui.keys import bind
from workbench.tui.tabs.listing import ListTab

T = TypeVar("T")
_LongRun = Callable[[Callable[[str], None], threading.Event], object]
"""Takes a function for lines of progress, and an event that asks it to stop."""

_EVERY_SECONDS = 0.5
_PROGRESS_KEPT = 14
_RUN = bind("run", "r f2", "Show the commands of this contract or loop, and run them if you agree")


class PollingTab(ListTab, Generic[T]):
    """It calls `gather` twice a second, in the background, and only while it is open."""

    BINDINGS: ClassVar = [_RUN]
    HAS_OWN_VERDICTS: ClassVar = True

    def __init__(self) -> None:
        super().__init__()
        self.gathered: T | None = None
        self._polling: Job[T] = Job(self, self._take)
        self._long_run: Job[object] = Job(self, self.redraw_if_open, delays_exit=True)  # It has programs to stop.
        self._progress: deque[str] = deque(maxlen=_PROGRESS_KEPT)
        self._cancel = threading.Event()

    def gather(self, config: Config) -> T:
        raise NotImplementedError

    def on_mount(self) -> None:
        self.set_interval(_EVERY_SECONDS, self._poll)

    def on_unmount(self) -> None:
        self._cancel.set()

    def show(self, snapshot: Snapshot) -> None:
        super().show(snapshot)
        self._poll()

    def _poll(self) -> None:
        if self.display and self.snapshot.config and not self._polling.is_running:
            self._polling.start(partial(self.gather, self.snapshot.config))

    def _take(self) -> None:
        if self._polling.result != self.gathered or self.is_busy:
            self.gathered = self._polling.result
            self.redraw()

    @property
    def is_busy(self) -> bool:
        return self._long_run.is_running

    @property
    def how_to_run(self) -> Line:
        return line(Span(Message("Press {key} to run it.", key=self.app.keys.of(_RUN)[0]), "accent"))

    def ask_to_run(self, question: Line, commands: Iterable[Line], run: _LongRun) -> None:
        if self.is_busy:
            raise WorkbenchError(Message("It is already running."))
        keys = line(muted(Message("Enter runs these. Esc runs nothing.")))
        self.ask([question, keys, BLANK, *commands], partial(self._start, run))

    def _start(self, run: _LongRun) -> None:
        self._progress.clear()
        self._long_run.start(partial(run, self._progress.append, self._cancel))
        self.redraw()

    def progress(self) -> Iterator[Line]:
        if self.is_busy:
            yield line(Span(Message("Running…"), "accent"))
            yield from (line(muted(text), hang=2) for text in tuple(self._progress))
