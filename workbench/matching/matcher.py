"""Finding tokens and patterns in text, and tracing each match back to the characters that were typed."""

import unicodedata
from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick

from workbench.matching.folding import BREAK, Traced, paragraph_texts, paragraphs
from workbench.matching.haystack import Haystack
from workbench.matching.rules import Exemption, MatchRules, Regex
from workbench.model.wording import quoted
from workbench.sources.source import Passage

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
    """Two matchers are equal when they look for the same thing in the same way."""

    def __init__(self, sought: Hashable, rules: MatchRules) -> None:
        self.rules = rules
        self._key = (sought, rules)
        self._hash = hash(self._key)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Matcher) and other._key == self._key

    def matches(self, folded: str) -> Iterable[Match]:
        """Each token that occurs in folded text, with its range there."""
        raise NotImplementedError

    def offsets(self, joined: str) -> Iterable[int]:
        """An offset in each passage of a haystack that may hold a match."""
        return (start for _, start, _ in self.matches(joined))

    def identity(self, hit: Hit) -> Hashable:
        """What is equal when two views find the same match."""
        return hit.token, hit.start

    def hits(self, text: str) -> list[Hit]:
        """Every match, overlapping and exempted ones too, in the order of the text."""
        found: dict[Hashable, Hit] = {}
        traced: Traced | None = None
        for view in self.rules.views:
            step = view.traced(traced.text if traced else text.replace(BREAK, "\x01"))
            if traced and step.text == traced.text:
                break
            traced = Traced(step.text, [traced.origin(*span) for span in step.origins]) if traced else step
            for token, start, end in self.matches(traced.text):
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

    def search(self, haystack: Haystack) -> list[tuple[Passage, Hit]]:
        def run() -> list[tuple[Passage, Hit]]:
            passages = haystack.candidates(self.rules.views, self.offsets)
            return [(passage, hit) for passage in passages for hit in self.hits(passage.text)]

        return haystack.remembered(self, run)


class TokenMatcher(Matcher):
    def __init__(self, tokens: Iterable[str], rules: MatchRules) -> None:
        by_form = {rules.fold(token): token for token in tokens}
        super().__init__(tuple(by_form.values()), rules)
        self.tokens = list(by_form.values())
        """The distinct tokens, as their authors wrote them."""
        self._automaton = _automaton(tuple(by_form))

    def matches(self, folded: str) -> Iterable[Match]:
        found = self._automaton.find_matches_as_indexes(folded, overlapping=True)
        return [(self.tokens[number], start, end) for number, start, end in found]


class PatternMatcher(Matcher):
    def __init__(self, pattern: Regex, rules: MatchRules) -> None:
        super().__init__(pattern, rules)
        self.pattern = pattern

    def identity(self, hit: Hit) -> Hashable:
        return hit.start, hit.end

    def matches(self, folded: str) -> Iterable[Match]:
        # Anchors and lookarounds mean the trimmed paragraph, so each is tried alone.
        if not (matching := self.pattern.matching(paragraph_texts(folded), self.rules.ignore_case)):
            return
        for at, text in paragraphs(folded):
            if text not in matching:
                continue
            for start, end in self.pattern.spans(text, self.rules.ignore_case):
                yield text[start:end], at + start, at + end


@lru_cache(maxsize=64)
def _automaton(forms: tuple[str, ...]) -> AhoCorasick:
    return AhoCorasick(forms)


def _stands_alone(text: str, start: int, end: int) -> bool:
    """A token's edge needs a word boundary only where the token has a word character."""

    def joined(at: int) -> bool:
        return 0 < at < len(text) and _in_word(text[at - 1]) and _in_word(text[at])

    return not joined(start) and not joined(end)


def _in_word(char: str) -> bool:
    return char.isalnum() or char == "_"
