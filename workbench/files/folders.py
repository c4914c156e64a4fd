"""Operations on whole folders, and the names of those that hold nothing of a project's own."""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from workbench.model import WorkbenchError

CACHES = ("__pycache__", ".mypy_cache", ".ruff_cache", ".pytest_cache")
ENVIRONMENTS = (".venv", "venv", "node_modules")
"""Installed packages. A staging copy links to them, since they are too large to copy."""
NOT_COPIED = (".git", *ENVIRONMENTS, *CACHES)
"""What the loop neither copies nor compares. Stored receipts and loop records rest on these three lists as they are."""
_VENDORED = ("bower_components", "vendor", "vendored", "third_party", "third-party", "site-packages")
_BUILT = ("build", "dist", "target")
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")


def own_files(root: Path) -> tuple[list[str], list[str]]:
    """The files under a root, and the folders left out as vendored, linked or unreadable. Neither has hidden names."""
    files: list[Path] = []
    left_out: list[Path] = []
    for folder, folders, names in os.walk(root, onerror=lambda error: left_out.append(Path(error.filename))):
        visible = sorted(name for name in folders if not name.startswith("."))
        folders[:] = [name for name in visible if not _is_foreign(Path(folder, name))]
        left_out.extend(Path(folder, name) for name in visible if name not in folders)
        files += [Path(folder, name) for name in names if not name.startswith(".")]
    regular = [path.relative_to(root).as_posix() for path in files if path.is_file()]
    return regular, [path.relative_to(root).as_posix() for path in left_out]


def _is_foreign(folder: Path) -> bool:
    is_marked = any(os.path.lexists(folder / mark) for mark in _ENVIRONMENT_MARKS)
    return folder.name in (*NOT_COPIED, *_VENDORED, *_BUILT) or is_marked or folder.is_symlink()


def copy_folder(source: Path, target: Path) -> None:
    """Copy all but caches and installed packages. The copied files can be written, even if the originals cannot."""
    ignore = shutil.ignore_patterns(*CACHES, *ENVIRONMENTS)
    shutil.copytree(source, target, copy_function=shutil.copyfile, ignore=ignore, dirs_exist_ok=True)


def temporary_home() -> Path:
    """Where temporary folders are made."""
    return Path(tempfile.gettempdir()).resolve()


def new_folder(prefix: str) -> Path:
    """An empty folder among the system's temporary files, which stays for a person to look into."""
    return Path(tempfile.mkdtemp(prefix=prefix))


@contextmanager
def temporary_folder(prefix: str) -> Iterator[Path]:
    """An empty folder that is deleted afterwards, with all that is in it."""
    with tempfile.TemporaryDirectory(prefix=prefix, ignore_cleanup_errors=True) as folder:
        yield Path(folder).resolve()


@contextmanager
def locked(folder: Path, if_taken: str = "") -> Iterator[None]:
    """Hold a lock on the folder itself, which the system frees however the process ends.

    If someone else holds it, wait for them, or raise the error `if_taken` if there is one.
    """
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | (fcntl.LOCK_NB if if_taken else 0))
        except BlockingIOError:
            raise WorkbenchError(if_taken) from None
        yield
    finally:
        os.close(descriptor)
