"""The files under a project's root, as they are now."""

import errno
import os
import stat
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.files.base import Listing, no_file, outside_root, too_large
from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message
from workbench.sources import limits

if TYPE_CHECKING:
    from workbench.files.fingerprint import TreeReader


class Disk:
    def __init__(self, root: Path, *, allow_outside: bool = False, config_path: str | None = None) -> None:
        self.root = Path(os.path.realpath(root))
        self.allow_outside = allow_outside
        self._config_path = config_path
        """The one file that may lie outside the root in any case."""
        self._linked: set[str] = set()
        self._trees: TreeReader | None = None

    def real(self, path: str) -> str:
        return os.path.realpath(f"{self.root}/{path}" if not path.startswith("/") else path)

    def linked(self) -> Collection[str]:
        return tuple(self._linked)

    def _inside(self, path: str) -> str:
        real = self.real(path)
        if path and real != f"{self.root}/{path}":
            self._linked.add(path)
        is_inside = f"{real}/".startswith(f"{self.root}/".replace("//", "/"))
        if not (is_inside or self.allow_outside or path == self._config_path):
            raise outside_root(path)
        return real

    def read(self, path: str) -> bytes:
        return read_regular_file(self._inside(path), path)

    def tree(self, root: str, left_out: tuple[str, ...]) -> Mapping[str, str]:
        from workbench.files.fingerprint import TreeReader, repository_of

        real = Path(self.real(root))
        if not (self.allow_outside or real.is_relative_to(self.root) or real == repository_of(self.root)):
            raise outside_root(root)
        self._trees = self._trees or TreeReader(self._visit)
        return self._trees.digests(real, left_out)

    def _visit(self, real_path: str, is_folder: bool) -> None:
        """Hears of each file and folder of a work tree."""

    def list(self, folder: str) -> Listing:
        try:
            with os.scandir(self._inside(folder)) as scan:
                entries = [*scan]
            if any(entry.is_symlink() for entry in entries):
                self._linked.add(folder)
            return {entry.name: _is_folder(entry) for entry in entries}
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            raise _unreadable(folder, error) from None


def real_path(path: str | Path) -> Path:
    """The absolute path with every symbolic link followed. It need not exist."""
    return Path(os.path.realpath(path))


def read_regular_file(where: str | Path, shown: str) -> bytes:
    """The bytes of a regular file within the size limit. It never waits on a pipe or a device."""
    try:
        descriptor = os.open(where, os.O_RDONLY | getattr(os, "O_NONBLOCK", 0))
        try:
            status = os.fstat(descriptor)
            if not stat.S_ISREG(status.st_mode):
                what = Message("a folder") if stat.S_ISDIR(status.st_mode) else Message("a pipe, socket or device")
                raise Blocked(
                    Cause.UNREADABLE, Message("this is {what}, not a regular file", what=what), Location(shown)
                )
            if status.st_size > limits.FILE_BYTES:
                raise too_large(shown)
            with os.fdopen(descriptor, "rb", closefd=False) as file:
                data = file.read(status.st_size + 1)
                if len(data) > status.st_size:  # It is still being written, or does not state its size.
                    data += file.read(limits.FILE_BYTES)
            if len(data) > limits.FILE_BYTES:
                raise too_large(shown)
            return data
        finally:
            os.close(descriptor)
    except (FileNotFoundError, NotADirectoryError):
        raise no_file(shown) from None
    except OSError as error:
        raise _unreadable(shown, error) from None


def _is_folder(entry: os.DirEntry[str]) -> bool | None:
    try:
        is_folder = entry.is_dir()
        return None if entry.is_symlink() and not Path(entry).exists() else is_folder
    except OSError:  # Such as a link to itself. It counts as a file, and reading it says what is wrong.
        return False


def _unreadable(path: str, error: OSError) -> Blocked:
    why = Message("its symbolic links form a loop") if error.errno == errno.ELOOP else (error.strerror or str(error))
    return Blocked(Cause.UNREADABLE, Message("it cannot be read: {why}", why=why), Location(path))
