"""Tells when anything that the engine looked at may have changed.

File events are only a hint, which makes a save show at once. They are lost on an overflow, past a watch limit, behind
a hard link and on a network mount. So a sweep also compares what was read with the disk, again and again.
"""

import os
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from workbench.files import stamp
from workbench.files.base import OnChange
from workbench.files.watched_disk import WatchedDisk

_SWEEP_SECONDS = 1.0
_POLL_SECONDS = 0.25
"""The pause between sweeps while they are all that finds a change."""
_REST_FACTOR = 25
"""A sweep of a large project is followed by a pause this many times as long."""
_LONGEST_PERIOD_SECONDS = 2.6
"""From the start of one sweep to the start of the next."""
_RETRY_SECONDS = 10
_TICK_MS = 500
_STEP_MS = 13
"""How often the library fetches events. A save is heard one or two steps later, and a shorter step costs more."""
_SAVE_SECONDS = 0.15
"""How long a sweep stands still for a save, with which it would otherwise take turns in the interpreter."""


class DiskWatcher:
    def __init__(self, disk: WatchedDisk) -> None:
        # Our sweep stands in for the library's own polling, which loses a second save within one second.
        forced = os.environ.get("WATCHFILES_FORCE_POLLING", "").lower()
        self._uses_events = forced in ("", "false", "disable", "disabled")
        self.polling = not self._uses_events
        self._disk = disk
        self._wanted = frozenset(disk.folders)
        self._last_event = 0.0
        self._has_given_way = False
        self._restart = threading.Event()
        self._stopped = threading.Event()
        self._threads: list[threading.Thread] = []

    def start(self, on_change: OnChange) -> None:
        for job in (self._sweep, self._listen) if self._uses_events else (self._sweep,):
            self._threads.append(threading.Thread(target=job, args=[on_change], name="watcher", daemon=True))
            self._threads[-1].start()

    def stop(self) -> None:
        self._stopped.set()
        self._restart.set()
        for thread in self._threads:
            thread.join(timeout=2)  # A network mount may never answer.

    def follow(self) -> None:
        if self._disk.folders != self._wanted:
            self._wanted = frozenset(self._disk.folders)
            self._restart.set()

    def _sweep(self, on_change: OnChange) -> None:
        pause, previous = _POLL_SECONDS, time.monotonic()
        while not self._stopped.wait(pause):
            began, spent_before = time.monotonic(), time.thread_time()
            self._has_given_way = False
            changed = self._disk.sweep(self._give_way)
            spent = time.thread_time() - spent_before
            if changed or self._disk.trees_need_confirming():
                on_change(changed)
            if changed and not self._stopped.wait(_POLL_SECONDS) and self._last_event < previous:
                self._set_polling(True, on_change)
            previous = began
            shortest = _POLL_SECONDS if self.polling else _SWEEP_SECONDS
            # Beside a busy engine a sweep takes many times longer, and that time counts towards the delay too.
            longest = _LONGEST_PERIOD_SECONDS - (time.monotonic() - began)
            pause = max(min(max(shortest, spent * _REST_FACTOR), longest), _POLL_SECONDS)

    def _give_way(self) -> None:
        """Only once in a sweep, so that a stream of events cannot hold it up."""
        if not self._has_given_way and (rest := self._last_event + _SAVE_SECONDS - time.monotonic()) > 0:
            self._has_given_way = True
            self._stopped.wait(rest)

    def _set_polling(self, polling: bool, on_change: OnChange) -> None:
        if polling != self.polling:
            self.polling = polling
            on_change(set())

    def _listen(self, on_change: OnChange) -> None:
        while True:
            self._restart.clear()
            if self._stopped.is_set():
                return
            try:
                self._watch({_nearest_readable(folder) for folder in self._wanted}, on_change)
            except FileNotFoundError:  # A folder went away between the look and the watch.
                self._stopped.wait(_STEP_MS / 1000)
            except (OSError, RuntimeError, UnicodeError):  # A watch limit, or a name that is not UTF-8.
                self._set_polling(True, on_change)
                self._restart.wait(_RETRY_SECONDS)

    def _watch(self, folders: set[str], on_change: OnChange) -> None:
        """Returns when the set of folders to watch has to be worked out again.

        Folders are watched, never files, because a watch on a file goes silent after one atomic save.
        """
        root = _inode(self._disk.root)
        awaited = {str(above) for folder in self._wanted - folders for above in (folder, *Path(folder).parents)}
        for touched, moved in watch(folders, self._restart, _TICK_MS):
            if touched:
                self._last_event = time.monotonic()
                self.polling = False
                on_change({os.path.relpath(path, self._disk.root) for path in touched})
            if moved & folders or moved & awaited or _inode(self._disk.root) != root:
                return


def _library_batches(
    folders: Iterable[str], stop: threading.Event, tick_ms: int
) -> Iterator[tuple[set[str], set[str]]]:
    """Like `inotify.batches`, on any system."""
    import watchfiles

    for changes in watchfiles.watch(
        *folders,
        watch_filter=None,
        recursive=False,
        debounce=100,
        step=_STEP_MS,
        rust_timeout=tick_ms,
        yield_on_timeout=True,
        stop_event=stop,
        force_polling=False,
        ignore_permission_denied=False,  # It would also hide the error of a watch limit.
    ):
        moved = {path for change, path in changes if change is not watchfiles.Change.modified}
        yield {path for _, path in changes}, moved


if sys.platform == "linux":
    from workbench.files.inotify import batches as watch
else:
    watch = _library_batches


def _nearest_readable(folder: str) -> str:
    if os.access(folder, os.R_OK):
        return folder
    return next((str(path) for path in Path(folder).parents if os.access(path, os.R_OK)), "/")


def _inode(path: Path) -> int | None:
    found = stamp(path)
    return found.inode if found else None
