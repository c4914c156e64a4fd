"""File events straight from Linux, which also says when a write has ended, so that a save is heard at once."""

import threading
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from inotify_simple import INotify, flags

_IN_PLACE = flags.MODIFY | flags.ATTRIB | flags.CLOSE_WRITE
_MOVES = flags.MOVED_FROM | flags.MOVED_TO | flags.CREATE | flags.DELETE | flags.DELETE_SELF | flags.MOVE_SELF

_STOP_MS = 50
"""How soon it notices that it should stop."""
_QUIET_MS = 2
_UNFINISHED_MS = 25
"""The quiet that ends a batch in what may be the middle of a save."""
_LONGEST_BATCH_SECONDS = 0.1


class Batch:
    def __init__(self) -> None:
        self.touched: set[str] = set()
        self.moved: set[str] = set()
        """The paths that came, went or were replaced."""
        self._being_written: set[str] = set()
        self._new_or_gone: set[str] = set()

    @property
    def is_unfinished(self) -> bool:
        """An editor may yet rename the file that it made, or put back the one that it moved away."""
        return bool(self._being_written or self._new_or_gone)

    def add(self, path: str, mask: int) -> None:
        self.touched.add(path)
        if mask & (flags.CREATE | flags.MODIFY):
            self._being_written.add(path)
        elif mask & flags.CLOSE_WRITE:
            self._being_written.discard(path)
        if mask & _MOVES:
            if mask & flags.MOVED_TO or path in self.moved:
                self._new_or_gone.discard(path)
            else:
                self._new_or_gone.add(path)
            self.moved.add(path)


def batches(folders: Iterable[str], stop: threading.Event, tick_ms: int) -> Iterator[tuple[set[str], set[str]]]:
    """The paths that are touched in these folders, and those of them that moved. Each quiet tick gives none."""
    with INotify() as queue:
        watched = {queue.add_watch(folder, _IN_PLACE | _MOVES): folder for folder in folders}
        while not stop.is_set():
            reads = (queue.read(_STOP_MS) for _ in range(tick_ms // _STOP_MS) if not stop.is_set())
            batch, events = Batch(), next(filter(None, reads), None)
            deadline = time.monotonic() + _LONGEST_BATCH_SECONDS
            while events:
                for event in events:
                    if folder := watched.get(event.wd):  # An overflow has none, and is left to the sweep.
                        batch.add(str(Path(folder, event.name)), event.mask)
                quiet = _UNFINISHED_MS if batch.is_unfinished else _QUIET_MS
                events = queue.read(quiet) if time.monotonic() < deadline else None
            yield batch.touched, batch.moved
