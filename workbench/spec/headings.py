"""The headings above a rule, as part of its meaning."""

import re
from collections.abc import Iterable
from typing import Protocol

_NUMBER = re.compile(r"(?P<number>\d{1,3}(?:[.-]\d{1,3})*)(?P<closed>[.)]?) (?=\S)")
_OTHER_NUMBER = re.compile(r"(?:[IVX]{1,5}\.|[Ⅰ-Ⅻ]\.?|[가나다라마바사아자차카타파하][.)]|제 ?\d+ ?[장절]\.?) (?=\S)")


class Headed(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def heading(self) -> str: ...
    @property
    def level(self) -> int: ...
    @property
    def spec(self) -> str: ...


def heading_paths(sections: Iterable[Headed]) -> dict[str, str]:
    """By each section's id, the headings down to it. Their outline numbers are left out, so they may be renumbered."""
    paths, seen = {}, set[tuple[int, ...]]()
    above: list[tuple[Headed, str]] = []
    for section in sections:
        above = [(one, name) for one, name in above if one.spec == section.spec and 0 < one.level < section.level]
        above.append((section, _unnumbered(section.heading, seen)))
        paths[section.id] = " › ".join(name for _, name in above if name)
    return paths


def _unnumbered(heading: str, seen: set[tuple[int, ...]]) -> str:
    """`2.1 Login` has an outline number if it follows from an earlier one. In `1.5 seconds` the number is meaning."""
    if other := _OTHER_NUMBER.match(heading):
        return heading[other.end() :]
    if not (found := _NUMBER.match(heading)):
        return heading
    *parent, last = map(int, re.split("[.-]", found["number"]))
    is_first = last <= 1 and (not parent or tuple(parent) in seen)
    if not (found["closed"] or is_first or (*parent, last - 1) in seen):
        return heading
    seen.add((*parent, last))
    return heading[found.end() :]
