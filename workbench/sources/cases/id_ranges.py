"""Ids that are written short, as `TC-01~03` and `TC-01, 03` are."""

import re
from collections.abc import Iterator

_LISTED = re.compile(
    r"(?<![\w.-])(?<!~~)(?P<series>TC |[^\W\d_][\w.-]{0,60}?)"
    r"(?P<first>\d{1,9}(?:[a-z](?! ?[~–.]))?)(?![\w-]|\.\d)"
    r"(?: ?(?:~|–|\.\.) ?(?P=series)?(?P<last>\d{1,9})(?![\w-]|\.\d))?(?P<more>(?:, ?\d+(?=,|\s*$))*)"
)
_LONGEST_RANGE = 1000


def listed_ids(text: str) -> Iterator[str]:
    for match in _LISTED.finditer(text):
        numbers = (match["first"], *re.findall(r"\d+", match["more"]), *_rest_of_range(match))
        yield from (match["series"] + number for number in numbers)


def ids_in_ranges(text: str) -> Iterator[str]:
    for match in _LISTED.finditer(text):
        if rest := _rest_of_range(match):
            yield from (match["series"] + number for number in (match["first"], *rest))


def _rest_of_range(match: re.Match[str]) -> list[str]:
    """The numbers after the first, with its zeros."""
    first, last = match["first"], match["last"]
    if not (last and first.isdigit()) or int(last) - int(first) > _LONGEST_RANGE:
        return []
    return [str(number).zfill(len(first)) for number in range(int(first) + 1, int(last) + 1)]
