"""The time that a regex from configuration may take, on one text and over many."""

from collections.abc import Callable
from time import thread_time
from typing import TypeVar

from workbench.model import Blocked, Cause
from workbench.model.message import Message
from workbench.model.wording import quoted
from workbench.sources import limits

T = TypeVar("T")


def allowance(texts: int, characters: int) -> float:
    """The seconds that a sound regex stays well within."""
    return texts * limits.REGEX_SECONDS_A_TEXT + characters * limits.REGEX_SECONDS_A_CHARACTER


def too_slow(pattern: str) -> Blocked:
    detail = Message(
        "the regex {pattern} ran longer than {most:g} s. Simplify it.",
        pattern=quoted(pattern),
        most=limits.REGEX_SECONDS,
    )
    return Blocked(Cause.TOO_LARGE, detail)


class RegexTimer:
    """Adds up what one regex takes beyond its allowance. It counts processor time, so a busy machine adds nothing."""

    def __init__(self, pattern: str) -> None:
        self.pattern = pattern
        self._over = 0.0

    def run(self, search: Callable[[], T], characters: int) -> T:
        began = thread_time()
        try:
            found = search()
            self._over = max(0.0, self._over + thread_time() - began - allowance(1, characters))
            if self._over <= limits.REGEX_SECONDS:
                return found
        except TimeoutError:
            pass
        self._over = 0.0
        raise too_slow(self.pattern)
