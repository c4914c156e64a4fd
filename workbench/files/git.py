"""Reads old revisions straight from git's objects. The work tree and the index are never touched.

Only plumbing commands are used, since they run no hook, filter or pager that a repository configures.
"""

import os
import posixpath
import subprocess
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

from workbench.files.base import Listing, no_file, outside_root, too_large
from workbench.model import Blocked, Cause, Location, WorkbenchError
from workbench.model.message import Message
from workbench.sources import limits

_GIT = ("git", "-c", "core.fsmonitor=false", "-c", "protocol.allow=never")
_FOLDER, _LINK = b"40000", b"120000"


class GitError(WorkbenchError):
    """Git is missing, or cannot answer."""


class Commit(NamedTuple):
    id: str
    date: str
    author: str
    subject: str

    def __str__(self) -> str:
        return f'{self.id[:7]} ({self.date}, {self.author}: "{self.subject}")'


def _environment() -> dict[str, str]:
    return {**os.environ, "GIT_NO_LAZY_FETCH": "1", "GIT_OPTIONAL_LOCKS": "0", "LC_ALL": "C"}


def git(folder: Path, *arguments: str) -> bytes:
    """What a git command prints, or `GitError`."""
    try:
        done = subprocess.run(
            [*_GIT, *arguments],
            cwd=folder,
            env=_environment(),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=60,
            check=False,
        )
    except FileNotFoundError:
        raise GitError(Message("git is not installed, or is not on PATH.")) from None
    except (OSError, subprocess.TimeoutExpired) as error:
        raise GitError(Message("git did not run: {error}", error=error)) from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip()
        if "not a git repository" in said:
            raise GitError(Message("The project is not in a git repository."))
        raise GitError(
            Message(
                "git {command} failed: {reason}",
                command=arguments[0],
                reason=said.splitlines()[0] if said else done.returncode,
            )
        )
    return done.stdout


class Repository:
    """Use it in a `with` block: it keeps one git process for all reads."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._prefix = os.fsdecode(git(root, "rev-parse", "--show-prefix")).removesuffix("\n")
        self._reader = subprocess.Popen(
            [*_GIT, "cat-file", "--batch", "--follow-symlinks"],
            cwd=root,
            env=_environment(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    def __enter__(self) -> "Repository":
        return self

    def __exit__(self, *_: object) -> None:
        self._reader.communicate()

    def commit(self, revision: str) -> Commit:
        try:
            found = git(self.root, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")
        except GitError:
            raise GitError(Message("git knows no commit {revision}.", revision=revision)) from None
        text = git(self.root, "rev-list", "-1", "--format=%H%x00%as%x00%an%x00%s", found.decode().strip())
        return Commit(*text.decode(errors="replace").split("\n")[1].split("\0", 3))

    def commits_touching(self, paths: list[str], most: int) -> list[str]:
        """The ids, newest first, along the first parents of HEAD."""
        literal = [f":(literal){path}" if path else "." for path in paths]
        return git(self.root, "rev-list", "--first-parent", f"-{most}", "HEAD", "--", *literal).decode().split()

    def is_shallow(self) -> bool:
        return git(self.root, "rev-parse", "--is-shallow-repository").strip() == b"true"

    def at(self, commit: str) -> "Revision":
        return Revision(self, commit)

    def entry(self, commit: str, path: str) -> tuple[str, str, bytes]:
        """The type, id and content of what a path names in a commit. The type is `missing` for nothing."""
        full = posixpath.normpath(self._prefix + path)
        if full.startswith(("../", "/")) or full == "..":
            raise outside_root(path)
        if "\n" in full:
            raise Blocked(Cause.UNREADABLE, Message("git cannot be asked for a name with a line break"), Location(path))
        assert self._reader.stdin is not None
        assert self._reader.stdout is not None
        self._reader.stdin.write(os.fsencode(f"{commit}:{'' if full == '.' else full}\n"))
        self._reader.stdin.flush()
        header = self._reader.stdout.readline().split()
        if not header:
            raise GitError(Message("git stopped while reading a revision."))
        if not header[-1].isdigit():
            return "missing", "", b""
        content = self._reader.stdout.read(int(header[-1]) + 1)[:-1]
        return header[-2].decode(), header[0].decode(), content


class Revision:
    """The project's files as they were in one commit."""

    def __init__(self, repository: Repository, commit: str) -> None:
        self.repository = repository
        self.commit = commit

    def read(self, path: str) -> bytes:
        kind, _, content = self.repository.entry(self.commit, path)
        if kind == "symlink":
            raise outside_root(path)
        if kind != "blob":
            raise no_file(path)
        if len(content) > limits.FILE_BYTES:
            raise too_large(path)
        return content

    def list(self, folder: str) -> Listing:
        kind, tree, content = self.repository.entry(self.commit, folder)
        names, at = {}, 0
        while kind == "tree" and at < len(content):
            end = content.index(b"\0", at)
            mode, _, raw = content[at:end].partition(b" ")
            name, at = os.fsdecode(raw), end + 1 + len(tree) // 2
            linked = mode == _LINK and self.repository.entry(self.commit, posixpath.join(folder, name))[0] == "tree"
            names[name] = mode == _FOLDER or linked
        return names

    def real(self, path: str) -> str:
        # A tree cannot hold itself, so the same id further up means that a link led back there.
        return self.repository.entry(self.commit, path)[1]

    def linked(self) -> Collection[str]:
        return ()

    def tree(self, root: str, left_out: tuple[str, ...]) -> Mapping[str, str]:
        raise Blocked(Cause.UNREADABLE, Message("a past revision has no work tree"))
