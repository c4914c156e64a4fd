"""Puts the release's files where it kept them. Paths are stored as placeholders, so that they fit any machine."""

import hashlib
import json
import os
import shlex

from tests.release.calls import PROJECTS, RECORDED

ROOT = "<root>"
PROGRAM = "<program>"
SETTINGS_FILES = {"claude": ".claude/settings.json", "codex": ".codex/hooks.json"}
OWN_SETTINGS = '{\n\t"model": "ours",\n\t"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "true"}]}]}\n}'
"""What the user's Claude Code settings held before the install. Codex had no file."""


def restore(sandbox, name):
    """A project as it was left after the release had run in it."""
    return copy_recorded(f"projects/{name}", sandbox.copy(PROJECTS / name), sandbox.root)


def copy_recorded(name, sandbox, root):
    """Copy a recorded folder in, as it would be for a project at `root`."""
    folder = RECORDED / name
    files = (path for path in folder.rglob("*") if path.is_file())
    return sandbox.write(
        {path.relative_to(folder): path.read_bytes().replace(ROOT.encode(), bytes(root)) for path in files}
    )


def prepare(sandbox, call):
    """Set the project up for a call, and give its arguments."""
    restore(sandbox, call.project)
    if "HEAD" in call.line or "--project" in call.line:
        sandbox.commit()
    if call.edit:
        sandbox.edit(*call.edit)
    return [*shlex.split(call.line), "--format", "json"]


def recorded_text(name):
    return (RECORDED / name).read_text(encoding="utf-8")


def recorded_json(name, root=ROOT):
    return json.loads(recorded_text(name).replace(ROOT, str(root)))


def digest(text):
    return hashlib.sha256(os.fsencode(text)).hexdigest()


def halts_folder(root):
    """Relative to the state folder."""
    return f"workbench/projects/{digest(root.resolve())[:20]}/halts"


def backup_file(home, host):
    """Relative to the state folder."""
    return f"workbench/hook-backups/{host}-{digest((home / SETTINGS_FILES[host]).resolve())[:20]}.json"


def claude_event(root, name, **fields):
    event = {"hook_event_name": name, "session_id": "s1", "prompt_id": "t1", "cwd": str(root)}
    return json.dumps({**event, **fields})
