"""A copy of a project in which a loop's candidates are verified, beside verified outputs only."""

import os
import shutil
import stat
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from workbench.files import remove
from workbench.files.folders import ENVIRONMENTS, NOT_COPIED
from workbench.files.scan import FolderScan


class Staging:
    def __init__(self, project: Path, folder: Path, outputs: Mapping[str, bytes | None]) -> None:
        """Copy the project into an empty folder. A path in `outputs` gets that content, or with None is left out."""
        self._project = project
        self.root = folder / (project.name or "project")
        self._outputs: dict[str, bytes | None] = dict(outputs)
        """What stands at an output's path in place of the project's file."""
        self.root.mkdir()
        self._copy_folder("")
        for path, data in outputs.items():
            (self.root / path).parent.mkdir(parents=True, exist_ok=True)
            if data is not None:
                (self.root / path).write_bytes(data)
        self._scan = FolderScan(self.root)
        self._trying: tuple[str, bytes, bytes | None] | None = None
        """The candidate's path and content, and the verified output that it stands in for."""

    def try_out(self, path: str, data: bytes) -> None:
        """Put a candidate in place. Its layers see each other's files, and none of an earlier candidate's."""
        if self._trying is None or self._trying[:2] != (path, data):
            self.settle(path, None)
            self._trying = (path, data, self._outputs[path])
            self._put(path, data)

    def holds(self, path: str, data: bytes) -> bool:
        return (self.root / path).is_file() and (self.root / path).read_bytes() == data

    def settle(self, path: str, verified: bytes | None) -> None:
        """Undo whatever the layers wrote, caches too. The output becomes `verified`, or else what it was before."""
        if self._trying is not None:
            changed = self._scan.changes()
            for one in changed:
                self._restore(one)
            self._scan.accept(changed)
            self._put(self._trying[0], self._trying[2])
            self._trying = None
        if verified is not None:
            self._put(path, verified)

    def _put(self, path: str, data: bytes | None) -> None:
        self._outputs[path] = data
        self._restore(path)
        self._scan.accept([path])

    def _restore(self, path: str) -> None:
        target = self.root / path
        if target.is_dir() and not target.is_symlink():
            shutil.rmtree(target, ignore_errors=True)
        remove(target)
        if (data := self._outputs.get(path)) is not None:
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(data)
        elif path in self._scan.known and target.parent.is_dir():
            self._copy(path)

    def _copy_folder(self, folder: str) -> None:
        for entry in (self._project / folder).iterdir():
            self._copy(f"{folder}/{entry.name}" if folder else entry.name)

    def _copy(self, path: str) -> None:
        source, target = self._project / path, self.root / path
        if path in self._outputs:
            return
        with suppress(FileNotFoundError, PermissionError):
            mode = source.lstat().st_mode
            if stat.S_ISLNK(mode) or source.name in ENVIRONMENTS:
                real = Path(os.path.realpath(source))
                is_copied = real.is_relative_to(self._project) and source.name not in ENVIRONMENTS
                target.symlink_to(self.root / real.relative_to(self._project) if is_copied else real)
            elif stat.S_ISDIR(mode) and source.name not in NOT_COPIED:
                target.mkdir(exist_ok=True)
                self._copy_folder(path)
            elif stat.S_ISREG(mode) and source.name not in NOT_COPIED:
                shutil.copy2(source, target)
