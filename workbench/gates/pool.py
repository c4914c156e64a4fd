"""Many files that each subject searches for tokens of its own, searched once for the tokens of all."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ahocorasick_rs import AhoCorasick

from workbench.matching import Haystack, MatchRules
from workbench.sources.nodes import Scalar
from workbench.sources.selection import Part, Selection


class Rendered(NamedTuple):
    """One file's text, parted into what is searched and what is left out."""

    haystack: Haystack
    values: int
    skipped: dict[str, list[Scalar]]


class Index:
    """Which files may hold which tokens. It follows the pool from one version to the next, file by file."""

    def __init__(self, rules: MatchRules) -> None:
        self._rules = rules
        self._parts: tuple[Part, ...] = ()
        self._forms: set[str] = set()
        self._foreseen = 0
        self._automaton: AhoCorasick | None = None
        self._holders: defaultdict[str, set[Part]] = defaultdict(set)
        self._held: dict[Part, set[str]] = {}
        self.counts: dict[Part, Counter[str]] = {}
        """For each file, how many values it has (under the empty name) and how many are skipped, by reason."""
        self.total: Counter[str] = Counter()

    def holders(self, pool: "Pool", forms: Collection[str], render: Callable[[Part], Rendered]) -> set[Part]:
        foreseen, self._foreseen = pool.foreseen[self._foreseen :], len(pool.foreseen)
        fresh = {*forms, *map(self._rules.fold, foreseen)} - self._forms - {""}
        arrived: set[Part] = set()
        if pool.parts is not self._parts:
            now, self._parts = set(pool.parts), pool.parts
            arrived = now - self._held.keys()
            for part in self._held.keys() - now:
                self.total.subtract(self.counts.pop(part))
                for form in self._held.pop(part):
                    self._holders[form].discard(part)
        if fresh:
            automaton = AhoCorasick(fresh)
            for part in self._held:
                self._search(part, render(part), automaton)
            self._forms |= fresh
            self._automaton = AhoCorasick(self._forms) if self._held else automaton
        for part in arrived:
            rendered = render(part)
            self._held[part] = set()
            self.counts[part] = Counter({"": rendered.values, **{why: len(s) for why, s in rendered.skipped.items()}})
            self.total.update(self.counts[part])
            assert self._automaton is not None
            self._search(part, rendered, self._automaton)
        return {part for form in forms for part in self._holders.get(form, ())}

    def _search(self, part: Part, rendered: Rendered, automaton: AhoCorasick) -> None:
        for _, text in rendered.haystack.folded(self._rules.views):
            for form in set(automaton.find_matches_as_strings(text, overlapping=True)):
                self._held[part].add(form)
                self._holders[form].add(part)


@dataclass(frozen=True, eq=False)
class Pool:
    parts: tuple[Part, ...]
    indexes: dict[Hashable, Index]
    """Shared with the pool's earlier and later versions."""
    foreseen: list[str]
    """Tokens that other subjects will ask for. They save time, and change no result."""
    keeps_text: bool
    """Whether folded text is kept for the next search, which a single run does not need."""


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


@dataclass(frozen=True, eq=False)
class Share(Selection):
    """A subject's selection that is a whole pool, less some files."""

    pool: Pool | None = None
    left_out: frozenset[Part] = field(default_factory=frozenset)
