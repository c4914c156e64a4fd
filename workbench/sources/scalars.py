"""Scalars: their typed value, and where each of their characters was typed."""

import re
from typing import Any

_WORDS: dict[str, Any] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_INTEGER = re.compile(r"[-+]?[0-9]{1,100}")
_FLOAT = re.compile(r"[-+]?(?:\.[0-9]+|[0-9]+\.[0-9]*)(?:[eE][-+]?[0-9]{1,2})?")
_ESCAPE = re.compile(r"\\(?:u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}|x\w\w|u\w{4}|U\w{8}|.)", re.DOTALL)
_BLANK = " \t\n\x85\u2028\u2029"


def typed(text: str) -> Any:
    """The value of an unquoted scalar. As in YAML 1.2, `no` and `off` are words."""
    if text in _WORDS:
        return _WORDS[text]
    if text[0] in "+-.0123456789":
        if _INTEGER.fullmatch(text):
            return int(text)
        if _FLOAT.fullmatch(text):
            return float(text)
    return text


def source_offsets(raw: str, start: int, end: int, text: str, style: str) -> list[tuple[int, int]]:
    """For each character of a scalar's value, its range in the file.

    Folding and indentation only change blanks, so all other characters are found in order.
    """
    at = start
    if style in ("|", ">"):
        at = raw.find("\n", start, end) + 1 or end
    elif style in ('"', "'"):
        at += 1
    offsets = []
    for char in text:
        while at < end:
            if style == '"' and (escape := _ESCAPE.match(raw, at)):
                if escape[0] == "\\\n":
                    at = escape.end()
                    continue
                if char in _BLANK and escape[0][1] not in " \ttnNLP" and not _escapes_blank(escape[0]):
                    width = 0
                else:
                    width = len(escape[0])
            elif char in _BLANK:
                width = int(raw[at] in _BLANK)
            elif raw[at] == char:
                width = 2 if style == char == "'" else 1
            else:
                at += 1
                continue
            break
        else:
            width = 0
        offsets.append((at, at + width))
        at += width
    return offsets


def _escapes_blank(escape: str) -> bool:
    return escape[1] in "xuU" and len(escape) <= 10 and chr(int(escape[2:], 16)) in _BLANK
