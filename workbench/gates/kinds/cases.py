"""The kind `cases`: a token list tried on sentences that it must block and must let pass."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from workbench.gates.base import Gate
from workbench.gates.inputs import Input, Sentences
from workbench.gates.mutation import Expected, Mutant, Mutation
from workbench.gates.planting import changed, uncaught
from workbench.gates.roles import Example, UsesTokens
from workbench.gates.strictness import EXEMPTIONS, WIDER_TOKENS, Checked, MoreIsStricter, Ranked
from workbench.gates.word_lists.inputs import Tokens
from workbench.matching import MatchRules, TokenMatcher
from workbench.model import Finding, Outcome, judged
from workbench.model.message import Message
from workbench.model.wording import listed, quoted

_MENDED_BYPASS = Ranked(loosest_first=("known_bypass", "must_block"))


class Cases(Gate, UsesTokens):
    """The tokens catch each must_block sentence, and no must_pass or known_bypass sentence."""

    limit = Message("Sentences that nobody wrote down are not tried.")
    searches = True

    tokens: Annotated[Tokens, Checked, MoreIsStricter, WIDER_TOKENS]
    cases: Annotated[Sentences, Checked, MoreIsStricter(noun="case"), _MENDED_BYPASS]
    match: Annotated[MatchRules, EXEMPTIONS] = MatchRules()

    def check(self) -> Outcome:
        counts = {name: len(entries) for name, entries in self.cases.groups.items()}
        bypasses = counts.pop("known_bypass")
        return judged(
            self._findings(TokenMatcher(self.tokens.texts, self.match)),
            claim=Message(
                "the tokens catch {must_block} of {must_block} must_block sentences, 0 of {must_pass} must_pass"
                " and 0 of {bypasses} known_bypass",
                must_block=counts["must_block"],
                must_pass=counts["must_pass"],
                bypasses=bypasses,
            ),
            checked={Message("tokens"): len(self.tokens), **counts},
            tallies={"known_bypass": bypasses},
        )

    def _findings(self, matcher: TokenMatcher) -> Iterator[Finding]:
        for group, sentences in self.cases.groups.items():
            for sentence in sentences:
                hits = matcher.caught(sentence.text)
                name = Message("{group} sentence {sentence}", group=group, sentence=quoted(sentence.text))
                if group == "must_block" and not hits:
                    yield Finding(sentence.location, Message("no token catches the {name}", name=name))
                elif group != "must_block" and hits:
                    at = sentence.node.locate(hits[0].start, hits[0].end)
                    by = listed(dict.fromkeys(quoted(hit.token) for hit in hits))
                    if group == "must_pass":
                        yield Finding(at, Message("the {name} is over-blocked by {by}", name=name, by=by))
                    else:
                        yield Finding(
                            at, Message("the {name} is now caught by {by}: move it to must_block", name=name, by=by)
                        )

    @classmethod
    def examples_in(cls, inputs: Mapping[str, Input]) -> Iterator[Example]:
        if isinstance(cases := inputs["cases"], Sentences):
            for group, sentences in cases.groups.items():
                yield from (Example(one.text, one.location, group) for one in sentences)

    def mutations(self) -> Iterator[Mutation]:
        groups = self.cases.groups
        yield uncaught(self.tokens, groups["must_block"][0], self.match)
        blocked = groups["must_block"][0].text
        for group, says in (("must_pass", "over-blocked"), ("known_bypass", "move it to must_block")):
            for sentence in groups[group][:1]:
                mutant = Mutant(changed(self.cases, {sentence.node: blocked}), [Expected(sentence.location.path, says)])
                yield Mutation(Message("put {blocked} under {group}", blocked=quoted(blocked), group=group), [mutant])
