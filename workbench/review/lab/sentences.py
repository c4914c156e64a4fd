"""What each list does with one sentence."""

import unicodedata
from dataclasses import replace
from typing import NamedTuple

from workbench.matching import Hit, TokenMatcher, details_of
from workbench.review.lab.search import Lab, Scanner


class Catch(NamedTuple):
    token: str
    start: int
    end: int
    freed_by: str | None
    level: str
    use: str
    why: str


class ListAnswer(NamedTuple):
    tokens: str
    gates: list[str]
    runtime: str | None
    caught: bool
    matches: list[Catch]
    reader_only: list[str]
    """Tokens that a reader sees in the sentence, and the runtime scanner does not catch."""
    runtime_only: list[str]


class SentenceTrial(NamedTuple):
    text: str
    decomposed: bool
    answers: list[ListAnswer]


def try_sentence(lab: Lab, text: str) -> SentenceTrial:
    answers = [_answer(scanner, text) for scanner in lab.scanners]
    return SentenceTrial(text, not unicodedata.is_normalized("NFC", text), answers)


def _answer(scanner: Scanner, text: str) -> ListAnswer:
    matcher = scanner.matcher
    hits = matcher.hits(text)
    seen = caught = {hit.token for hit in hits if hit.exemption is None and not hit.is_advice}
    if matcher.rules.runtime:
        reader = TokenMatcher(matcher.tokens, replace(matcher.rules, runtime=None))
        forms = {reader.rules.fold(hit.token): hit.token for hit in reader.caught(text)}
        # Two spellings of a token are one token to a reader.
        agreed = {token for token in caught if reader.rules.fold(token) in forms}
        seen = agreed | {token for form, token in forms.items() if form not in map(reader.rules.fold, agreed)}
    return ListAnswer(
        scanner.tokens.label,
        scanner.gates,
        matcher.rules.runtime,
        bool(caught),
        list(map(_catch, hits)),
        sorted(seen - caught),
        sorted(caught - seen),
    )


def _catch(hit: Hit) -> Catch:
    details, freed_by = details_of(hit.token), str(hit.exemption) if hit.exemption else None
    return Catch(str(hit.token), hit.start, hit.end, freed_by, details.level, details.use, details.why)
