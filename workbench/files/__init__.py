"""Every call to the operating system for files, locks and processes.

The operations on one path are here. A hook process uses them, and has no time to import `pathlib`.
"""

import io
import os
import stat
import sys
from contextlib import suppress
from typing import Literal, NamedTuple

AnyPath = str | os.PathLike[str]


class NotRegularFile(OSError):
    """A folder, a pipe, a socket or a device stands where a file is expected."""


class Stamp(NamedTuple):
    """What differs once a file has been written or replaced."""

    inode: int
    size: int
    modified_ns: int


def kind_of(path: AnyPath) -> Literal["file", "folder", "other"] | None:
    """What a path leads to, or None if nothing has that name. A pipe and a broken link are `other`."""
    if os.path.isfile(path):
        return "file"
    if os.path.isdir(path):
        return "folder"
    return "other" if os.path.lexists(path) else None


def names_in(folder: AnyPath) -> list[str]:
    """The names in a folder, sorted. There are none if it is not a folder."""
    return sorted(os.listdir(folder)) if os.path.isdir(folder) else []


def stamp(path: AnyPath) -> Stamp | None:
    """The stamp of the file that a path leads to, or None if it cannot be reached."""
    with suppress(OSError):
        status = os.stat(path)
        return Stamp(status.st_ino, status.st_size, status.st_mtime_ns)
    return None


def open_regular(path: AnyPath) -> io.BufferedReader:
    """Open a regular file of any size for reading. Anything else is refused, since a pipe would wait for ever."""
    if not stat.S_ISREG(os.stat(path).st_mode):
        raise NotRegularFile(0, "it is not a regular file", os.fspath(path))
    return io.BufferedReader(io.FileIO(path), 2**16)


def remove(path: AnyPath) -> None:
    """Delete a file or a link, if there is one."""
    with suppress(FileNotFoundError, NotADirectoryError):
        os.unlink(path)


def make_private(folder: AnyPath) -> None:
    """Make a folder, and any that are missing above it, for the owner only."""
    if not os.path.isdir(folder):
        make_private(os.path.dirname(os.path.abspath(folder)))
        os.makedirs(folder, 0o700, exist_ok=True)


def state_home() -> str:
    """Where state is kept, outside any project. On macOS too, where platformdirs would name another folder."""
    base = os.environ.get("XDG_STATE_HOME", "")
    return os.path.join(base if base.startswith("/") else os.path.expanduser("~/.local/state"), "workbench")


def discard_stdout() -> None:
    """Send whatever this process still writes to standard output nowhere."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
