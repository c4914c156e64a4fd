from collections import Counter
from collections.abc import Iterator
from typing import Any

import click

from workbench.cli.options import format_option, gate_option, project_options, subject_option
from workbench.cli.output import complain, show, show_json
from workbench.engine.project import Project
from workbench.files.records import only_writer
from workbench.model import ExitCode, Verdict
from workbench.model.report import NEEDS_A_PERSON, SCHEMA, missing_json
from workbench.model.wording import listed, plural
from workbench.reports.lines import Line, badge, line, muted, strong
from workbench.reports.spec_grid import change_line
from workbench.review.confirming import confirm_links
from workbench.review.freeze import Freeze, coverage_tasks, plan_freezes, write_freezes
from workbench.review.halts import Halts


@click.command("freeze")
@subject_option
@gate_option
@click.option("--confirm", multiple=True, metavar="RULE[:CASE]", help="Confirm a reworded rule's links, or one.")
@click.option("--confirm-all", is_flag=True, help="Confirm every suspect link.")
@format_option()
@project_options
def command(
    project: Project,
    subjects: tuple[str, ...],
    gates: tuple[str, ...],
    confirm: tuple[str, ...],
    confirm_all: bool,
    format_: str,
) -> int:
    """Fix a spec's rules as the denominator, or confirm links to rules that were reworded."""
    click.get_current_context().with_resource(only_writer(project.root))
    engine = project.engine()
    tasks = coverage_tasks(engine, subjects, gates)
    freezes = plan_freezes(engine, tasks)
    report = engine.run(subjects, {task.gate.id for task in tasks})
    halted = bool(report.halts)
    for warning in Halts(project).update(report.results).warnings:
        complain(f"Warning: {warning}")
    stopped = [freeze for freeze in freezes if freeze.missing]
    confirming = (confirm or confirm_all) and not stopped
    confirmed = confirm_links(project, engine, tasks, None if confirm_all else confirm) if confirming else []
    shown = stopped if confirm or confirm_all else freezes
    late = write_freezes(project, engine, shown)
    if format_ == "json":
        show_json({"schema": SCHEMA, "locks": [_json(freeze) for freeze in shown], "confirmed": confirmed})
    elif confirming:
        show([line(f"Confirmed {listed(confirmed, 50)}." if confirmed else "No link is suspect.")])
    else:
        notes: list[str] = [NEEDS_A_PERSON] if halted else []
        if late:
            notes.append(f"The exclusion of a section does not hold for {listed(late)}. Link or exclude each.")
        show([*(one for freeze in shown for one in _lines(freeze)), *map(line, notes)])
    return ExitCode.HALT if halted else ExitCode.NOT_PROVEN if stopped else ExitCode.PASS


def _lines(freeze: Freeze) -> Iterator[Line]:
    if freeze.reconciliation is None:
        yield line(badge(Verdict.BLOCKED), " ", strong(" ".join(freeze.task.key)), "  Nothing was frozen.")
        for missing in freeze.missing:
            yield line(muted(f"{missing.input} ({missing.cause}): "), str(missing), indent=4)
        return
    reconciliation = freeze.reconciliation
    kinds = listed(
        f"{count} {kind}" for kind, count in Counter(change.kind for change in reconciliation.changes).items()
    )
    yield line(
        strong(freeze.path), f": {plural(len(reconciliation.next.rules), 'rule')} frozen; {kinds or 'no change'}."
    )
    if reconciliation.old.imported:
        yield line(muted(f"The imported file is kept as {freeze.path}.orig."))
    if reconciliation.old.rules:
        yield from (change_line(change)._replace(indent=2) for change in reconciliation.changes)
    if suspect := [rule.id for rule in reconciliation.next.rules if rule.was]:
        yield line(f"The links of {listed(suspect)} are suspect until `workbench freeze --confirm RULE`.")


def _json(freeze: Freeze) -> dict[str, Any]:
    changes = freeze.reconciliation.changes if freeze.reconciliation else ()
    return {
        "subject": freeze.task.subject.name,
        "gate": freeze.task.gate.id,
        "path": freeze.path or None,
        "rules": len(freeze.reconciliation.next.rules) if freeze.reconciliation else 0,
        "changes": [{"change": c.kind, "id": c.id, "old": c.old, "new": c.new} for c in changes],
        "missing": [missing_json(missing) for missing in freeze.missing],
    }
