"""How the workbench writes its own records: whole or not at all, and always with a version."""

import contextlib
import hashlib
import json
import os
import tempfile
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from workbench.files import make_private, remove, state_home
from workbench.files.folders import locked
from workbench.model import WorkbenchError
from workbench.model.errors import refuse_newer
from workbench.model.message import Message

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


def state_folder(root: Path) -> Path:
    """One project's state. It need not exist yet."""
    return Path(state_home(), "projects", hashlib.sha256(os.fsencode(root.resolve())).hexdigest()[:20])


def only_writer(root: Path) -> contextlib.AbstractContextManager[None]:
    """Wait until nobody else is between reading a record of this project and replacing it."""
    return locked(root)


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
                os.fchmod(descriptor, _permissions(path))
            os.fsync(descriptor)
        Path(temporary).replace(path)
    except BaseException as error:
        if temporary:
            remove(temporary)
        if isinstance(error, OSError):
            raise WorkbenchError(
                Message("{path} cannot be written: {reason}. It is unchanged.", path=path, reason=error.strerror)
            ) from None
        raise


def move_into_place(ready: Path, target: Path) -> None:
    """Replace a file in one step with one that was written elsewhere, and keep its permissions."""
    target.parent.mkdir(parents=True, exist_ok=True)
    if ready.stat().st_dev == target.parent.stat().st_dev:
        ready.chmod(_permissions(target))
        ready.replace(target)
    else:
        write_atomically(target, ready.read_bytes())
        ready.unlink()


def _permissions(path: Path) -> int:
    return path.stat().st_mode & 0o777 if path.is_file() else 0o644


def read_record(path: Path, version: int, version_key: str = "version") -> dict[str, Any]:
    """The JSON object in a file, which is empty if the file is absent or damaged. A newer version is refused."""
    try:
        record = json.loads(path.read_bytes()) if path.is_file() else None
    except (ValueError, RecursionError):
        return {}
    if not isinstance(record, dict):
        return {}
    refuse_newer(path, record.get(version_key), version)
    return record


def inside(root: Path, relative: str, *, allow_outside: bool = False) -> Path:
    """Where a record of the project really goes, unless that is outside the root."""
    real = Path(os.path.realpath(root / relative))
    if not allow_outside and not real.is_relative_to(os.path.realpath(root)):
        raise WorkbenchError(
            Message(
                "{path} leads outside the project root. Run with --allow-outside-root to allow it.",
                path=relative,
            )
        )
    return real
