"""Many passages, searched as one text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from workbench.matching.folding import BREAK, View
from workbench.sources.document import Document
from workbench.sources.selection import Part
from workbench.sources.source import Passage


class Haystack:
    """Nearly all text has no match. So passages are folded and searched together, and only the few
    that may hold a match are looked at one by one."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self.passages = passages
        self._folded: dict[tuple[View, ...], list[str]] = {}

    @staticmethod
    def of(document: Document) -> "Haystack":
        return document.derived(Haystack, lambda: Haystack(document.passages))

    @staticmethod
    def of_part(part: Part) -> "Haystack":
        if part.selected is None:
            return Haystack.of(part.document)
        return part.document.derived((Haystack, part.selected), lambda: Haystack(part.passages))

    @cached_property
    def size(self) -> int:
        return len(self.passages)

    def folded(self, views: tuple[View, ...]) -> list[str]:
        """The joined text in each view that differs from the one before."""
        if views not in self._folded:
            texts: list[str] = []
            text = BREAK.join([passage.text.replace(BREAK, "") for passage in self.passages])
            for view in views:
                text = view.of(text)
                if text not in texts:
                    texts.append(text)
            self._folded[views] = texts
        return self._folded[views]

    def candidates(self, views: tuple[View, ...], offsets: Callable[[str], Iterable[int]]) -> Iterator[Passage]:
        """The passages in which `offsets` points at anything, in any view."""
        numbers = set()
        for text in self.folded(views):
            number = at = 0
            for offset in sorted(offsets(text)):
                number += text.count(BREAK, at, offset)
                at = offset
                numbers.add(number)
        return (self.passages[number] for number in sorted(numbers))
