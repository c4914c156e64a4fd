"""Keeps a project's results up to date while its files change.

One thread owns the engine and publishes numbered snapshots, so an older run cannot overtake a newer one.
"""

import os
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from itertools import groupby
from operator import itemgetter
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from workbench.config.load import load_config
from workbench.config.model import Config
from workbench.engine.engine import Engine, Task
from workbench.engine.project import Project
from workbench.engine.workspace import Workspace
from workbench.files.as_opened import KeepingDisk
from workbench.files.watcher import Watcher
from workbench.model import ConfigError, Location, Problem, Report, Result, ResultKey

T = TypeVar("T")

_FIRST_PROGRESS_SECONDS = 0.12
_PROGRESS_SECONDS = 0.4
_PAINT_SECONDS = 0.07
"""How long the engine rests after showing progress, since it shares one interpreter with whoever draws it."""
_MANY_SUBJECTS = 20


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
    runs: int = 0
    """How many runs have finished."""
    before: Mapping[ResultKey, Result | None] = field(default_factory=dict)
    """For each result that the last run changed, added (None) or removed, what it was."""
    trigger: str = ""
    seconds: float = 0.0

    @property
    def is_settled(self) -> bool:
        return self.runs > 0 and not self.stale and not self.problems

    def is_stale(self, key: ResultKey) -> bool:
        return bool(self.problems) or key in self.stale


class Session:
    def __init__(self, project: Project, publish: Callable[[Snapshot], None]) -> None:
        self.project = project
        self._publish = publish
        self._disk = KeepingDisk(project.root, allow_outside=project.allow_outside)
        self.first_read = self._disk.first
        self.first_config: Config | None = None
        self.workspace = Workspace(self._disk)
        self.watcher = Watcher(project.root, lambda paths: self._inbox.put(lambda: self._changed(paths)))
        self._inbox: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._questions: deque[Callable[[Engine], None]] = deque()
        self._thread = threading.Thread(target=self._serve, name="engine", daemon=True)
        self._engine: Engine | None = None
        self._config_text: str | None = None
        self._snapshot = Snapshot()
        self._results: dict[ResultKey, Result | None] = {}
        self._keys: dict[str, list[ResultKey]] = {}
        """Those of each subject, in the order of the report."""
        self._reports: dict[str, Report] = {}
        """Of each subject that has had no new result since the last snapshot."""
        self._widespread: set[str] = set()
        self._before: dict[ResultKey, Result | None] = {}
        self._todo: dict[ResultKey, Task] = {}
        self._tasks: dict[ResultKey, Task] = {}
        self._began: float | None = None
        self._next_progress = 0.0

    def start(self) -> None:
        self.rerun()
        self.watcher.start()
        self._thread.start()

    def stop(self) -> None:
        self._inbox.put(None)
        self.watcher.stop()
        if self._thread.is_alive():
            self._thread.join(timeout=2)

    def rerun(self) -> None:
        """Read everything again and run every gate, also while paused."""
        self._inbox.put(self._start_over)

    def pause(self, paused: bool) -> None:
        """While paused, changes mark results stale and nothing reruns."""
        self._inbox.put(lambda: self._show(paused=paused))

    def ask(self, question: Callable[[Engine], T]) -> Future[T]:
        """Use the engine on its own thread, once it has nothing to rerun. Keep it short: saves wait for it."""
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
            try:
                message = self._inbox.get(block=self._next_step() is None)
            except Empty:
                message = self._next_step()
            if message is None:
                return
            try:
                message()
            except Exception as error:
                # Results must never look current once nothing keeps them so.
                self._config_text = None
                problem = Problem(Location(self.project.config_path), f"Internal error: {error!r}. Rerun to go on.")
                self._show(problems=(problem,))

    def _next_step(self) -> Callable[[], None] | None:
        engine = self._engine
        if engine is None or self._snapshot.problems:
            return None
        if self._began is not None:
            return None if self._snapshot.paused else lambda: self._advance(engine)
        return (lambda: self._questions.popleft()(engine)) if self._questions else None

    def _start_over(self) -> None:
        self._config_text = None
        self._changed(None)
        while self._snapshot.paused and self._engine and self._began is not None and not self._snapshot.problems:
            self._advance(self._engine)

    def _changed(self, real_paths: set[str] | None) -> None:
        began = time.perf_counter()
        paths = None if real_paths is None else {os.path.relpath(real, self._disk.root) for real in real_paths}
        config_file = self.project.config_file
        reloaded = False
        if real_paths is None or not real_paths.isdisjoint({str(config_file), os.path.realpath(config_file)}):
            reloaded = self._load_config()
        outdated = self._engine.refresh(paths) if self._engine else set()
        if self._engine is None:
            self.workspace.refresh(paths)
        elif reloaded or outdated or self._engine.tasks() is not self._tasks:
            self._schedule(self._engine, outdated, began)
            known = sorted(path for path in paths or () if self.workspace.already_read(path))
            self._snapshot = replace(self._snapshot, trigger=config_file.name if reloaded else ", ".join(known[:3]))
            if self._snapshot.paused:
                self._show()
        self._follow()

    def _load_config(self) -> bool:
        """Whether there is a new engine."""
        try:
            source = self.project.config_source()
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

    def _schedule(self, engine: Engine, outdated: set[ResultKey], began: float) -> None:
        if (tasks := engine.tasks()) is not self._tasks:
            self._tasks = tasks
            outdated = {key for key, task in tasks.items() if not engine.is_current(task)}
            for key in self._results.keys() - tasks.keys():
                self._before.setdefault(key, self._results[key])
            self._results = {key: self._results.get(key) for key in tasks}
            self._keys = {subject: list(keys) for subject, keys in groupby(tasks, itemgetter(0))}
            self._reports = {}
        waiting = {key for key in (*outdated, *self._todo) if key in tasks}
        # The subject with most to rerun is the one being edited: its gates come first, and gates that
        # have to rerun for many other subjects come last.
        weight, spread = Counter(subject for subject, _ in waiting), Counter(gate for _, gate in waiting)
        self._widespread = {gate for gate, count in spread.items() if count >= _MANY_SUBJECTS}
        if len(self._widespread) == len(spread):
            self._widespread = set()
        order = sorted(waiting, key=lambda key: (key[1] in self._widespread, -weight[key[0]], key), reverse=True)
        self._todo = {key: tasks[key] for key in order}
        if self._began is None:
            self._began = began
        self._next_progress = began + _FIRST_PROGRESS_SECONDS

    def _advance(self, engine: Engine) -> None:
        if self._todo:
            if self._widespread and next(reversed(self._todo))[1] in self._widespread:
                self._widespread, self._next_progress = set(), 0
            if time.perf_counter() > self._next_progress:
                self._show(**({"before": self._changes()} if self._snapshot.runs else {}))
                time.sleep(_PAINT_SECONDS)
                self._next_progress = time.perf_counter() + _PROGRESS_SECONDS
            key, task = self._todo.popitem()
            self._before.setdefault(key, self._results.get(key))
            self._results[key] = engine.result(task)
            self._reports.pop(key[0], None)
            return
        before = self._changes()
        seconds = time.perf_counter() - (self._began or 0)
        self._before, self._began = {}, None
        self._show(runs=self._snapshot.runs + 1, before=before if self._snapshot.runs else {}, seconds=seconds)
        engine.sweep()
        self._follow()

    def _changes(self) -> dict[ResultKey, Result | None]:
        return {key: old for key, old in self._before.items() if old != self._results.get(key)}

    def _follow(self) -> None:
        config_file = self.project.config_file
        config_folders = {str(config_file.parent), os.path.realpath(config_file).rpartition("/")[0] or "/"}
        self.watcher.follow(self._disk.folders | config_folders)

    def _show(self, **changes: Any) -> None:
        for subject in self._keys.keys() - self._reports.keys():
            self._reports[subject] = Report(tuple(filter(None, map(self._results.get, self._keys[subject]))))
        unread = self._engine.report(()).unread_subjects if self._engine else ()
        self._snapshot = replace(
            self._snapshot,
            number=self._snapshot.number + 1,
            report=Report.joined(map(self._reports.__getitem__, self._keys), unread),
            stale=frozenset(self._todo),
            **changes,
        )
        self._publish(self._snapshot)
