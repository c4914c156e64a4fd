"""Adds the hooks to an agent's settings and takes them out again, keeping everything else."""

import hashlib
import json
import os
import shlex
import sys
import sysconfig
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from workbench.files import kind_of, open_regular, remove, state_home
from workbench.files.disk import real_path
from workbench.files.process import is_program
from workbench.files.records import read_record, write_atomically
from workbench.model import WorkbenchError

InstallState = Literal["installed", "outdated", "absent"]

_NOTICES = "--notices"
_FIRST_TOOLS = {"codex": "Bash|apply_patch", "claude": "Bash|Edit|Write|MultiEdit|NotebookEdit"}
"""All that the first release's entries match. They go on working."""
_CLAUDE_TOOLS = f"{_FIRST_TOOLS['claude']}|PowerShell|mcp__.*"
_MATCHERS = {
    "codex": {"PostToolUse": f"{_FIRST_TOOLS['codex']}|mcp__.*", "Stop": ""},
    "claude": {"PostToolUse": _CLAUDE_TOOLS, "PostToolUseFailure": _CLAUDE_TOOLS, "Stop": ""},
}
_PLACES = {"codex": ("CODEX_HOME", "hooks.json"), "claude": ("CLAUDE_CONFIG_DIR", "settings.json")}
_TIMEOUT_SECONDS = 30
_BACKUP_VERSION = 1


def executable() -> Path:
    """This installation's `workbench`. An agent's PATH may not have it."""
    user_scripts = sysconfig.get_path("scripts", sysconfig.get_preferred_scheme("user"))
    for path in (Path(sys.argv[0]), Path(sysconfig.get_path("scripts"), "workbench"), Path(user_scripts, "workbench")):
        if path.name == "workbench" and is_program(path.absolute()):
            return path.absolute()
    raise WorkbenchError("The `workbench` program of this installation cannot be found. Install the package again.")


@dataclass(frozen=True)
class HostSettings:
    """One host's settings file, as it was read."""

    host: str
    path: Path
    """With links followed, so that a write keeps them."""
    text: str | None
    """None if there is no file."""

    @classmethod
    def read(cls, host: str, root: Path | None = None) -> "HostSettings":
        """The user's settings, or those of the repository at `root`. Refuses a file that cannot be merged into."""
        variable, name = _PLACES[host]
        if root is None:
            folder = Path(os.environ.get(variable) or Path.home() / f".{host}").expanduser()
            path = real_path(folder / name)
        else:
            path = real_path(root / f".{host}" / name)
            if not path.is_relative_to(real_path(root)):
                raise WorkbenchError(f".{host}/{name} leads outside the repository. It is left untouched.")
        if kind_of(path) is None:
            return cls(host, path, None)
        if kind_of(path) != "file":
            raise WorkbenchError(f"{path} is not a regular file.")
        try:
            with open_regular(path) as file:
                text = file.read().decode()
            _parse(text)
        except (ValueError, RecursionError) as error:
            raise WorkbenchError(f"{path} cannot be read as settings: {error}. It is left untouched.") from None
        return cls(host, path, text)

    def state(self) -> InstallState:
        """`outdated` if the entries are incomplete, edited, or those of another installation."""
        if not (found := self._entries()):
            return "absent"
        is_current = found == self._wanted(strict=self.is_strict())
        return "installed" if is_current or self.is_of_first_release() else "outdated"

    def is_strict(self) -> bool:
        """Whether the hook blocks on every claim that is not PASS."""
        return any(not command.endswith(_NOTICES) for _, command in self._entries().get("Stop", ()))

    def is_disabled(self) -> bool:
        return _parse(self.text).get("disableAllHooks") is True

    def is_of_first_release(self) -> bool:
        command, tools = self._command(strict=True), _FIRST_TOOLS[self.host]
        return self._entries() == {event: [(now and tools, command)] for event, now in _MATCHERS[self.host].items()}

    def _entries(self) -> dict[str, list[tuple[str, str]]]:
        """The matcher and the command of each of our hooks, by event."""
        found = {}
        for event, groups in _parse(self.text).get("hooks", {}).items():
            hooks = ((group.get("matcher", ""), hook) for group in groups for hook in group.get("hooks", []))
            if ours := [(matcher, hook["command"]) for matcher, hook in hooks if self._ours(hook)]:
                found[event] = ours
        return found

    def _wanted(self, *, strict: bool) -> dict[str, list[tuple[str, str]]]:
        return {event: [(matcher, self._command(strict=strict))] for event, matcher in _MATCHERS[self.host].items()}

    def install(self, *, strict: bool = False) -> bool:
        """Whether the file changed."""
        state = self.state()
        if self._entries() == self._wanted(strict=strict):
            return False
        earlier = self._backup()
        settings = self._without_ours()
        for event, matcher in _MATCHERS[self.host].items():
            hook = {"type": "command", "command": self._command(strict=strict), "timeout": _TIMEOUT_SECONDS}
            group = {**({"matcher": matcher} if matcher else {}), "hooks": [hook]}
            settings.setdefault("hooks", {}).setdefault(event, []).append(group)
        data = _render(settings)
        backup = {"original": self.text} if state == "absent" else earlier
        if backup:
            record = {**backup, "version": _BACKUP_VERSION, "installed": _digest(data)}
            write_atomically(self._backup_path(), json.dumps(record).encode(), private=True)
        write_atomically(self.path, data, private=self.text is None)
        return True

    def uninstall(self) -> bool:
        """Whether the file changed."""
        settings = self._without_ours()
        changed = settings != _parse(self.text)
        backup = self._backup()
        if changed:
            if not backup:
                write_atomically(self.path, _render(settings))
            elif backup["original"] is None:
                remove(self.path)
            else:
                write_atomically(self.path, backup["original"].encode())
        remove(self._backup_path())
        return changed

    def _command(self, *, strict: bool) -> str:
        return shlex.join([str(executable()), "hook", self.host, *([] if strict else [_NOTICES])])

    def _ours(self, hook: dict[str, Any]) -> bool:
        try:
            program, *arguments = shlex.split(str(hook.get("command")))
        except ValueError:
            return False
        return Path(program).name == "workbench" and arguments in (["hook", self.host], ["hook", self.host, _NOTICES])

    def _without_ours(self) -> dict[str, Any]:
        """A group, an event or the table goes only if taking our entries out empties it."""
        settings = _parse(self.text)
        events = settings.get("hooks", {})
        for event, groups in list(events.items()):
            for group in list(groups):
                if any(map(self._ours, group.get("hooks", []))):
                    group["hooks"] = [hook for hook in group["hooks"] if not self._ours(hook)]
                    if not group["hooks"]:
                        groups.remove(group)
                    if not groups:
                        del events[event]
                    if not events:
                        del settings["hooks"]
        return settings

    def _backup_path(self) -> Path:
        return Path(state_home(), "hook-backups", f"{self.host}-{_digest(os.fsencode(self.path))[:20]}.json")

    def _backup(self) -> dict[str, Any]:
        """What was there before the install, or nothing if the file has been changed since."""
        record = read_record(self._backup_path(), _BACKUP_VERSION)
        is_whole = "original" in record and isinstance(record["original"], str | None)
        is_unchanged = record.get("installed") == _digest((self.text or "").encode())
        return record if is_whole and is_unchanged else {}


def _parse(text: str | None) -> dict[str, Any]:
    settings = {} if text is None else json.loads(text.removeprefix("\ufeff"), object_pairs_hook=_unique)
    if not isinstance(settings, dict) or not isinstance(settings.get("hooks", {}), dict):
        raise ValueError('the file and its "hooks" must be JSON objects')
    for event, groups in settings.get("hooks", {}).items():
        if not _are_objects(groups) or not all(_are_objects(group.get("hooks", [])) for group in groups):
            raise ValueError(f'"{event}" must be a list of objects, each with a list of hooks')
    return settings


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Writing the file again would lose one value of a repeated key."""
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f'the key "{key}" is repeated')
        found[key] = value
    return found


def _are_objects(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def _render(settings: dict[str, Any]) -> bytes:
    return (json.dumps(settings, ensure_ascii=False, indent=2) + "\n").encode(errors="backslashreplace")


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
