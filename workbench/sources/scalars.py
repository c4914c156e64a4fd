"""The typed value of a word in configuration or data."""

import re
from typing import Any

_WORDS: dict[str, Any] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_TAGGED_WORDS: dict[str, dict[str, bool | None]] = {
    "null": dict.fromkeys(("", "~", "null")),
    "bool": dict.fromkeys(("true", "yes", "y", "on"), True) | dict.fromkeys(("false", "no", "n", "off"), False),
}
_INTEGER = re.compile(r"[-+]?[0-9]{1,100}")
_FLOAT = re.compile(r"[-+]?(?:\.[0-9]+|[0-9]+\.[0-9]*)(?:[eE][-+]?[0-9]{1,2})?")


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


def tagged(text: str, kind: str) -> Any:
    """The value of a scalar tagged as `bool`, `int`, `float` or `null`, or `ValueError`.

    A tag leaves no doubt, so the spellings of YAML 1.1 are taken too: `!!bool yes`, `!!int 1_000`.
    """
    word = text.strip().lower()
    if kind == "int":
        return int(word, 0 if word.lstrip("+-").startswith(("0x", "0o", "0b")) else 10)
    if kind == "float":
        return float(word.replace(".inf", "inf").replace(".nan", "nan"))
    if word not in _TAGGED_WORDS[kind]:
        raise ValueError(text)
    return _TAGGED_WORDS[kind][word]
