"""A copy of a project in which a loop's candidates are verified, beside verified outputs only."""

import os
import re
import shutil
import stat
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from workbench.files import remove
from workbench.files.environments import editable_folders, links_into
from workbench.files.folders import ENVIRONMENTS, NOT_COPIED
from workbench.files.scan import FolderScan

Contents = Mapping[str, bytes | None]
"""Files by path. None stands for one that is left out."""


class Staging:
    def __init__(self, project: Path, folder: Path, outputs: Contents) -> None:
        """Copy the project into an empty folder, with `outputs` in place of its own files at those paths."""
        self._project = project
        self.root = folder / (project.name or "project")
        self._outputs = dict(outputs)
        self._trying: Contents = {}
        self._outdated = set(outputs)
        """The outputs whose files are not yet what they should be."""
        self._environments = {
            Path(os.environ[name]) for name in ("VIRTUAL_ENV", "CONDA_PREFIX") if os.environ.get(name)
        }
        self.root.mkdir()
        self._copy_folder("")
        self._editable = [folder for one in self._environments for folder in editable_folders(one, project)]
        for path in outputs:
            (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        self._scan = FolderScan(self.root, contents_left_out=ENVIRONMENTS)

    def close(self) -> None:
        self._scan.close()

    def keep(self, outputs: Contents) -> None:
        """From the next candidate on, these stand at their paths."""
        self._outputs.update(outputs)
        self._outdated.update(outputs)

    def try_out(self, outputs: Contents) -> None:
        """Undo whatever was written, caches too, and put a candidate in place with the outputs that it uses."""
        paths = sorted({*self._scan.changes(), *self._outdated, *self._trying, *outputs})
        self._trying, self._outdated = outputs, set()
        for path in paths:
            self._restore(path)
        self._scan.accept(paths)

    def holds(self, path: str, data: bytes) -> bool:
        return (self.root / path).is_file() and (self.root / path).read_bytes() == data

    def is_written_to(self) -> bool:
        """Whether anything has changed since the candidate was put in place."""
        return bool(self._scan.changes())

    def mark_unread(self, paths: Iterable[str]) -> bool:
        """Set these files' access times back. False if the file system does not keep them."""
        for path in paths:
            file = self.root / path
            times = (0, file.stat().st_mtime_ns)
            os.utime(file, ns=times)
            file.read_bytes()
            is_kept = self.was_read([path])
            os.utime(file, ns=times)
            self._scan.accept([path])
            if not is_kept:
                return False
        return True

    def was_read(self, paths: Iterable[str]) -> bool:
        """Whether any of these files has been read, or removed, since `mark_unread`."""
        return any(not (self.root / path).exists() or (self.root / path).stat().st_atime_ns for path in paths)

    def redirected(self, text: str) -> str:
        """The text with each absolute path into the project leading into the copy."""
        return re.sub(rf"(?<![\w./-]){re.escape(str(self._project))}(?=[/:]|\Z)", lambda _: str(self.root), text)

    def environment(self, variables: Mapping[str, str]) -> dict[str, str]:
        """The variables with every search path, and every package installed as editable, leading into the copy."""
        found = {**variables, "PWD": str(self.root)}
        if self._editable:
            found["PYTHONPATH"] = os.pathsep.join(filter(None, (found.get("PYTHONPATH"), *self._editable)))
        return {name: self.redirected(value) if name.endswith("PATH") else value for name, value in found.items()}

    def _restore(self, path: str) -> None:
        target = self.root / path
        if target.is_dir() and not target.is_symlink():
            shutil.rmtree(target, ignore_errors=True)
        remove(target)
        if (data := self._trying.get(path, self._outputs.get(path))) is not None:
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
            if source.name in ENVIRONMENTS and source.is_dir():
                self._environments.add(source)
                self._install(source, target)
            elif stat.S_ISLNK(mode):
                self._link(source, target)
            elif stat.S_ISDIR(mode) and source.name not in NOT_COPIED:
                target.mkdir(exist_ok=True)
                self._copy_folder(path)
            elif stat.S_ISREG(mode) and source.name not in NOT_COPIED:
                shutil.copy2(source, target)

    def _link(self, source: Path, target: Path) -> None:
        real = Path(os.path.realpath(source))
        target.symlink_to(self.root / real.relative_to(self._project) if real.is_relative_to(self._project) else real)

    def _install(self, source: Path, target: Path) -> None:
        """Installed packages are only linked to, unless a link among them leads back into the project.

        Node follows links before it looks for a package, so then no package may be left behind in the project.
        """
        real = source.resolve()
        if source.is_symlink() and real.is_relative_to(self._project) and real != self._project:
            self._link(source, target)
        elif not links_into(real, self._project):
            target.symlink_to(real)
        else:
            self._mirror(real, target, (real, target))

    def _mirror(self, source: Path, target: Path, top: tuple[Path, Path]) -> None:
        target.mkdir()
        for entry in source.iterdir():
            twin = target / entry.name
            if entry.is_symlink():
                real = Path(os.path.realpath(entry))
                if real.is_relative_to(top[0]):
                    twin.symlink_to(top[1] / real.relative_to(top[0]))
                else:
                    self._link(entry, twin)
            elif entry.is_dir():
                self._mirror(entry, twin, top)
            elif entry.is_file():
                try:
                    twin.hardlink_to(entry)
                except OSError:  # The temporary folder is on another file system.
                    shutil.copy2(entry, twin)
