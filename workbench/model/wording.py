"""Small helpers for writing messages."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from workbench.model.message import Message, joined, shown

_UNPRINTABLE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_PATH_STEP = re.compile(
    r"""\.\.?(?P<name>\w+)|\[(?P<index>\d+)\]|\['(?P<single>[^'\\]+)'\]|\["(?P<double>[^"\\]+)"\]|\[\*\]|\.\*"""
)
_SIMPLE_PATH = re.compile(rf"\$(?:{_PATH_STEP.pattern})*")
_BLANK_LETTERS = "\u034f\u115f\u1160\u2800\u3164\uffa0"


@lru_cache(maxsize=1024)
def plural(count: int, noun: str) -> str:
    """`1 file`, `2 files`, `3 entries`."""
    many = f"{noun[:-1]}ies" if noun.endswith("ry") else f"{noun}s"
    message = Message(f"{{count}} {noun if count == 1 else many}", count=count)
    # A catalogue has the noun once, in the singular.
    message.plain, message.template = message.template, f"{{count}} {noun}"
    return message


def listed(words: Iterable[str], most: int = 8, last: str = "and") -> str:
    """`a, b and c`, cut short after `most` words."""
    items = list(words)
    if len(items) > most:
        items = [*items[:most], Message("{count} more", count=len(items) - most)]
    if len(items) < 2:
        return items[0] if items else ""
    return Message(
        "{first} or {last}" if last == "or" else "{first} and {last}", first=joined(", ", items[:-1]), last=items[-1]
    )


@lru_cache(maxsize=256)
def quoted(text: str, most: int = 80) -> str:
    """The text in double quotes, on one line, with hidden characters spelled out."""
    line = re.sub(r"[ \t\n]+", " ", text.strip(" \t\n"))
    return f'"{reveal(line if len(line) <= most else line[: most - 1] + "…")}"'


@lru_cache(maxsize=1024)
def key_path(jsonpath: str) -> str:
    """A JSONPath that is shown as the keys on its way: `$.scenes[2].text` as `scenes › item 3 › text`."""
    if not _SIMPLE_PATH.fullmatch(jsonpath):
        return jsonpath
    steps: list[str] = []
    for step in _PATH_STEP.finditer(jsonpath):
        if step["index"]:
            steps.append(Message("item {number}", number=int(step["index"]) + 1))
        elif name := step["name"] or step["single"] or step["double"]:
            steps.append(name)
    whole = Message("the top level") if jsonpath == "$" else Message("each entry")
    return Message("{path}", path=jsonpath, keys=joined(" › ", steps) if steps else whole).shown_as("{keys}")


def padded(text: str, cells: int) -> str:
    """The text as it is shown, filled up with spaces to this many cells of a terminal."""
    text = shown(text)
    used = sum(2 if unicodedata.east_asian_width(char) in "WF" else not unicodedata.combining(char) for char in text)
    return text + " " * (cells - used)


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
        return Message('Did you mean "{word}"?', word=close[0])
    if not choices:
        return Message("There is none to choose from.")
    return Message("Choose from {choices}.", choices=listed(choices, 20, "or"))
