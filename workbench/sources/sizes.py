"""Refusing what is small as text and would be too large in memory."""

import re
from collections.abc import Iterable
from itertools import islice

from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message
from workbench.sources import limits
from workbench.sources.source import Source

_MARKUP = re.compile(r"[\n*_~`|\[<>&\\]|[-+.)][ \t]+(?=[-+]|\d+[.)])")
_REGEX_PART = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\{(\d+)(?:,\d*)?\}|.", re.DOTALL)
_VALUES = Message("values")


def too_many(where: Location, what: str = _VALUES) -> Blocked:
    """`where` is the first one past the limit."""
    return Blocked(
        Cause.TOO_LARGE,
        Message("the file has more than {most:,} {what}. Split it.", most=limits.VALUES, what=what),
        where,
    )


def check_count(source: Source, pattern: re.Pattern[str], what: str) -> None:
    if where := first_past(source, pattern, limits.VALUES):
        raise too_many(where, what)


def first_past(source: Source, pattern: re.Pattern[str], most: int) -> Location | None:
    """Where the first match lies that is one too many."""
    match = next(islice(pattern.finditer(source.text), most, None), None) if len(source.text) > most else None
    return place_in(source, match.start()) if match else None


def first_too_deep(source: Source, tokens: Iterable[re.Match[str]]) -> Location:
    """The first of these brackets that opens one level too many. Other tokens are passed over."""
    depth = 0
    for token in tokens:
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if depth > limits.DEPTH:
            return place_in(source, token.start())
    return Location(source.path)


def place_in(source: Source, offset: int) -> Location:
    """Unlike `Source.locate`, it lists no lines, of which there may be millions."""
    return Location(source.path, source.text.count("\n", 0, offset) + 1, offset - source.text.rfind("\n", 0, offset))


def check_markdown(source: Source) -> None:
    """The parsers build all their events at once, so the count comes first."""
    check_count(source, _MARKUP, Message("lines and Markdown marks"))


def check_repeats(pattern: str) -> None:
    """The regex library writes a counted repeat out in full when it compiles, with no time limit."""
    groups, last = [0], 0
    for part in _REGEX_PART.finditer(pattern):
        if part[0] == "(":
            groups.append(0)
            continue
        if part[1]:
            groups[-1] -= last
            last *= max(1, int(part[1]))
        else:
            last = groups.pop() if part[0] == ")" and len(groups) > 1 else 1
        groups[-1] += last
        if part[1] and groups[-1] > limits.REGEX_REPEATS:
            raise ValueError(
                Message("its counted repeats come to more than {most:,} characters", most=limits.REGEX_REPEATS)
            )
