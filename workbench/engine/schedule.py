"""The results of a live session, and the order in which those that are out of date run again."""

from collections import Counter

from workbench.engine.engine import Engine, Task
from workbench.engine.latest_results import LatestResults
from workbench.model import Finding, Report, Result, ResultKey

_MANY_SUBJECTS = 20


class Schedule:
    def __init__(self) -> None:
        self.tasks: dict[ResultKey, Task] = {}
        self.waiting: dict[ResultKey, Task] = {}
        """What has to run, the next one last."""
        self._last_gates: set[str] = set()
        """The gates that wait for many subjects, and so run after all others."""
        self._results = LatestResults(())
        self._before: dict[ResultKey, Result | None] = {}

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

    def run_next(self, engine: Engine) -> Result:
        key, task = self.waiting.popitem()
        result = engine.result(task)
        self._note_change(key, self._results.put(result), result)
        return result

    def changes(self) -> dict[ResultKey, Result | None]:
        """For each result that changed, came (None) or went since `forget_changes`, what it was."""
        return dict(self._before)

    def forget_changes(self) -> None:
        self._before = {}

    def report(self, unread_subjects: tuple[Finding, ...]) -> Report:
        """The latest result of each task that has one."""
        return self._results.report(unread_subjects)

    def _note_change(self, key: ResultKey, old: Result | None, new: Result | None) -> None:
        if self._before.setdefault(key, old) == new:
            del self._before[key]

    def _replace_tasks(self, tasks: dict[ResultKey, Task]) -> None:
        earlier = self.report(()).results
        self.tasks, self._results = tasks, LatestResults(tasks)
        for result in earlier:
            if result.key in tasks:
                self._results.put(result)
            else:
                self._note_change(result.key, result, None)
