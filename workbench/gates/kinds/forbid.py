from workbench.gates.inputs import Entries
from workbench.gates.scanning import Scan
from workbench.matching import TokenMatcher
from workbench.model import Outcome


class Forbid(Scan):
    """No token is in the text."""

    limit = "Other wordings of the same meaning are not looked for."

    tokens: Entries

    def check(self) -> Outcome:
        matcher = TokenMatcher(self.tokens.texts, self.match)
        count = len(matcher.tokens)
        absent = f"none of these {count} surface forms is" if count > 1 else "this 1 surface form is not"
        return self.scan(matcher, absent, {"tokens": count})
