"""Redacts a program's output as it arrives, and only then cuts it, so that no cut splits a secret."""

import codecs
import re
from collections.abc import Callable

from workbench.evidence.redaction import MASK, redact
from workbench.files.process import KEEP, Bounded

_KEY_EDGE = re.compile(r"-----(BEGIN|END) [A-Z0-9 ]{0,40}PRIVATE KEY(?: BLOCK)?-----")
_LONGEST_LINE = 2**20
_CONTEXT = 512


class Output:
    """One stream. Only whole lines go on, each redacted with the text before it in view."""

    def __init__(self, show: Callable[[str], None]) -> None:
        self._show = show
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._kept = Bounded(KEEP)
        self._pending = ""
        self._before = ""
        self._in_key = False
        self._overlong = False
        self._dropped = False
        self.redacted = False

    @property
    def truncated(self) -> bool:
        return self._kept.truncated or self._dropped

    def add(self, data: bytes) -> None:
        lines, newline, self._pending = (self._pending + self._decoder.decode(data)).rpartition("\n")
        if newline:
            self._take(lines + newline)
        if len(self._pending) > _LONGEST_LINE:
            self._without_keys(self._pending)
            self._pending, self._overlong, self._dropped = self._pending[-_CONTEXT:], True, True

    def finish(self) -> str:
        if rest := self._pending + self._decoder.decode(b"", final=True):
            self._take(rest)
        return bytes(self._kept).decode(errors="ignore")

    def _take(self, text: str) -> None:
        if self._overlong:
            line, _, text = text.partition("\n")
            self._without_keys(line)
            text, self._overlong = f"[... a line over 1 MB left out ...]\n{text}", False
        plain = self._without_keys(text)
        # If the new text changes how the old is redacted, the old is repeated rather than guessed at.
        clean = redact(self._before + plain).removeprefix(redact(self._before))
        self._before = self._context(self._before + plain)
        self.redacted |= clean != text
        self._kept.add(clean.encode())
        for line in clean.splitlines():
            self._show(line)

    @staticmethod
    def _context(text: str) -> str:
        """The last whole lines: part of a line could be part of a secret."""
        return text if len(text) <= _CONTEXT else text[-_CONTEXT:].partition("\n")[2]

    def _without_keys(self, text: str) -> str:
        """A private key is longer than any context, so its extent is followed here."""
        pieces, at = [], 0
        for edge in _KEY_EDGE.finditer(text):
            if edge[1] == "BEGIN" and not self._in_key:
                pieces += [text[at : edge.start()], MASK]
                self._in_key = True
            elif edge[1] == "END" and self._in_key:
                at, self._in_key = edge.end(), False
        return "".join(pieces) + ("" if self._in_key else text[at:])
