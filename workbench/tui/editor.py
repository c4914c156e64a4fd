"""The command that opens a person's editor at a place."""

import os
import shlex
from pathlib import Path

from workbench.files.process import is_program
from workbench.model import Location, WorkbenchError
from workbench.model.message import Message

_GOTO = ("code", "code-insiders", "codium", "cursor", "windsurf")
_SUFFIXED = ("subl", "zed", "hx", "helix", "micro")
_FLAGGED = ("idea", "pycharm", "webstorm", "kate", "mate")


def editor_command(root: Path, location: Location) -> list[str]:
    setting = os.environ.get("VISUAL") or os.environ.get("EDITOR") or next(filter(is_program, ("nano", "vi")), None)
    try:
        command = shlex.split(setting or "")
    except ValueError as error:
        raise WorkbenchError(Message("$EDITOR cannot be read as a command: {error}.", error=error)) from None
    if not command or not is_program(command[0]):
        lack = Message("There is no editor {name}." if setting else "There is no editor set.", name=setting)
        raise WorkbenchError(lack + " " + Message("Set $EDITOR to the one that you use."))
    # An absolute path, so that a file named like an option is not taken for one.
    path, name = os.path.normpath(root / location.path), Path(command[0]).stem
    place = f"{path}:{location.line}:{location.column}"
    if name in _GOTO:
        return [*command, "--goto", place]
    if name in _SUFFIXED:
        return [*command, place]
    if name in _FLAGGED:
        return [*command, "--line", str(location.line), path]
    return [*command, f"+{location.line}", path]
