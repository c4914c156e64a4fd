"""Writes lock files, and only when a person asks."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from workbench.config.model import InputUse
from workbench.config.references import Scope
from workbench.engine.engine import Engine, Task
from workbench.engine.plan import PlannedCheck
from workbench.engine.project import Project
from workbench.files import kind_of
from workbench.files.disk import read_regular_file
from workbench.files.records import inside, now, write_atomically
from workbench.gates.inputs import Content
from workbench.gates.roles import CoversSpec
from workbench.gates.spec_inputs import Frozen, Specs
from workbench.model import Blocked, Cause, Missing, WorkbenchError
from workbench.model.message import Message
from workbench.spec.coverage import Matrix
from workbench.spec.links import exclusions_in_file
from workbench.spec.lock import Lock
from workbench.spec.reconciliation import Reconciliation, reconcile


@dataclass(frozen=True)
class Freeze:
    """What freezing one gate's spec would do, or why it cannot be done."""

    task: Task
    path: str = ""
    reconciliation: Reconciliation | None = None
    missing: tuple[Missing, ...] = ()
    excluded: frozenset[str] = frozenset()
    """The ids or headings of the sections that the gate excludes."""


def coverage_tasks(engine: Engine, subjects: Collection[str], gates: Collection[str]) -> list[Task]:
    tasks = [task for task in engine.select(subjects, gates) if task.gate.has_role(CoversSpec)]
    if not tasks:
        raise WorkbenchError(Message("There is no coverage gate here, so there is no spec to freeze."))
    return tasks


def plan_freezes(engine: Engine, tasks: list[Task]) -> list[Freeze]:
    freezes = [freeze for task in tasks for freeze in plan_freeze(engine, task)]
    written: dict[str, Lock] = {}
    for freeze in freezes:
        if (
            freeze.reconciliation
            and written.setdefault(freeze.path, freeze.reconciliation.next) != freeze.reconciliation.next
        ):
            raise WorkbenchError(
                Message("Gates with different specs share the lock {path}. Give each its own.", path=freeze.path)
            )
    return freezes


def plan_freeze(engine: Engine, task: Task) -> Iterator[Freeze]:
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
        lock = frozen.lock if frozen.parts else Lock()
        try:
            patterns = (planned.check.options.option(name, planned.scope) for name in ("own_ids", "rule_pattern"))
            reconciliation = reconcile(lock, specs.for_lock(lock, *patterns))
        except Blocked as error:
            yield Freeze(task, missing=(error.missing(specs.name, specs.selection.trace),))
        else:
            yield Freeze(task, path, reconciliation, excluded=_excluded_sections(planned, lock))


def _excluded_sections(planned: PlannedCheck, lock: Lock) -> frozenset[str]:
    """While the exclusions cannot be read, any section may be among them."""
    exclusions = planned.inputs.get("exclusions")
    if not isinstance(exclusions, Content):
        return frozenset()
    with suppress(Blocked):
        if not exclusions.missing:
            return frozenset(one.target for one in exclusions_in_file(exclusions.nodes) if one.by_section)
    return frozenset(section.id for section in lock.sections)


def write_freezes(project: Project, engine: Engine, freezes: list[Freeze]) -> list[str]:
    """Write the locks. Returns the rules that have come into an excluded section, and are not excluded with it."""
    sharing = [one for task in coverage_tasks(engine, (), ()) for one in plan_freeze(engine, task)] if freezes else []
    late = []
    for path, reconciliation in {freeze.path: freeze.reconciliation for freeze in freezes}.items():
        if reconciliation:
            own = [one for one in sharing if one.path == path]
            excluded = {name for one in own for name in one.excluded}
            lock = reconciliation.frozen(now(), excluded, _last_build(engine, own))
            write_lock(project, path, reconciliation.old, lock)
            known = {rule.id for rule in reconciliation.old.rules if rule.is_late}
            late += [rule.id for rule in lock.rules if rule.is_late and rule.id not in known]
    return late


def _last_build(engine: Engine, freezes: list[Freeze]) -> str:
    """The last build with a result in these gates. It is unknown while one of them is BLOCKED."""
    builds = []
    for freeze in freezes:
        matrix = engine.result(freeze.task).outcome.detail
        if not isinstance(matrix, Matrix):
            return ""
        builds.append(matrix.results.last_build())
    return ".".join(map(str, max(builds, default=())))


def _named_file(engine: Engine, use: InputUse, scope: Scope) -> str:
    member = use.members[0]
    spec = engine.config.inputs[member] if isinstance(member, str) else member
    try:
        globs = spec.options.option("files", scope)
    except Blocked as error:
        raise WorkbenchError(error.detail) from None
    if len(use.members) > 1 or len(globs) != 1 or globs[0].literal is None:
        raise WorkbenchError(
            Message(
                "{location}: rules must name one file, with no wildcard, for freeze to write.",
                location=use.node.location,
            )
        )
    return str(globs[0].literal)


def write_lock(project: Project, path: str, old: Lock, new: Lock) -> None:
    target = inside(project.root, path, allow_outside=project.allow_outside)
    if old.imported and not kind_of(original := Path(f"{target}.orig")):
        write_atomically(original, read_regular_file(target, path))
    if new != old:
        write_atomically(target, new.dumps().encode())
