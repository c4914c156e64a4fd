"""The tokens of a list that are plain text, all searched in one pass."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ahocorasick_rs import AhoCorasick

from workbench.matching.haystack import Stopped
from workbench.matching.rules import MatchRules
from workbench.matching.tokens import details_of
from workbench.matching.writing import Squeezed, begins_word, plain_marks
from workbench.model.message import Message
from workbench.sources import limits

Match = tuple[str, int, int]
"""A token, and its range in folded text."""

_SPACE = re.compile(" ")
_MARK = re.compile("['\"-]")


class Phrases:
    def __init__(self, tokens: Sequence[str], rules: MatchRules) -> None:
        self._rules = rules
        self._is_loose = rules.spacing == "loose"
        spellings: dict[str, list[str]] = {}
        forms = [rules.fold(token) for token in tokens]
        for token, form in zip(tokens, forms if rules.runtime else map(plain_marks, forms), strict=True):
            spellings.setdefault(form.replace(" ", "") if self._is_loose else form, []).append(token)
        self._spellings = list(spellings.values())
        self._automaton = _automaton(tuple(spellings))
        self._are_plain = forms == list(spellings)
        self._has_marks = not rules.runtime and bool(_MARK.search("".join(spellings)))

    def matches(self, folded: str) -> list[Match]:
        text = plain_marks(folded) if self._has_marks else folded
        squeezed = Squeezed(text, _SPACE) if self._is_loose else None
        searched = squeezed.text if squeezed else text
        # Working out character offsets costs more than the search, and most text has no match.
        if not self._automaton.find_matches_as_strings(searched):
            return []
        found = self._automaton.find_matches_as_indexes(searched, overlapping=True)
        if len(found) > limits.MATCHES:
            _, first, last = found[limits.MATCHES]
            start = squeezed.origin(first, last)[0] if squeezed else first
            raise Stopped(Message("one file has more than {count:,} matches", count=limits.MATCHES), folded, start)
        if text == folded and not squeezed and self._are_plain:
            return [(self._spellings[number][0], start, end) for number, start, end in found]
        matches = []
        for number, first, last in found:
            start, end = squeezed.origin(first, last) if squeezed else (first, last)
            matches += [(token, start, end) for token in self._meant(self._spellings[number], folded, start, end)]
        return matches

    def _meant(self, spellings: list[str], folded: str, start: int, end: int) -> list[str]:
        """Of the tokens that differ only in marks or spaces, the one that is written there, or else one that fits."""
        written = folded[start:end]
        exact = [token for token in spellings if self._rules.fold(token) == written]
        # A token of marks alone is about their very shape.
        if len(exact) == len(spellings) or not any(char.isalnum() for char in written):
            return exact
        # 회복 is not in 사회 복지: a space that the token lacks counts only from the start of a word.
        fitting = [one for one in spellings if one.count(" ") >= written.count(" ") or begins_word(folded, start)]
        return sorted([*exact, *fitting], key=lambda token: details_of(token).level == "advice")[:1]


@lru_cache(maxsize=64)
def _automaton(forms: tuple[str, ...]) -> AhoCorasick:
    return AhoCorasick(forms)
