from typing import Any

import click

from workbench.cli.language import language_option, use_language
from workbench.cli.options import format_option, project_options, subject_option
from workbench.cli.output import show, show_json
from workbench.engine.project import Project
from workbench.model.message import Message
from workbench.model.report import SCHEMA, finding_json, missing_json
from workbench.reports.explain import explain_missing
from workbench.reports.lines import BLANK, line
from workbench.reports.text import closing_lines
from workbench.review.why import Inspection, MissingInput, history, missing_inputs, previews


@click.command("why")
@click.argument("gate", required=False)
@subject_option
@format_option()
@language_option
@project_options
def command(project: Project, gate: str | None, subjects: tuple[str, ...], format_: str, lang: str | None) -> int:
    """Say why gates are BLOCKED. The exit code is that of check."""
    if format_ == "text":
        use_language(lang)
    engine = project.engine()
    report = engine.run(subjects, [] if gate is None else [gate])
    explained = []
    for group in missing_inputs(report.results):
        past = history(project.root, engine.config, engine.tasks()[group.blocks[0].key], group.missing)
        explained.append((group, Inspection(past, previews(engine, group))))
    if format_ == "json":
        missing = [_json(group, inspection) for group, inspection in explained]
        show_json({"schema": SCHEMA, "verdict": report.verdict, "notices": report.notices, "missing": missing})
    else:
        source_of = engine.workspace.already_read
        lines = [one for pair in explained for one in (*explain_missing(*pair, source_of), BLANK)]
        show([*(lines or [line(Message("Nothing is BLOCKED."))]), *closing_lines(report)])
    return report.exit_code


def _json(group: MissingInput, inspection: Inspection) -> dict[str, Any]:
    return {
        **missing_json(group.missing),
        "blocks": [{"subject": result.subject, "gate": result.gate} for result in group.blocks],
        "history": inspection.history,
        "previews": [
            {
                "subject": result.subject,
                "gate": result.gate,
                "reason": outcome.reason,
                "findings": [finding_json(finding) for finding in outcome.findings],
            }
            for result, outcome in inspection.previews
        ],
    }
