import os
import sys

import click

from workbench.cli import garbage_collection
from workbench.cli.language import language_option, use_language
from workbench.cli.options import project_options
from workbench.engine.project import Project
from workbench.model import WorkbenchError

theme_option = click.option("--theme", metavar="NAME", help="dark, light, high-contrast, colour-blind, or your own.")


@click.command("open")
@theme_option
@language_option
@project_options
def command(project: Project, theme: str | None, lang: str | None) -> int:
    """Watch the project and rerun the gates on each save."""
    use_language(lang)
    return open_app(project, theme)


def require_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
        raise WorkbenchError("The app needs a terminal, and there is none. For a single run, use `workbench check`.")
    if not sys.stderr.isatty():
        raise WorkbenchError("The app needs a terminal on standard error. Start it without `2>`.")


def open_app(project: Project, theme: str | None, tab: str | None = None) -> int:
    require_terminal()
    # With the kitty keyboard protocol, syllables that an input method commits together arrive garbled.
    os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
    from workbench.tui.app import WorkbenchApp

    app = WorkbenchApp(project, theme=theme, tab=tab, after_run=garbage_collection.LiveCollector().after_run)
    app.run()
    return app.return_code or 0
