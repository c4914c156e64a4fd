"""What `forbid` and `pattern` share: which text is rendered, and the search through it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Annotated, Literal

from workbench.gates.base import Gate
from workbench.gates.inputs import Content
from workbench.gates.marker_use import markers_freeing, markers_in
from workbench.gates.not_prose import not_prose
from workbench.gates.strictness import (
    EXEMPTIONS,
    Fields,
    MoreIsLooser,
    MoreIsStricter,
    Ranked,
    Searched,
    UnsetIsStricter,
)
from workbench.gates.token_index import Counts, Rendered, Share
from workbench.matching import Exemption, Haystack, Hit, Matcher, MatchRules, TokenMatcher, details_of, fold
from workbench.model import Blocked, Finding, Location, Missing, Outcome, blocked, judged
from workbench.model.message import Message
from workbench.model.wording import listed, plural, quoted
from workbench.sources.icu import other_readings
from workbench.sources.nodes import Mapping, Node, Scalar
from workbench.sources.selection import Part
from workbench.sources.selector import Selector

_MATCHING = Fields(
    markers={
        **EXEMPTIONS.markers,
        "spacing": Ranked(loosest_first=("exact", "loose")),
        "whole_words": MoreIsLooser(),
        # Ignoring case also widens each exemption.
        "ignore_case": MoreIsStricter(when=lambda options: not options["match.exempt"]),
    }
)


class Scan(Gate):
    """A kind that searches the text that a reader will see."""

    in_: Annotated[Content, Searched]
    skip: Annotated[tuple[Selector, ...], MoreIsLooser("skip-widened")] = ()
    keep_keys: Annotated[tuple[str, ...], MoreIsStricter("skip-widened")] = ()
    skip_keys: Annotated[tuple[str, ...], MoreIsLooser("skip-widened")] = ()
    marker: Annotated[str | None, UnsetIsStricter("exemption-widened")] = None
    match: Annotated[MatchRules, _MATCHING] = MatchRules()
    scope: Annotated[Literal["all", "prose"], Ranked("skip-widened", loosest_first=("prose", "all"))] = "all"

    def __post_init__(self) -> None:
        if isinstance(self.marker, str) and not self.marker.strip():
            raise ValueError(Message("A marker cannot be blank"))

    def can_use_part_of(self, field: str) -> bool:
        return True

    def rendered(self, part: Part) -> Rendered:
        if part.document.is_prose and part.selected is None:
            haystack = Haystack.of(part.document)
            return Rendered(haystack, haystack.size, {})
        key = (Rendered, part.selected, self.skip, self.keep_keys, self.skip_keys)
        return part.document.derived(key, lambda: self._split(part))

    def scan(self, matcher: Matcher, absent: str, checked: dict[str, int]) -> Outcome:
        """Search the input. `absent` begins the claim: "none of these 3 surface forms is"."""
        findings, advice, exempted = [], [], []
        used: set[str] = set()
        outside_prose: set[tuple[str, Location, str]] = set()
        matches, counts, unread = self._search(matcher)
        for passage, hit in matches:
            location = passage.locate(hit.start, hit.end)
            if self.scope == "prose" and (label := not_prose(passage, hit.start, hit.end)):
                outside_prose.add((label, location, hit.token))
            elif hit.exemption:
                message = Message("{what} is exempt: {why}", what=hit.describe(passage.text), why=hit.exemption)
                exempted.append(Finding(location, message, _context(passage, hit)))
                used.add(_name(hit.exemption))
            elif self.marker and passage.marked(self.marker, location):
                what = hit.describe(passage.text)
                message = Message("{what} is exempt: marked {marker}", what=what, marker=self.marker)
                exempted.append(Finding(location, message, _context(passage, hit)))
                used.update(markers_freeing(passage, location, self.marker))
            elif self.is_advice(hit.token):
                advice.append(_finding(passage, hit, location, is_advice=True))
            else:
                findings.append(_finding(passage, hit, location, is_advice=False))
        if unread and not findings:
            return blocked(unread)
        files = len(self.in_.parts)
        let_pass = {
            Message("{count} exempted", count=len(set(exempted))): exempted,
            Message("{count} shown as advice", count=len(set(advice))): advice,
            Message("{count} outside prose", count=len(outside_prose)): outside_prose,
        }
        apart = listed(amount for amount, matches in let_pass.items() if matches)
        skipped = counts.skipped + Counter(_matches_in(label) for label, _, _ in outside_prose)
        claim = Message(
            "{absent} in {values} of {files}",
            absent=absent,
            values=plural(counts.values, "value"),
            files=plural(files, "file"),
        )
        outcome = judged(
            findings,
            claim=Message("{claim}, apart from {apart}", claim=claim, apart=apart) if apart else claim,
            checked={Message("files"): files, Message("values"): counts.values, **checked},
            exempted=exempted,
            skipped=dict(sorted(skipped.items())),
            advice=advice,
        )
        offered = markers_in(self.in_.selection, self.marker) if self.marker else frozenset()
        if self.match.exempt:
            offered |= set(map(_name, self.match.exempt))
        return replace(outcome, exemptions=offered, exemptions_used=frozenset(used)).with_missing(unread)

    def is_advice(self, token: str) -> bool:
        """Whether a match of this token is only shown."""
        return False

    def _search(self, matcher: Matcher) -> tuple[list[tuple[Scalar, Hit]], Counts, list[Missing]]:
        """The matches, the counts of the whole input, and the files that turn out to be unreadable."""
        narrowed = self._narrowed(matcher)
        files, unread = [], []
        for part in narrowed[0] if narrowed else self.in_.parts:
            try:
                files.append(self.rendered(part))
            except Blocked as error:  # Prose is read only now. One broken file should not hide what the others hold.
                unread.append(error.missing(self.in_.name, self.in_.selection.trace))
        matches = [match for file in files for match in matcher.search(file.haystack)]
        return matches, narrowed[1] if narrowed else Counts.of(files), unread

    def _narrowed(self, matcher: Matcher) -> tuple[Iterable[Part], Counts] | None:
        """From an index, if there is one: the files that may hold a match, and the counts of the whole input."""
        share = self.in_.selection
        if isinstance(share, Share) and isinstance(matcher, TokenMatcher) and matcher.finds_substrings_only:
            render = self.rendered if share.pool.keeps_text else self._rendered_once
            return share.narrowed(matcher, (self.skip, self.keep_keys, self.skip_keys), render)
        return None

    def _rendered_once(self, part: Part) -> Rendered:
        """Like `rendered` for a whole file, but the document keeps nothing of it."""
        if not part.document.is_prose:
            return self._split(part)
        haystack = Haystack(part.document.passages)
        return Rendered(haystack, haystack.size, {})

    def _split(self, part: Part) -> Rendered:
        searched: list[Scalar] = []
        skipped: dict[str, list[Scalar]] = {}
        values = 0
        for scalar, is_key, reason in self._scalars(part):
            if reason is None:
                searched.append(scalar)
                values += not is_key
            elif not is_key:
                skipped.setdefault(reason, []).append(scalar)
        return Rendered(Haystack([*searched, *other_readings(searched)]), values, skipped)

    def _scalars(self, part: Part) -> Iterator[tuple[Scalar, bool, str | None]]:
        """Each scalar, whether it is a key, and why it is left out if it is."""
        document = part.document
        reasons = {selector: Message("values under {selector}", selector=selector) for selector in self.skip}
        cuts = {node: reason for selector, reason in reasons.items() for node in selector.in_document(document)}
        names = document.by_key if self.skip_keys or self.keep_keys else ()
        own = {name: Message("values of the key {name}", name=name) for name in names if _fits(name, self.skip_keys)}
        kept = {name for name in names if _fits(name, self.keep_keys)}

        def enter(node: Node, cut: str | None, by_key: str | None) -> tuple[str | None, str | None]:
            if isinstance(node.key, str):
                by_key = own.get(node.key)
            return None if node.key in kept else cuts.get(node, cut), by_key

        def above(node: Node | None) -> tuple[str | None, str | None]:
            return (None, None) if node is None else enter(node, *above(node.parent))

        stack = [(node, *above(node)) for node in reversed(part.nodes)]
        while stack:
            node, cut, by_key = stack.pop()
            if isinstance(node, Scalar):
                if node.text.strip():
                    yield node, False, by_key or cut
                continue
            below = [(child, *enter(child, child.unsearched or cut, by_key)) for child in node.contents]
            if isinstance(node, Mapping) and document.format.searches_keys:
                for key, (_, child_cut, child_by_key) in zip(node.keys.values(), below, strict=True):
                    yield key, True, child_by_key or child_cut
            stack += reversed(below)


@lru_cache(maxsize=64)
def _matches_in(label: str) -> str:
    return Message("matches in {label}", label=label)


def _fits(name: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatchcase(name, pattern) if "*" in pattern else name == pattern for pattern in patterns)


@lru_cache(maxsize=1024)
def _objection(what: str, use: str, *, is_advice: bool) -> str:
    """Remembered, since one token may match many thousand times."""
    if use:
        return Message("Use {use}, not {what}", use=quoted(use), what=what)
    return Message("{what} is best avoided" if is_advice else "{what} is forbidden here", what=what)


def _context(passage: Scalar, hit: Hit) -> str:
    return fold(passage.text[max(0, hit.start - 20) : hit.end + 20])


def _finding(passage: Scalar, hit: Hit, location: Location, *, is_advice: bool) -> Finding:
    details = details_of(hit.token)
    message = _objection(hit.describe(passage.text), details.use, is_advice=is_advice)
    term = str(passage.text[hit.start : hit.end] if details.pattern else hit.token).strip()
    return passage.finding(location, message, _context(passage, hit), use=details.use, why=details.why, term=term)


def _name(exemption: Exemption) -> str:
    tokens = listed(map(quoted, exemption.tokens))
    return Message(
        "the exemption of {tokens} {condition}" if tokens else "the exemption {condition}",
        tokens=tokens,
        condition=exemption,
    )
