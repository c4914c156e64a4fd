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
_BREAK = re.compile("[\n\x85\u2028\u2029]")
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
        at = header_end.end() if (header_end := _BREAK.search(raw, start, end)) else end
    elif style in ('"', "'"):
        at += 1
    offsets = []
    for char in text:
        while at < end:
            if style == '"' and (escape := _ESCAPE.match(raw, at)):
                if escape[0] == "\\\n":
                    at = escape.end()
                    continue
                blank = _escapes_blank(escape[0])
                if blank and char not in _BLANK:  # Indentation has stood in for this escape.
                    at = escape.end()
                    continue
                width = len(escape[0]) if blank or char not in _BLANK else 0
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
    if escape[1] in "xuU":
        return len(escape) <= 10 and chr(int(escape[2:], 16)) in _BLANK
    return escape[1] in " \ttnNLP"
