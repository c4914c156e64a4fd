"""The kind `caught`: sentences that a token list must catch."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from workbench.gates.base import Gate
from workbench.gates.inputs import Entries, Input
from workbench.gates.mutation import Mutation
from workbench.gates.planting import uncaught
from workbench.gates.roles import Example, UsesTokens
from workbench.gates.strictness import EXEMPTIONS, WIDER_TOKENS, Checked, MoreIsStricter
from workbench.gates.word_lists.inputs import Tokens
from workbench.matching import MatchRules, TokenMatcher
from workbench.model import Finding, Outcome, judged
from workbench.model.message import Message
from workbench.model.wording import plural, quoted


class Caught(Gate, UsesTokens):
    """Some token catches each sentence."""

    limit = Message("Whether the tokens also block harmless sentences is not checked.")
    searches = True

    tokens: Annotated[Tokens, Checked, MoreIsStricter, WIDER_TOKENS]
    sentences: Annotated[Entries, MoreIsStricter(noun="case")]
    match: Annotated[MatchRules, EXEMPTIONS] = MatchRules()

    def can_use_part_of(self, field: str) -> bool:
        return field == "sentences"

    def check(self) -> Outcome:
        matcher = TokenMatcher(self.tokens.texts, self.match)
        findings = [
            Finding(
                sentence.location,
                Message(
                    "no token of {tokens} catches {sentence}", tokens=self.tokens.name, sentence=quoted(sentence.text)
                ),
            )
            for sentence in self.sentences
            if not matcher.caught(sentence.text)
        ]
        return judged(
            findings,
            claim=Message("a token catches each of {sentences}", sentences=plural(len(self.sentences), "sentence")),
            checked={Message("sentences"): len(self.sentences), Message("tokens"): len(self.tokens)},
        )

    @classmethod
    def examples_in(cls, inputs: Mapping[str, Input]) -> Iterator[Example]:
        if isinstance(sentences := inputs["sentences"], Entries):
            yield from (Example(one.text, one.location) for one in sentences)

    def mutations(self) -> Iterator[Mutation]:
        yield uncaught(self.tokens, next(iter(self.sentences)), self.match)
