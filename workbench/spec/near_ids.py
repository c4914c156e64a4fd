"""Ids that are not the same, though a person may have meant one by the other: `BR-001`, `BR-01` and `br_1`."""

import re
from collections import defaultdict
from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple
from unicodedata import normalize

from workbench.model import Location
from workbench.model.message import Message

_PADDING = re.compile(r"(?<!\d)0+(?=\d)")
_PART = re.compile(r"\d+|[^\W\d_]+")
_DIGITS = re.compile(r"\d+")
_LETTER = re.compile(r"[^\W\d_]")
_ID_SHAPE = re.compile(r"\w+(?:[-_.~ ‐-―−]\w+)*")


class Respelling(NamedTuple):
    """An id that was taken for one with another spelling."""

    written: str
    meant: str
    location: Location


class NearIds:
    def __init__(self, known: Collection[str]) -> None:
        self._known = known

    @cached_property
    def _by_parts(self) -> dict[tuple[str, ...], list[str]]:
        found = defaultdict(list)
        for name in dict.fromkeys(self._known):
            found[_parts(name)].append(name)
        return dict(found)

    @cached_property
    def _twins(self) -> dict[tuple[str, ...], list[str]]:
        """For a series, two ids that differ only in spelling. There the spelling is part of the id."""
        return {_series(parts): names[:2] for parts, names in self._by_parts.items() if len(names) > 1}

    def near(self, name: str) -> list[str]:
        """The known ids that differ from this one at most in their zeros, letter case and dashes."""
        return [] if "~~" in name else self._by_parts.get(_parts(name), [])

    def meant_by(self, name: str) -> str | None:
        """The known id that this can only be a spelling of.

        With one letter or none, only the zeros may differ, since `p1` and `R2` are also a priority and a release.
        A missing dash and other zeros together, as in `BR001` and `BR-01`, are the mark of another series.
        """
        near = self.near(name)
        if len(near) != 1 or _series(_parts(name)) in self._twins:
            return None
        is_plain = len(_LETTER.findall(name)) > 1 and _ID_SHAPE.fullmatch(normalize("NFKC", name))
        is_other_series = name.isalnum() != near[0].isalnum() and _DIGITS.findall(name) != _DIGITS.findall(near[0])
        return near[0] if (is_plain and not is_other_series) or _unpadded(name) == _unpadded(near[0]) else None

    def how_to_mend(self, name: str) -> Message:
        """For an id that is near a known one, and was not taken for it."""
        if twins := self._twins.get(_series(_parts(name))):
            return Message("{one} and {other} are different ids, so write it exactly.", one=twins[0], other=twins[1])
        if _unpadded(name) == _unpadded(self.near(name)[0]):
            return Message("if that is meant, write it with the same zeros.")
        return Message("if that is meant, write it with the same letter case, dashes and zeros.")


class CaseIds(NearIds):
    def meant_by(self, name: str) -> str | None:
        """A bare number is taken as typed, since a sheet also numbers its rows."""
        return super().meant_by(name) if _LETTER.search(name) else None


def any_spelling(name: str) -> re.Pattern[str]:
    """Finds an id in a text, with any zeros, letter case and dashes."""
    parts = (f"0*{part}" if part.isdigit() else re.escape(part) for part in _parts(name))
    return re.compile(r"[\W_]?".join(parts) + r"(?!\d)", re.IGNORECASE)


def _unpadded(name: str) -> str:
    return _PADDING.sub("", name)


def _parts(name: str) -> tuple[str, ...]:
    return tuple(_PART.findall(_unpadded(normalize("NFKC", name).casefold())))


def _series(parts: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(part for part in parts if not part.isdigit())
