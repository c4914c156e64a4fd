"""Cases that read like a rule, by TF-IDF over words and runs of characters. A suggestion never counts as a link."""

import heapq
import math
import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from itertools import chain
from typing import NamedTuple
from unicodedata import normalize

_WORD = re.compile(r"[A-Z]?[a-z]+(?![^\W\d_가-힣])|[A-Z]+(?![a-z])|\d+|[^\W\d_]+")
"""`getMenus를` is three words, since code names and Korean particles are written with no space."""
_RUN_LENGTHS = range(2, 6)
"""Runs of characters match a word in any inflection, in any language."""
_LONGEST_TEXT = 2000
_MOST_VISITS = 150_000
"""How many entries of the index one search reads. The rarest terms come first, so those left out say the least."""


class Suggestion(NamedTuple):
    case: int
    """The position of its text among those that were indexed."""
    score: float
    """From 0, for nothing in common, to 1, for the same words."""


class _Terms(NamedTuple):
    words: Counter[str]
    """Each in angle brackets, which tell it from a run of the same characters."""
    runs: Counter[str]


class SuggestionIndex:
    def __init__(self, cases: Iterable[str], rules: Iterable[str]) -> None:
        """The rules only tell which terms are common, such as "the system shall"."""
        runs_of = cache(_runs_of)
        terms = [_terms(text, runs_of) for text in cases]
        self._size = len(terms)
        every = [*terms, *(_terms(text, runs_of) for text in rules)]
        holders = Counter(chain.from_iterable(chain.from_iterable(every)))
        self._rarity = {term: math.log((1 + len(every)) / (1 + count)) + 1 for term, count in holders.items()}
        self._cases: defaultdict[str, array[int]] = defaultdict(lambda: array("I"))
        self._weights: defaultdict[str, array[float]] = defaultdict(lambda: array("f"))
        for case, own in enumerate(terms):
            for term, weight in self._vector(own).items():
                self._cases[term].append(case)
                self._weights[term].append(weight)

    def _vector(self, terms: _Terms) -> dict[str, float]:
        """Of length 1. Words and runs each make up half, so that the many runs do not drown the words."""
        rarity, vector = self._rarity, {}
        for counts in terms:
            weights = {term: (1 + math.log(count)) * rarity[term] for term, count in counts.items() if term in rarity}
            length = math.hypot(*weights.values()) * math.sqrt(len(terms))
            vector.update({term: weight / length for term, weight in weights.items()})
        return vector

    def closest(self, text: str, most: int) -> list[Suggestion]:
        """The best first. A case that shares nothing with the text is left out."""
        wanted = self._vector(_terms(text, _runs_of))
        scores, visits = [0.0] * self._size, 0
        for term in sorted(filter(self._cases.__contains__, wanted), key=self._rarity.__getitem__, reverse=True):
            if visits > _MOST_VISITS:
                break
            visits += len(self._cases[term])
            factor = wanted[term]
            for case, weight in zip(self._cases[term], self._weights[term], strict=True):
                scores[case] += factor * weight
        best = heapq.nlargest(most, range(self._size), key=scores.__getitem__)
        return [Suggestion(case, min(1.0, scores[case])) for case in best if scores[case]]


def _terms(text: str, runs_of: Callable[[str], list[str]]) -> _Terms:
    words = [word.casefold() for word in _WORD.findall(normalize("NFKC", text[:_LONGEST_TEXT]))]
    return _Terms(Counter(f"<{word}>" for word in words), Counter(chain.from_iterable(map(runs_of, words))))


def _runs_of(word: str) -> list[str]:
    padded = f" {word} "
    return [padded[at : at + size] for size in _RUN_LENGTHS for at in range(len(padded) - size + 1)]
