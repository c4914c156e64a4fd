"""A project with some files changed, in memory only."""

import posixpath
from collections.abc import Collection, Mapping

from workbench.engine.workspace import Workspace
from workbench.files import globs
from workbench.files.base import Files, Listing, no_file
from workbench.sources.decoding import source_of
from workbench.sources.document import Document
from workbench.sources.source import Source


class _ChangedFiles:
    def __init__(self, base: Workspace, changes: Mapping[str, str | bytes | None]) -> None:
        self.base = base
        self.changes = changes

    def read(self, path: str) -> bytes:
        if path not in self.changes:
            return self.base.data(path)
        if (content := self.changes[path]) is None:
            raise no_file(path)
        return content.encode() if isinstance(content, str) else content

    def list(self, folder: str) -> Listing:
        names = dict(self.base.folder(folder).values())
        for path, text in self.changes.items():
            parent, name = posixpath.split(path)
            if parent == folder and text is None:
                names.pop(name, None)
            elif parent == folder:
                names[name] = False
        return names

    def real(self, path: str) -> str:
        return self.base.files.real(path)

    def linked(self) -> Collection[str]:
        return ()

    def tree(self, root: str, left_out: tuple[str, ...]) -> Mapping[str, str]:
        # A planted change is no edit of the work tree: a receipt that it made stale would hide what it shows.
        return self.base.files.tree(root, left_out)


class Overlay(Workspace):
    """Whatever is unchanged comes from the base, already parsed."""

    pools = False

    def __init__(self, base: Workspace, changes: Mapping[str, str | bytes | None]) -> None:
        files: Files = _ChangedFiles(base, changes)
        super().__init__(files)
        self.may_guess = base.may_guess
        self._base = base
        self._changes = changes
        self._from_base: set[str] = set()
        self._same_names = all(text is not None and base.already_read(path) for path, text in changes.items())

    def read_as_version(self, version: int) -> None:
        super().read_as_version(version)
        self._base.read_as_version(version)

    def _decoded(self, path: str, encoding: str | None) -> Source:
        """Changed text is taken as it is, whatever encoding the input names for the file on disk."""
        text = self._changes.get(path)
        return source_of(path, text) if isinstance(text, str) else super()._decoded(path, encoding)

    def document(
        self,
        path: str,
        format: str | None = None,
        encoding: str | None = None,
        columns: tuple[str, ...] = (),
        *,
        any_suffix: bool = False,
    ) -> Document:
        self._from_base.add(path)
        read = super().document if path in self._changes else self._base.document
        return read(path, format, encoding, columns, any_suffix=any_suffix)

    def paths_read(self) -> list[str]:
        return sorted({*super().paths_read(), *self._from_base})

    def matches(self, glob: globs.Glob, exclude: tuple[globs.Glob, ...] = ()) -> globs.Matches:
        return self._base.matches(glob, exclude) if self._same_names else super().matches(glob, exclude)
