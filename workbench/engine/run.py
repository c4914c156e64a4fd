"""Runs a project once: the way that `check` takes, in every output format and from Python."""

from collections import defaultdict
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from workbench.engine.engine import Engine, Task
from workbench.files.forking import cores_to_fork_on, map_forked
from workbench.gates.registry import BUILT_IN
from workbench.model import Report, Result, ResultKey

FORKS_FROM = 6
"""The number of subjects from which a second process pays for itself."""
_MOST_PROCESSES = 4

Done = dict[ResultKey, tuple[Result, Any]]


class Run(NamedTuple):
    report: Report
    descriptions: list[Any]
    """What `describe` said of each result, in the order of the report."""


def run_once(
    engine: Engine,
    subjects: Collection[str] = (),
    gates: Collection[str] = (),
    *,
    describe: Callable[[Task], Any] = lambda task: None,
    may_fork: bool = False,
) -> Run:
    """Run the chosen gates on files that do not change meanwhile.

    `describe` is called right after each task, while its files are still in memory.
    `may_fork` is for a caller that owns the process. It changes nothing in the report.
    """
    tasks = engine.select(subjects, gates)

    def work(batch: list[Task]) -> Done:
        return {task.key: (result, describe(task)) for task, result in engine.results_once(batch)}

    def work_apart(batch: list[Task]) -> Done:
        # An outcome's detail may be any object, so such a result cannot be sent to another process.
        return {key: (result, said) for key, (result, said) in work(batch).items() if result.outcome.detail is None}

    done: Done = {}
    if may_fork and (processes := _processes(tasks)) > 1:
        for answer in map_forked(work_apart, _batches(engine, tasks), processes):
            done |= answer
    # Everything, if nothing was forked; else whatever did not come back.
    done |= work([task for task in tasks if task.key not in done])
    results, descriptions = zip(*(done[task.key] for task in tasks), strict=True)
    return Run(engine.report(results), list(descriptions))


def _processes(tasks: list[Task]) -> int:
    # A plug-in may hold threads, connections or state that a fork would not carry over.
    has_plug_in = any(check.kind not in BUILT_IN for task in tasks for check in task.gate.checks)
    if has_plug_in or len({task.subject for task in tasks}) < FORKS_FROM:
        return 1
    return min(cores_to_fork_on(), _MOST_PROCESSES)


def _batches(engine: Engine, tasks: list[Task]) -> list[list[Task]]:
    """One batch a subject, after one of the gates that search shared files, so that those are indexed once."""
    indexed = {gate for gate in {task.gate for task in tasks} if engine.resolver.pools.token_lists(gate)}
    by_subject = defaultdict(list)
    for task in tasks:
        if task.gate not in indexed:
            by_subject[task.subject].append(task)
    return [[task for task in tasks if task.gate in indexed], *by_subject.values()]
