"""The kind `mentions`: names that must occur in text or code."""

from collections.abc import Iterator
from typing import Annotated

from workbench.gates.base import Gate
from workbench.gates.inputs import Content
from workbench.gates.mutation import Expected, Mutant, Mutation
from workbench.gates.planting import erased
from workbench.gates.roles import FindsNames
from workbench.gates.strictness import AnyOrder, Checked, MoreIsStricter, SetIsStricter, UnsetIsStricter
from workbench.gates.word_lists.inputs import WordList
from workbench.matching import Haystack, Hit, MatchRules, TokenMatcher, fold
from workbench.model import Finding, Outcome, judged
from workbench.model.message import Message
from workbench.model.wording import plural, quoted
from workbench.sources.code import read_code
from workbench.sources.nodes import Scalar
from workbench.sources.options import Positive
from workbench.sources.paragraphs import is_shown
from workbench.sources.selection import Part


class Mentions(Gate, FindsNames):
    """Every name, or at least N of them, occurs in the text, outside comments."""

    limit = Message("That a name occurs does not show that it is used rightly.")

    names: Annotated[WordList, MoreIsStricter(when=lambda options: options["at_least"] is None)]
    in_: Annotated[Content, Checked]
    at_least: Annotated[Positive | None, MoreIsStricter, UnsetIsStricter] = None
    beside: Annotated[str | None, SetIsStricter] = None
    match: Annotated[MatchRules, AnyOrder] = MatchRules()

    def __post_init__(self) -> None:
        if isinstance(self.beside, str) and not fold(self.beside):
            raise ValueError(Message("beside cannot be blank"))

    def can_use_part_of(self, field: str) -> bool:
        return field == "names" and self.at_least is None

    def _occurrences(self) -> list[tuple[Scalar, Hit]]:
        matcher = TokenMatcher(self.names.texts, self.match)
        found = [pair for part in self.in_.parts for pair in matcher.every_match(_outside_comments(part))]
        neighbour = TokenMatcher([self.beside], self.match) if self.beside else None
        return [
            (passage, hit)
            for passage, hit in found
            if hit.exemption is None
            and is_shown(passage, hit.start, hit.end)
            and (neighbour is None or neighbour.hits(passage.text))
        ]

    def check(self) -> Outcome:
        seen = {self.match.fold(hit.token) for _, hit in self._occurrences()}
        names = len(self.names.forms(self.match))
        place = Message(
            "in {input} beside {word}" if self.beside else "in {input}",
            input=self.in_.name,
            word=quoted(self.beside or ""),
        )
        if self.at_least is None:
            findings = [
                Finding(name.location, Message("{name} does not occur {place}", name=quoted(name.text), place=place))
                for name in self.names
                if self.match.fold(name.text) not in seen
            ]
        else:
            message = Message(
                "{count} of the names in {names} occur {place}; at least {at_least} must",
                count=len(seen),
                names=self.names.name,
                place=place,
                at_least=self.at_least,
            )
            findings = [Finding(self.in_.location, message)] if len(seen) < self.at_least else []
        return judged(
            findings,
            claim=Message(
                "{count} of {names} found {place}", count=len(seen), names=plural(names, "name"), place=place
            ),
            checked={Message("names"): names, Message("files"): len(self.in_.parts)},
        )

    def mutations(self) -> Iterator[Mutation]:
        found, name = self._occurrences(), next(iter(self.names))
        if self.at_least is None:
            form = self.match.fold(name.text)
            found = [(passage, hit) for passage, hit in found if self.match.fold(hit.token) == form]
            what, expected = quoted(name.text), Expected(name.location.path, quoted(name.text))
        else:
            what, expected = (
                Message("every name of {names}", names=self.names.name),
                Expected(self.in_.location.path, "at least"),
            )
        yield Mutation(
            Message("erase {what} from {input}", what=what, input=self.in_.name),
            [Mutant(erased(self.in_, found), [expected])],
        )


def _outside_comments(part: Part) -> Haystack:
    document = part.document
    if not document.format.is_plain_text or part.selected is not None:
        return Haystack.of_part(part)

    def code() -> Haystack:
        passages = read_code(document.source)
        return Haystack.of(document) if passages is None else Haystack(passages)

    return document.derived(read_code, code)
