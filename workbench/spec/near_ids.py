"""Ids that are not the same, though a person may have meant one by the other: `BR-001`, `BR-01` and `br_1`."""

import re
from collections.abc import Iterable
from functools import cached_property
from unicodedata import normalize

from workbench.model.message import Message

_PADDING = re.compile(r"(?<!\d)0+(?=\d)")
_PART = re.compile(r"\d+|[^\W\d_]+")


class NearIds:
    def __init__(self, known: Iterable[str]) -> None:
        self._known = known

    @cached_property
    def _by_parts(self) -> dict[tuple[str, ...], str]:
        return {_parts(name): name for name in self._known}

    def meant_by(self, name: str) -> str | None:
        """The known id that differs from this one at most in its zeros, letter case and dashes."""
        return None if "~~" in name else self._by_parts.get(_parts(name))


def how_to_mend(written: str, meant: str) -> Message:
    if _PADDING.sub("", written) == _PADDING.sub("", meant):
        return Message("if that is meant, write it with the same zeros.")
    return Message("if that is meant, write it with the same letter case, dashes and zeros.")


def _parts(name: str) -> tuple[str, ...]:
    return tuple(_PART.findall(_PADDING.sub("", normalize("NFKC", name).casefold())))
