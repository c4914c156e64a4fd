"""Keeps a project's results up to date while its files change.

One thread owns the engine and publishes numbered snapshots, so an older run cannot overtake a newer one.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from workbench.config.load import load_config
from workbench.config.model import Config
from workbench.engine.engine import Engine, Task
from workbench.engine.project import Project
from workbench.engine.schedule import Schedule
from workbench.engine.workspace import Workspace
from workbench.files.as_opened import AsOpened, Recording
from workbench.files.base import Files, Watcher
from workbench.files.watched_disk import WatchedDisk
from workbench.files.watcher import DiskWatcher
from workbench.model import ConfigError, Location, Problem, Report, Result, ResultKey
from workbench.model.message import Message

T = TypeVar("T")

_FIRST_PROGRESS_SECONDS = 0.2
_PROGRESS_SECONDS = 0.4
_LOADING_PROGRESS_SECONDS = 1.5
"""Longer, since during the first run nobody waits for one result."""
_PAINT_SECONDS = 0.07
"""How long the engine rests after showing progress, since it shares one interpreter with whoever draws it."""
_VERDICT_PAINT_SECONDS = 0.25
"""Longer, once the edited subject has its verdicts: they are what the person waits for."""


@dataclass(frozen=True)
class Snapshot:
    number: int = 0
    report: Report = field(default_factory=lambda: Report(()))
    config: Config | None = None
    problems: tuple[Problem, ...] = ()
    """What is wrong with the configuration. While there is anything, every result is stale."""
    stale: frozenset[ResultKey] = frozenset()
    """Results that are out of date, or have not come yet."""
    paused: bool = False
    polling: bool = False
    """Whether changes are found only by looking, since the system does not report them."""
    runs: int = 0
    """How many runs have finished."""
    before: Mapping[ResultKey, Result | None] = field(default_factory=dict)
    """For each result that the last run changed, added (None) or removed, what it was."""
    arrived: tuple[Result, ...] = ()
    """The results that were worked out since the snapshot before."""
    trigger: str = ""
    seconds: float = 0.0

    @property
    def is_settled(self) -> bool:
        return self.runs > 0 and not self.stale and not self.problems

    @property
    def has_stale_totals(self) -> bool:
        """Whether a change since the first run may yet move a result from one verdict to another."""
        return self.runs > 0 and not self.is_settled

    def is_stale(self, key: ResultKey) -> bool:
        return bool(self.problems) or key in self.stale


class Session:
    def __init__(self, project: Project, files: Files, watcher: Watcher, publish: Callable[[Snapshot], None]) -> None:
        """Everything is read through `files`, the configuration too, and `watcher` says when they change."""
        self.project = project
        self.watcher = watcher
        recording = Recording(files)
        self.workspace = Workspace(recording)
        self.first_read: Files = AsOpened(recording)
        self.first_config: Config | None = None
        self.before_first_result: Callable[[Engine, Task], None] = lambda engine, task: None
        """Called on the engine's thread before each task of the first run."""
        self._publish = publish
        self._inbox: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._questions: deque[Callable[[Engine], None]] = deque()
        self._thread = threading.Thread(target=self._serve, name="engine", daemon=True)
        self._engine: Engine | None = None
        self._config_text: str | None = None
        self._snapshot = Snapshot()
        self._schedule = Schedule()
        self._arrived: dict[ResultKey, Result] = {}
        self._began: float | None = None
        """When the run that is under way began."""
        self._next_progress = 0.0
        self._rests_until = 0.0
        """Until then, only messages are served. One that brings work ends the rest."""

    @classmethod
    def on_disk(cls, project: Project, publish: Callable[[Snapshot], None]) -> "Session":
        disk = WatchedDisk(project.root, allow_outside=project.allow_outside, config_path=project.config_path)
        return cls(project, disk, DiskWatcher(disk), publish)

    def start(self) -> None:
        self.rerun()
        self.watcher.start(lambda paths: self._inbox.put(lambda: self._changed(paths)))
        self._thread.start()

    def stop(self) -> None:
        self._inbox.put(None)
        self.watcher.stop()
        if self._thread.is_alive():
            self._thread.join(timeout=2)

    def rerun(self) -> None:
        """Read everything again and run every gate, also while paused."""
        self._inbox.put(self._start_over)

    def change(self, make: Callable[[], None], paths: set[str]) -> None:
        """Have the engine's thread change the files at these paths, so that no run sees them half changed."""

        def change() -> None:
            make()
            self._changed(paths)

        self._inbox.put(change)

    def pause(self, paused: bool) -> None:
        """While paused, changes mark results stale and nothing reruns."""
        self._inbox.put(lambda: self._show(paused=paused))

    def ask(self, question: Callable[[Engine], T]) -> Future[T]:
        """Use the engine on its own thread, once it has nothing to rerun. Saves wait for it, so it is only for
        short work, such as writing a record. Anything else goes to a `SecondEngine`.
        """
        future: Future[T] = Future()

        def answer(engine: Engine) -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(question(engine))
                except Exception as error:
                    future.set_exception(error)

        self._inbox.put(lambda: self._questions.append(answer))
        return future

    def _serve(self) -> None:
        while True:
            rest = max(0.0, self._rests_until - time.perf_counter())
            try:
                message = self._inbox.get(timeout=rest if self._next_step() else None)
            except Empty:
                message = self._next_step()
            if message is None:
                return
            try:
                message()
            except Exception as error:
                # Results must never look current once nothing keeps them so.
                self._config_text = None
                problem = Problem(
                    Location(self.project.config_path),
                    Message("Internal error: {error}. Rerun to go on.", error=repr(error)),
                )
                self._show(problems=(problem,))

    def _next_step(self) -> Callable[[], None] | None:
        engine = self._engine
        if engine is None or self._snapshot.problems:
            return None
        if self._began is None and self._questions:
            return lambda: self._questions.popleft()(engine)
        if self._began is not None and not self._snapshot.paused:
            return lambda: self._advance(engine)
        return None

    def _start_over(self) -> None:
        self._config_text = None
        self._changed(None)
        if self._engine and self._snapshot.paused and not self._snapshot.problems:
            while self._began is not None:
                self._advance(self._engine)

    def _changed(self, paths: set[str] | None) -> None:
        began = time.perf_counter()
        reloaded = self._load_config()
        # The configuration was just read again, so no watcher would report it to a gate that reads it too.
        suspects = None if paths is None else {*paths, self.project.config_path}
        if (engine := self._engine) is None:
            self.workspace.refresh(suspects)
        elif (outdated := engine.refresh(suspects)) or engine.tasks() is not self._schedule.tasks:
            self._schedule.add(engine, outdated)
            self._began = self._began or began
            self._next_progress, self._rests_until = began + _FIRST_PROGRESS_SECONDS, began
            known = sorted(path for path in paths or () if self.workspace.already_read(path))
            trigger = self.project.config_file.name if reloaded else ", ".join(known[:3])
            self._snapshot = replace(self._snapshot, trigger=trigger)
            if self._snapshot.paused:
                self._show()
        if self.watcher.polling != self._snapshot.polling:
            self._show()
        self.watcher.follow()

    def _load_config(self) -> bool:
        """Whether there is a new engine."""
        try:
            source = self.project.config_source(self.workspace.files)
            if source.text == self._config_text:
                return False
            config = load_config(source)
        except ConfigError as error:
            self._config_text = None
            if tuple(error.problems) != self._snapshot.problems:
                self._show(problems=tuple(error.problems))
            return False
        self._config_text = source.text
        self.first_config = self.first_config or config
        self._engine = Engine(config, self.workspace)
        self._snapshot = replace(self._snapshot, config=config, problems=())
        return True

    def _advance(self, engine: Engine) -> None:
        """Run one task, show progress, or end the run."""
        if not self._schedule.waiting:
            self._finish(engine)
            return
        has_verdicts = self._schedule.reaches_last_gates()
        if has_verdicts:
            engine.spare_recent()
        if has_verdicts or time.perf_counter() > self._next_progress:
            self._show(before=self._changes())
            self._rests_until = time.perf_counter() + (_VERDICT_PAINT_SECONDS if has_verdicts else _PAINT_SECONDS)
            interval = _PROGRESS_SECONDS if self._snapshot.runs else _LOADING_PROGRESS_SECONDS
            self._next_progress = self._rests_until + interval
            return
        if not self._snapshot.runs:
            self.before_first_result(engine, self._schedule.next_task)
        result = self._schedule.run_next(engine)
        self._arrived[result.key] = result
        engine.release_older()

    def _finish(self, engine: Engine) -> None:
        seconds = time.perf_counter() - (self._began or 0)
        self._began = None
        self._show(runs=self._snapshot.runs + 1, before=self._changes(), seconds=seconds)
        self._schedule.forget_changes()
        engine.sweep()
        self.watcher.follow()

    def _changes(self) -> dict[ResultKey, Result | None]:
        """The first run changes nothing."""
        return self._schedule.changes() if self._snapshot.runs else {}

    def _show(self, **changes: Any) -> None:
        unread = self._engine.subjects().near_misses if self._engine else ()
        self._snapshot = replace(
            self._snapshot,
            number=self._snapshot.number + 1,
            report=self._schedule.report(unread),
            stale=frozenset(self._schedule.waiting),
            arrived=tuple(self._arrived.values()),
            polling=self.watcher.polling,
            **changes,
        )
        self._arrived.clear()
        self._publish(self._snapshot)
