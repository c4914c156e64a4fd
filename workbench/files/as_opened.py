"""Keeps files and listings as they were first read, so that the project can be run again as it was then."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from workbench.files.base import Listing
from workbench.files.disk import Disk
from workbench.files.watcher import WatchedDisk
from workbench.model import Blocked

T = TypeVar("T")


class FirstRead:
    """What nobody has read yet comes from the disk, and is then kept too. Any thread may use it."""

    def __init__(self, disk: Disk) -> None:
        self._disk = disk
        self._kept: dict[tuple[str, str], Any] = {}

    def keep(self, kind: str, path: str, fetch: Callable[[str], T]) -> T:
        try:
            value = fetch(path)
        except Blocked as error:
            self._kept.setdefault((kind, path), (error.cause, error.detail, error.location, error.near))
            raise
        self._kept.setdefault((kind, path), value)
        return value

    def _recall(self, kind: str, path: str, fetch: Callable[[str], T]) -> T:
        if (kind, path) not in self._kept:
            return self.keep(kind, path, fetch)
        value: T = self._kept[kind, path]
        if isinstance(value, tuple):
            raise Blocked(*value)
        return value

    def read(self, path: str) -> bytes:
        return self._recall("file", path, self._disk.read)

    def list(self, folder: str) -> Listing:
        return self._recall("folder", folder, self._disk.list)

    def real(self, path: str) -> str:
        return self._disk.real(path)

    def tree(self, root: str, left_out: tuple[str, ...]) -> Mapping[str, str]:
        return self._recall(f"tree {left_out}", root, lambda path: self._disk.tree(path, left_out))


class KeepingDisk(WatchedDisk):
    def __init__(self, root: Path, *, allow_outside: bool = False) -> None:
        super().__init__(root, allow_outside=allow_outside)
        self.first = FirstRead(Disk(root, allow_outside=allow_outside))

    def read(self, path: str) -> bytes:
        return self.first.keep("file", path, super().read)

    def list(self, folder: str) -> Listing:
        return self.first.keep("folder", folder, super().list)

    def tree(self, root: str, left_out: tuple[str, ...]) -> Mapping[str, str]:
        read = super().tree
        return self.first.keep(f"tree {left_out}", root, lambda path: read(path, left_out))
