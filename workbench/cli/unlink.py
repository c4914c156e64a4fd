import click

from workbench.cli.deciding import decide
from workbench.cli.options import gate_option, project_options, subject_option
from workbench.engine.project import Project
from workbench.review.linking import unlink


@click.command("unlink")
@click.argument("rule")
@click.argument("case")
@subject_option
@gate_option
@project_options
def command(project: Project, rule: str, case: str, subjects: tuple[str, ...], gates: tuple[str, ...]) -> int:
    """Take back a link that was made with link or in the app."""
    return decide(project, subjects, gates, lambda matrix: [unlink(matrix, rule, case)])
