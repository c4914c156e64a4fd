import click

from workbench.cli.options import format_option, project_options
from workbench.cli.output import complain, show, show_json
from workbench.engine.project import Project
from workbench.loop.running import regress, run_loop
from workbench.loop.status import LoopReport, LoopView
from workbench.reports.loop import loop_lines


@click.group("loop")
def command() -> None:
    """Generate, verify, retry. Only verified output stays."""


@command.command("run")
@format_option()
@project_options
def run_command(project: Project, format_: str) -> int:
    """Work on each item that is not verified for its present inputs."""
    return _finish(run_loop(project, project.config(), complain), format_)


@command.command("regress")
@click.option("--verify-only", is_flag=True, help="Verify the outputs that are there, and generate nothing.")
@format_option()
@project_options
def regress_command(project: Project, verify_only: bool, format_: str) -> int:
    """Redo all that had passed, and adopt the new outputs only if none regressed."""
    return _finish(regress(project, project.config(), complain, verify_only=verify_only), format_)


@command.command("report")
@click.option("--brief", is_flag=True, help="Leave out each attempt's feedback and differences.")
@format_option()
@project_options
def report_command(project: Project, brief: bool, format_: str) -> int:
    """Say where each item stands. It runs nothing."""
    return _finish(LoopView(project, project.config()).report(), format_, attempts=not brief)


def _finish(report: LoopReport, format_: str, *, attempts: bool = False) -> int:
    if format_ == "json":
        show_json(report.to_json())
    else:
        show(loop_lines(report, attempts=attempts))
    return report.verdict.exit_code
