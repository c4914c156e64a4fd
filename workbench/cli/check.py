import json

import click

from workbench.cli.language import language_option, use_language
from workbench.cli.options import format_option, gate_option, project_options, subject_option
from workbench.cli.output import complain, show, write
from workbench.engine.project import Project
from workbench.engine.run import run_once
from workbench.model.message import Message
from workbench.review.halts import Halts, with_send_backs


@click.command("check")
@subject_option
@gate_option
@format_option("sarif", "junit", "github", "markdown")
@click.option("--quiet", "-q", is_flag=True, help="In text, list only what did not pass.")
@language_option
@project_options
def command(
    project: Project, subjects: tuple[str, ...], gates: tuple[str, ...], format_: str, quiet: bool, lang: str | None
) -> int:
    """Run the gates once, for CI."""
    if format_ == "text":
        use_language(lang)
    if format_ == "json":
        from workbench.review.diff.basis import run_with_basis

        report, basis = run_with_basis(project.engine(), subjects, gates)
    else:
        report = run_once(project.engine(), subjects, gates, may_fork=True).report
    for warning in Halts(project).update(report.results).warnings:
        complain(Message("Warning: {warning}", warning=warning))
    report = with_send_backs(project, report)
    if format_ == "json":
        write(_one_result_a_line({**report.to_json(), "basis": basis}))
    elif format_ == "text":
        from workbench.reports.text import report_lines

        show(report_lines(report, quiet=quiet))
    else:
        from workbench.reports.ci import FORMATS, Checkout

        write(FORMATS[format_](report, Checkout(project.config_path, project.disk())))
    return report.exit_code


def _one_result_a_line(report: dict[str, object]) -> str:
    """It diffs and greps well, and is written several times faster than indented JSON."""
    encode = json.JSONEncoder(ensure_ascii=False).encode

    def member(value: object) -> str:
        if isinstance(value, list) and value:
            return "[\n" + ",\n".join(f"    {encode(item)}" for item in value) + "\n  ]"
        return encode(value)

    return "{\n" + ",\n".join(f'  "{name}": {member(value)}' for name, value in report.items()) + "\n}\n"
