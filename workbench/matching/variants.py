"""Further views of typed text, tried only where both the text and a token call for them."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from workbench.matching.folding import BREAK, View, paired_emphasis, replacing, views

_KEY_IN_BRACKETS = r"[(（][&_][A-Za-z0-9][)）]"
# Not an entity, a parameter of a URL, `&&` or `R&D`.
_AMPERSAND = r"&(?<!&&)(?!\w+[;=])(?!(?<=[A-Z]&)[A-Z])(?=[^\W_])"
# Unlike a name in code, a label is short, begins with a capital, and has one underscore.
_LABEL_START = r"[A-Z][^_\0]{0,40}"
_LABEL_END = r"_(?=[a-z][^_\0]{0,40}(?![^\0]))"
_MARKUP_MARKS = "<_"
_ACCELERATORS = (_AMPERSAND, r"\(_[A-Za-z0-9]\)", "（_", BREAK + _LABEL_START + _LABEL_END)


class Variant(View):
    """A view that begins from the typed text. It is tried for the tokens that hold one of `marks`, or else for all."""

    def __init__(self, *parts: View, signs: Iterable[str], marks: Iterable[str] = ("",)) -> None:
        super().__init__(*(step for part in parts for step in part.steps))
        self._signs = [re.compile(sign) for sign in signs]
        self._marks = tuple(marks)

    def signs_in(self, typed: str) -> Iterator[int]:
        """An offset inside each piece of typed text that calls for this view."""
        typed = BREAK + typed
        return (match.end() - len(BREAK) - 1 for sign in self._signs for match in sign.finditer(typed))

    def applies_to(self, typed: str) -> bool:
        return next(self.signs_in(typed), None) is not None

    def serves(self, token: str) -> bool:
        """A token of marks alone is about their very shape."""
        return any(mark in token for mark in self._marks) and any(map(str.isalnum, token))


@cache
def _unaccelerated() -> View:
    return View(
        replacing(_KEY_IN_BRACKETS, ""),
        replacing(_AMPERSAND, ""),
        replacing(rf"(?<![^\0])(?P<kept>{_LABEL_START}){_LABEL_END}"),
    )


@cache
def without_accelerators(ignore_case: bool) -> Variant:
    """`Log &in`, `Lo_g in` and `저장(&S)하기` as a menu shows them."""
    return Variant(_unaccelerated(), *views(None, ignore_case), signs=_ACCELERATORS)


@cache
def _with_ellipsis_as(wanted: str, ignore_case: bool) -> Variant:
    other = re.escape("..." if wanted == "…" else "…")
    respelled = View(replacing(other, wanted))
    return Variant(_unaccelerated(), *views(None, ignore_case), respelled, signs=[other, "&hellip;"], marks=[wanted])


@cache
def _with_lone_marks(emphasis: tuple[str, ...], ignore_case: bool) -> Variant:
    seen = views(None, ignore_case)[0]
    return Variant(_unaccelerated(), seen, paired_emphasis(emphasis), signs=[r"[*~]"], marks="*~")


@cache
def _without_asterisks(ignore_case: bool) -> Variant:
    """For a token that has what looks like other markup, such as `<Input/>`, in text with emphasis."""
    return Variant(views(None, ignore_case)[0], View(replacing(r"\*", "")), signs=[r"\*"], marks=_MARKUP_MARKS)


def variants_for(sought: str, ignore_case: bool) -> list[Variant]:
    """Those that only tokens with an ellipsis or a mark of markup need. `sought` is the text of all tokens."""
    found = [_with_ellipsis_as(ellipsis, ignore_case) for ellipsis in ("…", "...") if ellipsis in sought]
    if "*" in sought or "~" in sought:
        found += [_with_lone_marks(marks, ignore_case) for marks in (("**", "~~"), ("**", "~~", "*"))]
    if any(mark in sought for mark in _MARKUP_MARKS):
        found.append(_without_asterisks(ignore_case))
    return found
