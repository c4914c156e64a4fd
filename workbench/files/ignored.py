"""Which paths git ignores."""

import os
from pathlib import Path

from workbench.files import process
from workbench.files.fingerprint import repository_of
from workbench.files.folders import temporary_folder

_SECONDS = 60


def ignored_among(root: Path, paths: list[str]) -> set[str]:
    """They need not exist. A folder that is in no repository goes by its .gitignore files; without git, none is."""
    if not paths:
        return set()
    with temporary_folder("workbench-git-") as empty:
        git = ["git", "-c", "core.fsmonitor=false"]
        if repository_of(root) is None:
            process.run([*git, "--git-dir=.", "init", "--quiet", "--template="], cwd=empty, timeout=_SECONDS)
            git += [f"--git-dir={empty}", "--work-tree=."]
        asked = b"".join(os.fsencode(f"./{path}\0") for path in paths)
        command = [*git, "check-ignore", "-z", "--stdin"]
        done = process.run(command, cwd=root, timeout=_SECONDS, stdin=asked, keep=len(asked))
    return {os.fsdecode(name).removeprefix("./") for name in done.stdout.split(b"\0") if name}
