"""File events straight from Linux, which also says when a write has ended, so that a save is heard at once."""

import ctypes
import os
import select
import struct
import threading
import time
from collections.abc import Iterable, Iterator

_MODIFY, _ATTRIB, _CLOSE_WRITE, _MOVED_FROM, _MOVED_TO = 0x2, 0x4, 0x8, 0x40, 0x80
_CREATE, _DELETE, _DELETE_SELF, _MOVE_SELF = 0x100, 0x200, 0x400, 0x800
_IN_PLACE = _MODIFY | _ATTRIB | _CLOSE_WRITE
_MOVES = _MOVED_FROM | _MOVED_TO | _CREATE | _DELETE | _DELETE_SELF | _MOVE_SELF
_EVENT = struct.Struct("iIII")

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
        if mask & (_CREATE | _MODIFY):
            self._being_written.add(path)
        elif mask & _CLOSE_WRITE:
            self._being_written.discard(path)
        if mask & _MOVES:
            if mask & _MOVED_TO or path in self.moved:
                self._new_or_gone.discard(path)
            else:
                self._new_or_gone.add(path)
            self.moved.add(path)


def batches(folders: Iterable[str], stop: threading.Event, tick_ms: int) -> Iterator[tuple[set[str], set[str]]]:
    """The paths that are touched in these folders, and those of them that moved. Each quiet tick gives none."""
    libc = ctypes.CDLL(None, use_errno=True)
    with os.fdopen(_checked(libc.inotify_init1(os.O_CLOEXEC)), "rb", buffering=0) as queue:
        watched = {
            _checked(libc.inotify_add_watch(queue.fileno(), os.fsencode(folder), _IN_PLACE | _MOVES)): folder
            for folder in folders
        }
        waiting = select.poll()
        waiting.register(queue, select.POLLIN)
        while not stop.is_set():
            batch = Batch()
            is_ready = any(waiting.poll(_STOP_MS) for _ in range(tick_ms // _STOP_MS) if not stop.is_set())
            deadline = time.monotonic() + _LONGEST_BATCH_SECONDS
            while is_ready and time.monotonic() < deadline:
                for path, mask in _events(queue.read(1 << 16), watched):
                    batch.add(path, mask)
                is_ready = bool(waiting.poll(_UNFINISHED_MS if batch.is_unfinished else _QUIET_MS))
            yield batch.touched, batch.moved


def _events(data: bytes, watched: dict[int, str]) -> Iterator[tuple[str, int]]:
    end = 0
    while end < len(data):
        watch, mask, _, size = _EVENT.unpack_from(data, end)
        end += _EVENT.size + size
        if folder := watched.get(watch):  # An overflow has none, and is left to the sweep.
            name = os.fsdecode(data[end - size : end].rstrip(b"\0"))
            yield f"{folder.rstrip('/')}/{name}" if name else folder, mask


def _checked(answer: int) -> int:
    if answer < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return answer
