"""The kind `examples`: tokens that each come with an example sentence."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from workbench.gates.base import Gate
from workbench.gates.inputs import Content, Input
from workbench.gates.mutation import Expected, Mutant, Mutation
from workbench.gates.planting import JUNK, changed
from workbench.gates.roles import Example, UsesTokens
from workbench.gates.strictness import EXEMPTIONS, Checked, MoreIsStricter
from workbench.gates.word_lists.entries import entry_in
from workbench.matching import MatchRules, TokenMatcher, fold
from workbench.model import Finding, Outcome, judged
from workbench.model.message import Message
from workbench.model.wording import plural, quoted
from workbench.sources.nodes import Node, Scalar


class Examples(Gate, UsesTokens):
    """Each token catches the example sentence written for it."""

    limit = Message("One example a token says little about its other forms.")

    examples: Annotated[Content, Checked, MoreIsStricter(noun="case")]
    match: Annotated[MatchRules, EXEMPTIONS] = MatchRules()

    def can_use_part_of(self, field: str) -> bool:
        return True

    def compared_entries(self, given: Input) -> dict[str, list[str]]:
        pairs = filter(None, map(pair_of, self.examples.items))
        return {"example": [f"{token.strip()} | {example.strip()}" for token, example in pairs]}

    def check(self) -> Outcome:
        items = self.examples.items
        pairs = [pair_of(item) for item in items]
        matcher = TokenMatcher([pair[0] for pair in pairs if pair and _says_something(pair[0])], self.match)
        findings = [
            Finding(item.location, fault)
            for item, pair in zip(items, pairs, strict=True)
            if (fault := self._fault(pair, matcher))
        ]
        return judged(
            findings,
            claim=Message("each of {tokens} catches its own example", tokens=plural(len(items), "token")),
            checked={Message("examples"): len(items)},
        )

    def _fault(self, pair: tuple[str, str] | None, matcher: TokenMatcher) -> str | None:
        if pair is None:
            return Message('an entry is {{token: …, example: …}} or "token|example", and this one is neither')
        token, example = pair
        if not _says_something(token):
            return Message("the token of {example} is empty or an ellipsis", example=quoted(example))
        if not _says_something(example):
            return Message("the example of {token} is empty or an ellipsis", token=quoted(token))
        if self.match.fold(token) == self.match.fold(example):
            return Message(
                "the example of {token} only repeats the token. Write a sentence that holds it.", token=quoted(token)
            )
        if self.match.fold(token) not in {self.match.fold(hit.token) for hit in matcher.caught(example)}:
            return Message("{token} does not catch its example {example}", token=quoted(token), example=quoted(example))
        return None

    @classmethod
    def examples_in(cls, inputs: Mapping[str, Input]) -> Iterator[Example]:
        if isinstance(examples := inputs["examples"], Content):
            yield from (Example(pair[1], item.location) for item in examples.items if (pair := pair_of(item)))

    def mutations(self) -> Iterator[Mutation]:
        item = self.examples.items[0]
        token, _ = pair_of(item) or ("", "")
        entry = {"token": token, "example": JUNK} if item.children else f"{token}|{JUNK}"
        expected = Expected(item.source.path, "does not catch its example")
        mutant = Mutant(changed(self.examples, {item: entry}), [expected])
        yield Mutation(Message("take {token} out of its example", token=quoted(token)), [mutant])


def pair_of(item: Node) -> tuple[str, str] | None:
    """The token and the example of an entry."""
    if isinstance(item, Scalar):
        token, bar, example = item.text.partition("|")
        return (token, example) if bar else None
    if item.get("pattern") and isinstance(sentence := item.get("example"), Scalar):
        return entry_in(item).text, "" if sentence.data is None else sentence.text
    halves = [item.get("token"), item.get("example")]
    texts = ["" if half.data is None else half.text for half in halves if isinstance(half, Scalar)]
    return (texts[0], texts[1]) if len(texts) == 2 else None


def _says_something(text: str) -> bool:
    return bool(fold(text).strip(" .…⋯‥"))
