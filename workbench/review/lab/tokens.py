"""All that is known about one token."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from workbench.matching import MatchRules, fold
from workbench.model import Location
from workbench.review.lab.materials import SHARED, DeclaredRule, TokenList
from workbench.review.lab.search import Lab, Place, SearchedText

_SHORTEST_TO_VARY = 4


class Mention(NamedTuple):
    """A text, with the list, rule or group that has it."""

    owner: str
    text: str
    location: Location


class NearMiss(NamedTuple):
    subject: str
    written: str
    location: Location


class TokenProfile(NamedTuple):
    token: str
    declared: list[Mention]
    lacking: list[str]
    shadowed_by: list[Mention]
    """Shorter tokens in the same list that catch it."""
    sentences: list[Mention]
    content: list[Place]
    other_subjects: list[Place]
    near_misses: list[NearMiss]


def profile(lab: Lab, token: str) -> TokenProfile:
    form = fold(token)
    everywhere: list[TokenList | DeclaredRule] = [*lab.rules, *lab.lists]
    declared = [(one, entry) for one in everywhere for entry in one.entries if fold(entry.text) == form]
    holders = list(dict.fromkeys(one for one, _ in declared))
    expected = [other for one in holders for other in lab.expected_in(one)] if holders else lab.lists
    shadows = [
        Mention(scanner.tokens.label, hit.token, scanner.tokens.forms[fold(hit.token)].location)
        for scanner in lab.scanners
        if scanner.tokens in holders or scanner.tokens in expected
        for hit in scanner.matcher.caught(token)
        if fold(hit.token) != form
    ]
    matchers = {rules: lab.matcher([token], rules) for rules in {one.rules for one in lab.sentences}}
    sentences = [Mention(s.group, s.text, s.location) for s in lab.sentences if matchers[s.rules].caught(s.text)]
    texts = [text for text in lab.texts if text.tokens in holders or text.tokens.name in lab.family]
    places = {p.location: p for text in texts for p in lab.places(lab.matcher([token], text.gate.match), [text])}
    owners = {one.subject for one in holders} - {SHARED} or {text.subject for text in texts}
    return TokenProfile(
        token,
        list(dict.fromkeys(Mention(one.label, entry.text, entry.location) for one, entry in declared)),
        list(dict.fromkeys(one.label for one in expected if not one.missing and form not in one.forms)),
        list(dict.fromkeys(shadows)),
        list(dict.fromkeys(sentences)),
        [place for place in places.values() if place.subject in owners],
        [place for place in places.values() if place.subject not in owners],
        list({miss.location: miss for miss in _near_misses(lab, token, texts)}.values()),
    )


def _near_misses(lab: Lab, token: str, texts: Iterable[SearchedText]) -> Iterator[NearMiss]:
    """The token with one word put in, or with one character changed."""
    for text in texts:
        rules: MatchRules = text.gate.match
        form = rules.fold(token)
        if not (pattern := _variants(form)):
            continue
        # One edit leaves one of the halves whole.
        head, tail = form[: len(form) // 2], form[len(form) // 2 :]
        for number, folded in enumerate(text.folded):
            if head in folded or tail in folded:
                for written in dict.fromkeys(found for found in re.findall(pattern, folded) if form not in found):
                    passage = text.haystack.passages[number]
                    for hit in lab.matcher([written], rules).caught(passage.text):
                        yield NearMiss(text.subject, written, passage.locate(hit.start, hit.end))


def _variants(form: str) -> str:
    may_vary = len(form.replace(" ", "")) >= _SHORTEST_TO_VARY
    return "|".join(
        re.escape(form[:at]) + (r" \S+ " if char == " " else r"\w") + re.escape(form[at + 1 :])
        for at, char in enumerate(form)
        if char == " " or may_vary
    )
