"""A file that may be worth reading, with the format and the encoding that it needs."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from workbench.engine.workspace import Workspace
from workbench.files.globs import nfc
from workbench.model import Blocked
from workbench.sources.document import Document
from workbench.sources.formats import formats_for, own_format

_LEGACY_ENCODINGS = ["cp949", "cp932", "gb18030", "big5", "cp1252", "cp1251", "utf_16_le", "utf_16_be"]


@dataclass(eq=False)
class Candidate:
    """Nothing is read until it is asked for. A file that cannot be read has no text, and is left to the gates."""

    path: str
    workspace: Workspace

    @cached_property
    def name(self) -> PurePosixPath:
        """The path as names are compared: in NFC and lower case."""
        return PurePosixPath(nfc(self.path).lower())

    @cached_property
    def is_binary(self) -> bool:
        return any(one.is_binary for one in formats_for(self.path))

    @cached_property
    def encoding(self) -> str | None:
        """What the input must name, if the file does not decode by itself."""
        if not self.is_binary and self._decoded(None) is None:
            with suppress(Blocked):
                return _likely_encoding(self.workspace.data(self.path))
        return None

    @cached_property
    def text(self) -> str | None:
        return None if self.is_binary else self._decoded(self.encoding)

    @cached_property
    def format(self) -> str:
        """Empty if no reader has its suffix."""
        found = own_format(self.path, lambda: self.text or "") if self.name.suffix else None
        return found.name if found else ""

    def document(self, format: str | None = None) -> Document:
        """Raises `Blocked`."""
        return self.workspace.document(self.path, format, self.encoding, any_suffix=True)

    def _decoded(self, encoding: str | None) -> str | None:
        try:
            return self.workspace.source(self.path, encoding).text
        except Blocked:
            return None


def _likely_encoding(data: bytes) -> str | None:
    """A short text fits several encodings. CP949 is preferred where it gives nothing but everyday Hangul."""
    from charset_normalizer import from_bytes

    fitting = list(from_bytes(data, threshold=0.5, cp_isolation=_LEGACY_ENCODINGS))
    if any(one.encoding == "cp949" and _is_everyday_korean(str(one)) for one in fitting):
        return "cp949"
    return fitting[0].encoding if fitting else None


def _is_everyday_korean(text: str) -> bool:
    letters = {char for char in text if char.isalpha() and not char.isascii()}
    return bool(letters) and all("가" <= char <= "힣" and len(char.encode("euc_kr")) == 2 for char in letters)
