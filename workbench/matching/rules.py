"""The `match:` options of a gate."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property, partial
from time import perf_counter, thread_time
from typing import TYPE_CHECKING, Literal

from workbench.matching.folding import View, fold, views
from workbench.model.message import Message, joined
from workbench.model.wording import quoted
from workbench.sources import limits
from workbench.sources.expression import Expression
from workbench.sources.regex_timer import RegexTimer, TooSlow, allowance
from workbench.sources.sizes import check_repeats

if TYPE_CHECKING:
    import regex

# Repeats, back references, and any group but a plain one or a lookaround. Escaped ones count too, to be safe.
_MAY_LOOP = re.compile(r"[*+{]|\\[0-9gLX]|\(\?(?![:=!]|<[=!])")
_UNTIMED_STEPS = 10**7


def longest_untimed(pattern: str) -> int:
    """The length up to which a text is searched quickly whatever it holds, so that no time limit is needed.

    A limit costs several times as much as the search of a line. Without loops, a search takes at most one
    step for each character of the text, each character of the pattern, and each way through its choices.
    """
    if _MAY_LOOP.search(pattern):
        return 0
    ways: int = 2 ** (pattern.count("|") + pattern.count("?"))
    return _UNTIMED_STEPS // (ways * (len(pattern) + 1))


class Regex(Expression):
    """A regex from configuration. It runs under a time limit.

    The regex library is slow to load, and is imported only once there is one.
    """

    @staticmethod
    def escape(text: str) -> str:
        import regex

        return regex.escape(text)

    def __init__(self, text: str) -> None:
        import regex

        if "\b" in text:
            raise ValueError(Message("In double quotes, YAML reads \\b as a backspace. Put the regex in single quotes"))
        super().__init__(text)
        self._compiled: dict[tuple[bool, bool], regex.Pattern[str]] = {}
        self._timer = RegexTimer(text)
        try:
            check_repeats(text)
            self._pattern()
        except (regex.error, ValueError, KeyError, RecursionError, OverflowError) as error:
            raise ValueError(Message("{text} is not a valid regex: {error}", text=quoted(text), error=error)) from None

    def _pattern(self, ignore_case: bool = False, backwards: bool = False) -> "regex.Pattern[str]":
        if (ignore_case, backwards) not in self._compiled:
            import regex

            # The text is fully case folded, so the "ß" of a pattern has to match "ss".
            flags = regex.IGNORECASE | regex.FULLCASE if ignore_case else 0
            flags |= regex.REVERSE if backwards else 0
            self._compiled[ignore_case, backwards] = regex.compile(unicodedata.normalize("NFC", self.text), flags)
        return self._compiled[ignore_case, backwards]

    def spans(self, text: str, ignore_case: bool = False) -> list[tuple[int, int]]:
        return [(start, end) for start, end, _ in self.groups(text, ignore_case)]

    @property
    def group_count(self) -> int:
        return self._pattern().groups

    def groups(self, text: str, ignore_case: bool = False) -> list[tuple[int, int, tuple[str, ...]]]:
        """Every match: its range, and its text followed by that of each group.

        An empty match, as of a lookahead, stands for the next character, unless any text has it.
        """
        pattern = self._pattern(ignore_case)

        def search() -> list[tuple[int, int, tuple[str, ...]]]:
            matches = list(pattern.finditer(text, timeout=limits.REGEX_SECONDS))
            found = [(*match.span(), (match[0], *match.groups(""))) for match in matches if match[0]]
            if len(found) < len(matches) and not pattern.search("", timeout=limits.REGEX_SECONDS):
                empty = ((min(match.start(), len(text) - 1), match) for match in matches if not match[0])
                found += [(start, start + 1, ("", *match.groups(""))) for start, match in empty]
            return found

        return self._timer.run(search, text)

    def matching(self, texts: Collection[str], ignore_case: bool = False) -> set[str]:
        """Those of the texts in which it matches."""
        search = self._pattern(ignore_case).search
        seconds = limits.REGEX_SECONDS + allowance(len(texts), sum(map(len, texts)))
        # The wall clock is much cheaper to read, and never behind the processor's.
        by_wall, by_processor = perf_counter() + seconds, thread_time() + seconds
        untimed = 0 if ignore_case else longest_untimed(self.text)  # Case folding adds choices of its own.
        found = set()
        try:
            for text in texts:
                if search(text, timeout=limits.REGEX_SECONDS if len(text) > untimed else None):
                    found.add(text)
                if perf_counter() > by_wall and thread_time() > by_processor:
                    raise TooSlow(self.text, text)
        except TimeoutError:
            raise TooSlow(self.text, text) from None
        return found

    def touches(self, text: str, at: int, *, before: bool, ignore_case: bool = False) -> bool:
        """Whether a match ends at `at` (if `before`) or begins there."""
        pattern = self._pattern(ignore_case, backwards=before)
        start, end = (0, at) if before else (at, len(text))
        match = partial(pattern.match, text, start, end, timeout=limits.REGEX_SECONDS)
        return self._timer.run(match, text, end - start) is not None


@dataclass(frozen=True, kw_only=True)
class Exemption:
    """Frees a match when every condition that it states holds."""

    tokens: tuple[str, ...] = ()
    preceded_by: Regex | None = None
    followed_by: Regex | None = None
    containing: str | None = None

    def __post_init__(self) -> None:
        if not (self.preceded_by or self.followed_by or (self.containing and fold(self.containing))):
            raise ValueError(Message("An exemption needs preceded_by, followed_by or containing"))

    def __str__(self) -> str:
        return self._conditions

    @cached_property
    def _conditions(self) -> str:
        conditions = {
            Message("preceded by {text}", text=self.preceded_by): self.preceded_by,
            Message("followed by {text}", text=self.followed_by): self.followed_by,
            Message("in text containing {text}", text=self.containing): self.containing,
        }
        return joined(Message(" and "), (text for text, value in conditions.items() if value))


@dataclass(frozen=True, kw_only=True)
class MatchRules:
    exempt: tuple[Exemption, ...] = ()
    ignore_case: bool = False
    whole_words: bool = False
    runtime: Literal["jvm"] | None = None
    spacing: Literal["exact", "loose"] = "exact"

    def __post_init__(self) -> None:
        if self.runtime == "jvm" and self.spacing == "loose":
            raise ValueError(Message("A production scanner takes spaces as they are: remove runtime or spacing"))

    @cached_property
    def views(self) -> tuple[View, ...]:
        return views(self.runtime, self.ignore_case)

    def fold(self, text: str) -> str:
        return fold(text, self.runtime, self.ignore_case)

    def exemption_for(self, token: str, text: str, start: int, end: int) -> Exemption | None:
        """The first exemption that frees the match `text[start:end]` of a folded token."""
        for rule in self.exempt:
            if rule.tokens and token not in map(self.fold, rule.tokens):
                continue
            if rule.containing and self.fold(rule.containing) not in text:
                continue
            sides = ((rule.preceded_by, start, True), (rule.followed_by, end, False))
            if all(
                side is None or side.touches(text, at, before=before, ignore_case=self.ignore_case)
                for side, at, before in sides
            ):
                return rule
        return None
