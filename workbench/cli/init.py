import shlex
from pathlib import Path

import click

from workbench.cli.output import show
from workbench.config.model import FILE_NAME
from workbench.model.wording import listed, plural
from workbench.reports.lines import line
from workbench.starter import write_starter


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
def command(root: Path | None, config: Path | None) -> int:
    """Write a starter configuration from the files found."""
    file = config or (root or Path()) / FILE_NAME
    found = write_starter(root or file.parent, file)
    inputs = {
        "content": plural(len(found.content), "file") if found.content else "",
        "tokens": listed(dict.fromkeys(one.path for one in found.token_lists), 3) if found.token_lists else "",
        "sentences": listed(found.sentences, 3) if found.sentences else "",
    }
    lines = [line(f"Wrote {file}")]
    for name, what in inputs.items():
        lines.append(line(f"{name:<10} {what or 'not found, so the gates that need it are BLOCKED'}", indent=2))
    if found.left_out:
        lines.append(line(f"Not searched: {listed(found.left_out, 3)}"))
    flags = [word for flag, path in (("--root", root), ("--config", config)) if path for word in (flag, str(path))]
    show([*lines, line(f"Read it, then run: {shlex.join(['workbench', 'check', *flags])}")])
    return 0
