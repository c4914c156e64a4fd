"""Many files that each subject searches for tokens of its own, searched once for the tokens of all."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from ahocorasick_rs import AhoCorasick

from workbench.matching import Haystack, MatchRules, TokenMatcher
from workbench.matching.variants import Variant
from workbench.matching.writing import plain_marks
from workbench.model import Blocked
from workbench.model.guesses import Guess
from workbench.sources.document import Document
from workbench.sources.nodes import Scalar
from workbench.sources.selection import Part, Selection


class Rendered(NamedTuple):
    """One file's text, parted into what is searched and what is left out."""

    haystack: Haystack
    values: int
    skipped: dict[str, list[Scalar]]


Render = Callable[[Part], Rendered]


@dataclass
class Counts:
    """How many values of some files are searched, and how many are skipped for each reason."""

    values: int = 0
    skipped: Counter[str] = field(default_factory=Counter)

    @classmethod
    def of(cls, files: Iterable[Rendered]) -> "Counts":
        counts = cls()
        for rendered in files:
            counts.values += rendered.values
            for reason, scalars in rendered.skipped.items():
                counts.skipped[reason] += len(scalars)
        return counts

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(self.values + other.values, self.skipped + other.skipped)

    def __sub__(self, other: "Counts") -> "Counts":
        return Counts(self.values - other.values, self.skipped - other.skipped)


class TokenIndex:
    """Which files may hold which tokens. It follows a pool from one version to the next, file by file."""

    def __init__(self, rules: MatchRules, variants: Sequence[Variant] = ()) -> None:
        self.counts: dict[Part, Counts] = {}
        self.total = Counts()
        self._rules = rules
        self._variants = variants
        self._parts: tuple[Part, ...] = ()
        self._forms: set[str] = set()
        """The tokens that every file was searched for, folded."""
        self._expected_taken = 0
        self._automaton = AhoCorasick([])
        self._holders: defaultdict[str, set[Part]] = defaultdict(set)
        self._held: dict[Part, set[str]] = {}

    def holders(self, pool: "Pool", tokens: Collection[str], render: Render) -> set[Part]:
        forms = set(map(self._form, tokens))
        expected = pool.expected_tokens[self._expected_taken :]
        self._expected_taken += len(expected)
        arrived: set[Part] = set()
        if pool.parts is not self._parts:
            self._parts = pool.parts
            current = set(pool.parts)
            for part in self._held.keys() - current:
                self._remove_file(part)
            arrived = current.difference(self._held)
        self._add_forms({*forms, *map(self._form, expected)}, render)
        for part in arrived:
            self._add_file(part, render(part))
        return {part for form in forms for part in self._holders.get(form, ())}

    def _form(self, token: str) -> str:
        return plain_marks(self._rules.fold(token))

    def _add_forms(self, forms: set[str], render: Render) -> None:
        if new := forms - self._forms - {""}:
            automaton = AhoCorasick(new)
            for part in self._held:
                self._search(part, render(part), automaton)
            self._automaton = AhoCorasick(self._forms | new) if self._forms else automaton
            self._forms |= new

    def _add_file(self, part: Part, rendered: Rendered) -> None:
        self._held[part] = set()
        self.counts[part] = Counts.of([rendered])
        self.total += self.counts[part]
        self._search(part, rendered, self._automaton)

    def _remove_file(self, part: Part) -> None:
        self.total -= self.counts.pop(part)
        for form in self._held.pop(part):
            self._holders[form].discard(part)

    def _search(self, part: Part, rendered: Rendered, automaton: AhoCorasick) -> None:
        for _, text in (*rendered.haystack.folded(self._rules.views), *rendered.haystack.varied(self._variants)):
            for form in set(automaton.find_matches_as_strings(plain_marks(text), overlapping=True)):
                self._held[part].add(form)
                self._holders[form].add(part)


@dataclass(frozen=True, eq=False)
class Pool:
    """The files that all subjects share."""

    parts: tuple[Part, ...]
    read_as: Counter[str]
    """The number of files in each format."""
    guesses: frozenset[Guess]
    indexes: dict[Hashable, TokenIndex]
    """Shared with the pool's earlier and later versions."""
    expected_tokens: list[str]
    """Tokens that other subjects will ask for. They save time, and change no result."""
    keeps_text: bool
    """Whether folded text is kept for the next search, which a single run does not need."""
    marked_lines: dict[str, frozenset[str]] = field(default_factory=dict)
    """For each marker that a gate has asked for, where it stands in the files."""

    @cached_property
    def documents(self) -> frozenset[Document]:
        return frozenset(part.document for part in self.parts)


class Remainder(Sequence[Part]):
    """A pool's files less a few, without a copy of the list for each subject."""

    def __init__(self, parts: tuple[Part, ...], cuts: list[int]) -> None:
        self._parts = parts
        self._cuts = cuts

    def __len__(self) -> int:
        return len(self._parts) - len(self._cuts)

    def __iter__(self) -> Iterator[Part]:
        cuts = set(self._cuts)
        return (part for index, part in enumerate(self._parts) if index not in cuts)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[one] for one in range(len(self))[index]]
        at = range(len(self))[index]
        for cut in self._cuts:
            at += cut <= at
        return self._parts[at]


@dataclass(frozen=True, eq=False, kw_only=True)
class Share(Selection):
    """A subject's selection that is a whole pool, less some files."""

    pool: Pool
    left_out: frozenset[Part]

    def holds(self, document: Document) -> bool:
        return document in self.pool.documents and Part(document) not in self.left_out

    def narrowed(self, matcher: TokenMatcher, options: Hashable, render: Render) -> tuple[set[Part], Counts] | None:
        """The few files that may hold a token, and the counts of all. None if some file cannot be indexed.

        `options` is whatever decides how `render` renders a file.
        """
        key = (options, matcher.rules.views, *matcher.variants)
        # The index is taken out while it changes, so that a half-built one never answers.
        index = self.pool.indexes.pop(key, None) or TokenIndex(matcher.rules, matcher.variants)
        try:
            holders = index.holders(self.pool, matcher.tokens, render)
        except Blocked:  # The file at fault may be one that this subject leaves out.
            return None
        self.pool.indexes[key] = index
        left_out = sum((index.counts[part] for part in self.left_out), Counts())
        return holders - self.left_out, index.total - left_out
