"""Formatting that changes what text says, and how it is written in plain text: `10³`, `x^(n+1)` and `~~struck~~`."""

import re
from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

RAISED, LOWERED = "^", "_"
SHIFTS = {"sup": RAISED, "super": RAISED, "superscript": RAISED, "sub": LOWERED, "subscript": LOWERED}
"""By the names that formats have for them."""
STRUCK_TAGS = ("s", "del", "strike")

_SIGNS = "0123456789+-−=()"
_SMALL_SIGNS = {
    RAISED: str.maketrans(_SIGNS, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾"),
    LOWERED: str.maketrans(_SIGNS, "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎"),
}
_SAME_WHEN_RAISED = ("st", "nd", "rd", "th", "®", "©", "™")
_VERTICAL = re.compile(r"vertical-align\s*:\s*(super|sub)\b", re.I)
_STRUCK = re.compile(r"text-decoration[\w-]*\s*:[^;]*line-through", re.I)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.I)
_BOLD = re.compile(r"font-weight: ?(?:bold|[6-9]00)")


class Run(NamedTuple):
    """Text that is all formatted alike."""

    text: str = ""
    is_bold: bool = False
    is_struck: bool = False
    """Words that are hidden among shown ones count as struck."""
    shift: str = ""
    """`RAISED`, `LOWERED` or nothing."""
    address: str = ""
    """Where it leads, if it is a link or stands for an image."""


class Target(NamedTuple):
    """Where a link leads, or which image is shown. An image has no label."""

    label: str
    address: str


def inside_element(outer: Run, tag: str, attributes: dict[str, str], css: str, *, is_inline: bool) -> Run:
    """The formatting inside an HTML element that has this CSS. A hidden block may only be a closed tab."""
    is_hidden = is_inline and ("hidden" in attributes or bool(_HIDDEN.search(css)))
    vertical = _VERTICAL.search(css) if is_inline else None
    return Run(
        is_bold=outer.is_bold or tag in ("b", "strong", "dt", "summary") or bool(_BOLD.search(css)),
        is_struck=outer.is_struck or is_hidden or tag in STRUCK_TAGS or bool(_STRUCK.search(css)),
        shift=SHIFTS.get(vertical[1].lower() if vertical else tag, outer.shift),
        address=attributes.get("href", "") if tag == "a" else outer.address,
    )


def marked(runs: Iterable[Run]) -> str:
    """Their text. If all of it is raised or lowered, it is only small print."""
    runs = list(runs)
    is_small_print = len({run.shift for run in runs if run.text.strip()}) < 2
    texts = []
    for is_struck, struck_alike in groupby(runs, attrgetter("is_struck")):
        parts = ((shift, _text(group)) for shift, group in groupby(struck_alike, attrgetter("shift")))
        text = "".join(part if is_small_print else shifted(part, shift) for shift, part in parts)
        texts.append(struck(text) if is_struck else text)
    return "".join(texts)


def targets_in(runs: Iterable[Run]) -> list[Target]:
    return [Target(_text(group), address) for address, group in groupby(runs, attrgetter("address")) if address]


def _text(runs: Iterable[Run]) -> str:
    return "".join(run.text for run in runs)


def struck(text: str) -> str:
    words = text.strip()
    return text.replace(words, f"~~{words}~~", 1) if words else text


def shifted(text: str, shift: str) -> str:
    words = text.strip()
    if not (shift and words) or (shift == RAISED and words in _SAME_WHEN_RAISED):
        return text
    written = f"{shift}({words})" if words.strip(_SIGNS) else words.translate(_SMALL_SIGNS[shift])
    return text.replace(words, written, 1)
