"""The kind `forbid`: tokens that must not be in the text."""

from collections.abc import Iterator
from typing import Annotated

from workbench.gates.inputs import Entries
from workbench.gates.mutation import Mutation
from workbench.gates.roles import UsesTokens
from workbench.gates.scan_mutations import end_files, planted, planted_in_skipped
from workbench.gates.scanning import Scan
from workbench.gates.strictness import WIDER_TOKENS, MoreIsStricter
from workbench.matching import TokenMatcher
from workbench.model import Outcome
from workbench.model.wording import plural, quoted


class Forbid(Scan, UsesTokens):
    """No token is in the text."""

    limit = "Other wordings of the same meaning are not looked for."
    searches = True

    tokens: Annotated[Entries, MoreIsStricter, WIDER_TOKENS]

    def check(self) -> Outcome:
        matcher = TokenMatcher(self.tokens.texts, self.match)
        count = len(matcher.tokens)
        absent = f"none of these {count} surface forms is" if count > 1 else "this 1 surface form is not"
        return self.scan(matcher, absent, {"tokens": count})

    def mutations(self) -> Iterator[Mutation]:
        tokens = list({self.match.fold(text): text.strip() for text in self.tokens.texts}.values())
        first, *others = end_files(self)
        description = f"plant each of {plural(len(tokens), 'token')} in {first.document.path}"
        yield Mutation(description, planted(self, first, tokens))
        for last in others:
            yield Mutation(f"plant {quoted(tokens[-1])} in {last.document.path}", planted(self, last, tokens[-1:]))
        yield from planted_in_skipped(self, tokens[0])
