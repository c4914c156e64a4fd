"""The kind `forbid`: tokens that must not be in the text."""

from collections.abc import Iterator
from typing import Annotated, Literal

from workbench.gates.mutation import Mutation
from workbench.gates.planting import JUNK
from workbench.gates.regex_examples import examples_of
from workbench.gates.roles import UsesTokens
from workbench.gates.scan_mutations import end_files, planted, planted_in_skipped
from workbench.gates.scanning import Scan
from workbench.gates.strictness import WIDER_TOKENS, MoreIsStricter, Ranked
from workbench.gates.word_lists.inputs import Tokens
from workbench.matching import TokenMatcher, details_of, fold
from workbench.model import Outcome
from workbench.model.message import Message
from workbench.model.wording import plural, quoted


class Forbid(Scan, UsesTokens):
    """No token is in the text."""

    limit = Message("Other wordings of the same meaning are not looked for.")
    searches = True

    tokens: Annotated[Tokens, MoreIsStricter, WIDER_TOKENS]
    fail_on: Annotated[Literal["error", "advice"], Ranked("level-lowered", loosest_first=("error", "advice"))] = "error"

    def check(self) -> Outcome:
        matcher = TokenMatcher(self.tokens.texts, self.match)
        count = len(matcher.tokens)
        if count > 1:
            absent = Message("none of these {count} surface forms is", count=count)
            absent.shown_as("none of these {count} phrases is")
        else:
            absent = Message("this 1 surface form is not").shown_as("this phrase is not")
        return self.scan(matcher, absent, {Message("tokens"): count})

    def is_advice(self, token: str) -> bool:
        return self.fail_on == "error" and details_of(token).level == "advice"

    def mutations(self) -> Iterator[Mutation]:
        matcher = TokenMatcher(self.tokens.texts, self.match)
        failing = [token for token in matcher.tokens if not self.is_advice(token)]
        phrases = [token.strip() for token in failing if not details_of(token).pattern]
        patterns = [token for token in failing if details_of(token).pattern]
        first, *others = end_files(self)
        if phrases:
            description = Message(
                "plant each of {tokens} in {path}", tokens=plural(len(phrases), "token"), path=first.document.path
            )
            yield Mutation(description, planted(self, first, phrases))
        examples = [example for token in patterns if (example := self._example(token))]
        if examples:
            description = Message(
                "plant text for {count} of {patterns} in {path}",
                count=len(examples),
                patterns=plural(len(patterns), "pattern"),
                path=first.document.path,
            )
            yield Mutation(description, planted(self, first, examples, named=False))
        if texts := phrases or examples:
            for last in others:
                yield Mutation(
                    Message("plant {text} in {path}", text=quoted(texts[-1]), path=last.document.path),
                    planted(self, last, texts[-1:]),
                )
            yield from planted_in_skipped(self, texts[0])

    def _example(self, token: str) -> str | None:
        """Text that is all one match of a regex token, also among other words."""
        pattern = details_of(token).pattern
        assert pattern is not None
        matcher, start = TokenMatcher([token], self.match), len(JUNK) + 1
        for text in (variant for one in examples_of(pattern) for variant in (one, one.swapcase())):
            hits = matcher.hits(f"{JUNK} {text} {JUNK}") if text == fold(text) else []
            if any(hit.start == start and hit.exemption is None for hit in hits):
                return text
        return None
