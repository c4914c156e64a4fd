"""A message with variants, such as plurals, written out in each way that a reader can see it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from math import prod
from typing import Any, NamedTuple, TypeVar

from workbench.model import Blocked, Cause, Finding, Location
from workbench.model.message import Message
from workbench.sources import limits
from workbench.sources.building import TextBuilder
from workbench.sources.nodes import Scalar
from workbench.sources.source import Source


class Run(NamedTuple):
    """`value.text[start:end]`. If it is another message's text, `used_at` is the range of the reference to it."""

    value: Scalar
    start: int
    end: int
    used_at: tuple[int, int] | None = None


class Choice(NamedTuple):
    """Variants, of which a reader sees one."""

    variants: Sequence[Sequence["Run | Choice"]]


Parts = Sequence[Run | Choice]


class Readings(Scalar):
    """Its `text` has each reading as a paragraph, so that a phrase is found across the edge of a variant."""

    __slots__ = ("borrowed",)

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.borrowed: list[tuple[int, Run]] = []
        """Each run of another message, with where it begins in the text."""

    def locate(self, start: int, end: int) -> Location:
        """A match that lies wholly in another message's text is shown there."""
        for begins, run in self.borrowed:
            shift = run.start - begins
            if begins <= start and end + shift <= run.end:
                return run.value.locate(start + shift, end + shift)
        return super().locate(start, end)

    def finding(self, location: Location, *arguments: Any, **keywords: Any) -> Finding:
        """Its context is the file's, so that the same match in several readings is one finding."""
        at = self.source.offset(location.line, location.column)
        context = " ".join(self.source.text[max(0, at - 20) : at + 40].split())
        return replace(super().finding(location, *arguments, **keywords), context=context)


class OtherReadings(Readings):
    """The readings of a value that is also searched as typed. Only a match that the typed text lacks is one."""

    __slots__ = ("typed",)
    typed: Scalar

    def finding(self, location: Location, *arguments: Any, **keywords: Any) -> Finding:
        context = super().finding(location, *arguments, **keywords).context
        return replace(self.typed.finding(location, *arguments, **keywords), context=context)

    def marked(self, marker: str, location: Location) -> bool:
        return self.typed.marked(marker, location)


R = TypeVar("R", bound=Readings)


class ReadingWriter:
    """Writes out the messages of one file, within one limit for them all."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._characters = self._runs = 0

    def write(self, parts: Parts, span: tuple[int, int], kind: type[R]) -> R:
        builder, borrowed = TextBuilder(self.source), []
        for reading in self._readings(parts, span):
            if builder:
                builder.add("\n\n", span[1], span[1])
            for run in reading:
                if run.used_at is None:
                    builder.take(run.value, run.start, run.end)
                else:
                    borrowed.append((len(builder), run))
                    builder.add(run.value.text[run.start : run.end], *run.used_at)
        value = builder.build(kind, span)
        value.borrowed = borrowed
        return value

    def count(self, runs: int, characters: int, span: tuple[int, int]) -> None:
        self._runs += runs
        self._characters += characters
        if self._runs > limits.READING_RUNS or self._characters > 2 * limits.FILE_BYTES:
            detail = Message(
                "the variants and references of its messages are too many to write out. Split the file or message."
            )
            raise Blocked(Cause.TOO_LARGE, detail, self.source.locate(span[0], span[0]))

    def _readings(self, parts: Parts, span: tuple[int, int]) -> Iterator[list[Run]]:
        """Every combination of variants."""
        ways = [
            [[part]] if isinstance(part, Run) else [way for one in part.variants for way in self._readings(one, span)]
            for part in parts
        ]
        self.count(prod(map(len, ways)), 0, span)
        for combination in product(*ways):
            runs = [run for way in combination for run in way]
            self.count(len(runs), sum(run.end - run.start for run in runs), span)
            yield runs
