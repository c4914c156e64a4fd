"""The results of a live session, and the order in which those that are out of date run again."""

from collections import Counter
from functools import cached_property
from itertools import chain, groupby
from operator import itemgetter

from workbench.engine.engine import Engine, Task
from workbench.model import Finding, Report, Result, ResultKey, Verdict
from workbench.model.guesses import Guess
from workbench.model.report import one_a_file

_MANY_SUBJECTS = 20


class Schedule:
    def __init__(self) -> None:
        self.tasks: dict[ResultKey, Task] = {}
        self.waiting: dict[ResultKey, Task] = {}
        """What has to run, the next one last."""
        self._last_gates: set[str] = set()
        """The gates that wait for many subjects, and so run after all others."""
        self._results: dict[ResultKey, Result | None] = {}
        self._before: dict[ResultKey, Result | None] = {}
        self._keys_by_subject: dict[str, list[ResultKey]] = {}
        self._unchanged_reports: dict[str, Report] = {}

    def add(self, engine: Engine, outdated: set[ResultKey]) -> None:
        """Queue these results, and any that the engine has gained."""
        if (tasks := engine.tasks()) is not self.tasks:
            self._replace_tasks(tasks)
            outdated = {key for key, task in tasks.items() if not engine.is_current(task)}
        waiting = {key for key in (*outdated, *self.waiting) if key in tasks}
        by_subject = Counter(subject for subject, _ in waiting)
        by_gate = Counter(gate for _, gate in waiting)
        self._last_gates = {gate for gate, count in by_gate.items() if count >= _MANY_SUBJECTS}
        if len(self._last_gates) == len(by_gate):
            self._last_gates = set()

        def place(key: ResultKey) -> tuple[bool, int, ResultKey]:
            # The subject with most to rerun is the one being edited.
            subject, gate = key
            return gate in self._last_gates, -by_subject[subject], key

        self.waiting = {key: tasks[key] for key in sorted(waiting, key=place, reverse=True)}

    def reaches_last_gates(self) -> bool:
        """True once, when only the gates that wait for many subjects are left."""
        if self.next_task.gate.id not in self._last_gates:
            return False
        self._last_gates = set()
        return True

    @property
    def next_task(self) -> Task:
        return next(reversed(self.waiting.values()))

    def run_next(self, engine: Engine) -> None:
        key, task = self.waiting.popitem()
        self._before.setdefault(key, self._results[key])
        self._results[key] = engine.result(task)
        self._unchanged_reports.pop(task.subject.name, None)

    def changes(self) -> dict[ResultKey, Result | None]:
        """For each result that changed, came (None) or went since `forget_changes`, what it was."""
        return {key: old for key, old in self._before.items() if old != self._results.get(key)}

    def forget_changes(self) -> None:
        self._before = {}

    def report(self, unread_subjects: tuple[Finding, ...]) -> Report:
        """The latest result of each task that has one."""
        for subject in self._keys_by_subject.keys() - self._unchanged_reports.keys():
            results = (self._results[key] for key in self._keys_by_subject[subject])
            self._unchanged_reports[subject] = Report(tuple(filter(None, results)))
        parts = [self._unchanged_reports[subject] for subject in self._keys_by_subject]
        joined = tuple(chain.from_iterable(part.results for part in parts))
        return _JoinedReport(joined, unread_subjects, tuple(part for part in parts if part.results))

    def _replace_tasks(self, tasks: dict[ResultKey, Task]) -> None:
        self.tasks = tasks
        for key in self._results.keys() - tasks.keys():
            self._before.setdefault(key, self._results[key])
        self._results = {key: self._results.get(key) for key in tasks}
        self._keys_by_subject = {subject: list(keys) for subject, keys in groupby(tasks, itemgetter(0))}
        self._unchanged_reports = {}


class _JoinedReport(Report):
    """Takes its totals from a report for each subject, so that a save recounts only the subjects that it changed."""

    @cached_property
    def by_verdict(self) -> dict[Verdict, list[Result]]:
        grouped: dict[Verdict, list[Result]] = {verdict: [] for verdict in Verdict}
        for part in self.parts:
            for verdict, results in part.by_verdict.items():
                grouped[verdict] += results
        return grouped

    @cached_property
    def advised(self) -> list[Result]:
        return [result for part in self.parts for result in part.advised]

    @cached_property
    def halts(self) -> list[Result]:
        return [result for part in self.parts for result in part.halts]

    @cached_property
    def by_subject(self) -> dict[str, tuple[Result, ...]]:
        return {part.results[0].subject: part.results for part in self.parts}

    @cached_property
    def guesses(self) -> set[frozenset[Guess]]:
        return {guesses for part in self.parts for guesses in part.guesses}

    @cached_property
    def near_misses(self) -> list[Finding]:
        return one_a_file(chain(self.unread_subjects, *(part.near_misses for part in self.parts)))
