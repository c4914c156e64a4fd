"""Small helpers for writing messages."""

import re
import unicodedata
from collections.abc import Iterable

_UNPRINTABLE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_BLANK_LETTERS = "\u034f\u115f\u1160\u2800\u3164\uffa0"


def plural(count: int, noun: str) -> str:
    """`1 file`, `2 files`, `3 entries`."""
    if count == 1:
        return f"1 {noun}"
    return f"{count} {noun[:-1]}ies" if noun.endswith("ry") else f"{count} {noun}s"


def listed(words: Iterable[str], most: int = 8, last: str = "and") -> str:
    """`a, b and c`, cut short after `most` words."""
    items = list(words)
    if len(items) > most:
        items = [*items[:most], f"{len(items) - most} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def quoted(text: str, most: int = 80) -> str:
    """The text in double quotes, on one line, with hidden characters spelled out."""
    line = re.sub(r"[ \t\n]+", " ", text.strip(" \t\n"))
    return f'"{reveal(line if len(line) <= most else line[: most - 1] + "…")}"'


def reveal(text: str) -> str:
    """Spell out each character that a reader cannot see or would take for a plain space."""
    return "".join(
        char if char.isprintable() and char not in _BLANK_LETTERS else f"<U+{ord(char):04X}>" for char in text
    )


def printable(text: str) -> str:
    """One line that is safe to send to a terminal: control characters become visible ones."""
    return _UNPRINTABLE.sub(_picture, text).replace("\t", " ")


def _picture(match: re.Match[str]) -> str:
    code = ord(match[0])
    return chr(0x2400 + code) if code < 0x20 else f"<U+{code:04X}>"


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> list[str]:
    """Up to three of the known words that look like `word`, the closest first."""
    from difflib import get_close_matches

    def plain(text: str) -> str:
        return unicodedata.normalize("NFC", text).casefold()

    by_plain = {plain(candidate): candidate for candidate in known}
    return [by_plain[match] for match in get_close_matches(plain(word), by_plain, cutoff=cutoff)]


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest right spelling, or failing that the choices."""
    choices = list(known)
    if close := nearest(word, choices):
        return f'Did you mean "{close[0]}"?'
    return f"Choose from {listed(choices, 20, 'or')}." if choices else "There is none to choose from."
