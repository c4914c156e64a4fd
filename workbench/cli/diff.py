import click

from workbench.cli.options import FILE, format_option, project_options
from workbench.cli.output import show, show_json, write
from workbench.engine.project import Project
from workbench.reports.diff_export import comparison_json, comparison_markdown
from workbench.reports.diff_lines import comparison_lines
from workbench.review.diff.compare import compare
from workbench.review.diff.sides import baseline, side_of


@click.command("diff")
@click.option(
    "--against",
    default="HEAD",
    type=FILE,
    metavar="REV|REPORT.json",
    help="A git revision, or the output of `check --format json`. Default: HEAD.",
)
@format_option("markdown")
@project_options
def command(project: Project, against: str, format_: str) -> int:
    """Show what changed, and what was weakened.

    Exits 0 if nothing got worse or weaker, else 1.
    """
    engine = project.engine()
    comparison = compare(baseline(project, engine.config, against), side_of(engine), engine.workspace)
    if format_ == "json":
        show_json(comparison_json(comparison))
    elif format_ == "markdown":
        write("".join(comparison_markdown(comparison)))
    else:
        show(comparison_lines(comparison))
    return comparison.exit_code
