"""The time that a regex from configuration may take, on one text and over many."""

from collections.abc import Callable
from time import thread_time
from typing import TypeVar

from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message
from workbench.model.wording import quoted
from workbench.sources import limits

T = TypeVar("T")


def allowance(texts: int, characters: int) -> float:
    """The seconds that a sound regex stays well within."""
    return texts * limits.REGEX_SECONDS_A_TEXT + characters * limits.REGEX_SECONDS_A_CHARACTER


class TooSlow(Blocked):
    """A regex ran out of time on `text`. Whoever knows where that text stands raises `at` instead."""

    def __init__(self, pattern: str, text: str) -> None:
        detail = Message(
            "the regex {pattern} ran longer than {most:g} s. Simplify it.",
            pattern=quoted(pattern),
            most=limits.REGEX_SECONDS,
        )
        super().__init__(Cause.TOO_LARGE, detail)
        self.text = text

    def at(self, location: Location) -> Blocked:
        return Blocked(self.cause, self.detail, location)


class RegexTimer:
    """Adds up what one regex takes beyond its allowance. It counts processor time, so a busy machine adds nothing."""

    def __init__(self, pattern: str) -> None:
        self.pattern = pattern
        self._over = 0.0

    def run(self, search: Callable[[], T], text: str, characters: int | None = None) -> T:
        """`characters` is how much of the text is searched, if not all."""
        allowed = allowance(1, len(text) if characters is None else characters)
        began = thread_time()
        try:
            found = search()
            self._over = max(0.0, self._over + thread_time() - began - allowed)
            if self._over <= limits.REGEX_SECONDS:
                return found
        except TimeoutError:
            pass
        self._over = 0.0
        raise TooSlow(self.pattern, text)
