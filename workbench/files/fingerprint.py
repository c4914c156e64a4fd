"""The fingerprint of a work tree: its files' names, contents and executable bits.

Contents are read here. Git is only asked for names, which runs no filter or hook.
"""

import hashlib
import json
import os
import stat
import tempfile
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from pathlib import Path

from workbench.files.folders import NOT_COPIED
from workbench.files.git import GitError, git
from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message

Digests = Mapping[str, str]

NEVER_SOURCE = frozenset(
    {*NOT_COPIED, ".workbench", ".completion-verifier", ".DS_Store", ".coverage", ".eslintcache"}
    | {".hypothesis", ".import_linter_cache", ".cache", ".tox", ".nox", ".gradle"}
) - {"venv"}
"""What a fingerprint leaves out. A folder named `venv` may be source, as it is in Python's own library."""
_SETTLED_NS = 2 * 10**9


def fingerprint(digests: Digests) -> str:
    return hashlib.sha256(json.dumps(sorted(digests.items())).encode()).hexdigest()


def repository_of(folder: Path) -> Path | None:
    """The top of the repository that holds a folder. One that ignores the folder does not hold it."""
    try:
        top = Path(os.fsdecode(git(folder, "rev-parse", "--show-toplevel")).removesuffix("\n")).resolve()
    except GitError:
        return None
    if top != folder:
        with suppress(GitError):
            git(folder, "check-ignore", "--quiet", ".")
            return None
    return top if folder.is_relative_to(top) else None


def is_blob(path: Path, blob: str) -> bool:
    """Whether a file or a link has the content that git knows by this id."""
    digest = hashlib.new("sha1" if len(blob) == 40 else "sha256")
    with suppress(OSError):
        if path.is_symlink():
            target = os.fsencode(path.readlink())
            digest.update(b"blob %d\0%s" % (len(target), target))
        elif path.is_file():
            digest.update(b"blob %d\0" % path.stat().st_size)
            with path.open("rb") as file:
                hashlib.file_digest(file, lambda: digest)
    return digest.hexdigest() == blob


def _ignored(folder: Path) -> set[str]:
    listing = ("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
    try:
        if os.path.lexists(folder / ".git"):
            names = git(folder, *listing)
        else:
            # An empty repository elsewhere lets git apply the .gitignore files of a plain folder.
            with tempfile.TemporaryDirectory() as empty:
                git(Path(empty), "--git-dir=.", "init", "--quiet", "--template=")
                names = git(folder, f"--git-dir={empty}", "--work-tree=.", *listing)
    except GitError:
        return set()
    return {os.path.normpath(folder / os.fsdecode(name)) for name in names.split(b"\0") if name}


class TreeReader:
    """Reads a file again only if it may have changed. `visit` hears of each path, and whether it is a folder."""

    def __init__(self, visit: Callable[[str, bool], None] = lambda path, is_folder: None) -> None:
        self._visit = visit
        self._known: dict[str, tuple[tuple[int, ...], str]] = {}

    def digests(self, root: Path, left_out: Collection[str]) -> dict[str, str]:
        """A digest of each file by its path from the root, or `Blocked`. Links count by where they point."""
        found, waiting, ignored = {}, [(str(root), "")], _ignored(root)
        try:
            while waiting:
                folder, prefix = waiting.pop()
                self._visit(folder, True)
                with os.scandir(folder) as scan:
                    entries = list(scan)
                if prefix and any(entry.name == ".git" for entry in entries):
                    ignored |= _ignored(Path(folder))
                for entry in entries:
                    path = prefix + entry.name
                    if entry.name in NEVER_SOURCE or path in left_out:
                        continue
                    is_folder = entry.is_dir(follow_symlinks=False)
                    if entry.path in ignored:
                        if is_folder:  # Git also names a folder whose files merely happen to be all ignored.
                            self._visit(entry.path, True)
                    elif is_folder:
                        waiting.append((entry.path, f"{path}/"))
                    else:
                        self._visit(entry.path, False)
                        with suppress(FileNotFoundError):
                            found[path] = self._digest(entry.path)
        except OSError as error:
            where = Location(os.path.relpath(error.filename or root, root))
            raise Blocked(
                Cause.UNREADABLE, Message("it cannot be fingerprinted: {reason}", reason=error.strerror), where
            ) from None
        return found

    def _digest(self, path: str) -> str:
        status = os.lstat(path)
        if stat.S_ISLNK(status.st_mode):
            return f"link {Path(path).readlink()}"
        if not stat.S_ISREG(status.st_mode):
            return "special"
        stamp = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        if (known := self._known.get(path)) and known[0] == stamp:
            return known[1]
        # Two writes within one tick of the file system's clock have the same stamp.
        is_settled = time.time_ns() - status.st_ctime_ns > _SETTLED_NS
        with Path(path).open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest() + ("x" if status.st_mode & stat.S_IXUSR else "")
        if is_settled:
            self._known[path] = stamp, digest
        return digest
