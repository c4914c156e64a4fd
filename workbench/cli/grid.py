import click

from workbench.cli.options import format_option, gate_option, project_options, subject_option
from workbench.cli.output import complain, show, show_json, write
from workbench.engine.project import Project
from workbench.gates.roles import CoversSpec
from workbench.model import Verdict, WorkbenchError
from workbench.model.report import SCHEMA
from workbench.model.wording import listed
from workbench.reports.grid_export import EXPORTS, as_json, as_lines
from workbench.reports.spec_grid import spec_grid
from workbench.reports.token_grid import token_grid
from workbench.review.lab.materials import gather, is_about_tokens
from workbench.review.lab.search import Lab


@click.command("grid")
@subject_option
@gate_option
@format_option(*EXPORTS)
@project_options
def command(project: Project, subjects: tuple[str, ...], gates: tuple[str, ...], format_: str) -> int:
    """Print the coverage and token grids. The exit code is that of check."""
    engine = project.engine()
    report = engine.run(subjects, gates)
    grids = [grid for result in report.results if (grid := spec_grid(result))]
    if any(map(is_about_tokens, engine.select(subjects, gates))):
        lab = Lab(gather(engine), {result.subject for result in report.results} if subjects else ())
        grids += filter(None, [token_grid(lab)])
    covering = (one for one in report.results if engine.config.gates[one.gate].has_role(CoversSpec))
    blocked = [one for one in covering if one.verdict is Verdict.BLOCKED and not spec_grid(one)]
    for result in blocked:
        complain(f"{' '.join(result.key)} is BLOCKED, so it has no grid: {result.outcome.reason}")
    if not grids and not blocked:
        raise WorkbenchError(
            "There is no grid: no gate here is of the kind coverage, enforced, cases, caught or examples."
        )
    if format_ == "json":
        show_json({"schema": SCHEMA, "grids": [as_json(grid) for grid in grids]})
    elif format_ == "text":
        show(one for grid in grids for one in as_lines(grid))
    elif len(grids) > 1:
        raise WorkbenchError(f"Choose one grid with --gate and --subject: {listed(grid.title for grid in grids)}.")
    elif grids:
        write("".join(EXPORTS[format_][1](grids[0])))
    return report.exit_code
