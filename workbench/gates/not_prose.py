"""Which matches `scope: prose` leaves out: those in code, keys and URLs."""

import re
from bisect import bisect_right
from functools import lru_cache

from workbench.model.message import Message
from workbench.sources.nodes import Mapping, Scalar
from workbench.sources.paragraphs import HIDDEN

_URL = re.compile(r"(?:\b(?:https?|ftp)://|\bwww\.|\bmailto:)[A-Za-z0-9._~:/?#@!$&+,;=%-]+", re.ASCII)
_CODE_SPAN = re.compile(r"(?<![`\w])`[^`'\s](?:[^`'\n]*[^`'\s])?`", re.ASCII)


_KEYS = Message("keys")
_ALIKE_EVERYWHERE = ((Message("URLs"), _URL), (Message("code"), _CODE_SPAN))


def not_prose(passage: Scalar, start: int, end: int) -> str:
    """What a range of a value is, in the plural, if none of it is prose."""
    parent = passage.parent
    if isinstance(parent, Mapping) and parent.keys.get(str(passage.key)) is passage:
        return _KEYS
    if (label := passage.not_prose(start, end)) and label != HIDDEN:
        return label
    # A reader marks what its own syntax sets apart. These two are written alike in every format.
    for label, pattern in _ALIKE_EVERYWHERE:
        spans = _spans(pattern, passage.text)
        before = bisect_right(spans, (start, len(passage.text)))
        if before and end <= spans[before - 1][1]:
            return label
    return ""


@lru_cache(maxsize=4)
def _spans(pattern: re.Pattern[str], text: str) -> list[tuple[int, int]]:
    return [match.span() for match in pattern.finditer(text)]
