"""Confirming that suspect links and exclusions hold for the new wording."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from workbench.engine.engine import Engine, Task
from workbench.engine.project import Project
from workbench.files.records import author, now, only_writer
from workbench.model import ResultKey, WorkbenchError
from workbench.model.message import Message
from workbench.model.wording import suggestion
from workbench.review.freeze import coverage_tasks, plan_freeze, write_lock
from workbench.review.linking import matrix_of, record
from workbench.spec.case_wording import case_wording
from workbench.spec.coverage import Matrix
from workbench.spec.decisions import Decision, record_path
from workbench.spec.lock import Lock, confirm


@dataclass
class _Suspects:
    """What is suspect under one lock."""

    links: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """The cases of each rule."""
    renewed: dict[tuple[str, str], Decision] = field(default_factory=dict)
    """The outdated decisions of our record, as they would be once confirmed."""


def confirm_links(project: Project, engine: Engine, tasks: list[Task], asked: Collection[str] | None) -> list[str]:
    """Confirm suspect links: each of `asked` is `RULE` or `RULE:CASE`, and None is all. Returns what was confirmed.

    The caller holds `only_writer` from before the engine reads anything.
    """
    locks, suspects = _gather(engine, tasks)
    chosen = {path: _choose(lock, suspects[path], asked) for path, lock in locks.items()}
    done = [f"{rule}:{case}" for rules in chosen.values() for rule, cases in rules.items() for case in sorted(cases)]
    done += [rule for rules in chosen.values() for rule, cases in rules.items() if not cases]
    for name in asked or ():
        if sum(name.partition(":")[0] in rules for rules in chosen.values()) > 1:
            raise WorkbenchError(
                Message("Several locks have a suspect {name}. Choose one with --gate or --subject.", name=name)
            )
        if name not in done and not any(name in rules for rules in chosen.values()):
            others = [rule for path, lock in locks.items() for rule in _choose(lock, suspects[path], None)]
            raise WorkbenchError(
                Message(
                    "{name} is not suspect, so nothing was confirmed. {advice}",
                    name=name,
                    advice=suggestion(name, others),
                )
            )
    by = author(project.root)
    for path, lock in locks.items():
        rules = chosen[path]
        if (confirmed := confirm(lock, rules, suspects[path].links, by, now())) != lock:
            write_lock(project, path, lock, confirmed)
        renewed = [
            one
            for (rule, case), one in suspects[path].renewed.items()
            if (case in rules.get(rule, ()) if case else asked is None or rule in asked)
        ]
        if renewed:
            record(project, record_path(path), renewed, by)
    return done


def confirm_as_seen(project: Project, key: ResultKey, seen: Matrix, asked: Collection[str]) -> list[str]:
    """Confirm for someone who has been looking at `seen`, unless the files say something else by now."""
    with only_writer(project.root):
        engine = project.engine()
        task = engine.tasks().get(key)
        if task is None or not _suspect_wordings(matrix_of(engine.result(task))) <= _suspect_wordings(seen):
            raise WorkbenchError(Message("The files changed meanwhile, so nothing was confirmed. Look again."))
        return confirm_links(project, engine, [task], asked)


def _suspect_wordings(matrix: Matrix) -> set[tuple[str, ...]]:
    lines = matrix.lines.items()
    rules = {(name, matrix.meaning(name)) for name, line in lines if line.suspect or line.state == "suspect"}
    cases = ((name, matrix.cases[index]) for name, line in lines for index in line.suspect)
    return {*rules, *((name, case.id, case_wording(case)) for name, case in cases)}


def _gather(engine: Engine, tasks: list[Task]) -> tuple[dict[str, Lock], dict[str, _Suspects]]:
    locks: dict[str, Lock] = {}
    suspects: defaultdict[str, _Suspects] = defaultdict(_Suspects)
    # Every gate that shares a lock has a say in whether all of a rule's links are confirmed.
    for task in coverage_tasks(engine, (), ()):
        matrix = engine.result(task).outcome.detail
        for freeze in plan_freeze(engine, task):
            if not isinstance(matrix, Matrix) or freeze.reconciliation is None:
                name = " ".join(task.key)
                raise WorkbenchError(
                    Message("Nothing is confirmed while {name} is BLOCKED: its links are unknown.", name=name)
                )
            if task in tasks:
                if freeze.reconciliation.changes:
                    raise WorkbenchError(
                        Message("The spec differs from the lock. Run `workbench freeze`, then confirm.")
                    )
                locks[freeze.path] = freeze.reconciliation.old
                suspects[freeze.path].renewed |= {one.key: one for one in _renewed(matrix)}
            for name, line in matrix.lines.items():
                suspects[freeze.path].links[name] |= {matrix.cases[index].id for index in line.suspect}
    return locks, suspects


def _renewed(matrix: Matrix) -> Iterator[Decision]:
    for name, line in matrix.lines.items():
        for index in line.outdated:
            case = "" if index is None else case_wording(matrix.cases[index])
            yield line.decisions[index]._replace(rule_wording=matrix.meaning(name), case_wording=case, by="", at="")


def _choose(lock: Lock, suspects: _Suspects, asked: Collection[str] | None) -> dict[str, set[str]]:
    """The rules to confirm, each with its cases."""
    chosen, outdated = {}, {rule for rule, _ in suspects.renewed}
    for rule in lock.rules:
        is_suspect = rule.was is not None or rule.id in outdated
        if is_suspect and (asked is None or rule.id in asked):
            chosen[rule.id] = suspects.links[rule.id]
        elif cases := {case for case in suspects.links[rule.id] if f"{rule.id}:{case}" in (asked or ())}:
            chosen[rule.id] = cases
    return chosen
