"""Pairs old things with new ones, from the surest evidence to the weakest."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Generic, TypeVar

T = TypeVar("T")


class Pairing(Generic[T]):
    """Each step pairs some of what the earlier ones left."""

    def __init__(self, old: Sequence[T], new: Sequence[T]) -> None:
        self.old = dict(enumerate(old))
        self.new = dict(enumerate(new))
        self.found: dict[int, T] = {}
        """The old thing for each position in the new list."""

    def pair(self, old: int, new: int) -> None:
        self.found[new] = self.old.pop(old)
        del self.new[new]

    @contextmanager
    def without(self, is_left_out: Callable[[T], bool]) -> Iterator[None]:
        """Keep some things out of the steps inside."""
        old, new = ({at: side.pop(at) for at in list(side) if is_left_out(side[at])} for side in (self.old, self.new))
        yield
        self.old |= old
        self.new |= new

    def equal(self, key: Callable[[T], Hashable]) -> None:
        waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for index, old in self.old.items():
            waiting[key(old)].append(index)
        for index, new in list(self.new.items()):
            if candidates := waiting.get(key(new)):
                self.pair(candidates.popleft(), index)

    def similar(self, text: Callable[[T], str], least: int, group: Callable[[T], Hashable] = lambda _: None) -> None:
        """Within a group, the most alike texts pair first, down to `least` percent."""
        if not (self.old and self.new):
            return
        from rapidfuzz import fuzz, process

        groups: defaultdict[Hashable, dict[int, str]] = defaultdict(dict)
        for index, old in self.old.items():
            groups[group(old)][index] = text(old)
        scored = []
        for index, new in self.new.items():
            close = process.extract(text(new), groups[group(new)], scorer=fuzz.ratio, score_cutoff=least, limit=20)
            scored += [(-score, abs(index - other), other, index) for _, score, other in close]
        for _, _, old_index, new_index in sorted(scored):
            if old_index in self.old and new_index in self.new:
                self.pair(old_index, new_index)
