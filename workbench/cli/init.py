import shlex
from pathlib import Path

import click

from workbench.cli.output import show
from workbench.config.model import FILE_NAME
from workbench.reports.lines import line
from workbench.starter import write_starter
from workbench.starter.summary import summary


@click.command("init")
@click.option(
    "--root",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Default: the folder of the configuration.",
)
@click.option(
    "--config", type=click.Path(path_type=Path), metavar="FILE", help="Default: workbench.yml in the root, else here."
)
@click.option("--forbid", "phrases", multiple=True, metavar="PHRASE", help="Start a word list with this. Repeatable.")
def command(root: Path | None, config: Path | None, phrases: tuple[str, ...]) -> int:
    """Write a starter configuration from the files found."""
    file = config or (root or Path()) / FILE_NAME
    found = write_starter(root or file.parent, file, phrases)
    flags = [word for flag, path in (("--root", root), ("--config", config)) if path for word in (flag, str(path))]
    steps = ["freeze", "check"] if found.specs else ["check"]
    commands = " && ".join(shlex.join(["workbench", step, *flags]) for step in steps)
    show([line(f"Wrote {file}"), *map(line, summary(found)), line(f"Read it, then run: {commands}")])
    return 0
