"""Tells which paths under a folder have changed, by comparing the status of each with what it was."""

import os
import stat
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path


class FolderScan:
    def __init__(self, root: Path, left_out: Collection[str] = ()) -> None:
        """Files and folders with a name in `left_out` are not looked at, at any depth."""
        self._root = root
        self._left_out = left_out
        self.known = self._scan()

    def changes(self) -> list[str]:
        """The paths that differ from what is known. They are reported again until they are given to `accept`."""
        now = self._scan()
        return [] if now == self.known else sorted({path for path, _ in now.items() ^ self.known.items()})

    def accept(self, paths: Iterable[str]) -> None:
        """Take these paths, and the folders above them, as they now are."""
        for path in {str(above) for one in paths for above in (one, *Path(one).parents[:-1])}:
            self.known.pop(path, None)
            with suppress(OSError):
                self.known[path] = _compared(os.lstat(self._root / path))

    def _scan(self) -> dict[str, tuple[int, ...]]:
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
                    if entry.is_dir(follow_symlinks=False):
                        waiting.append(f"{folder}{entry.name}/")
        return found


def _compared(status: os.stat_result) -> tuple[int, ...]:
    """Nothing is compared of a folder, whose times change with whatever is in it."""
    if stat.S_ISDIR(status.st_mode):
        return ()
    return status.st_mode, status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino
