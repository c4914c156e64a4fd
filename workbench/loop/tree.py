"""Tells which paths under a folder have changed, at a cost that does not grow with the folder.

On Linux the kernel reports them. To know that it has reported all, a marker file is written and its event awaited.
Elsewhere, or if that fails, the whole folder is compared.
"""

import os
import stat
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from watchfiles._rust_notify import RustNotify

CACHES = ("__pycache__", ".mypy_cache", ".ruff_cache", ".pytest_cache")
LINKED = (".venv", "venv", "node_modules")
"""Too large to copy or to watch. The staging copy links to them."""
NOT_COPIED = (".git", *LINKED, *CACHES)

_FOLDER = ("folder",)
_ADDED = 1
_PATIENCE_MS = 2000

Stamp = tuple[object, ...]


class Tree:
    def __init__(self, root: Path, ignored: Callable[[str], bool]) -> None:
        self.root = root
        self._ignored = ignored
        self._markers = tempfile.TemporaryDirectory(prefix="workbench-")
        self._sent = 0
        self._events: RustNotify | None = None
        self._unsure = True
        """Whether something may have changed while nothing was listening."""
        self.known = dict(self._scan(""))
        self._watch()

    def close(self) -> None:
        if self._events:
            self._events.close()
        self._markers.cleanup()

    def changes(self) -> list[str]:
        """Paths that differ from what is known. Call `accept` with them, after dealing with them."""
        suspects = self._reported() if self._events and not self._unsure else None
        if suspects is None:
            now: dict[str, Stamp | None] = dict.fromkeys(self.known) | dict(self._scan(""))
            self._unsure = False
        else:
            now = {path: self._stamp(path) for path in suspects if path and not self._ignored(path)}
            for folder in [
                path for path, stamp in now.items() if (stamp == _FOLDER) != (self.known.get(path) == _FOLDER)
            ]:
                now |= {path: None for path in self.known if path.startswith(f"{folder}/")} | dict(self._scan(folder))
        return sorted(path for path, stamp in now.items() if stamp != self.known.get(path))

    def accept(self, paths: Iterable[str]) -> None:
        """Take these paths, and the folders above them, as they now are."""
        rewatch = False
        for path in {str(above) for one in paths for above in (one, *Path(one).parents[:-1])}:
            stamp = self._stamp(path)
            rewatch |= stamp == _FOLDER != self.known.get(path)
            self.known.pop(path, None)
            self.known |= {path: stamp} if stamp else {}
        if rewatch:
            self._watch()

    def _watch(self) -> None:
        if self._events:
            self._events.close()
        self._events, self._unsure = None, True
        if sys.platform == "linux":
            folders = [f"{self.root}/{path}" for path, stamp in self.known.items() if stamp == _FOLDER]
            with suppress(OSError, RuntimeError):
                self._events = RustNotify([self._markers.name, str(self.root), *folders], False, False, 0, False, False)

    def _reported(self) -> set[str] | None:
        assert self._events is not None
        self._sent += 1
        marker = Path(self._markers.name, str(self._sent))
        marker.touch()
        marker.unlink()
        seen: set[str] = set()
        prefix, remade = f"{self.root}/", False
        while str(marker) not in seen:
            batch = self._events.watch(1, 1, _PATIENCE_MS, None)
            if batch == "signal":
                raise KeyboardInterrupt
            if not isinstance(batch, set):
                return None
            seen.update(path for _, path in batch)
            gone = (path.removeprefix(prefix) for change, path in batch if change != _ADDED)
            remade |= any(self.known.get(path) == _FOLDER for path in gone)
        found = {path.removeprefix(prefix) for path in seen if path.startswith(prefix)}
        if remade:  # A folder that was removed and made again is no longer watched.
            self._watch()
            return None
        return found

    def _stamp(self, path: str) -> Stamp | None:
        try:
            status = os.lstat(f"{self.root}/{path}")
        except OSError:
            return None
        if stat.S_ISDIR(status.st_mode):
            return _FOLDER
        return status.st_mode, status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino

    def _scan(self, folder: str) -> Iterator[tuple[str, Stamp]]:
        names: list[str] = []
        if not folder or self._stamp(folder) == _FOLDER:
            with suppress(OSError):
                names = [entry.name for entry in (self.root / folder).iterdir()]
        for name in names:
            path = f"{folder}/{name}" if folder else name
            if not self._ignored(path) and (stamp := self._stamp(path)):
                yield path, stamp
                if stamp == _FOLDER:
                    yield from self._scan(path)
