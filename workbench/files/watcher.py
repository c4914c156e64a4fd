"""Tells when anything that the engine looked at may have changed.

Folders are watched, never files, because a watch on a file goes silent after one atomic save. Only the
folders that the engine listed are watched, so a large tree beside the content costs nothing.
"""

import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path

from watchfiles import Change, watch

from workbench.files.base import Listing
from workbench.files.disk import Disk
from workbench.files.doorbell import Doorbell

_TICK_MS = 250
_STEP_MS = 4 if sys.platform == "linux" else 12
"""How often events are fetched while the watcher is awake. Off Linux it never sleeps, so it asks less often."""
_NAP_SECONDS = 0.1
_NAPS_A_SLEEP = 100


class WatchedDisk(Disk):
    """Remembers the real folders that it listed or read from, which are the ones to watch."""

    def __init__(self, root: Path, *, allow_outside: bool = False) -> None:
        super().__init__(root, allow_outside=allow_outside)
        self.folders = {str(self.root)}

    def read(self, path: str) -> bytes:
        self._note(path, is_folder=False)
        return super().read(path)

    def list(self, folder: str) -> Listing:
        self._note(folder, is_folder=True)
        return super().list(folder)

    def _visit(self, real_folder: str) -> None:
        self.folders.add(real_folder)

    def _note(self, path: str, *, is_folder: bool) -> None:
        real = self.real(path)
        self.folders.add(real if is_folder else real.rpartition("/")[0])


class Watcher:
    """Calls `on_change` from its own thread, with real paths, or with None when anything may have changed."""

    def __init__(self, root: Path, on_change: Callable[[set[str] | None], None]) -> None:
        self._root = root
        self._on_change = on_change
        self._wanted: frozenset[str] = frozenset({str(root)})
        self._restart = threading.Event()
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._run, name="watcher", daemon=True)
        self.polling = False
        """Whether the system refused to send events, so that files are polled instead."""

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self._restart.set()
        if self._thread.is_alive():
            self._thread.join()

    def follow(self, folders: Iterable[str]) -> None:
        if (wanted := frozenset(folders)) != self._wanted:
            self._wanted = wanted
            self._restart.set()

    def _run(self) -> None:
        while True:
            self._restart.clear()
            if self._stopped.is_set():
                return
            try:
                with closing(Doorbell()) as bell:
                    self._watch({_nearest_existing(folder) for folder in self._wanted}, bell)
            except FileNotFoundError:
                continue  # A folder went away between the look and the watch.
            except (OSError, RuntimeError):
                self.polling = True
                self._stopped.wait(_TICK_MS / 1000)

    def _watch(self, folders: set[str], bell: Doorbell) -> None:
        """Returns when the set of folders to watch has to be worked out again."""
        root = _inode(self._root)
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
                self._on_change({path for _, path in changes})
            if number == 0:  # Nothing was listening while the watch was being set up.
                if not self.polling:
                    bell.wire(folders)
                self._on_change(None)
            moved = {path for change, path in changes if change is not Change.modified}
            if moved & folders or moved & awaited or _inode(self._root) != root:
                return
            if number > 0 and not changes:
                self._sleep(bell, root)

    def _sleep(self, bell: Doorbell, root: int | None) -> None:
        for _ in range(_NAPS_A_SLEEP):
            if self._restart.is_set() or bell.wait(_NAP_SECONDS) or _inode(self._root) != root:
                return


def _nearest_existing(folder: str) -> str:
    return next(str(path) for path in (Path(folder), *Path(folder).parents) if _inode(path) is not None)


def _inode(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except OSError:
        return None
