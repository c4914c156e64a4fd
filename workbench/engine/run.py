"""One run, shared among forked processes. It gives the report that a single process would."""

import os
import pickle
import signal
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from typing import Any, NoReturn

from workbench.engine.engine import Engine, Task
from workbench.model import Report, Result

FORKS_FROM = 6
"""The number of subjects from which a second process pays for itself."""
_MOST_PROCESSES = 4
_MOST_BATCHES = 250
_ONE_PROCESS_KINDS = ("coverage", "design", "receipt")

Describe = Callable[[Task], Any]
Done = dict[tuple[str, str], tuple[Result, Any]]


def run_once(
    engine: Engine, subjects: Collection[str] = (), gates: Collection[str] = (), describe: Describe = lambda _: None
) -> tuple[Report, list[Any]]:
    """The report, and what `describe` says of each task right after it has run."""
    tasks = engine.select(subjects, gates)
    done: Done = {}

    def work(batch: list[Task]) -> None:
        for task, result in engine.results_once(batch):
            done[task.key] = result, describe(task)

    if (processes := _processes(tasks)) > 1:
        _share(list(_batches(engine, tasks)), work, done, processes)
    # Everything, if nothing was forked; else whatever a process that died had taken.
    work([task for task in tasks if task.key not in done])
    return engine.report(done[task.key][0] for task in tasks), [done[task.key][1] for task in tasks]


def _processes(tasks: list[Task]) -> int:
    """One, unless every result is plain data that no plug-in has touched, and forking is safe."""
    kinds = {check.options.cls for gate in {task.gate for task in tasks} for check in gate.checks}
    is_plain = all(
        kind.__module__.startswith("workbench.gates.") and kind.__name__.lower() not in _ONE_PROCESS_KINDS
        for kind in kinds
    )
    if not is_plain or not hasattr(os, "sched_getaffinity") or threading.active_count() > 1:
        return 1
    return min(len(os.sched_getaffinity(0)), _MOST_PROCESSES) if len({t.subject for t in tasks}) >= FORKS_FROM else 1


def _batches(engine: Engine, tasks: list[Task]) -> Iterator[list[Task]]:
    """The gates that search shared files stay together, so that those are indexed once. The rest go by subject."""
    pooled = {gate for gate in {task.gate for task in tasks} if engine.pooled_tokens(gate)}
    yield [task for task in tasks if task.gate in pooled]
    by_subject: dict[str, list[Task]] = {}
    for task in tasks:
        if task.gate not in pooled:
            by_subject.setdefault(task.subject.name, []).append(task)
    groups = list(by_subject.values())
    for first in range(min(len(groups), _MOST_BATCHES)):
        yield [task for group in groups[first::_MOST_BATCHES] for task in group]


def _share(batches: list[list[Task]], work: Callable[[list[Task]], None], done: Done, processes: int) -> None:
    # Each byte in the pipe is a batch that nobody has taken yet.
    queue, filler = os.pipe()
    os.write(filler, bytes(range(len(batches))))
    os.close(filler)

    def take_batches() -> None:
        while number := os.read(queue, 1):
            work(batches[number[0]])

    children: dict[int, int] = {}
    try:
        for _ in range(processes - 1):
            answer, sender = os.pipe()
            with suppress(OSError):
                if (child := os.fork()) == 0:
                    os.close(answer)
                    _serve(take_batches, done, sender)
                children[child] = answer
            os.close(sender)
        take_batches()
        for answer in children.values():
            with os.fdopen(answer, "rb", closefd=False) as stream, suppress(EOFError, pickle.UnpicklingError):
                done.update(pickle.load(stream))
    finally:
        os.close(queue)
        for child, answer in children.items():
            os.close(answer)
            with suppress(ProcessLookupError, ChildProcessError):
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)


def _serve(take_batches: Callable[[], None], done: Done, sender: int) -> NoReturn:
    try:
        take_batches()
        with os.fdopen(sender, "wb") as stream:
            pickle.dump(done, stream, pickle.HIGHEST_PROTOCOL)
    finally:
        os._exit(0)
