"""The command group, and the one place where errors become messages and exit codes."""

import io
import os
import sys
from importlib import import_module

import click

from workbench import __version__
from workbench.cli.output import complain
from workbench.model import ExitCode, WorkbenchError
from workbench.model.message import Language

_INTERRUPTED = 130

# Each command is the object `command` in a module of this package.
COMMANDS = {
    "open": "open",
    "demo": "demo",
    "init": "init",
    "check": "check",
    "why": "why",
    "try": "try_",
    "prove": "prove",
    "diff": "diff",
    "note": "note",
    "slice": "slice",
    "freeze": "freeze",
    "grid": "grid",
    "suggest": "suggest",
    "link": "link",
    "unlink": "unlink",
    "exclude": "exclude",
    "verify": "verify",
    "claims": "claims",
    "hook": "hook",
    "loop": "loop",
    "lsp": "lsp",
    "schema": "schema",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"workbench.cli.{COMMANDS[cmd_name]}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        own = ("-h", "--help", "--version")
        if not ctx.resilient_parsing and (not args or (args[0].startswith("-") and args[0] not in own)):
            args = ["open", *args]
        return super().parse_args(ctx, args)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="workbench")
def workbench() -> None:
    """A green result is only as good as what was really checked.

    With no command, open the live app.

    \b
    Exit codes: 0 all PASS, 1 a FAIL, 2 bad usage or configuration,
    3 BLOCKED or UNPROVEN, 14 a design defect that needs a person.
    """


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    sys.exit(main(sys.argv[1:]))


def main(arguments: list[str]) -> int:
    """Run a command line and return its exit code. Set WORKBENCH_DEBUG to see tracebacks."""
    Language.translate = None  # Until a command that speaks other languages chooses one.
    try:
        return int(workbench.main(arguments, "workbench", standalone_mode=False) or 0)
    except click.ClickException as error:
        error.show()
    except click.Abort:
        complain("Interrupted.")
        return _INTERRUPTED
    except WorkbenchError as error:
        complain(str(error))
    except Exception as error:
        if os.environ.get("WORKBENCH_DEBUG"):
            raise
        if isinstance(error, OSError):
            complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        else:
            complain(f"Internal error: {error!r}. Run again with WORKBENCH_DEBUG=1 and report the traceback.")
    return ExitCode.USAGE
