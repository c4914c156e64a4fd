from dataclasses import asdict

import click

from workbench.cli.options import format_option, project_options, subject_option
from workbench.cli.output import complain, show, show_json
from workbench.engine.engine import Task
from workbench.engine.project import Project
from workbench.model import ExitCode, WorkbenchError
from workbench.model.report import SCHEMA
from workbench.model.wording import listed, plural
from workbench.reports.lines import Line, indented, line, strong
from workbench.reports.notes import note_lines
from workbench.review.halts import SendBacks
from workbench.review.notes import PATH, add_note, is_outdated, read_notes


@click.command("note")
@click.argument("gate", required=False)
@click.argument("text", required=False)
@subject_option
@click.option("--finding", default="", metavar="FINGERPRINT", help="From the JSON report. Default: the whole result.")
@format_option()
@project_options
def command(
    project: Project, gate: str | None, text: str | None, subjects: tuple[str, ...], finding: str, format_: str
) -> int:
    """Add a review note to a result, or list the notes. A note never changes a verdict."""
    engine = project.engine()
    chosen = [task for task in engine.select(subjects, [] if gate is None else [gate]) if gate in (None, task.gate.id)]
    if text is None:
        found = read_notes(project)
        notes = [n for n in found.notes if gate in (None, n.gate) and (not subjects or n.subject in subjects)]
        if found.damaged_lines:
            complain(f"Warning: {plural(found.damaged_lines, 'line')} of {PATH} cannot be read.")
    elif len(chosen) > 1:
        raise WorkbenchError(f"Choose one with --subject: {listed((task.subject.name for task in chosen), last='or')}.")
    else:
        notes = [add_note(project, engine, chosen[0], text, finding)]
    states = [(note, is_outdated(engine, note)) for note in notes]
    if format_ == "json":
        show_json({"schema": SCHEMA, "notes": [{**asdict(note), "outdated": old} for note, old in states]})
    else:
        blocks = (
            [line(strong(f"{n.subject} {n.gate}")), *indented(note_lines(n, outdated=old), 2)] for n, old in states
        )
        sent_back = [] if text else _send_back_lines(project, chosen)
        show([*(one for block in blocks for one in block), *sent_back] or [line("There are no notes.")])
    return ExitCode.PASS


def _send_back_lines(project: Project, tasks: list[Task]) -> list[Line]:
    lines = []
    for task in tasks:
        trips = SendBacks(project).of((task.subject.name, task.gate.id))[0] if task.gate.kind == "design" else []
        if trips:
            lines.append(line(strong(f"{task.subject.name} {task.gate.id}")))
            lines += [line(f"Sent back on {trip.when[:10]} by {trip.by}: {trip.note}", indent=2) for trip in trips]
    return lines
