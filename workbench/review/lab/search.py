"""A project's token lists, sentences and content, made ready to search."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from workbench.gates.scanning import Scan
from workbench.matching import Haystack, MatchRules, TokenMatcher, fold
from workbench.model import Location
from workbench.review.lab.materials import SHARED, DeclaredRule, Materials, Sentence, SubjectMissing, TokenList


class Scanner(NamedTuple):
    """A list, in one of the ways that gates match it."""

    tokens: TokenList
    gates: list[str]
    matcher: TokenMatcher


class Place(NamedTuple):
    """A token in content."""

    subject: str
    token: str
    location: Location
    text: str


class SearchedText:
    """What one forbid check searches in one subject."""

    def __init__(self, subject: str, tokens: TokenList, gate: Scan) -> None:
        self.subject = subject
        self.tokens = tokens
        self.gate = gate

    @cached_property
    def haystack(self) -> Haystack:
        return Haystack([one for part in self.gate.in_.parts for one in self.gate.rendered(part).haystack.passages])

    @cached_property
    def folded(self) -> list[str]:
        return [self.gate.match.fold(passage.text) for passage in self.haystack.passages]


class Lab:
    """The lists of the given subjects, or of all, and the shared lists. Every subject's content is searched."""

    def __init__(self, materials: Materials, subjects: Collection[str] = (), *, exemptions: bool = True) -> None:
        def wanted(subject: str) -> bool:
            return not subjects or subject == SHARED or subject in subjects

        self.materials = materials
        self.exemptions = exemptions
        self.lists = [one for one in materials.lists if wanted(one.subject)]
        self.rules = [rule for rule in materials.rules.values() if wanted(rule.subject)]
        self.sentences = [one for one in materials.sentences if wanted(one.subject)]
        self.missing: list[SubjectMissing] = [one for one in materials.missing if wanted(one.subject)]
        self.blocked = [one for one in self.lists if one.missing]
        self.texts = [SearchedText(*scan) for scan in materials.scans]

    def matcher(self, tokens: Iterable[str], rules: MatchRules) -> TokenMatcher:
        return TokenMatcher(tokens, rules if self.exemptions else replace(rules, exempt=()))

    @cached_property
    def scanners(self) -> list[Scanner]:
        return [
            Scanner(one, gates, self.matcher((entry.text for entry in one.entries), rules))
            for one in self.lists
            for rules, gates in one.uses.items()
            if one.entries
        ]

    @cached_property
    def family(self) -> set[str]:
        """The names of the lists that hold the same sort of token as the rules and the shared lists do."""
        lists = self.materials.lists
        declared = {fold(entry.text) for rule in self.materials.rules.values() for entry in rule.entries}
        core = declared.union(*(one.forms for one in lists if one.subject == SHARED))
        own: dict[str, set[str]] = {}
        for one in lists:
            if one.subject != SHARED and one.entries:
                own.setdefault(one.name, set()).update(one.forms)
        # A list of another sort, such as quotations to leave out, may share a few entries by chance.
        share = {name: len(forms & core) / len(forms) for name, forms in own.items()}
        enough = min(0.5, max(share.values(), default=0))
        alike = {name for name in own if share[name] >= enough}
        # A list that no subject has could be of any sort.
        alike |= {one.name for one in lists if one.name not in own}
        return {one.name for one in lists if one.subject == SHARED or one.name in alike}

    def expected_in(self, holder: TokenList | DeclaredRule) -> list[TokenList]:
        """The lists that should also have the tokens of this rule or list."""
        if isinstance(holder, TokenList) and (holder.name not in self.family or holder.subject == SHARED):
            return []
        owners = (SHARED, holder.subject) if isinstance(holder, DeclaredRule) else (SHARED,)
        return [one for one in self.lists if one.subject in owners and one.name in self.family]

    def sentences_for(self, tokens: TokenList) -> list[Sentence]:
        related = tokens.name in self.family
        return [
            one
            for one in self.sentences
            if one.tokens is tokens
            or (related and (SHARED in (one.subject, tokens.subject) or one.subject == tokens.subject))
        ]

    def texts_for(self, tokens: TokenList) -> list[SearchedText]:
        """The content that this list is searched in. For a shared list, that of every subject."""
        shared = tokens.subject == SHARED
        return [text for text in self.texts if text.tokens is tokens or (shared and text.tokens.name in self.family)]

    def places(self, matcher: TokenMatcher, texts: Iterable[SearchedText]) -> Iterator[Place]:
        """The matches that neither an exemption nor a marker frees."""
        for text in texts:
            marker = text.gate.marker if self.exemptions else None
            for passage, hit in matcher.search(text.haystack):
                at = passage.locate(hit.start, hit.end)
                if hit.exemption is None and not (marker and passage.marked(marker, at)):
                    yield Place(text.subject, hit.token, at, fold(passage.text[max(0, hit.start - 20) : hit.end + 20]))
