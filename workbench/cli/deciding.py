"""What `link`, `unlink` and `exclude` share: choosing the gate, recording, and saying what came of it."""

from collections.abc import Callable, Collection, Sequence

from workbench.cli.output import complain, show
from workbench.engine.engine import Engine, Task
from workbench.engine.project import Project
from workbench.files.records import only_writer
from workbench.gates.roles import CoversSpec
from workbench.model import ExitCode, WorkbenchError
from workbench.model.wording import listed
from workbench.reports.decisions import what_was_done
from workbench.reports.lines import badge, line, strong
from workbench.reports.spec_grid import spec_grid
from workbench.review.linking import GateBlocked, matrix_of, record
from workbench.spec.coverage import Matrix
from workbench.spec.decisions import Decision


def coverage_gates(engine: Engine, subjects: Collection[str], gates: Collection[str]) -> list[Task]:
    tasks = [task for task in engine.select(subjects, gates) if task.gate.has_role(CoversSpec)]
    if not tasks:
        raise WorkbenchError("There is no coverage gate here. Add one of `kind: coverage` to the configuration.")
    return [task for task in tasks if task.gate.id in gates] or tasks


def decide(
    project: Project, subjects: Collection[str], gates: Collection[str], what: Callable[[Matrix], Sequence[Decision]]
) -> int:
    with only_writer(project.root):
        engine = project.engine()
        task, *others = coverage_gates(engine, subjects, gates)
        if others:
            names = listed(" ".join(one.key) for one in (task, *others))
            raise WorkbenchError(f"Choose one coverage gate with --gate and --subject: {names}.")
        try:
            matrix = matrix_of(engine.result(task))
        except GateBlocked as error:
            complain(f"Nothing was recorded. {error}")
            return ExitCode.NOT_PROVEN
        decisions = record(project, matrix.decisions.path, what(matrix))
    engine.refresh([matrix.decisions.path])
    result = engine.result(task)
    grid = spec_grid(result)
    name, totals = (grid.heading, grid.summary) if grid else (" ".join(task.key), result.outcome.reason)
    done = map(line, what_was_done(matrix, decisions))
    show([*done, line(badge(result.verdict), strong(f" {name}"), f"  {totals}")])
    return ExitCode.PASS
