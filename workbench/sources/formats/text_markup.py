"""Plain text with the markup that an input's `markup` describes, as in the scripts of games."""

from collections.abc import Iterator, Sequence

import regex

from workbench.model.message import Message
from workbench.sources import limits
from workbench.sources.building import TextBuilder, list_of
from workbench.sources.edits import Planted, plant_at
from workbench.sources.extracts import Extract
from workbench.sources.formats.base import Format
from workbench.sources.formats.lines import LinesFormat
from workbench.sources.formats.text import TextFormat
from workbench.sources.nodes import Node, Scalar
from workbench.sources.paragraphs import Paragraph
from workbench.sources.regex_timer import RegexTimer, TooSlow, allowance
from workbench.sources.sizes import place_in, too_many
from workbench.sources.source import Source

_SAMPLES = 50


class TextWithMarkup(Format):
    """A match is seen through. Its group `keep` stays, `space` is a space, and `choice` ends a second reading."""

    is_prose = True

    def read(self, source: Source) -> list[Node]:
        lines = self._read(source, LinesFormat("lines"))
        return [list_of(source, lines)] if lines else []

    def paragraphs(self, source: Source) -> list[Paragraph]:
        return self._read(source, (LinesFormat if self.name == "lines" else TextFormat)(self.name))

    def _read(self, source: Source, plain: TextFormat) -> list[Paragraph]:
        text, at, choices = TextBuilder(source), 0, []
        matches = self._matches(source)
        for number, match in enumerate(matches):
            text.copy(at, match.start())
            _add_meaning(text, match)
            if match.groupdict().get("choice"):
                choices.append(_choice(source, matches, number))
            at = match.end()
        text.copy(at, len(source.text))
        if not text:
            return choices
        seen = Extract(text.build(Paragraph))
        return [*seen.in_file(plain.paragraphs(seen)), *choices]

    def _matches(self, source: Source) -> list[regex.Match[str]]:
        """From left to right, with no overlap. Of two that begin at one place, the first in the list counts."""
        searches = [(regex.compile(one, regex.MULTILINE), RegexTimer(one)) for one in self.markup]
        seconds = limits.REGEX_SECONDS + allowance(1, len(source.text))

        def following(number: int, at: int) -> regex.Match[str] | None:
            pattern, timer = searches[number]
            found = (match for match in pattern.finditer(source.text, at, timeout=seconds) if match[0])
            try:
                return timer.run(lambda: next(found, None), source.text)
            except TooSlow as error:
                raise error.at(source.locate(at, at)) from None

        matches: list[regex.Match[str]] = []
        ahead = [following(number, 0) for number in range(len(searches))]
        while first := min(filter(None, ahead), key=lambda match: match.start(), default=None):
            matches.append(first)
            if len(matches) > limits.VALUES:
                raise too_many(place_in(source, first.start()), Message("pieces of markup"))
            at = first.end()
            ahead = [following(n, at) if one and one.start() < at else one for n, one in enumerate(ahead)]
        return matches

    def plant(
        self, source: Source, value: Scalar | None, phrases: Sequence[str], before: str, after: str
    ) -> Iterator[Planted]:
        """Each phrase is split by a piece of the file's own markup, if it has one that may stand inside a word."""
        if value is not None:
            yield from super().plant(source, value, phrases, before, after)
            return
        samples = list(dict.fromkeys(match[0] for match in self._matches(source)))[:_SAMPLES]
        inside = next((one for one in samples if self._is_seen_through(one)), "")

        def stored(phrase: str) -> str:
            return phrase[:1] + inside + phrase[1:] if phrase[:2].isalpha() else phrase

        yield plant_at(source, (0, 0), phrases, (before, f"{after}\n\n{before}", f"{after}\n\n"), stored)

    def _is_seen_through(self, sample: str) -> bool:
        words = Source("", f"a{sample}b 가{sample}나")
        return [one.text for one in self.paragraphs(words)] == ["ab 가나"]


class _Choice(Paragraph):
    __slots__ = ("lead",)
    lead: int

    def counts(self, start: int, end: int) -> bool:
        """What lies wholly before the choice is found in the line itself."""
        return end > self.lead


def _add_meaning(text: TextBuilder, match: regex.Match[str]) -> None:
    groups = match.groupdict()
    if groups.get("keep"):
        text.copy(*match.span("keep"))
    elif groups.get("space"):
        text.add(" ", *match.span())


def _choice(source: Source, matches: list[regex.Match[str]], number: int) -> Paragraph:
    """The line up to a `choice` group, with that group, as Ink shows it among the choices."""
    choice, first = matches[number], number
    reach = max(0, choice.start() - limits.CHOICE_LEAD)
    at = max(reach, source.text.rfind("\n", reach, choice.start()) + 1)
    while first and matches[first - 1].end() > at:
        first -= 1
    text = TextBuilder(source)
    for match in matches[first:number]:
        text.copy(at, max(at, match.start()))
        _add_meaning(text, match)
        at = match.end()
    text.copy(at, choice.start())
    text.copy(*choice.span("choice"))
    paragraph = text.build(_Choice)
    paragraph.lead = len(paragraph.text) - len(choice["choice"])
    return paragraph
