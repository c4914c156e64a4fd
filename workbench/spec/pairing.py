"""Pairs old things with new ones, from the surest evidence to the weakest."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

Old = TypeVar("Old")
New = TypeVar("New")


class Pairing(Generic[Old, New]):
    """Each step pairs some of what the earlier ones left."""

    def __init__(self, old: Sequence[Old], new: Sequence[New]) -> None:
        self.old = dict(enumerate(old))
        self.new = dict(enumerate(new))
        self.all_new = new
        self.found: dict[int, Old] = {}
        """The old thing for each position in the new list."""

    def pair(self, old: int, new: int) -> None:
        self.found[new] = self.old.pop(old)
        del self.new[new]

    def equal(self, old_key: Callable[[Old], Hashable], new_key: Callable[[New], Hashable]) -> None:
        if not (self.old and self.new):
            return
        waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for index, old in self.old.items():
            waiting[old_key(old)].append(index)
        for index, new in list(self.new.items()):
            if candidates := waiting.get(new_key(new)):
                self.pair(candidates.popleft(), index)

    def similar(
        self, old_key: Callable[[Old], tuple[Hashable, str]], new_key: Callable[[New], tuple[Hashable, str]], least: int
    ) -> None:
        """Keys are a group and a text. Within a group, the most alike pair first, down to `least` percent."""
        if not (self.old and self.new):
            return
        from rapidfuzz import fuzz, process

        groups: defaultdict[Hashable, dict[int, str]] = defaultdict(dict)
        for index, old in self.old.items():
            group, text = old_key(old)
            groups[group][index] = text
        scored = []
        for index, new in self.new.items():
            group, text = new_key(new)
            close = process.extract(text, groups.get(group, {}), scorer=fuzz.ratio, score_cutoff=least, limit=20)
            scored += [(-score, abs(index - other), other, index) for _, score, other in close]
        for _, _, old_index, new_index in sorted(scored):
            if old_index in self.old and new_index in self.new:
                self.pair(old_index, new_index)
