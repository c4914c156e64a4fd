"""Visible text, cut where its HTML or its typed bullets start something new."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from workbench.spec.slicing.inline import BLOCK, BREAK, CLOSE_LIST, HEADING, ITEM, OPEN_LIST
from workbench.spec.slicing.language import sentences, tidy

_STRUCTURE = f"[{BLOCK}{ITEM}{OPEN_LIST}{CLOSE_LIST}]|{HEADING}{{1,6}}"
_START = f"(?:^|(?<=[\n{BREAK}{BLOCK}]))[ \t]*"
_CUT = re.compile(f"({_STRUCTURE}|{_START}[•◦▪][ \t]*)")
_LOOSE_CUT = re.compile(rf"({_STRUCTURE}|{_START}(?:[•◦▪][ \t]*|(?:[-*+·]|\d{{1,2}}[.)])[ \t]+(?=\S)))")
_MOST_PARENTS = 30


class Fragment(NamedTuple):
    text: str
    line: int
    listed: bool = False
    parents: tuple[str, ...] = ()
    level: int = 0
    """The level of a heading, or 0 for anything else."""

    def statements(self) -> Iterator[tuple[str, int, int]]:
        """A list item or a heading whole, prose by sentence, each with its first and last line."""
        line = self.line
        for start, end in [(0, len(self.text))] if self.listed or self.level else sentences(self.text):
            part = self.text[start:end]
            if text := tidy(part):
                first = line + part.count("\n", 0, len(part) - len(part.lstrip()))
                yield text, first, line + part.count("\n", 0, len(part.rstrip()))
            line += part.count("\n")


def fragments(text: str, line: int, *, listed: bool = False, loose: bool = False) -> Iterator[Fragment]:
    """`loose` is for text whose Markdown bullets no block parser has seen, such as a cell."""
    parents: list[str] = []
    item, level = "", 0
    for index, part in enumerate((_LOOSE_CUT if loose else _CUT).split(text)):
        if index % 2 == 0:
            if part.strip():
                yield Fragment(part, line, listed, tuple(filter(None, parents[-_MOST_PARENTS:])), level)
                item = tidy(part) if listed else item
                listed = False
            line += part.count("\n")
            continue
        level = part.count(HEADING)
        if part == OPEN_LIST:
            parents.append(item)
            item = ""
        elif part == CLOSE_LIST:
            item, listed = parents.pop() if parents else "", False
        elif part != BLOCK and not level:
            listed = True
