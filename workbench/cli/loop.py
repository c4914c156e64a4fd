import click

from workbench.cli.options import format_option, project_options
from workbench.cli.output import complain, show, show_json
from workbench.engine.project import Project
from workbench.loop.report import LoopReport
from workbench.loop.running import accept, regress, run_loop
from workbench.loop.status import LoopView
from workbench.reports.loop import loop_lines

_jobs_option = click.option(
    "--jobs", type=click.IntRange(min=1), default=1, metavar="N", help="Work on this many items at once."
)


@click.group("loop")
def command() -> None:
    """Generate, verify, retry. Only verified output stays."""


@command.command("run")
@click.option("--item", "names", multiple=True, metavar="ITEM", help="Only this item. May be repeated.")
@click.option("--retry", is_flag=True, help="Try failed items again even if no file has changed.")
@_jobs_option
@format_option()
@project_options
def run_command(project: Project, names: tuple[str, ...], retry: bool, jobs: int, format_: str) -> int:
    """Work on each item that is not verified for its present inputs."""
    return _finish(run_loop(project, project.config(), complain, names=names, jobs=jobs, retry=retry), format_)


@command.command("accept")
@click.argument("names", nargs=-1, required=True, metavar="ITEM...")
@format_option()
@project_options
def accept_command(project: Project, names: tuple[str, ...], format_: str) -> int:
    """Verify an output that you wrote or edited, and record that you did."""
    return _finish(accept(project, project.config(), complain, names), format_)


@command.command("regress")
@click.option("--verify-only", is_flag=True, help="Verify the outputs that are there, and generate nothing.")
@_jobs_option
@format_option()
@project_options
def regress_command(project: Project, verify_only: bool, jobs: int, format_: str) -> int:
    """Redo all that had passed, and adopt the new outputs only if none regressed."""
    return _finish(regress(project, project.config(), complain, verify_only=verify_only, jobs=jobs), format_)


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
