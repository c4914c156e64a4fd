"""A tab whose subject lies outside what the engine watches, and that can start one long job."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Generic, TypeVar

from workbench.config.model import Config
from workbench.engine.session import Session, Snapshot
from workbench.model import WorkbenchError
from workbench.reports.lines import Line, Span, line, muted
from workbench.tui.tabs.listing import ListTab

T = TypeVar("T")
Job = Callable[[Callable[[str], None], threading.Event], object]
"""Takes a function for lines of progress, and an event that asks it to stop."""

_EVERY_SECONDS = 0.5
_PROGRESS_KEPT = 14


class PollingTab(ListTab, Generic[T]):
    """It looks twice a second, off the UI thread, and only while it is open."""

    def __init__(self, name: str, session: Session) -> None:
        super().__init__(name, session)
        self.found_last: T | None = None
        self._threads = ThreadPoolExecutor(max_workers=2, thread_name_prefix=name)
        self._looking: Future[T] | None = None
        self._job: Future[object] | None = None
        self._progress: deque[str] = deque(maxlen=_PROGRESS_KEPT)
        self._cancel = threading.Event()

    def gather(self, config: Config) -> T:
        raise NotImplementedError

    def on_mount(self) -> None:
        self.set_interval(_EVERY_SECONDS, self._look)

    def on_unmount(self) -> None:
        self._cancel.set()
        self._threads.shutdown(wait=False, cancel_futures=True)

    def show(self, snapshot: Snapshot) -> None:
        super().show(snapshot)
        self._look()

    def _look(self) -> None:
        if (
            self.display
            and self.snapshot.config
            and not self._cancel.is_set()
            and (not self._looking or self._looking.done())
        ):
            self._looking = self._threads.submit(self.gather, self.snapshot.config)
            self.when_done(self._looking, self._take)

    def _take(self, found: T) -> None:
        if found != self.found_last or self.is_busy:
            self.found_last = found
            self.redraw()

    @property
    def is_busy(self) -> bool:
        return self._job is not None and not self._job.done()

    def start(self, job: Job) -> None:
        if self.is_busy:
            raise WorkbenchError("It is already running.")
        self._progress.clear()
        self._job = self._threads.submit(job, self._progress.append, self._cancel)
        self.when_done(self._job, lambda _: self.redraw())
        self.redraw()

    def progress(self) -> Iterator[Line]:
        if self.is_busy:
            yield line(Span("Running…", "accent"))
            yield from (line(muted(text), hang=2) for text in tuple(self._progress))
