import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from workbench.cli.options import format_option
from workbench.cli.output import show_json, write
from workbench.evidence.hooks.handler import serve
from workbench.evidence.hooks.installing import HostSettings
from workbench.files import kind_of
from workbench.model import ExitCode, WorkbenchError
from workbench.model.report import SCHEMA
from workbench.model.wording import printable

_HOSTS = ("codex", "claude")
_TRUST = "Codex skips a new or changed hook until you trust it in /hooks."
_STRICT = "It is strict: every claim that is not PASS blocks."
_NOTICES = "A claim that the evidence supports but does not prove gets a notice. Other unproven claims block."
_EARLIER = "An earlier release installed it, so it stays strict until you run `workbench hook install` again."
_notices_option = click.option("--notices", is_flag=True, help="Give a notice, not a block, where evidence supports.")


@click.group("hook")
def command() -> None:
    """Hold a coding agent's claims against what it ran."""


def _settings_options(action: Callable[..., int]) -> Callable[..., int]:
    """Passes the command the chosen `files`. All are read first, so that a bad one stops it before any write."""

    @click.argument("host", required=False, type=click.Choice(_HOSTS))
    @click.option("--host", "hosts", multiple=True, type=click.Choice(_HOSTS), help="Default: both.")
    @click.option("--project", is_flag=True, help="This repository's settings. Default: the user's.")
    @functools.wraps(action)
    def with_files(host: str | None, hosts: tuple[str, ...], project: bool, **options: Any) -> int:
        root = _repository() if project else None
        chosen = [name for name in _HOSTS if name in (host, *hosts)] or _HOSTS
        return action([HostSettings.read(name, root) for name in chosen], **options)

    return with_files


def _repository() -> Path:
    for folder in (Path.cwd(), *Path.cwd().parents):
        if kind_of(folder / ".git"):
            return folder
    raise WorkbenchError("--project needs a git repository. Run it inside one.")


def _say(file: HostSettings, what: str) -> None:
    write(printable(f"{file.host}: {what} ({file.path})") + "\n")


@command.command()
@click.option("--strict", is_flag=True, help="Block on every claim that is not PASS. Default: some get a notice.")
@_settings_options
def install(files: list[HostSettings], strict: bool) -> int:
    """Add the hooks to the agent's settings, keeping everything else."""
    for file in files:
        _say(file, "installed" if file.install(strict=strict) else "already installed")
        write(f"  {_STRICT if strict else _NOTICES}\n")
        if file.host == "codex":
            write(f"  {_TRUST}\n")
    return ExitCode.PASS


@command.command()
@format_option()
@_settings_options
def status(files: list[HostSettings], format_: str) -> int:
    """Say whether the hooks are in the agent's settings."""
    if format_ == "json":
        hosts = [{"host": f.host, "path": str(f.path), "state": f.state(), "strict": f.is_strict()} for f in files]
        show_json({"schema": SCHEMA, "hosts": hosts})
        return ExitCode.PASS
    words = {"installed": "installed", "absent": "not installed", "outdated": "outdated, install it again"}
    for file in files:
        state = file.state()
        _say(file, words[state])
        if state != "absent":
            write(f"  {_EARLIER if file.is_of_first_release() else _STRICT if file.is_strict() else _NOTICES}\n")
        if state != "absent" and file.is_disabled():
            write("  It does not run: this file sets disableAllHooks.\n")
        if file.host == "codex" and state == "installed":
            write(f"  {_TRUST}\n")
    if all(file.state() == "absent" for file in files):
        write("Your own settings are read without --project, and a repository's with it.\n")
    return ExitCode.PASS


@command.command()
@_settings_options
def uninstall(files: list[HostSettings]) -> int:
    """Take the hooks out of the agent's settings."""
    for file in files:
        _say(file, "removed" if file.uninstall() else "not installed")
    return ExitCode.PASS


@command.command()
@_notices_option
def codex(notices: bool) -> int:
    """Handle one Codex event from standard input."""
    return serve("codex", strict=not notices)


@command.command()
@_notices_option
def claude(notices: bool) -> int:
    """Handle one Claude Code event from standard input."""
    return serve("claude", strict=not notices)
