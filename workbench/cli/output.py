"""Writing to the terminal, or to whatever stands in its place."""

import json
import os
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import click

from workbench.files import discard_stdout
from workbench.model import WorkbenchError
from workbench.model.message import shown
from workbench.model.wording import printable

if TYPE_CHECKING:
    from workbench.reports.lines import Line

_STYLES: dict[str, dict[str, Any]] = {
    "pass": {"fg": "green"},
    "fail": {"fg": "red", "bold": True},
    "blocked": {"fg": "yellow"},
    "unproven": {"fg": "magenta"},
    "muted": {"dim": True},
    "strong": {"bold": True},
    "accent": {"fg": "cyan"},
    "match": {"reverse": True},
    "added": {"fg": "blue", "underline": True},
    "removed": {"fg": "red"},
}


def write(text: str) -> None:
    """A reader that has gone away, as `head` does, does not change the exit code."""
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        # Python flushes again on exit, and would print the same error as a traceback.
        discard_stdout()
        if not isinstance(error, BrokenPipeError):
            raise WorkbenchError(f"standard output: {error.strerror}") from None


def show(lines: Iterable["Line"]) -> None:
    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"

    def draw(text: str, role: str) -> str:
        return click.style(printable(text), **_STYLES[role]) if colour and role else printable(text)

    write("".join((" " * one.indent + "".join(draw(*span) for span in one.spans)).rstrip() + "\n" for one in lines))


def show_json(value: object) -> None:
    write(json.dumps(value, ensure_ascii=False, indent=2) + "\n")


def complain(message: str) -> None:
    sys.stderr.write("".join(f"{printable(line)}\n" for line in shown(message).split("\n")))
