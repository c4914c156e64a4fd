"""Where the engine gets bytes: the disk, or anything else that can list folders and read files."""

from collections.abc import Callable, Collection, Mapping
from typing import Protocol

from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message
from workbench.sources import limits

Listing = Mapping[str, bool | None]
"""Each name in a folder, and whether it is a folder itself. None for a link that leads nowhere."""


class Files(Protocol):
    """Paths are relative to the root, with `/`. The root itself is the empty path."""

    def read(self, path: str) -> bytes:
        """The bytes of a file, or `Blocked`."""

    def list(self, folder: str) -> Listing:
        """What is in a folder: nothing if it does not exist, `Blocked` if it cannot be listed."""

    def real(self, path: str) -> str:
        """The same for all paths that symbolic links lead to one place."""

    def tree(self, root: str, left_out: tuple[str, ...]) -> Mapping[str, str]:
        """A digest of each file of the work tree at `root`, or `Blocked`."""

    def linked(self) -> Collection[str]:
        """Paths read through a link, and folders that hold one. A change to these is reported under another name."""


OnChange = Callable[[set[str] | None], None]
"""Hears which paths of some `Files` may have changed, or None if any may have."""


class Watcher(Protocol):
    """A source of changes."""

    polling: bool
    """Whether changes are found only by looking, since the system does not report them."""

    def start(self, on_change: OnChange) -> None:
        """`on_change` may be called from any thread."""

    def follow(self) -> None:
        """Watch whatever has been read since the last call, too."""

    def stop(self) -> None: ...


def too_large(path: str) -> Blocked:
    detail = Message("the file is larger than {size} MB", size=limits.FILE_BYTES // 2**20)
    return Blocked(Cause.TOO_LARGE, detail, Location(path))


def outside_root(path: str) -> Blocked:
    detail = Message("the path leads outside the project root. Move the file in, or run with --allow-outside-root.")
    return Blocked(Cause.OUTSIDE_ROOT, detail, Location(path))


def no_file(path: str) -> Blocked:
    return Blocked(Cause.NO_FILE, Message("the file does not exist"), Location(path))
