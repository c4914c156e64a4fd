"""How the workbench writes its own records: whole or not at all, and always with a version."""

import contextlib
import hashlib
import json
import os
import tempfile
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from workbench.model import WorkbenchError

RECORDS = ".workbench"
"""The folder in a project for records that people ask for. It is meant for git."""


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def author(root: Path) -> str:
    """Who is acting: git's name for them, else their login."""
    import getpass

    from workbench.files.git import GitError, git

    with contextlib.suppress(GitError):
        if name := git(root, "config", "user.name").decode(errors="replace").strip():
            return name
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "unknown"


def state_home() -> Path:
    """Where state is kept: outside any project."""
    base = os.environ.get("XDG_STATE_HOME", "")
    return (Path(base) if base.startswith("/") else Path.home() / ".local/state") / "workbench"


def state_folder(root: Path) -> Path:
    """One project's state. It need not exist yet."""
    return state_home() / "projects" / hashlib.sha256(os.fsencode(root.resolve())).hexdigest()[:20]


def make_private(folder: Path) -> None:
    """Make a folder, and any that are missing above it, for the owner only."""
    if not folder.is_dir():
        make_private(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)


def write_atomically(path: Path, data: bytes, *, private: bool = False) -> None:
    """Replace a file in one step. If that fails, as on a full disk, the old one is untouched."""
    temporary = None
    try:
        if private:
            make_private(path.parent)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
        descriptor, temporary = tempfile.mkstemp(dir=path.parent, prefix=".workbench-", suffix=".tmp")
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            if not private:
                os.fchmod(descriptor, path.stat().st_mode & 0o777 if path.exists() else 0o644)
            os.fsync(descriptor)
        Path(temporary).replace(path)
    except BaseException as error:
        if temporary:
            Path(temporary).unlink(missing_ok=True)
        if isinstance(error, OSError):
            raise WorkbenchError(f"{path} cannot be written: {error.strerror}. It is unchanged.") from None
        raise


def refuse_newer(path: object, version: object, current: int) -> None:
    if isinstance(version, int) and version > current:
        raise WorkbenchError(
            f"{path} has version {version}, and this workbench reads up to {current}. It is left untouched: upgrade."
        )


def inside(root: Path, relative: str, *, allow_outside: bool = False) -> Path:
    """Where a record of the project really goes, unless that is outside the root."""
    real = Path(os.path.realpath(root / relative))
    if not allow_outside and not real.is_relative_to(os.path.realpath(root)):
        raise WorkbenchError(f"{relative} leads outside the project root. Run with --allow-outside-root to allow it.")
    return real


class Entries(NamedTuple):
    entries: list[dict[str, Any]]
    damaged: list[int]
    """The numbers of lines that cannot be read, such as one that a crash cut short."""


class Journal:
    """An append-only file with one JSON object a line. Any number of processes may add to it at once."""

    def __init__(self, path: Path, version: int = 1) -> None:
        self.path = path
        self.version = version

    def read(self) -> Entries:
        found = Entries([], [])
        for number, line in enumerate(self._lines(), 1):
            try:
                entry = json.loads(line) if line.strip() else None
            except (ValueError, RecursionError):
                entry = ""
            if isinstance(entry, dict) and isinstance(entry.get("version"), int):
                refuse_newer(self.path, entry["version"], self.version)
                found.entries.append(entry)
            elif entry is not None:
                found.damaged.append(number)
        return found

    def append(self, entry: dict[str, Any]) -> None:
        import fcntl

        self.read()
        line = json.dumps({"version": self.version, **entry}, ensure_ascii=False).encode(errors="backslashreplace")
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("a+b", buffering=0) as file:
                fcntl.flock(file, fcntl.LOCK_EX)
                size = file.seek(0, os.SEEK_END)
                torn = size and os.pread(file.fileno(), 1, size - 1) != b"\n"
                rest = (b"\n" if torn else b"") + line + b"\n"
                try:
                    while rest:
                        rest = rest[file.write(rest) :]
                    os.fsync(file.fileno())
                except OSError:
                    file.truncate(size)
                    raise
        except OSError as error:
            raise WorkbenchError(f"{self.path} cannot be written: {error.strerror}. Nothing was added.") from None

    def _lines(self) -> Iterator[bytes]:
        if not os.path.lexists(self.path):
            return
        if not self.path.is_file():
            raise WorkbenchError(f"{self.path} is not a regular file.")
        try:
            with self.path.open("rb") as file:
                yield from file
        except OSError as error:
            raise WorkbenchError(f"{self.path} cannot be read: {error.strerror}.") from None
