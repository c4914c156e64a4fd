"""Lets the watcher sleep until the kernel has news, where watchfiles alone would wake every few milliseconds.

It only shortens a sleep. What changed always comes from watchfiles, so a ring that is missed delays a save and
loses nothing.
"""

import ctypes
import os
import select
import sys
from collections.abc import Iterable
from contextlib import suppress

_ANY_CHANGE = 0xFCE
"""The inotify events from IN_MODIFY to IN_MOVE_SELF, without those of opening and reading."""


class Doorbell:
    def __init__(self) -> None:
        self._descriptor = -1
        self._poll = select.poll()

    @property
    def is_wired(self) -> bool:
        return self._descriptor >= 0

    def wire(self, folders: Iterable[str]) -> None:
        """Where the system cannot or will not watch them all, the bell stays unwired."""
        if sys.platform == "linux":
            libc = ctypes.CDLL(None)
            self._descriptor = descriptor = libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC)
            if descriptor >= 0:
                self._poll.register(descriptor, select.POLLIN)
            if any(libc.inotify_add_watch(descriptor, os.fsencode(folder), _ANY_CHANGE) < 0 for folder in folders):
                self.close()

    def wait(self, seconds: float) -> bool:
        """Whether something may have changed. Unwired, it always may have."""
        if not self.is_wired:
            return True
        if not self._poll.poll(seconds * 1000):
            return False
        with suppress(BlockingIOError):
            os.read(self._descriptor, 1 << 16)
        return True

    def close(self) -> None:
        if self.is_wired:
            self._poll.unregister(self._descriptor)
            os.close(self._descriptor)
            self._descriptor = -1
