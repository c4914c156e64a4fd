"""Finds words of which any match of a regex must hold one, so that text without them need not be tried."""

import importlib
import re
import warnings
from functools import lru_cache
from itertools import groupby
from typing import Any

# The standard library's own parser, which has no public name.
PARSER: Any = importlib.import_module("re._parser")

# Syntax that the `regex` package reads differently: POSIX classes, fuzzy matching, flags, \K.
_DIFFERS = re.compile(r"\[:|\{[^\d,]|\{[\d,]*[^\d,}]|\(\?[a-zA-OQ-Z-]|\(\*|\\[KLN]")


@lru_cache(maxsize=256)
def required_words(pattern: str) -> tuple[str, ...] | None:
    """None if there are no such words, or if that cannot be told."""
    if _DIFFERS.search(pattern):
        return None
    try:
        with warnings.catch_warnings(action="error"):
            return _in_sequence(PARSER.parse(pattern))
    except (re.error, Warning, RecursionError, OverflowError, ValueError):
        return None


def _in_sequence(items: Any) -> tuple[str, ...] | None:
    choices: list[tuple[str, ...] | None] = []
    for operation, run in groupby(items, lambda item: str(item[0])):
        values = [value for _, value in run]
        if operation == "LITERAL":
            choices.append(("".join(map(chr, values)),))
        elif operation == "SUBPATTERN":
            choices += [_in_sequence(value[3]) for value in values]
        elif operation == "BRANCH":
            for value in values:
                branches = [_in_sequence(branch) for branch in value[1]]
                choices.append(tuple(word for words in branches for word in words or ()) if all(branches) else None)
    return max(filter(None, choices), key=lambda words: min(map(len, words)), default=None)
