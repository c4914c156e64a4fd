import json

import click

from workbench.cli.options import format_option, gate_option, project_options, subject_option
from workbench.cli.output import complain, show, write
from workbench.engine.engine import Engine
from workbench.engine.halts import Halts
from workbench.engine.project import Project
from workbench.engine.workspace import Workspace
from workbench.reports.text import report_lines
from workbench.review.diff.basis import OneRun, basis_of


@click.command("check")
@subject_option
@gate_option
@format_option()
@click.option("--quiet", "-q", is_flag=True, help="In text, list only what did not pass.")
@project_options
def command(project: Project, subjects: tuple[str, ...], gates: tuple[str, ...], format_: str, quiet: bool) -> int:
    """Run the gates once, for CI."""
    engine = (OneRun if format_ == "json" else Engine)(project.config(), Workspace(project.disk()))
    report = engine.run(subjects, gates)
    for warning in Halts(project).update(report.results).warnings:
        complain(f"Warning: {warning}")
    if format_ == "json":
        # The basis is for programs, and on one line it is half the size and much quicker to write.
        basis = json.dumps(basis_of(engine, report), ensure_ascii=False, separators=(",", ":"))
        readable = json.dumps(report.to_json(), ensure_ascii=False, indent=2).removesuffix("\n}")
        write(f'{readable},\n  "basis": {basis}\n}}\n')
    else:
        show(report_lines(report, quiet=quiet))
    return report.exit_code
