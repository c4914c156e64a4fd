"""Finding tokens and patterns in text, and tracing each match back to the characters that were typed."""

import unicodedata
from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from workbench.matching.folding import AS_TYPED, AS_TYPED_WHOLE, BREAK, View, unit_texts, units
from workbench.matching.haystack import Haystack, Stopped
from workbench.matching.phrases import Match, Phrases
from workbench.matching.rules import Exemption, MatchRules, Regex
from workbench.matching.steps import Traced
from workbench.matching.tokens import Token, details_of
from workbench.matching.variants import Variant, variants_for, without_accelerators
from workbench.matching.writing import Squeezed, has_unspaced_script, possible_wraps, stands_alone
from workbench.model import Blocked, Location
from workbench.model.message import Message
from workbench.model.wording import quoted
from workbench.sources.nodes import Scalar
from workbench.sources.readings import OtherReadings
from workbench.sources.regex_timer import TooSlow


class Hit(NamedTuple):
    """A match, with its range in the text as it was given."""

    token: str
    start: int
    end: int
    exemption: Exemption | None

    @property
    def is_advice(self) -> bool:
        return details_of(self.token).level == "advice"

    def describe(self, text: str) -> str:
        """The token, and how it was written where that would surprise a reader."""
        written = text[self.start : self.end]
        if written == self.token or details_of(self.token).pattern or quoted(written) == quoted(self.token):
            return quoted(written)
        return _as_written(self.token, written)


class Matcher:
    def __init__(self, rules: MatchRules, sought: str) -> None:
        """`sought` is all the text that is looked for."""
        self.rules = rules
        self.views = rules.views
        self.variants: list[Variant] = []
        self.unwraps = rules.runtime is None and has_unspaced_script(sought)

    def readings(self, haystack: Haystack) -> list[tuple[View, str]]:
        typed = [] if self.views == self.rules.views else [(self.views[0], haystack.as_typed())]
        return [*typed, *haystack.folded(self.rules.views), *haystack.varied(self.variants)]

    def matches(self, folded: str, view: View) -> Iterable[Match]:
        """Each token that occurs in folded text, with its range there."""
        raise NotImplementedError

    def matches_across_wraps(self, folded: str, view: View) -> Iterator[Match]:
        """Those that occur once the spaces inside Japanese or Chinese are taken out."""
        if not self.unwraps or view not in self.rules.views or not possible_wraps().search(folded):
            return
        squeezed = Squeezed(folded, possible_wraps())
        for token, start, end in self.matches(squeezed.text, view):
            first, last = squeezed.origin(start, end)
            if last - first > end - start:
                yield token, first, last

    def identity(self, hit: Hit) -> Hashable:
        """What is equal when two views find the same match."""
        return hit.token, hit.start

    def hits(self, text: str, passage: Scalar | None = None) -> list[Hit]:
        """Every match, overlapping and exempted ones too, in the order of the text. `passage` is where it stands."""
        found: dict[Hashable, Hit] = {}
        for view, traced in self._traced(text):
            across = self.matches_across_wraps(traced.text, view)
            wrapped = (match for match in across if _is_wrapped(text, passage, *traced.origin(*match[1:])))
            for token, start, end in chain(self.matches(traced.text, view), wrapped):
                if self.rules.whole_words and not stands_alone(traced.text, start, end):
                    continue
                exemption = self.rules.exemption_for(self.rules.fold(token), traced.text, start, end)
                hit = Hit(token, *traced.origin(start, end), exemption)
                if details_of(token).allows(text[hit.start : hit.end]):
                    continue
                # Emphasis marks may stand between a match and the words that exempt it.
                earlier = found.get(identity := self.identity(hit))
                if earlier is None or (earlier.exemption is None and not isinstance(view, Variant)):
                    found[identity] = hit
        return sorted(found.values(), key=lambda hit: (hit.start, hit.end, hit.token))

    def _traced(self, text: str) -> Iterator[tuple[View, Traced]]:
        """The text in each view that may show something new."""
        traced = typed = Traced(text.replace(BREAK, "\x01"))
        for view in self.views:
            before, traced = traced, view.trace(traced)
            if traced.text != before.text or view in (self.views[0], self.rules.views[0]):
                yield view, traced
        yield from ((variant, variant.trace(typed)) for variant in self.variants if variant.applies_to(typed.text))

    def caught(self, text: str) -> list[Hit]:
        """The matches that block the text: no exemption frees them, and they are more than advice."""
        return [hit for hit in self.hits(text) if hit.exemption is None and not hit.is_advice]

    def search(self, haystack: Haystack) -> list[tuple[Scalar, Hit]]:
        return [(passage, hit) for passage, hit in self.every_match(haystack) if passage.counts(hit.start, hit.end)]

    def every_match(self, haystack: Haystack) -> list[tuple[Scalar, Hit]]:
        """Also those that do not count as text, such as a name inside an HTML tag."""
        starts = []
        for view, text in self.readings(haystack):
            try:
                matches = chain(self.matches(text, view), self.matches_across_wraps(text, view))
                starts.append((text, [start for _, start, _ in matches]))
            except Stopped as stop:
                raise Blocked(stop.cause, stop.detail, self._place_of(stop, haystack, view)) from None
        found: list[tuple[Scalar, Hit]] = []
        for passage in haystack.holding(starts):
            try:
                found += [(passage, hit) for hit in self._hits_in(passage)]
            except Blocked as error:
                raise Blocked(error.cause, error.detail, passage.location) from None
        return found

    def _place_of(self, stop: Stopped, haystack: Haystack, view: View) -> Location:
        passage, at = haystack.passages[stop.passage_number], stop.offset_in_passage
        traced = dict(self._traced(passage.text)).get(view)
        return passage.locate(*traced.origin(at, at + 1)) if traced else passage.location

    def _hits_in(self, passage: Scalar) -> list[Hit]:
        hits = self.hits(passage.text, passage)
        if not isinstance(passage, OtherReadings):
            return hits
        typed = passage.typed
        known = {self._identity_in_file(typed, hit) for hit in self.hits(typed.text, typed)}
        return [hit for hit in hits if self._identity_in_file(passage, hit) not in known]

    def _identity_in_file(self, passage: Scalar, hit: Hit) -> Hashable:
        start = passage.places.file_range(hit.start, hit.end)[0]
        return self.identity(hit._replace(start=start, end=start))


class TokenMatcher(Matcher):
    def __init__(self, tokens: Iterable[str], rules: MatchRules) -> None:
        distinct: dict[Hashable, str] = {}
        for token in tokens:
            details = details_of(token)
            key = (details.pattern or rules.fold(token), details.except_, details.unless_group)
            if key not in distinct or _weight(token) >= _weight(distinct[key]):
                distinct[key] = token
        self.tokens = list(distinct.values())
        """The distinct tokens, as their authors wrote them."""
        patterns = [token for token in self.tokens if isinstance(token, Token) and token.details.pattern]
        super().__init__(rules, "".join(self.tokens) + "".join(str(token.details.pattern) for token in patterns))
        self._phrases = Phrases([token for token in self.tokens if not details_of(token).pattern], rules)
        if rules.runtime is None:
            phrases = BREAK.join(token for token in self.tokens if not details_of(token).pattern)
            self.variants = [without_accelerators(rules.ignore_case), *variants_for(phrases, rules.ignore_case)]
        self._patterns = None
        if patterns:
            from workbench.matching.pattern_tokens import PatternTokens

            self._patterns = PatternTokens(patterns, rules.ignore_case)
            self.views = (AS_TYPED_WHOLE, *rules.views)

    @property
    def finds_substrings_only(self) -> bool:
        """Whether every match is a folded token inside folded text, but for typographic marks."""
        return not (self._patterns or self.unwraps or self.rules.spacing == "loose")

    def identity(self, hit: Hit) -> Hashable:
        return hit.token, details_of(hit.token).pattern, hit.start

    def matches(self, folded: str, view: View) -> Iterable[Match]:
        if isinstance(view, Variant):
            return [match for match in self._phrases.matches(folded) if view.serves(match[0])]
        found = [] if view is AS_TYPED_WHOLE else self._phrases.matches(folded)
        if self._patterns:
            for at, text in units(folded, view):
                try:
                    found += [(token, at + start, at + end) for token, start, end in self._patterns.matches(text)]
                except TooSlow as error:
                    raise Stopped(error.detail, folded, at) from None
        return found


class PatternMatcher(Matcher):
    def __init__(self, pattern: Regex, rules: MatchRules) -> None:
        super().__init__(rules, pattern.text)
        # A regex may be about the very tabs, double spaces or hidden characters that folding removes.
        self.views = (AS_TYPED, *rules.views)
        self.pattern = pattern
        self._tried: set[str] = set()
        self._matching: set[str] = set()

    def search(self, haystack: Haystack) -> list[tuple[Scalar, Hit]]:
        found = super().search(haystack)
        self._tried.clear()  # Views of one file share many lines. Those of other files would only take up memory.
        return found

    def identity(self, hit: Hit) -> Hashable:
        return hit.start, hit.end

    def matches(self, folded: str, view: View) -> Iterable[Match]:
        try:
            yield from self._matches_by_unit(folded, view)
        except TooSlow as error:
            at = next(at for at, text in units(folded, view) if text == error.text)
            raise Stopped(error.detail, folded, at) from None

    def _matches_by_unit(self, folded: str, view: View) -> Iterator[Match]:
        """Anchors and lookarounds mean the line or paragraph, so each is tried alone."""
        texts = unit_texts(folded, view)
        self._matching |= self.pattern.matching(texts - self._tried, self.rules.ignore_case)
        self._tried |= texts
        if self._matching.isdisjoint(texts):
            return
        for at, text in units(folded, view):
            if text in self._matching:
                for start, end in self.pattern.spans(text, self.rules.ignore_case):
                    yield text[start:end], at + start, at + end


@lru_cache(maxsize=1024)
def _as_written(token: str, written: str) -> str:
    is_composed = unicodedata.is_normalized("NFC", written)
    return Message(
        "{token} (written {written})" if is_composed else "{token} (written {written} in NFD)",
        token=quoted(token),
        written=quoted(written),
    )


def _weight(token: str) -> tuple[bool, bool]:
    """Of two entries for the same text, an error stands before advice, and one that explains before a bare one."""
    details = details_of(token)
    return details.level == "error", bool(details.use or details.why)


def _is_wrapped(text: str, passage: Scalar | None, start: int, end: int) -> bool:
    """Whether a line ends inside this range. A reader may have made a space of that already."""
    at = passage.locate(start, end) if passage else None
    return "\n" in text[start:end] or (at is not None and at.line < at.end_line)
