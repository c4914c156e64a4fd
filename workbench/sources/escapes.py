"""Backslash escapes, which most formats of app strings took from C."""

import re
from typing import ClassVar, Self

from workbench.sources.building import TextBuilder
from workbench.sources.nodes import Scalar
from workbench.sources.places import Places
from workbench.sources.source import Source

CODE_UNITS = r"\\[uU][dD][89abAB][0-9a-fA-F]{2}\\[uU][dD][c-fC-F][0-9a-fA-F]{2}|\\[uU][0-9a-fA-F]{4}"
"""A regex for one character in UTF-16 escapes: a pair of surrogates, or a single unit."""

CONTROLS = {"a": "\a", "b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v"}
_BACKSLASHED = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t"})
_LETTER = re.compile(r"[^\W\x00-\x7f]")


class EscapedText(Scalar):
    """A value whose places are worked out only once there is a match in it. A subclass says what its escapes mean."""

    __slots__ = ()
    escapes: ClassVar[re.Pattern[str]]
    """Each begins with a backslash or a quote."""
    quote_width: ClassVar[int] = 1

    @staticmethod
    def meaning(escape: re.Match[str]) -> str:
        raise NotImplementedError

    @classmethod
    def at(cls, source: Source, start: int, end: int) -> Self:
        """The value in a range that takes in its quotes."""
        text = source.text[start + cls.quote_width : end - cls.quote_width]
        if "\\" in text or '"' in text:
            text = cls.escapes.sub(cls.meaning, text)
        return cls(source, start, end, text, text)

    def trace(self) -> Places:
        builder = TextBuilder(self.source)
        builder.unescape(self.start + self.quote_width, self.end - self.quote_width, self.escapes, self.meaning)
        return builder.places


def from_code_units(escapes: str) -> str:
    """The character that a match of `CODE_UNITS` stands for."""
    return bytes.fromhex(escapes[2:6] + escapes[8:]).decode("utf-16-be", "replace")


def backslashed(text: str) -> str:
    """The text as it is stored between double quotes."""
    return text.translate(_BACKSLASHED)


def letters_escaped(text: str, prefix: str = "\\u") -> str:
    """The text with each letter outside ASCII as UTF-16 escapes."""
    return _LETTER.sub(lambda letter: prefix + letter[0].encode("utf-16-be").hex(" ", 2).replace(" ", prefix), text)
