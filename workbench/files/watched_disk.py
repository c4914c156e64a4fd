"""A disk that remembers what it answered, so that it can tell which answers no longer hold."""

import os
import posixpath
import stat
import time
from collections.abc import Callable, Hashable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeVar

from workbench.files.base import Listing
from workbench.files.disk import Disk
from workbench.model import Blocked

T = TypeVar("T")

COARSEST_STAMP_SECONDS = 2.0
"""Two writes this close together may leave the same time stamp, as on FAT and some network mounts."""
WRITE_BACK_SECONDS = 40.0
"""Through a memory map, only the first write to a page sets the time stamp, until the system has stored that page."""
_PATHS_A_TURN = 50


class _Answer(NamedTuple):
    where: bytes
    """The absolute path, in the form that the system takes."""
    status: Hashable
    """What the file system said of the path just before the answer was read."""
    since: float
    """When that status was first seen, by our own clock: a server's may differ."""
    digest: Hashable = None
    is_confirmed: bool = False
    """Whether it was read late enough that any further write must change the status."""


class WatchedDisk(Disk):
    """One thread reads through it, and another may `sweep` meanwhile."""

    def __init__(self, root: Path, *, allow_outside: bool = False, config_path: str | None = None) -> None:
        super().__init__(root, allow_outside=allow_outside, config_path=config_path)
        self.folders = {str(self.root)}
        """The real folders that were listed or read from, which are the ones to watch."""
        self._files: dict[str, _Answer] = {}
        self._listings: dict[str, _Answer] = {}
        self._in_trees: dict[str, Hashable] = {}
        """The status of each file and folder of a work tree, by its real path."""
        self._trees_changed_at: float | None = None

    def read(self, path: str) -> bytes:
        # If the file is a link, either end of it may be replaced.
        self.folders.update((self.real(path).rpartition("/")[0] or "/", self.real(posixpath.dirname(path))))
        return self._remember(self._files, path, super().read)

    def list(self, folder: str) -> Listing:
        self.folders.add(self.real(folder))
        return self._remember(self._listings, folder, super().list)

    def _visit(self, real_path: str, is_folder: bool) -> None:
        if is_folder:
            self.folders.add(real_path)
        if real_path not in self._in_trees:
            self._in_trees[real_path] = _status(real_path)
            self._trees_changed_at = time.monotonic()

    def _remember(self, answers: dict[str, _Answer], path: str, ask: Callable[[str], T]) -> T:
        where = os.fsencode(path if path.startswith("/") else f"{self.root}/{path}")
        unread = _Answer(where, _status(where), time.monotonic())
        try:
            answer = ask(path)
        except Blocked as error:
            answers[path] = unread._replace(digest=error.detail)
            raise
        answers[path] = unread._replace(digest=_digest(answer))
        return answer

    def sweep(self, give_way: Callable[[], None] = lambda: None) -> set[str]:
        """The paths that would now be answered differently. Each is reported once, until it is read again.

        `give_way` is called every few paths, and may wait.
        """
        changed = self._changed_among(self._files, super().read, give_way)
        changed |= self._changed_among(self._listings, super().list, give_way)
        for real_path, status in _in_turns(self._in_trees, give_way):
            if _status(real_path) != status:
                del self._in_trees[real_path]
                changed.add(os.path.relpath(real_path, self.root))
        return changed

    def trees_need_confirming(self) -> bool:
        """True once, when a work tree should be read again for a write that left the same time stamp."""
        changed_at = self._trees_changed_at
        if changed_at is None or time.monotonic() - changed_at < COARSEST_STAMP_SECONDS:
            return False
        self._trees_changed_at = None
        return True

    def _changed_among(
        self, answers: dict[str, _Answer], ask: Callable[[str], bytes | Listing], give_way: Callable[[], None]
    ) -> set[str]:
        changed = set()
        for path, known in _in_turns(answers, give_way):
            status = _status(known.where)
            # What a link leads to can change while its folder does not.
            if known.is_confirmed and status == known.status and path not in self._linked:
                continue
            now = time.monotonic()
            since = known.since if status == known.status else now
            try:
                digest = _digest(ask(path))
            except Blocked as error:
                digest = error.detail
            if answers.get(path) is not known:  # It was read again meanwhile.
                continue
            if digest == known.digest:
                is_confirmed = now - since > COARSEST_STAMP_SECONDS and not _was_just_written(status)
                answers[path] = _Answer(known.where, status, since, digest, is_confirmed)
            else:
                del answers[path]
                changed.add(path)
        return changed


def _in_turns(known: dict[str, T], give_way: Callable[[], None]) -> Iterator[tuple[str, T]]:
    items = iter(known.copy().items())
    while turn := [*islice(items, _PATHS_A_TURN)]:
        give_way()
        yield from turn


def _status(path: str | bytes) -> Hashable:
    try:
        found = os.stat(path)
    except OSError as error:
        return error.errno
    return found.st_ino, found.st_mode, found.st_size, found.st_mtime_ns, found.st_ctime_ns


def _was_just_written(status: Hashable) -> bool:
    if not isinstance(status, tuple):  # The number of an error.
        return False
    _, mode, _, modified_ns, _ = status
    return stat.S_ISREG(mode) and bool(abs(time.time() - modified_ns / 10**9) < WRITE_BACK_SECONDS)


def _digest(answer: object) -> Hashable:
    return hash(frozenset(answer.items()) if isinstance(answer, dict) else answer)
