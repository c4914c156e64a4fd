"""Tells which paths under a folder have changed, by comparing the status of each with what it was."""

import os
import stat
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from workbench.files.events import FolderEvents

_Status = tuple[int, ...]
_FOLDER: _Status = ()
"""Nothing is compared of a folder, whose times change with whatever is in it."""
LARGE = 200
"""From this many paths on, it is quicker to look only at those that the system says were touched."""


class FolderScan:
    def __init__(self, root: Path, left_out: Collection[str] = (), contents_left_out: Collection[str] = ()) -> None:
        """Names in `left_out` are not looked at, and folders named in `contents_left_out` not into, at any depth."""
        self._root = root
        self._left_out = left_out
        self._contents_left_out = contents_left_out
        self._events: FolderEvents | None = None
        self._can_listen = True
        self._reported: list[str] = []
        self.known = self._scan()

    def close(self) -> None:
        if self._events:
            self._events.close()
            self._events = None

    def has_file(self, path: str) -> bool:
        """Whether the path is known, and not as a folder."""
        return bool(self.known.get(path))

    def changes(self) -> list[str]:
        """The paths that differ from what is known. They are reported again until they are given to `accept`."""
        changed = self._touched_files()
        if changed is None:
            now = self._scan()
            changed = set() if now == self.known else {path for path, _ in now.items() ^ self.known.items()}
        self._reported = sorted(changed)
        return list(self._reported)

    def accept(self, paths: Iterable[str]) -> None:
        """Take these paths, and the folders above them, as they now are."""
        for path in {str(above) for one in paths for above in (one, *Path(one).parents[:-1])}:
            before = self.known.pop(path, None)
            if (status := self._status(path)) is not None:
                self.known[path] = status
            if status == _FOLDER and before != _FOLDER:  # Nobody listens to this folder yet.
                self.close()

    def _touched_files(self) -> set[str] | None:
        """The changes according to the system's events, or None if only a scan can tell."""
        if self._events is None:
            self._listen()
            return None
        if (events := self._events.take()) is None:
            self.close()
            return None
        prefix, changed = f"{self._root}/", set()
        for path in {*self._reported, *(one.removeprefix(prefix) for one in events if one.startswith(prefix))}:
            folder, _, name = path.rpartition("/")
            if name in self._left_out or folder.rpartition("/")[2] in self._contents_left_out:
                continue
            before, now = self.known.get(path), self._status(path)
            if before == _FOLDER:  # It may be another folder of the same name, to which nobody listens.
                self.close()
            if _FOLDER in (before, now):
                return None
            if before != now:
                changed.add(path)
        return changed

    def _listen(self) -> None:
        if len(self.known) >= LARGE and self._can_listen:
            from workbench.files.events import FolderEvents

            folders = [self._root / path for path, status in self.known.items() if status == _FOLDER]
            if all(map(Path.is_dir, folders)):
                self._events = FolderEvents([self._root, *folders])
                self._can_listen = self._events.take() is not None
            if not self._can_listen:
                self.close()

    def _status(self, path: str) -> _Status | None:
        with suppress(OSError):
            return _compared(os.lstat(self._root / path))
        return None

    def _scan(self) -> dict[str, _Status]:
        found, waiting = {}, [""]
        while waiting:
            folder = waiting.pop()
            with suppress(OSError), os.scandir(self._root / folder) as entries:
                for entry in entries:
                    if entry.name in self._left_out:
                        continue
                    try:
                        found[folder + entry.name] = _compared(entry.stat(follow_symlinks=False))
                    except OSError:
                        continue
                    if entry.is_dir(follow_symlinks=False) and entry.name not in self._contents_left_out:
                        waiting.append(f"{folder}{entry.name}/")
        return found


def _compared(status: os.stat_result) -> _Status:
    if stat.S_ISDIR(status.st_mode):
        return _FOLDER
    return status.st_mode, status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino
