"""Text as a reader sees it, or as a production scanner does.

A view is a list of rewriting steps. `View.of` runs them at the speed of the regex engine; `View.trace`
runs the same steps while keeping the origin of each character, and is used only where there is a match.
"""

import html
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import repeat

from workbench.matching.steps import Compose, Drop, Lower, Replace, Step, Traced, Unwrap

BREAK = "\0"
"""Joins passages into one text. No step touches it, and no token holds it."""

_INVISIBLE = re.compile(
    "[\x01-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f"
    "\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff\ufff0-\ufffb\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
# The Hangul fillers and the blank Braille cell are letters to Unicode, and gaps to a reader.
_ODD_SPACE = "\t\x0b\x0c\r\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u2800\u3000\u3164\uffa0"
_ODD_SPACES = re.compile(f"[{_ODD_SPACE}]")
_LINE_BREAKS = re.compile(r"\n[ \n]*")
_SPACES = re.compile(r"  +")
_ASCII_SPACES = re.compile(r"[ \t\n\x0b\x0c\r]+")
_TAGS = re.compile(r"</?(?:(br|p|li|div|t[dh])|[a-z0-9][a-z0-9_:.-]{0,40})(?:[ =][^<>\0]{0,200})?/?>", re.IGNORECASE)
_LINK_ENDS = re.compile(r"\]\([^()\s\0]{0,500}\)")
_LINK_STARTS = re.compile(r"\[(?=[^\[\]\0]{1,200}\]\()")
_LINK_REFERENCES = re.compile(r"\[(?P<kept>[^\[\]\0]{1,200})\]\[(?:[A-Za-z][\w.-]{0,200})?\]")
_WIKI_LINKS = re.compile(r"\[\[(?:[^\[\]|\0]{1,200}\|)?(?P<kept>[^\[\]|\0]{1,200})\]\]")
_ATTRIBUTE = r"""(?:[.#][A-Za-z][\w-]*+|[A-Za-z][\w-]*+=(?:"[^"{}\0]*+"|'[^'{}\0]*+'|[^\s{}\0]++))"""
_ATTRIBUTE_LISTS = re.compile(rf"\{{:? ?{_ATTRIBUTE}(?: {_ATTRIBUTE})*+(?: [a-z-]++)*+ ?\}}")
_BRACKET_TAGS = re.compile(r"\[(\w{1,20})(?:[ =][^\[\]\0]{0,200})?\](?=(?:[^\[\0]*+\[){1,9}?/\1?\])|\[/\w{0,20}\]")
_BRACE_TAGS = re.compile(r"\{(\w{1,20})(?:=[^{}\0]{0,200})?\}(?=(?:[^{\0]*+\{){1,9}?/\1\})|\{/\w{1,20}\}")
_HIGHLIGHTS = re.compile(r"==(?<![A-Za-z0-9=]==)(?P<kept>[^\s=\0][^=\0]{0,500})(?<! )==")
_INSERTIONS = re.compile(r"\^\^(?P<kept>[^\s^\0][^^\0]{0,500})(?<! )\^\^")
_ROLE_NAMES = re.compile(r":[a-z][a-z:+-]{0,40}:(?=`)")
_ROLE_TARGETS = re.compile(r" <[^<>`\0]{1,500}>(?=`)")
_ESCAPED_LINE_BREAKS = re.compile(r"\\n(?!\\n)(?<!\\n\\n)")
_ENTITIES = re.compile(r"&#?[A-Za-z0-9]{2,10};")
_EMPHASIS = re.compile(r"[*~`]")
_UNDERSCORES = re.compile(r"_(?:(?<![A-Za-z0-9]_)_*|_*+(?![A-Za-z0-9]))")
_KOTLIN_BLANKS = (
    "\t\n\x0b\x0c\r\x1c\x1d\x1e\x1f \xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u2029\u202f\u205f\u3000"
)
_PARAGRAPH = "\x1e"
_LINE = re.compile("[^\0\n]+")
_TRIMMED = re.compile("[^ \0\x1e](?:[^\0\x1e]*[^ \0\x1e])?")


class View:
    """One way of reading text."""

    def __init__(self, *steps: Step) -> None:
        self.steps = steps

    def of(self, text: str) -> str:
        for step in self.steps:
            text = step.apply(text)
        return text

    def trace(self, traced: Traced) -> Traced:
        for step in self.steps:
            traced = step.trace(traced)
        return traced


AS_TYPED = View()
"""Untouched, and tried line by line."""
AS_TYPED_WHOLE = View()
"""Untouched, and tried passage by passage."""
_SEEN = (
    Replace(_INVISIBLE, ""),
    Compose(),
    Replace(_ODD_SPACES, " "),
    Replace(_LINE_BREAKS, lambda run: _PARAGRAPH if run[0].count("\n") > 1 else " ", "\n"),
    Replace(_SPACES, " "),
)
_UNMARKED = (
    Replace(_ROLE_NAMES, "", ":`"),
    Replace(_ROLE_TARGETS, "", ">`"),
    Replace(_TAGS, lambda tag: " " if tag[1] else "", "<"),
    Replace(_LINK_STARTS, "", "]("),
    Replace(_LINK_ENDS, "", "]("),
    Replace(_BRACKET_TAGS, "", "[/"),
    Replace(_BRACE_TAGS, "", "{/"),
    Replace(_ATTRIBUTE_LISTS, "", "{"),
    Unwrap(_WIKI_LINKS, "[["),
    Unwrap(_LINK_REFERENCES, "]["),
    Unwrap(_HIGHLIGHTS, "=="),
    Unwrap(_INSERTIONS, "^^"),
    Replace(_ESCAPED_LINE_BREAKS, " ", "\\n"),
    Replace(_ENTITIES, lambda entity: View(*_SEEN).of(html.unescape(entity[0]).replace(BREAK, "")), "&"),
    Drop(_EMPHASIS, ""),
    Replace(_UNDERSCORES, "", "_"),
    Replace(_SPACES, " "),
)


def replacing(pattern: str, by: str | None = None) -> Step:
    """A step that replaces each match, or with no `by`, leaves only its group `kept`."""
    return Unwrap(re.compile(pattern), "") if by is None else Replace(re.compile(pattern), by)


def paired_emphasis(marks: tuple[str, ...]) -> View:
    """Sees through markup, but through these marks only in pairs, so that a lone `*` or `~` stays."""
    pairs = [
        replacing(rf"{mark}(?<![A-Za-z0-9]{mark})(?P<kept>[^ \0][^\0]{{0,500}}?)(?<! ){mark}(?![A-Za-z0-9])")
        for mark in map(re.escape, marks)
    ]
    at = next(at for at, step in enumerate(_UNMARKED) if isinstance(step, Drop))
    return View(*_UNMARKED[:at], *pairs, replacing("`", ""), *_UNMARKED[at + 1 :])


@cache
def views(runtime: str | None, ignore_case: bool) -> tuple[View, ...]:
    """The readings to search, each made from the one before.

    A reader's text is searched as typed and again without emphasis marks, so that `**a** b` holds
    `a b`, and a token or pattern that itself has a `*` is still found.
    """
    lower = (Lower(),) if ignore_case else ()
    if runtime == "jvm":
        return (View(Replace(_ASCII_SPACES, " "), *lower),)
    return View(*_SEEN, *lower), View(*_UNMARKED)


def fold(token: str, runtime: str | None = None, ignore_case: bool = False) -> str:
    """A token or other short text in the form in which it is compared. Blank text folds to nothing."""
    return _fold(token, runtime, ignore_case)  # To a cache, an argument left out is another call.


@lru_cache(maxsize=1 << 16)
def _fold(token: str, runtime: str | None, ignore_case: bool) -> str:
    folded = views(runtime, ignore_case)[0].of(token.replace(BREAK, ""))
    if runtime is None and _PARAGRAPH in folded:
        folded = _SPACES.sub(" ", folded.replace(_PARAGRAPH, " "))
    return folded.strip(_KOTLIN_BLANKS if runtime == "jvm" else " ")


def units(folded: str, view: View) -> Iterator[tuple[int, str]]:
    """What a regex is tried on, with its offset: each line as typed, or each trimmed paragraph once folded."""
    return ((match.start(), match[0]) for match in (_LINE if view is AS_TYPED else _TRIMMED).finditer(folded))


def unit_texts(folded: str, view: View) -> set[str]:
    """The distinct texts among `units`, found without a loop in Python."""
    if view is AS_TYPED:
        return set(folded.replace("\n", BREAK).split(BREAK)) - {""}
    return set(map(str.strip, folded.replace(_PARAGRAPH, BREAK).split(BREAK), repeat(" "))) - {""}
