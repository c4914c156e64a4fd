"""The kind `pattern`: a regex that must match nowhere in the text."""

import json
import re
from collections.abc import Iterator
from typing import Annotated

from workbench.gates.mutation import Mutation
from workbench.gates.regex_examples import examples_of
from workbench.gates.scan_mutations import end_files, planted, planted_in_skipped
from workbench.gates.scanning import Scan
from workbench.gates.strictness import NoEffect
from workbench.matching import PatternMatcher, Regex
from workbench.model import Blocked, Cause, Outcome
from workbench.model.message import Message
from workbench.model.wording import quoted


class Pattern(Scan):
    """A regex matches nowhere in the text."""

    limit = Message("Only what the regex describes is looked for.")

    pattern: Regex
    example: Annotated[str | None, NoEffect] = None
    """Text that the regex should match, for `prove` to plant where it cannot make one up."""

    def check(self) -> Outcome:
        if re.fullmatch(r"/.+/[gimu]+", self.pattern.text):
            detail = Message(
                "{pattern} would match only between slashes. Leave them out, with (?i) in front to ignore"
                " case. For prh rules, use a forbid gate with `format: prh`.",
                pattern=quoted(self.pattern.text),
            )
            raise Blocked(Cause.MALFORMED, detail)
        return self.scan(PatternMatcher(self.pattern, self.match), Message("the pattern is not"), {})

    def mutations(self) -> Iterator[Mutation]:
        examples = [self.example] if self.example else list(examples_of(self.pattern))
        if not examples:
            yield Mutation(
                Message("plant text that the pattern matches; if there is any, give it as the gate's example"), ()
            )
            return
        example = json.dumps(examples[0], ensure_ascii=False)
        for part in end_files(self):
            ways = (way for text in examples for way in planted(self, part, [text], exact=False))
            yield Mutation(
                Message("plant {example} in the text of {path}", example=example, path=part.document.path), ways
            )
        yield from planted_in_skipped(self, examples[0])
