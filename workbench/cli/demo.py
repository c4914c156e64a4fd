from pathlib import Path
from typing import NamedTuple

import click

from workbench.bundled import bundled
from workbench.cli.language import language_option, use_language
from workbench.cli.open import open_app, require_terminal, theme_option
from workbench.cli.options import FOLDER
from workbench.cli.output import write
from workbench.engine.project import Project
from workbench.files import kind_of, names_in
from workbench.files.folders import copy_folder, new_folder
from workbench.model import WorkbenchError


class Demo(NamedTuple):
    about: str
    tab: str = "gates"


# Each name is a folder under samples/.
DEMOS = {
    "korean": Demo("Korean stories with a FAIL, an unenforced rule and BLOCKED inputs"),
    "english": Demo("A small English help centre"),
    "app-strings": Demo("A shop's translations in PO, Android and properties, and a glossary"),
    "game-spec": Demo("A game spec with an uncovered rule, a suspect link and an exclusion", "coverage"),
    "design-halt": Demo("A test design whose defects halt the run"),
    "evidence": Demo("A contract, and an agent's claims held against what ran", "evidence"),
    "migration": Demo("Two XML dialects converted in a verification loop", "loop"),
    "websquare": Demo("WebSquare screens converted to React by rules, and verified", "loop"),
}


@click.command("demo", epilog="\b\n" + "\n".join(f"{name:<12} {demo.about}" for name, demo in DEMOS.items()))
@click.argument("name", type=click.Choice(list(DEMOS)), default="korean", metavar="[NAME]")
@click.option(
    "--to",
    type=click.Path(path_type=Path),
    shell_complete=FOLDER.shell_complete,
    metavar="DIR",
    help="Only copy it, to this new folder.",
)
@theme_option
@language_option
def command(name: str, to: Path | None, theme: str | None, lang: str | None) -> int:
    """Copy a sample to a temporary folder and open it."""
    use_language(lang)
    if to is None:
        require_terminal()
    elif kind_of(to) not in (None, "folder") or names_in(to):
        raise WorkbenchError(f"{to} already exists and is not an empty folder. Choose a new one.")
    folder = to or new_folder("workbench-") / name
    copy_folder(bundled("samples") / name, folder)
    code = 0 if to else open_app(Project.find(folder), theme, DEMOS[name].tab)
    write(f"The sample is in {folder}\n")
    return code
