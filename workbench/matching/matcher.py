"""Finding tokens and patterns in text, and tracing each match back to the characters that were typed."""

import unicodedata
from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick

from workbench.matching.folding import AS_TYPED, BREAK, Traced, View, unit_texts, units
from workbench.matching.haystack import Haystack
from workbench.matching.rules import Exemption, MatchRules, Regex
from workbench.model import Blocked, Cause
from workbench.model.wording import quoted
from workbench.sources import limits
from workbench.sources.nodes import Scalar

Match = tuple[str, int, int]


class Hit(NamedTuple):
    """A match, with its range in the text as it was given."""

    token: str
    start: int
    end: int
    exemption: Exemption | None

    def describe(self, text: str) -> str:
        """The token, and how it was written where that would surprise a reader."""
        written = text[self.start : self.end]
        if quoted(written) == quoted(self.token):
            return quoted(self.token)
        decomposed = "" if unicodedata.is_normalized("NFC", written) else " in NFD"
        return f"{quoted(self.token)} (written {quoted(written)}{decomposed})"


class Matcher:
    def __init__(self, rules: MatchRules) -> None:
        self.rules = rules

    def readings(self, haystack: Haystack) -> list[tuple[View, str]]:
        return haystack.folded(self.rules.views)

    @property
    def views(self) -> tuple[View, ...]:
        return self.rules.views

    def matches(self, folded: str, view: View) -> Iterable[Match]:
        """Each token that occurs in folded text, with its range there."""
        raise NotImplementedError

    def identity(self, hit: Hit) -> Hashable:
        """What is equal when two views find the same match."""
        return hit.token, hit.start

    def hits(self, text: str) -> list[Hit]:
        """Every match, overlapping and exempted ones too, in the order of the text."""
        found: dict[Hashable, Hit] = {}
        traced = Traced.untouched(text.replace(BREAK, "\x01"))
        for view in self.views:
            before, traced = traced, view.trace(traced)
            if traced.text == before.text and view not in (AS_TYPED, self.rules.views[0]):
                continue
            for token, start, end in self.matches(traced.text, view):
                if self.rules.whole_words and not _stands_alone(traced.text, start, end):
                    continue
                exemption = self.rules.exemption_for(self.rules.fold(token), traced.text, start, end)
                hit = Hit(token, *traced.origin(start, end), exemption)
                # Emphasis marks may stand between a match and the words that exempt it.
                earlier = found.get(self.identity(hit))
                if earlier is None or earlier.exemption is None:
                    found[self.identity(hit)] = hit
        return sorted(found.values(), key=lambda hit: (hit.start, hit.end, hit.token))

    def caught(self, text: str) -> list[Hit]:
        """The matches that no exemption frees."""
        return [hit for hit in self.hits(text) if hit.exemption is None]

    def search(self, haystack: Haystack) -> list[tuple[Scalar, Hit]]:
        return [(passage, hit) for passage, hit in self.every_match(haystack) if passage.counts(hit.start, hit.end)]

    def every_match(self, haystack: Haystack) -> list[tuple[Scalar, Hit]]:
        """Also those that do not count as text, such as a name inside an HTML tag."""
        starts = []
        for view, text in self.readings(haystack):
            starts.append((text, [start for _, start, _ in self.matches(text, view)]))
        return [(passage, hit) for passage in haystack.holding(starts) for hit in self.hits(passage.text)]


class TokenMatcher(Matcher):
    def __init__(self, tokens: Iterable[str], rules: MatchRules) -> None:
        by_form = {rules.fold(token): token for token in tokens}
        super().__init__(rules)
        self.tokens = list(by_form.values())
        """The distinct tokens, as their authors wrote them."""
        self._automaton = _automaton(tuple(by_form))

    def matches(self, folded: str, view: View) -> Iterable[Match]:
        # Working out character offsets costs more than the search, and most text has no match.
        if not self._automaton.find_matches_as_strings(folded):
            return ()
        found = self._automaton.find_matches_as_indexes(folded, overlapping=True)
        if len(found) > limits.MATCHES:
            raise Blocked(Cause.TOO_LARGE, f"one file has more than {limits.MATCHES:,} matches")
        return [(self.tokens[number], start, end) for number, start, end in found]


class PatternMatcher(Matcher):
    def __init__(self, pattern: Regex, rules: MatchRules) -> None:
        super().__init__(rules)
        self.pattern = pattern
        self._tried: set[str] = set()
        self._matching: set[str] = set()

    @property
    def views(self) -> tuple[View, ...]:
        # A regex may be about the very tabs, double spaces or hidden characters that folding removes.
        return AS_TYPED, *self.rules.views

    def readings(self, haystack: Haystack) -> list[tuple[View, str]]:
        return [(AS_TYPED, haystack.as_typed()), *super().readings(haystack)]

    def search(self, haystack: Haystack) -> list[tuple[Scalar, Hit]]:
        found = super().search(haystack)
        self._tried.clear()  # Views of one file share many lines. Those of other files would only take up memory.
        return found

    def identity(self, hit: Hit) -> Hashable:
        return hit.start, hit.end

    def matches(self, folded: str, view: View) -> Iterable[Match]:
        # Anchors and lookarounds mean the line or paragraph, so each is tried alone.
        texts = unit_texts(folded, view)
        self._matching |= self.pattern.matching(texts - self._tried, self.rules.ignore_case)
        self._tried |= texts
        if self._matching.isdisjoint(texts):
            return
        for at, text in units(folded, view):
            if text in self._matching:
                for start, end in self.pattern.spans(text, self.rules.ignore_case):
                    yield text[start:end], at + start, at + end


@lru_cache(maxsize=64)
def _automaton(forms: tuple[str, ...]) -> AhoCorasick:
    return AhoCorasick(forms)


def _stands_alone(text: str, start: int, end: int) -> bool:
    """A token's edge needs a word boundary only where the token has a word character."""

    def joined(at: int) -> bool:
        pair = text[at - 1 : at + 1] if at else ""
        # A Korean particle attaches to a Latin word without making it another word.
        return len(pair) == 2 and all(map(_in_word, pair)) and ("가" <= pair[0] <= "힣") == ("가" <= pair[1] <= "힣")

    return not joined(start) and not joined(end)


def _in_word(char: str) -> bool:
    return char.isalnum() or char == "_"
