import sys
from pathlib import Path

import click

from workbench.cli.options import FILE, format_option, gate_option, project_options, subject_option
from workbench.cli.output import complain, show, show_json, write
from workbench.engine.project import Project
from workbench.files.disk import real_path
from workbench.files.records import write_atomically
from workbench.gates.roles import CoversSpec
from workbench.model import Verdict, WorkbenchError
from workbench.model.report import SCHEMA
from workbench.model.wording import listed
from workbench.reports.grid_export import as_json, as_lines
from workbench.reports.grid_files import SUFFIXES, grid_file
from workbench.reports.spec_grid import spec_grid
from workbench.reports.token_grid import token_grid
from workbench.review.lab.materials import gather, is_about_tokens
from workbench.review.lab.search import Lab


@click.command("grid")
@subject_option
@gate_option
@format_option(*SUFFIXES)
@click.option("--output", type=FILE, metavar="FILE", help="Write csv, markdown, html or xlsx to this file.")
@project_options
def command(
    project: Project, subjects: tuple[str, ...], gates: tuple[str, ...], format_: str, output: str | None
) -> int:
    """Print the coverage and token grids. The exit code is that of check.

    As html or xlsx, a coverage grid is a report to sign.
    """
    if output:
        format_ = _format_of_file(output, format_)
    elif format_ == "xlsx" and sys.stdout.isatty():
        raise click.UsageError("A workbook cannot be shown in a terminal. Add --output coverage.xlsx.")
    engine = project.engine()
    report = engine.run(subjects, gates)
    results = {grid: result for result in report.results if (grid := spec_grid(result))}
    grids = list(results)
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
    elif len(results or grids) > 1:
        raise WorkbenchError(f"Choose one grid with --gate and --subject: {listed(grid.title for grid in grids)}.")
    elif grids:
        data = grid_file(project, grids[0], results.get(grids[0]), format_)
        if output:
            _refuse_an_input(project, engine.workspace.paths_read(), output)
            write_atomically(Path(output), data)
        elif format_ == "xlsx":
            sys.stdout.buffer.write(data)
        else:
            write(data.decode())
    return report.exit_code


def _format_of_file(output: str, asked: str) -> str:
    """The format that was asked for, or else the one that the file's suffix names."""
    by_suffix = {f".{suffix}": name for name, suffix in SUFFIXES.items()}
    chosen = by_suffix.get(Path(output).suffix.lower(), asked) if asked == "text" else asked
    if chosen not in SUFFIXES:
        raise click.UsageError(f"--output needs the --format {listed(SUFFIXES, last='or')}.")
    return chosen


def _refuse_an_input(project: Project, inputs: list[str], output: str) -> None:
    if real_path(output) in {real_path(project.root / path) for path in (*inputs, project.config_path)}:
        raise WorkbenchError(f"{output} is an input of a gate, and workbench never edits one. Choose another name.")
