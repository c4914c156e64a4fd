"""Steps that rewrite text, and can also tell where each character of the result came from."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

Edit = tuple[int, int, int]
"""The start and end of a range that is replaced, and the length of what replaces it."""


class Traced:
    """Rewritten text, with the way back to the text as it was typed."""

    def __init__(self, text: str, before: "Traced | None" = None, edits: Iterable[Edit] = ()) -> None:
        self.text = text
        self._before = before
        self._edits = list(edits)
        self._starts = []
        """Where what each edit wrote begins in `text`."""
        growth = 0
        for start, end, length in self._edits:
            self._starts.append(start + growth)
            growth += length - (end - start)

    def origin(self, start: int, end: int) -> tuple[int, int]:
        if self._before is None:
            return start, end
        return self._before.origin(self._came_from(start)[0], self._came_from(end - 1)[1])

    def _came_from(self, index: int) -> tuple[int, int]:
        number = bisect_right(self._starts, index) - 1
        if number < 0:
            return index, index + 1
        start, end, length = self._edits[number]
        beyond = index - self._starts[number] - length
        return (start, end) if beyond < 0 else (end + beyond, end + beyond + 1)


class Step:
    def apply(self, text: str) -> str:
        raise NotImplementedError

    def edits(self, text: str) -> Iterator[Edit]:
        """What `apply` does to the text, in order. One character that becomes one other can be left out."""
        raise NotImplementedError

    def trace(self, traced: Traced) -> Traced:
        text = self.apply(traced.text)
        return traced if text == traced.text else Traced(text, traced, self.edits(traced.text))


@dataclass(frozen=True)
class Replace(Step):
    pattern: re.Pattern[str]
    by: str | Callable[[re.Match[str]], str]
    needs: str = ""
    """What every match holds. Looking for it is much quicker than running the regex."""

    def apply(self, text: str) -> str:
        return self.pattern.sub(self.by, text) if self.needs in text else text

    def edits(self, text: str) -> Iterator[Edit]:
        for match in self.pattern.finditer(text):
            yield *match.span(), len(self.by if isinstance(self.by, str) else self.by(match))


class Drop(Replace):
    """For a pattern that is a few characters, which `str.replace` removes faster."""

    def apply(self, text: str) -> str:
        for char in self.pattern.pattern.strip("[]"):
            text = text.replace(char, "")
        return text


class Unwrap(Replace):
    """For marks on both sides of the group `kept`, whose characters keep their own origins."""

    def __init__(self, pattern: re.Pattern[str], needs: str) -> None:
        super().__init__(pattern, r"\g<kept>", needs)

    def edits(self, text: str) -> Iterator[Edit]:
        for match in self.pattern.finditer(text):
            yield match.start(), match.start("kept"), 0
            yield match.end("kept"), match.end(), 0


class Compose(Step):
    def apply(self, text: str) -> str:
        return unicodedata.normalize("NFC", text)

    def edits(self, text: str) -> Iterator[Edit]:
        start = 0
        for end in range(1, len(text) + 1):
            if end == len(text) or self._parts(text[max(start, end - 8) : end], text[end]):
                yield start, end, len(self.apply(text[start:end]))
                start = end

    def _parts(self, before: str, char: str) -> bool:
        """Whether `char` begins a new character for a reader."""
        if unicodedata.combining(unicodedata.normalize("NFD", char)[0]):
            return False
        return self.apply(before + char) == self.apply(before) + self.apply(char)


class Lower(Step):
    def apply(self, text: str) -> str:
        # Case folding makes the dotted capital I two characters, and then "İstanbul" would not hold "istanbul".
        return text.replace("İ", "i").casefold()

    def edits(self, text: str) -> Iterator[Edit]:
        growing = {char: length for char in set(text) if (length := len(self.apply(char))) > 1}
        if growing:
            yield from ((at, at + 1, growing[char]) for at, char in enumerate(text) if char in growing)
