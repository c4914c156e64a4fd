"""Tells when anything that the engine looked at may have changed.

Folders are watched, never files, because a watch on a file goes silent after one atomic save. Only the
folders that the engine listed are watched, so a large tree beside the content costs nothing.
"""

import os
import posixpath
import threading
from pathlib import Path

from watchfiles import Change, watch

from workbench.files.base import Listing, OnChange
from workbench.files.disk import Disk

_TICK_MS = 250
_STEP_MS = 10
"""How often events are fetched. A save is heard one or two steps later, and a shorter step costs more while idle."""


class WatchedDisk(Disk):
    """Remembers the real folders that it listed or read from, which are the ones to watch."""

    def __init__(self, root: Path, *, allow_outside: bool = False, config_path: str | None = None) -> None:
        super().__init__(root, allow_outside=allow_outside, config_path=config_path)
        self.folders = {str(self.root)}

    def read(self, path: str) -> bytes:
        # If the file is a link, either end of it may be replaced.
        self.folders.update((self.real(path).rpartition("/")[0] or "/", self.real(posixpath.dirname(path))))
        return super().read(path)

    def list(self, folder: str) -> Listing:
        self.folders.add(self.real(folder))
        return super().list(folder)

    def _visit(self, real_folder: str) -> None:
        self.folders.add(real_folder)


class DiskWatcher:
    def __init__(self, disk: WatchedDisk) -> None:
        self.polling = False
        self._disk = disk
        self._wanted = frozenset(disk.folders)
        self._restart = threading.Event()
        self._stopped = threading.Event()
        self._thread: threading.Thread | None = None

    def start(self, on_change: OnChange) -> None:
        self._thread = threading.Thread(target=self._run, args=[on_change], name="watcher", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self._restart.set()
        if self._thread:
            self._thread.join()

    def follow(self) -> None:
        if (wanted := frozenset(self._disk.folders)) != self._wanted:
            self._wanted = wanted
            self._restart.set()

    def _run(self, on_change: OnChange) -> None:
        while True:
            self._restart.clear()
            if self._stopped.is_set():
                return
            try:
                self._watch({_nearest_existing(folder) for folder in self._wanted}, on_change)
            except FileNotFoundError:
                continue  # A folder went away between the look and the watch.
            except (OSError, RuntimeError):
                self.polling = True
                self._stopped.wait(_TICK_MS / 1000)

    def _watch(self, folders: set[str], on_change: OnChange) -> None:
        """Returns when the set of folders to watch has to be worked out again."""
        root = _inode(self._disk.root)
        awaited = {str(above) for folder in self._wanted - folders for above in (folder, *Path(folder).parents)}
        batches = watch(
            *folders,
            watch_filter=None,
            recursive=False,
            debounce=100,
            step=_STEP_MS,
            rust_timeout=_TICK_MS,
            yield_on_timeout=True,
            stop_event=self._restart,
            force_polling=self.polling or None,
            ignore_permission_denied=True,
        )
        for number, changes in enumerate(batches):
            if changes:
                on_change({os.path.relpath(path, self._disk.root) for _, path in changes})
            if number == 0:  # Nothing was listening while the watch was being set up.
                on_change(None)
            moved = {path for change, path in changes if change is not Change.modified}
            if moved & folders or moved & awaited or _inode(self._disk.root) != root:
                return


def _nearest_existing(folder: str) -> str:
    return next(str(path) for path in (Path(folder), *Path(folder).parents) if _inode(path) is not None)


def _inode(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except OSError:
        return None
