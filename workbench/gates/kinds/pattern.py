from workbench.gates.scanning import Scan
from workbench.matching import PatternMatcher, Regex
from workbench.model import Outcome


class Pattern(Scan):
    """A regex matches nowhere in the text."""

    limit = "Only what the regex describes is looked for."

    pattern: Regex
    example: str | None = None
    """Text that the regex should match, for `prove` to plant where it cannot make one up."""

    def check(self) -> Outcome:
        return self.scan(PatternMatcher(self.pattern, self.match), "the pattern is not", {})
