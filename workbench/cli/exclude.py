import click

from workbench.cli.deciding import decide
from workbench.cli.options import gate_option, project_options, subject_option
from workbench.engine.project import Project
from workbench.review.linking import exclude, include


@click.command("exclude")
@click.argument("rule")
@click.option("--reason", metavar="R", help="One of the gate's reasons: not-testable, other-spec or duplicate.")
@click.option("--detail", default="", metavar="TEXT", help="Why, in your own words.")
@click.option("--undo", is_flag=True, help="Take the exclusion back.")
@subject_option
@gate_option
@project_options
def command(
    project: Project,
    rule: str,
    reason: str | None,
    detail: str,
    undo: bool,
    subjects: tuple[str, ...],
    gates: tuple[str, ...],
) -> int:
    """Record that a rule needs no case.

    RULE may be a section's id or heading. That excludes the rules of it that now have no case.
    """
    if undo:
        return decide(project, subjects, gates, lambda matrix: include(matrix, rule))
    if reason is None:
        raise click.UsageError("Say why with --reason, such as --reason not-testable.")
    return decide(project, subjects, gates, lambda matrix: exclude(matrix, rule, reason, detail))
