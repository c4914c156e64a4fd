"""Many passages, searched as one text."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from workbench.matching.folding import BREAK, View
from workbench.matching.variants import Variant
from workbench.model import Blocked, Cause
from workbench.sources.document import Document
from workbench.sources.nodes import Scalar
from workbench.sources.paragraphs import Lines
from workbench.sources.selection import Part


class Stopped(Blocked):
    """The search of joined passages passed a limit at an offset of that text."""

    def __init__(self, detail: str, joined: str, offset: int) -> None:
        super().__init__(Cause.TOO_LARGE, detail)
        self.passage_number = joined.count(BREAK, 0, offset)
        self.offset_in_passage = offset - (joined.rfind(BREAK, 0, offset) + 1)


class Haystack:
    """Nearly all text has no match. So passages are folded and searched together, and only the few
    that may hold a match are looked at one by one."""

    def __init__(self, passages: Sequence[Scalar]) -> None:
        self.passages = passages
        self._folded: dict[tuple[View, ...], list[tuple[View, str]]] = {}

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

    def folded(self, views: tuple[View, ...]) -> list[tuple[View, str]]:
        """The joined text in each view. A passage that a view leaves as it was is blank in that view."""
        if views not in self._folded:
            text = views[0].of(self.as_typed())
            texts = [(views[0], text)]
            for view in views[1:]:
                before, text = text, view.of(text)
                if text != before:
                    pairs = zip(before.split(BREAK), text.split(BREAK), strict=True)
                    texts.append((view, BREAK.join([new if new != old else "" for old, new in pairs])))
            self._folded[views] = texts
        return self._folded[views]

    def varied(self, variants: Iterable[Variant]) -> Iterator[tuple[View, str]]:
        """The joined text in each variant that applies. A passage that it does not apply to is blank."""
        typed = ""
        for variant in variants:
            if (variant,) not in self._folded:
                self._folded[variant,] = []
                typed = typed or self.as_typed()
                if numbers := set(_passage_numbers(typed, variant.signs_in(typed))):
                    kept = [text if number in numbers else "" for number, text in enumerate(typed.split(BREAK))]
                    self._folded[variant,] = [(variant, variant.of(BREAK.join(kept)))]
            yield from self._folded[variant,]

    def as_typed(self) -> str:
        if isinstance(self.passages, Lines):
            return BREAK.join(self.passages.texts())
        return BREAK.join([passage.text.replace(BREAK, "") for passage in self.passages])

    def holding(self, marks: Iterable[tuple[str, Iterable[int]]]) -> Iterator[Scalar]:
        """The passages in which any of these offsets into joined texts falls."""
        numbers = {number for text, offsets in marks for number in _passage_numbers(text, offsets)}
        return (self.passages[number] for number in sorted(numbers))


def _passage_numbers(joined: str, offsets: Iterable[int]) -> Iterator[int]:
    number = at = 0
    for offset in sorted(offsets):
        number += joined.count(BREAK, at, offset)
        at = offset
        yield number
