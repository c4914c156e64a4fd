"""A project's files, with the unsaved text of an editor in place of some."""

import codecs
from collections.abc import Collection, Mapping

from workbench.files.base import Files, Listing
from workbench.model import Blocked, Cause


class Buffers:
    """Not thread-safe: the engine's thread changes and reads them."""

    def __init__(self, saved: Files) -> None:
        self.texts: dict[str, str] = {}
        """By path. Neither a file nor its folder need be on the disk yet."""
        self._saved = saved
        self._paths_by_real: dict[str, str] = {}
        self._read_through_links: set[str] = set()

    def put(self, path: str, text: str | None) -> None:
        """With None, the file is read from the disk again."""
        if text is None:
            self.texts.pop(path, None)
        else:
            self.texts[path] = text
            self._paths_by_real[self.real(path)] = path

    def buffer_of(self, path: str) -> str | None:
        """The path under which a file is open, which differs if either name is a link."""
        opened = self._paths_by_real.get(self.real(path))
        return opened if opened in self.texts else None

    def read(self, path: str) -> bytes:
        opened = self.buffer_of(path)
        if opened is None:
            return self._saved.read(path)
        if opened.startswith("../"):
            self._refuse_if_out_of_bounds(path)
        if opened != path:
            self._read_through_links.add(path)
        # The mark outranks an encoding that is named for the file as it is saved.
        return codecs.BOM_UTF8 + self.texts[opened].encode(errors="replace")

    def _refuse_if_out_of_bounds(self, path: str) -> None:
        """Opening a file outside the root does not make it one that the gates may read."""
        try:
            self._saved.read(path)
        except Blocked as error:
            if error.cause is Cause.OUTSIDE_ROOT:
                raise

    def list(self, folder: str) -> Listing:
        names = dict(self._saved.list(folder))
        prefix = self.real(folder).rstrip("/") + "/"
        for real, opened in self._paths_by_real.items():
            if opened in self.texts and real.startswith(prefix):
                name, _, below = real.removeprefix(prefix).partition("/")
                names.setdefault(name, bool(below))
        return names

    def real(self, path: str) -> str:
        return self._saved.real(path)

    def tree(self, root: str, left_out: tuple[str, ...]) -> Mapping[str, str]:
        return self._saved.tree(root, left_out)

    def linked(self) -> Collection[str]:
        return {*self._saved.linked(), *self._read_through_links}
