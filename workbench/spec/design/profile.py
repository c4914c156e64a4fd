"""The words of a design document. A project can replace any of them."""

import re
from dataclasses import dataclass, replace
from typing import TypeVar

from workbench.matching import Regex, fold

ARROW = r"[→⇒➔➜➡⟶]\ufe0f?|\\?[-=]{1,2}(?:\\?>|&gt;)"
"""What begins a leaf: an arrow as a symbol, or typed as `->` or `=>`."""

_EMPHASIS = re.compile(r"(\*{1,3}|(?<!\w)_{1,3})(?=[^\s*_])(.{1,500}?)(?<=\S)\1(?:(?<=\*)|(?!\w))")


def plain(text: str) -> str:
    """The text as a reader sees it: composed, without hidden characters, runs of spaces or emphasis."""
    return _EMPHASIS.sub(r"\2", fold(text))


def key(text: str) -> str:
    """The form in which names are compared: spacing and case make no difference."""
    return plain(text).casefold().replace(" ", "")


@dataclass(frozen=True)
class Headings:
    basics: str = ""
    tree: str = ""
    allotment: str = ""


@dataclass(frozen=True)
class ColumnNames:
    """`major` and `middle` also mark the categories in the tree."""

    major: str = ""
    middle: str = ""
    sub: str = ""
    stage: str = ""
    check: str = ""
    risk: str = ""
    subtotal: str = ""


@dataclass(frozen=True)
class Wording:
    action: tuple[Regex, ...] = ()
    two_checks: tuple[Regex, ...] = ()
    two_boundaries: tuple[Regex, ...] = ()


@dataclass(frozen=True)
class DesignProfile:
    headings: Headings
    columns: ColumnNames
    stages: tuple[str, ...]
    """The first is the stage of every basic-function row."""
    risks: tuple[str, ...]
    platforms: tuple[str, ...]
    tags: tuple[str, ...]
    """One that ends in a colon takes any text after it."""
    totals: tuple[str, ...]
    """What the total row of the allotment table may be called."""
    wording: Wording


_Names = TypeVar("_Names", Headings, ColumnNames, Wording)


def overlaid(base: _Names, changes: _Names | None) -> _Names:
    return replace(base, **{name: value for name, value in vars(changes).items() if value}) if changes else base


def among(text: str, known: tuple[str, ...]) -> str | None:
    """The known word that the text is, as the profile spells it."""
    wanted = key(text)
    return next((word for word in known if key(word) == wanted), None)


_ENGLISH_ACTIONS = "click|tap|press|select|enter|open"
_UPPER, _LOWER = "above|over|more than|greater than|at least", "below|under|less than|fewer than|at most"

PROFILES = {
    "korean": DesignProfile(
        Headings("기본기능 검증 항목", "분류 그룹핑 트리", "검증단계 사전 배분표"),
        ColumnNames("대분류", "중분류", "소분류", "검증단계", "검증 내용", "리스크", "소계"),
        stages=("정상", "부정", "예외"),
        risks=("HIGH", "MEDIUM", "LOW"),
        platforms=("PC", "모바일", "PC/모바일"),
        tags=(
            *("J:", "데이터", "동시성", "세션", "UI", "이미지 참조 필요"),
            *("연계", "유저상태", "권한", "시간조작", "대소문자"),
        ),
        totals=("합계", "총계", "총합"),
        wording=Wording(
            action=(Regex(r"[을를] ?(?:클릭|터치|선택|입력|누르|누름|눌러)"), Regex(r"(?:한다|누른다)[.!]?$")),
            two_checks=(Regex(r"[하되]고,? (?!있)"), Regex(r"[하되]며,? ")),
            two_boundaries=(
                Regex(r"(?:초과|미만)[하이]거나,? .{0,12}?(?:미만|초과)"),
                Regex(r"(?:이상|이하)이?거나,? .{0,12}?(?:이하|이상)"),
            ),
        ),
    ),
    "english": DesignProfile(
        Headings("Basic function checks", "Category tree", "Stage allotment"),
        ColumnNames("Area", "Category", "Sub-category", "Stage", "Check", "Risk", "Subtotal"),
        stages=("Normal", "Negative", "Exception"),
        risks=("HIGH", "MEDIUM", "LOW"),
        platforms=("PC", "Mobile", "PC/Mobile"),
        tags=(
            *("J:", "Data", "Concurrency", "Session", "UI", "Image needed"),
            *("Integration", "User state", "Permission", "Clock", "Letter case"),
        ),
        totals=("Total", "Sum"),
        wording=Wording(
            action=(Regex(rf"(?i)\b(?:{_ENGLISH_ACTIONS})(?:s|es)? (?:the|an?|on)\b"),),
            two_checks=(Regex(r"(?i)\band (?:then|also|that|whether)\b|, and\b|\bas well as\b"),),
            two_boundaries=(
                Regex(rf"(?i)\b(?:{_UPPER})\b.{{0,30}}? or (?:{_LOWER})\b"),
                Regex(rf"(?i)\b(?:{_LOWER})\b.{{0,30}}? or (?:{_UPPER})\b"),
            ),
        ),
    ),
}
