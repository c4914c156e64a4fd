"""What matching knows of writing systems: typographic marks, the edges of words, and lines wrapped without a space."""

import re
import unicodedata
from bisect import bisect_right
from functools import cache

_PLAIN = {
    **dict.fromkeys("\u2018\u2019\u201a\u201b\u02bc\u2032\uff07", "'"),
    **dict.fromkeys("\u201c\u201d\u201e\u201f\u2033\uff02", '"'),
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2212\ufe63\uff0d", "-"),
}
_ESCAPE = re.compile(r"\\(?:[nrtfvN]|x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4})\Z")
_LONGEST_ESCAPE = 6
_UNSPACED = "[\u3001-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uff01-\uff9f\U00020000-\U0003ffff]"
_WITHOUT_WORD_SPACES = ("CJK", "IDEOGRAPHIC", "HIRAGANA", "THAI", "LAO", "KHMER", "MYANMAR")
_APART_FROM_DIGITS = ("HANGUL", "KATAKANA")


def plain_marks(text: str) -> str:
    """The text with plain quotes and hyphens for typographic ones. Its length stays the same."""
    for typographic, plain in () if text.isascii() else _PLAIN.items():
        text = text.replace(typographic, plain)
    return text


def stands_alone(text: str, start: int, end: int) -> bool:
    """Whether a match is whole words. Its edge needs a boundary only where it has a word character."""
    return begins_word(text, start) and not _is_inside_word(text, end)


def begins_word(text: str, at: int) -> bool:
    return not _is_inside_word(text, at) or bool(_ESCAPE.search(text, max(0, at - _LONGEST_ESCAPE), at))


def _is_inside_word(text: str, at: int) -> bool:
    if not 0 < at < len(text):
        return False
    scripts = {_script(text[at - 1]), _script(text[at])}
    if "" in scripts:
        return False
    return len(scripts) == 1 or ("DIGIT" in scripts and scripts.isdisjoint(_APART_FROM_DIGITS))


@cache
def _script(char: str) -> str:
    """Nothing for a character that no word runs through."""
    if not char.isalpha():
        return "DIGIT" if char.isalnum() or char == "_" else ""
    name = unicodedata.name(char, "").removeprefix("FULLWIDTH ").removeprefix("HALFWIDTH ")
    script = re.split("[ -]", name)[0]
    return "" if script in _WITHOUT_WORD_SPACES else script


@cache
def _unspaced() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Compiled on first use, which takes milliseconds."""
    return re.compile(_UNSPACED), re.compile(f" (?<={_UNSPACED} )(?={_UNSPACED})")


def has_unspaced_script(text: str) -> bool:
    """Whether it holds Japanese or Chinese, in which a line may be wrapped anywhere."""
    return any(_unspaced()[0].match(char) for char in set(text) if char > "\u3000" and not "가" <= char <= "힣")


def possible_wraps() -> re.Pattern[str]:
    """Finds each space of folded text that may have been a line wrap inside Japanese or Chinese."""
    return _unspaced()[1]


class Squeezed:
    """A text less some single characters, with the way back to its offsets."""

    def __init__(self, text: str, gap: re.Pattern[str]) -> None:
        self.text = gap.sub("", text)
        self._whole = text
        self._gap = gap
        self._cuts: list[int] | None = None

    def origin(self, start: int, end: int) -> tuple[int, int]:
        if self._cuts is None:
            self._cuts = [gap.start() - number for number, gap in enumerate(self._gap.finditer(self._whole))]
        return start + bisect_right(self._cuts, start), end + bisect_right(self._cuts, end - 1)
