"""Makes up text that a regex matches."""

import re
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from workbench.matching import Regex

_SAMPLES = "a0가 A_-.é!"
_CATEGORIES = {"DIGIT": "0", "NOT_DIGIT": "a", "SPACE": " ", "NOT_SPACE": "a", "WORD": "a", "NOT_WORD": "-"}
_PROPERTY = re.compile(r"\\[pP](?:\{[^}]*\}|\w)")


def examples_of(pattern: Regex) -> Iterator[str]:
    """Distinct texts in which it matches. There may be none for a regex that leans on lookarounds."""

    def stand_in(match: re.Match[str]) -> str:
        return next((re.escape(char) for char in _SAMPLES if Regex(match[0]).spans(char)), "a")

    try:
        # Python has no public way to a regex's syntax tree. Without this one, the gate's `example` serves.
        tree = import_module("re._parser").parse(_PROPERTY.sub(stand_in, pattern.text))
        texts = [_Writer(choice, ahead).write(tree) for choice in range(4) for ahead in (False, True)]
    except (re.error, ValueError, ImportError, AttributeError, LookupError, TypeError):
        return
    yield from (text for text in dict.fromkeys(texts) if text and pattern.spans(text))


class _Writer:
    def __init__(self, choice: int, ahead: bool) -> None:
        self.choice = choice
        self.ahead = ahead
        """Whether to write out what a lookahead asks for, rather than trust what follows to supply it."""
        self.groups: dict[int, str] = {}

    def write(self, tree: Any) -> str:
        return "".join(self.piece(str(operation), value) for operation, value in tree)

    def piece(self, operation: str, value: Any) -> str:
        match operation:
            case "LITERAL":
                return chr(value)
            case "ANY" | "NOT_LITERAL":
                return "b" if value == ord("a") else "a"
            case "IN":
                return self.member(value)
            case "BRANCH":
                return self.write(value[1][self.choice % len(value[1])])
            case "SUBPATTERN":
                self.groups[value[0]] = self.write(value[3])
                return self.groups[value[0]]
            case "ATOMIC_GROUP":
                return self.write(value)
            case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT":
                return self.write(value[2]) * min(max(value[0], self.choice % 2), value[1], 10_000)
            case "GROUPREF":
                return self.groups.get(value, "")
            case "ASSERT" if value[0] < 0 or self.ahead:
                return self.write(value[1])
        return ""

    def member(self, items: Any) -> str:
        operation, value = str(items[0][0]), items[0][1]
        if operation == "NEGATE":
            return _SAMPLES[self.choice]
        if operation == "CATEGORY":
            return _CATEGORIES[str(value).removeprefix("CATEGORY_")]
        return chr(value[0] if operation == "RANGE" else value)
