"""Visible text, cut where its HTML or its typed bullets start something new."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from workbench.spec.slicing.language import sentences, tidy
from workbench.spec.slicing.marks import BLOCK, BREAK, CLOSE_LIST, HEADING, ITEM, OPEN_LIST, OPEN_STEPS

_STRUCTURE = f"[{BLOCK}{ITEM}{OPEN_LIST}{OPEN_STEPS}{CLOSE_LIST}]|{HEADING}{{1,6}}"
_SPACE = "[ \t\u00a0\u3000]"
_START = f"(?:^|(?<=[\n{BREAK}{BLOCK}]))"
_SHAPES = "□■○●◎◇◆◈▶▷►▸‣▫◻◼❍❏❑❖➢➤➔※☞☐☑☒✓✔∙⦁ㆍ\uf06c\uf06e\uf09f\uf0a7\uf0b7\uf0d8\uf0fc"
_SYLLABLES = "가나다라마바사아자차카타파하"
_OFFICE = (
    rf"(?:[{_SHAPES}](?![{_SHAPES}])|[①-⒇ⓐ-ⓩ❶-❿➀-➓㉠-㉻]|(?:[ㅇ·]|\(?[{_SYLLABLES}]\)|[{_SYLLABLES}]\.){_SPACE}"
    rf"|(?<![a-z,]\n)\((?:\d{{1,2}}|[a-z])\){_SPACE}){_SPACE}*(?=\S)"
)
_DOT = f"[•◦▪]{_SPACE}*"
_MARKDOWN = rf"(?:[-*+·]|\d{{1,2}}[.)]){_SPACE}+(?=\S)"
_CUTS = {
    (loose, office): re.compile(
        f"({_STRUCTURE}|{_START}{_SPACE}*(?:{'|'.join([_DOT, *[_MARKDOWN] * loose, *[_OFFICE] * office])}))"
    )
    for loose, office in ((False, True), (True, True), (True, False))
}
_OFFICE_START = re.compile(f"{_START}{_SPACE}*{_OFFICE}")
_IS_OFFICE = re.compile(f"(?!·){_OFFICE}")
_KINDS = (r"\d+\.", r"\d+\)", r"\(\d+\)", r"\([a-z]\)", r"\w\.", r"\w\)", r"\(\w\)", "[①-⑳]", "[⑴-⒇]", "[ⓐ-ⓩ]")
_KINDS_OF_SHAPE = ("[❶-❿➀-➓]", "[㉠-㉭]", "[㉮-㉻]", "[☐☑☒]")
_KIND = re.compile("|".join(f"({kind})" for kind in (*_KINDS, *_KINDS_OF_SHAPE)))
_BOXES = {"☐": "[ ]", "☑": "[x]", "☒": "[x]", "□": "□", "■": "■", "✓": "✓", "✔": "✓"}
_MOST_PARENTS = 30


class Fragment(NamedTuple):
    text: str
    line: int
    listed: bool = False
    parents: tuple[str, ...] = ()
    level: int = 0
    """The level of a heading, or 0 for anything else."""
    bullet: str = ""
    """Its bullet, if that is typed as text."""
    mark: str = ""
    """Its step number or check box."""

    def statements(self) -> Iterator[tuple[str, int, int]]:
        """A list item or a heading whole, prose by sentence, each with its first and last line.

        An office bullet often stands before a whole paragraph, so its text counts as prose.
        """
        line = self.line
        is_whole = self.level or (self.listed and not _IS_OFFICE.match(f"{self.bullet} x"))
        for start, end in [(0, len(self.text))] if is_whole else sentences(self.text):
            part = self.text[start:end]
            if text := tidy(part):
                first = line + part.count("\n", 0, len(part) - len(part.lstrip()))
                yield text, first, line + part.count("\n", 0, len(part.rstrip()))
            line += part.count("\n")


def bullet_kind(bullet: str) -> str | int | None:
    """What the bullets of one list have in common: their shape, or their way of counting."""
    counted = _KIND.fullmatch(bullet)
    return counted.lastindex if counted else bullet


def fragments(
    text: str, line: int, *, listed: bool = False, loose: bool = False, in_cell: bool = False
) -> Iterator[Fragment]:
    """`loose` is for text whose Markdown bullets no block parser has seen. In a cell, a lone ○ is a value."""
    has_office_bullets = not in_cell or len(_OFFICE_START.findall(text)) > 1
    parents: list[str] = []
    steps: list[int | None] = []
    item, level, bullet = "", 0, ""
    for index, part in enumerate(_CUTS[loose or in_cell, has_office_bullets].split(text)):
        if index % 2 == 0:
            if part.strip():
                marks = [f"{step}." for step in steps[-_MOST_PARENTS:] if step]
                marks.append(bullet if _KIND.fullmatch(bullet) and bullet not in _BOXES else _BOXES.get(bullet, ""))
                above = tuple(filter(None, parents[-_MOST_PARENTS:]))
                yield Fragment(part, line, listed, above, level, bullet, " ".join(marks).strip())
                item = tidy(part) if listed else item
                listed, bullet = False, ""
            line += part.count("\n")
            continue
        level = part.count(HEADING)
        if part in (OPEN_LIST, OPEN_STEPS):
            parents.append(item)
            steps.append(0 if part == OPEN_STEPS else None)
            item = ""
        elif part == CLOSE_LIST:
            item, listed = parents.pop() if parents else "", False
            del steps[-1:]
        elif part != BLOCK and not level:
            listed, bullet = True, part.strip()
            if part == ITEM and steps and steps[-1] is not None:
                steps[-1] += 1
