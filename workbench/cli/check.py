import click

from workbench.cli.options import format_option, gate_option, project_options, subject_option
from workbench.cli.output import complain, show, show_json
from workbench.engine.halts import Halts
from workbench.engine.project import Project
from workbench.reports.text import report_lines


@click.command("check")
@subject_option
@gate_option
@format_option()
@click.option("--quiet", "-q", is_flag=True, help="In text, list only what did not pass.")
@project_options
def command(project: Project, subjects: tuple[str, ...], gates: tuple[str, ...], format_: str, quiet: bool) -> int:
    """Run the gates once, for CI."""
    engine = project.engine()
    report = engine.run(subjects, gates)
    for warning in Halts(project).update(report.results).warnings:
        complain(f"Warning: {warning}")
    if format_ == "json":
        from workbench.review.diff.basis import basis_of

        show_json({**report.to_json(), "basis": basis_of(engine, report)})
    else:
        show(report_lines(report, quiet=quiet))
    return report.exit_code
