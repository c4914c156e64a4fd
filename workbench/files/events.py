"""Asks the system which paths in some folders were touched, so that a large tree need not be scanned to find out."""

import os
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

from watchfiles import watch

_PATIENCE_SECONDS = 1
_MOST_PATHS = 1000
"""The system drops events that come too fast, and does not say so. A burst is therefore not trusted."""


class FolderEvents:
    def __init__(self, folders: Iterable[Path]) -> None:
        """Listening begins with the first call of `take`."""
        self._marks = tempfile.TemporaryDirectory(prefix="workbench-marks-")
        self._count = 0
        self._batches = watch(
            os.path.realpath(self._marks.name),
            *folders,
            watch_filter=None,
            recursive=False,
            debounce=0,
            step=1,
            rust_timeout=1,
            yield_on_timeout=True,
            force_polling=False,
        )

    def take(self) -> set[str] | None:
        """The absolute paths touched since the last call, or None if that is not known.

        Events arrive in order, so once that of a new file of its own is here, all earlier ones are.
        """
        try:
            touched = {path for _, path in next(self._batches)} if self._count == 0 else set()
            self._count += 1
            mark = f"{os.path.realpath(self._marks.name)}/{self._count}"
            Path(mark).touch()
            deadline = time.monotonic() + _PATIENCE_SECONDS
            while mark not in touched and time.monotonic() < deadline:
                touched.update(path for _, path in next(self._batches))
        except (OSError, RuntimeError, StopIteration):
            return None
        return touched if mark in touched and len(touched) < _MOST_PATHS else None

    def close(self) -> None:
        self._batches.close()
        self._marks.cleanup()
