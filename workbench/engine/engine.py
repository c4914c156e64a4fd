"""Runs a project's gates, and reruns only those that a change touches."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from workbench.config.model import Config, GateSpec
from workbench.config.references import PROJECT, Scope, Subject
from workbench.engine.plan import Plan, plan
from workbench.engine.pools import PoolOf
from workbench.engine.resolver import InputOf, Resolver
from workbench.engine.subjects import Subjects, find_subjects
from workbench.engine.tracker import Key
from workbench.engine.workspace import Answers, Workspace
from workbench.files.globs import nfc
from workbench.gates import Entries
from workbench.model import (
    Blocked,
    Cause,
    Location,
    Missing,
    Outcome,
    Report,
    Result,
    ResultKey,
    Step,
    Verdict,
    WorkbenchError,
    blocked,
)
from workbench.model.message import Message
from workbench.model.wording import quoted, suggestion
from workbench.sources.nodes import Mapping, Node

LARGE_FROM = 20
"""The number of subjects from which not all parsed files are kept at once."""
_RECENT_VALUES = 200
"""How many parsed files and inputs a live engine keeps of a large project: those of a few subjects."""


class Task(NamedTuple):
    subject: Subject
    gate: GateSpec

    @property
    def key(self) -> ResultKey:
        return self.subject.name, self.gate.id


class _ResultOf(NamedTuple):
    task: Task
    tag: str = "result"


class _PreviewOf(NamedTuple):
    task: Task
    tag: str = "preview"


class _Every(Enum):
    SUBJECT = auto()
    TASK = auto()


class Engine:
    """Not thread-safe: one thread owns an engine."""

    def __init__(self, config: Config, workspace: Workspace) -> None:
        self.config = config
        self.workspace = workspace
        workspace.read_as_version(config.version)
        self.resolver = Resolver(config, workspace)
        self._tracker = workspace.tracker
        self._announced: set[GateSpec] = set()
        # Files already read stay valid under a new configuration; nothing else does.
        self._tracker.forget(self._tracker.keys(_Every, _ResultOf, _PreviewOf, InputOf, PoolOf))

    @property
    def is_large(self) -> bool:
        return len(self.subjects().found) >= LARGE_FROM

    def run(self, subjects: Collection[str] = (), gates: Collection[str] = ()) -> Report:
        """Every result, or those of some subjects and gates with the gates that they come `after`."""
        return self.report(map(self.result, self.select(subjects, gates)))

    def results_once(self, tasks: Iterable[Task]) -> Iterator[tuple[Task, Result]]:
        """For files that will not be looked at again: a large project lets go of each subject when it is done."""
        for subject, grouped in groupby(tasks, lambda task: task.subject):
            own = list(grouped)
            yield from ((task, self.result(task)) for task in own)
            if self.is_large and subject != PROJECT:
                self._tracker.forget(map(_ResultOf, own))
                self._tracker.sweep(_is_shared)

    def release_older(self) -> None:
        """In a large project, keep parsed files only for the subjects that ran last. No result changes."""
        if self.is_large:
            self.workspace.release(_RECENT_VALUES)

    def spare_recent(self) -> None:
        """Keep what ran last parsed while many other subjects run, since the next save is likely to need it."""
        self._tracker.spare_recent()

    def report(self, results: Iterable[Result]) -> Report:
        return Report(tuple(results), self.subjects().near_misses)

    def refresh(self, paths: Iterable[str] | None = None) -> set[ResultKey]:
        """Take note of changed paths, or look at all files again. Returns the results that are now out of date."""
        return {key.task.key for key in self.workspace.refresh(paths) if isinstance(key, _ResultOf)}

    def sweep(self) -> None:
        """Let go of what no current result needs."""
        self._tracker.sweep(lambda key: isinstance(key, _Every | _ResultOf))

    def tasks(self) -> dict[ResultKey, Task]:
        """Each gate on each subject, in the order of the report."""
        return self._tracker.get(_Every.TASK, self._list_tasks)

    def select(self, subjects: Collection[str], gates: Collection[str]) -> list[Task]:
        tasks = self.tasks()
        names = dict.fromkeys(subject for subject, _ in tasks)
        subjects = [nfc(name) for name in subjects]
        for noun, asked, known in ((Message("subject"), subjects, names), (Message("gate"), gates, self.config.gates)):
            for name in asked:
                if name not in known:
                    raise WorkbenchError(
                        Message(
                            "There is no {noun} {name}. {suggestion}",
                            noun=noun,
                            name=quoted(name),
                            suggestion=suggestion(name, known),
                        )
                    )
        waiting = list(tasks.values())
        if subjects:
            waiting = [task for task in waiting if task.subject.name in subjects]
        if gates:
            waiting = [task for task in waiting if task.gate.id in gates]
        if not waiting:
            raise WorkbenchError(
                Message(
                    "No gate runs for that choice of subjects and gates, so nothing was checked."
                    if tasks
                    else "The configuration has no gates, so nothing was checked."
                )
            )
        chosen = set()
        while waiting:
            task = waiting.pop()
            chosen.add(task)
            waiting += self._prerequisites(task)
        return [task for task in tasks.values() if task in chosen]

    def result(self, task: Task) -> Result:
        def compute() -> Result:
            outcome = self._guarded(task, lambda: self._outcome(task))
            return Result(task.subject.name, task.gate.id, task.gate.kind, task.gate.title, outcome)

        return self._tracker.get(_ResultOf(task), compute)

    def with_answers(self, task: Task) -> tuple[Result, Answers]:
        """A result and all that it rests on, for another engine to `adopt`."""
        result = self.result(task)
        shown = {place.path for place in result.outcome.places}
        return result, self.workspace.answers_behind(_ResultOf(task), shown)

    def adopt(self, task: Task, result: Result, answers: Answers) -> None:
        """Take a result that an engine with the same configuration worked out, unless our files differ from its own."""
        if not self.is_current(task):
            taken = self._tracker.get(_ResultOf(task), lambda: self.workspace.gives(answers) and result)
            if taken is not result:
                self._tracker.forget([_ResultOf(task)])

    def is_current(self, task: Task) -> bool:
        return _ResultOf(task) in self._tracker

    def plan(self, task: Task) -> Plan:
        """The gate's checks with their inputs, whether or not it is deferred."""
        if task.gate not in self._announced:
            self._announced.add(task.gate)
            with self._tracker.untracked():
                self._announce_tokens(task.gate)
        return plan(task.gate, self.scope(task.subject), self.resolver)

    def _announce_tokens(self, gate: GateSpec) -> None:
        """Tell the pools every subject's tokens, so that one pass over the shared files serves them all."""
        pools = self.resolver.pools
        for tokens in pools.token_lists(gate):
            for subject in self.subjects().found:
                with suppress(Exception):  # The subject's own run will say what is wrong.
                    pools.expected_tokens += self.resolver.input(Entries, tokens, self.scope(subject)).texts

    def preview(self, task: Task) -> Outcome:
        """What a deferred gate would find. It is never a result."""
        return self._guarded(task, lambda: self.plan(task).run())

    def files_read(self, task: Task) -> list[str]:
        """The files that a result was computed from, and those that it would be if it were not held back."""
        outcome = self.result(task).outcome
        paths = self.workspace.paths_behind(_ResultOf(task))
        if any(one.cause in (Cause.DEFERRED, Cause.HALTED) for one in outcome.missing):
            self._tracker.get(_PreviewOf(task), lambda: self.preview(task))
            paths |= self.workspace.paths_behind(_PreviewOf(task))
        return sorted(paths)

    def scope(self, subject: Subject) -> Scope:
        def roots() -> list[Node]:
            found = self.workspace.document(subject.file).roots if subject.file else []
            if not found:
                raise Blocked(Cause.EMPTY, Message("the subject's file is empty"), Location(subject.file or ""))
            if stray := next((root for root in found if not isinstance(root, Mapping)), None):
                raise Blocked(
                    Cause.MALFORMED,
                    Message("the subject's file is a {noun}, not a mapping", noun=stray.noun),
                    stray.location,
                )
            return found

        return Scope(subject, roots)

    def _guarded(self, task: Task, compute: Callable[[], Outcome]) -> Outcome:
        try:
            return compute()
        except (Exception, SystemExit) as error:
            detail = Message("the gate crashed with {kind}: {error}", kind=type(error).__name__, error=error)
            return blocked([Blocked(Cause.CRASHED, detail, task.gate.node.location).missing(task.gate.id)])

    def _outcome(self, task: Task) -> Outcome:
        if task.subject == PROJECT and self.config.subjects and not task.gate.per_project:
            return blocked(self.subjects().missing)
        if held := [*self._halts(task), *self._deferrals(task)]:
            return blocked(held)
        return self.plan(task).run()

    def _prerequisites(self, task: Task) -> Iterator[Task]:
        for name in task.gate.after:
            gate = self.config.gates[name]
            yield Task(PROJECT if gate.per_project else task.subject, gate)

    def _halts(self, task: Task) -> Iterator[Missing]:
        for earlier in self._prerequisites(task):
            if (verdict := self.result(earlier).verdict) is not Verdict.PASS:
                detail = Message("it runs after {id}, which is {verdict}", id=earlier.gate.id, verdict=verdict)
                yield Blocked(Cause.HALTED, detail, task.gate.node.values["after"].location).missing(earlier.gate.id)

    def _deferrals(self, task: Task) -> Iterator[Missing]:
        scope = self.scope(task.subject)
        for deferral in task.gate.deferrals:
            at = deferral.node.location
            try:
                when, unless = deferral.option("when", scope), deferral.option("unless", scope)
                if not (when if isinstance(when, bool) else scope.satisfies(when)):
                    continue
                if unless and self.resolver.member(unless, scope, deferral.node).parts:
                    continue
                reason = " ".join(deferral.option("reason", scope).split())
            except Blocked as error:
                yield error.missing("subject", (Step(True, Message("deferral"), f"{at.path}:{at.line}"),))
            else:
                because = (
                    Message("always")
                    if isinstance(when, bool)
                    else Message("{when}, for {file}", when=when, file=task.subject.file)
                )
                missing = Blocked(Cause.DEFERRED, reason, at).missing(
                    "deferral", (Step(True, Message("applies"), because),)
                )
                yield replace(missing, expected=Message("the work that the deferral puts off, and then no deferral"))

    def _list_tasks(self) -> dict[ResultKey, Task]:
        gates = self.config.gates.values()
        subjects = self.subjects()
        self.resolver.pools.keeps_text = not self.is_large
        # A change to a file that all subjects share would otherwise parse each subject's own file again.
        self.workspace.kept_parsed = {subject.file for subject in subjects.found if subject.file}
        # While the subjects cannot all be listed, their gates stand under the project, BLOCKED.
        all_under_project = bool(subjects.missing) or not self.config.subjects
        tasks = [Task(PROJECT, gate) for gate in gates if gate.per_project or all_under_project]
        tasks += [Task(subject, gate) for subject in subjects.found for gate in gates if not gate.per_project]
        current = set(tasks)
        self._tracker.forget(key for key in self._tracker.keys(_ResultOf) if key.task not in current)
        return {task.key: task for task in tasks}

    def subjects(self) -> Subjects:
        return self._tracker.get(_Every.SUBJECT, lambda: find_subjects(self.config, self.workspace))


def _is_shared(key: Key) -> bool:
    """Whether a cell serves more than one subject."""
    if isinstance(key, InputOf):
        return key.subject is None
    return isinstance(key, _Every | _ResultOf | PoolOf)
