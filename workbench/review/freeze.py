"""Writes lock files, and only when a person asks."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from workbench.config.model import InputUse
from workbench.config.references import Scope
from workbench.engine.engine import Engine, Task
from workbench.engine.project import Project
from workbench.files import kind_of
from workbench.files.disk import read_regular_file
from workbench.files.records import author, inside, now, write_atomically
from workbench.gates.roles import CoversSpec
from workbench.gates.spec_inputs import Frozen, Specs
from workbench.model import Blocked, Cause, Missing, WorkbenchError
from workbench.model.wording import suggestion
from workbench.spec.coverage import Matrix
from workbench.spec.lock import Lock
from workbench.spec.reconciliation import Reconciliation, confirm, reconcile


@dataclass(frozen=True)
class Freeze:
    """What freezing one gate's spec would do, or why it cannot be done."""

    task: Task
    path: str = ""
    reconciliation: Reconciliation | None = None
    missing: tuple[Missing, ...] = ()


def coverage_tasks(engine: Engine, subjects: Collection[str], gates: Collection[str]) -> list[Task]:
    tasks = [task for task in engine.select(subjects, gates) if task.gate.has_role(CoversSpec)]
    if not tasks:
        raise WorkbenchError("There is no coverage gate here, so there is no spec to freeze.")
    return tasks


def plan_freezes(engine: Engine, tasks: list[Task]) -> list[Freeze]:
    freezes = [freeze for task in tasks for freeze in _plan(engine, task)]
    written: dict[str, Lock] = {}
    for freeze in freezes:
        if (
            freeze.reconciliation
            and written.setdefault(freeze.path, freeze.reconciliation.next) != freeze.reconciliation.next
        ):
            raise WorkbenchError(f"Gates with different specs share the lock {freeze.path}. Give each its own.")
    return freezes


def _plan(engine: Engine, task: Task) -> Iterator[Freeze]:
    if halted := tuple(one for one in engine.result(task).outcome.missing if one.cause is Cause.HALTED):
        yield Freeze(task, missing=halted)
        return
    plan = engine.plan(task)
    if plan.missing:
        yield Freeze(task, missing=tuple(plan.missing))
    for planned in plan.checks:
        specs, frozen = planned.inputs.get("spec"), planned.inputs.get("rules")
        if not (isinstance(specs, Specs) and isinstance(frozen, Frozen)):
            continue
        # A lock that is there and cannot be read is never replaced: it holds the ids.
        if missing := [*specs.missing, *(one for one in frozen.missing if one.cause is not Cause.NO_FILE)]:
            yield Freeze(task, missing=tuple(missing))
            continue
        use = planned.check.options.known["rules"]
        path = frozen.parts[0].document.path if frozen.parts else _named_file(engine, use, planned.scope)
        yield Freeze(task, path, reconcile(frozen.lock if frozen.parts else Lock(), specs.specs))


def _named_file(engine: Engine, use: InputUse, scope: Scope) -> str:
    member = use.members[0]
    spec = engine.config.inputs[member] if isinstance(member, str) else member
    try:
        globs = spec.options.option("files", scope)
    except Blocked as error:
        raise WorkbenchError(error.detail) from None
    if len(use.members) > 1 or len(globs) != 1 or globs[0].literal is None:
        raise WorkbenchError(f"{use.node.location}: rules must name one file, with no wildcard, for freeze to write.")
    return str(globs[0].literal)


def write_lock(project: Project, path: str, old: Lock, new: Lock) -> None:
    target = inside(project.root, path, allow_outside=project.allow_outside)
    if old.imported and not kind_of(original := Path(f"{target}.orig")):
        write_atomically(original, read_regular_file(target, path))
    if new != old:
        write_atomically(target, new.dumps().encode())


def confirm_links(project: Project, engine: Engine, tasks: list[Task], asked: Collection[str] | None) -> list[str]:
    """Confirm suspect links: each of `asked` is `RULE` or `RULE:CASE`, and None is all. Returns what was confirmed."""
    links: defaultdict[str, defaultdict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    locks: dict[str, Lock] = {}
    # Every gate that shares a lock has a say in whether all of a rule's links are confirmed.
    for task in coverage_tasks(engine, (), ()):
        matrix = engine.result(task).outcome.detail
        for freeze in _plan(engine, task):
            if not isinstance(matrix, Matrix) or freeze.reconciliation is None:
                raise WorkbenchError(
                    f"Nothing is confirmed while {' '.join(task.key)} is BLOCKED: its links are unknown."
                )
            if task in tasks:
                if freeze.reconciliation.changes:
                    raise WorkbenchError("The spec differs from the lock. Run `workbench freeze`, then confirm.")
                locks[freeze.path] = freeze.reconciliation.old
            for name, line in matrix.lines.items():
                links[freeze.path][name] |= {matrix.cases[index].id for index in line.suspect}
    chosen = {path: _choose(lock, links[path], asked) for path, lock in locks.items()}
    done = [f"{rule}:{case}" for rules in chosen.values() for rule, cases in rules.items() for case in sorted(cases)]
    done += [rule for rules in chosen.values() for rule, cases in rules.items() if not cases]
    for name in asked or ():
        if sum(name.partition(":")[0] in rules for rules in chosen.values()) > 1:
            raise WorkbenchError(f"Several locks have a suspect {name}. Choose one with --gate or --subject.")
        if name not in done and not any(name in rules for rules in chosen.values()):
            suspects = [rule.id for lock in locks.values() for rule in lock.rules if rule.was]
            raise WorkbenchError(f"{name} is not suspect, so nothing was confirmed. {suggestion(name, suspects)}")
    for path, lock in locks.items():
        if chosen[path]:
            write_lock(project, path, lock, confirm(lock, chosen[path], links[path], author(project.root), now()))
    return done


def _choose(lock: Lock, links: dict[str, set[str]], asked: Collection[str] | None) -> dict[str, set[str]]:
    chosen = {}
    for rule in lock.rules:
        if rule.was is not None and (asked is None or rule.id in asked):
            chosen[rule.id] = links[rule.id]
        elif cases := {case for case in links[rule.id] if f"{rule.id}:{case}" in (asked or ())}:
            chosen[rule.id] = cases
    return chosen
