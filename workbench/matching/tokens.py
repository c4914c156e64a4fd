"""A token with what its word list says about it."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from workbench.matching.rules import Regex

_GROUP = re.compile(r"\$(\d)")
_LINE_WRAP = re.compile(r"[ \t]*\n[ \t]*")


@dataclass(frozen=True, kw_only=True)
class Details:
    """What an entry of a word list may say besides its text."""

    pattern: Regex | None = None
    """What is searched for. The token's text is then only its name."""
    use: str = ""
    why: str = ""
    level: Literal["error", "advice"] = "error"
    except_: Regex | None = None
    """A match in which this is found is none."""
    unless_group: int = 0
    """A match in which this group of the pattern holds text is none."""

    def allows(self, written: str) -> bool:
        """Whether a match, as it was typed, is what the list asks for."""
        if not (self.use or self.except_):
            return False
        unwrapped = _LINE_WRAP.sub(" ", written)
        return unwrapped == self.use or bool(self.except_ and self.except_.spans(unwrapped))


class Token(str):
    """The text of an entry, carrying its details to wherever a plain token can go."""

    details: Details

    def __new__(cls, text: str, details: Details | None = None) -> "Token":
        token = super().__new__(cls, text)
        token.details = details or _NONE
        return token

    def filled(self, groups: tuple[str, ...]) -> "Token":
        """With `$0` and `$1` in `use` and `why` replaced by the groups of one match."""

        def group(reference: re.Match[str]) -> str:
            number = int(reference[1])
            return groups[number] if number < len(groups) else reference[0]

        details = self.details
        if "$" not in details.use + details.why:
            return self
        return Token(self, replace(details, use=_GROUP.sub(group, details.use), why=_GROUP.sub(group, details.why)))


_NONE = Details()


def details_of(token: str) -> Details:
    return token.details if isinstance(token, Token) else _NONE
