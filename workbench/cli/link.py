import click

from workbench.cli.deciding import decide
from workbench.cli.options import gate_option, project_options, subject_option
from workbench.engine.project import Project
from workbench.review.linking import link


@click.command("link")
@click.argument("rule")
@click.argument("case")
@subject_option
@gate_option
@project_options
def command(project: Project, rule: str, case: str, subjects: tuple[str, ...], gates: tuple[str, ...]) -> int:
    """Record that a case checks a rule. The case sheet is not edited."""
    return decide(project, subjects, gates, lambda matrix: [link(matrix, rule, case)])
