"""What a repository knows of its commits, with no network. A hook asks, so this imports little."""

import os
import subprocess


def _ask(folder: str, *arguments: str) -> str | None:
    """What git prints, or None if it fails."""
    environment = {**os.environ, "GIT_NO_LAZY_FETCH": "1", "GIT_OPTIONAL_LOCKS": "0"}
    command = ["git", "-c", "protocol.allow=never", *arguments]
    try:
        done = subprocess.run(
            command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, capture_output=True, timeout=5, check=False
        )
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return None
    return None if done.returncode else done.stdout.decode(errors="replace").strip()


def has_commit(folder: str, name: str) -> bool | None:
    """None outside a repository."""
    found = _ask(folder, "rev-list", "--ignore-missing", "--no-walk", f"{name}^{{commit}}", "--")
    return None if found is None else bool(found)


def unpushed_commits(folder: str) -> int | None:
    """How many commits of HEAD are on no remote-tracking branch. None outside a repository."""
    count = _ask(folder, "rev-list", "--count", "HEAD", "--not", "--remotes", "--")
    return int(count) if count else None


def tracked_branch(folder: str) -> str:
    """The name of the branch that is checked out, if it has an upstream."""
    return (_ask(folder, "rev-parse", "--abbrev-ref", "HEAD", "@{upstream}") or "").partition("\n")[0]
