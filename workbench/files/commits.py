"""What a repository knows of its commits, with no network. A hook asks, so this imports little."""

import os


def _ask(folder: str, *arguments: str) -> str | None:
    """What git prints, or None if it fails. Importing `subprocess` would take longer than git does."""
    environment = {**os.environ, "GIT_NO_LAZY_FETCH": "1", "GIT_OPTIONAL_LOCKS": "0"}
    command = ["git", "-C", folder, "-c", "protocol.allow=never", *arguments]
    reading, writing = os.pipe()
    streams = [(os.POSIX_SPAWN_DUP2, writing, 1), (os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0)]
    with open(reading, "rb") as output:
        try:
            child = os.posix_spawnp("git", command, environment, file_actions=streams)
        except (OSError, ValueError):
            return None
        finally:
            os.close(writing)
        printed = output.read()
    _, status = os.waitpid(child, 0)
    return None if status else printed.decode(errors="replace").strip()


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
