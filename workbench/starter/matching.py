"""Chooses how a word list is matched, from the writing of its phrases."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from workbench.model import Blocked
from workbench.starter.word_lists import FoundList

_HANGUL = re.compile("[가-힣]")
_SHORT_WORD = re.compile("[A-Za-z]{1,4}")


def match_options(phrases: Sequence[str], lists: Sequence[FoundList]) -> str:
    """`whole_words` lets "whitelisted" pass, so it is set only for a short word, which longer ones hold by chance."""
    texts = [*phrases, *(text for one in lists for text in _texts_of(one))]
    options = ["ignore_case: true"]
    if any(map(_HANGUL.search, texts)):
        options.append("spacing: loose")
    elif all(text.isascii() for text in texts) and any(map(_SHORT_WORD.fullmatch, texts)):
        options.append("whole_words: true")
    return f"{{{', '.join(options)}}}"


def _texts_of(found: FoundList) -> Iterator[str]:
    with suppress(Blocked):
        for passage in found.file.document().passages:
            yield from map(str.strip, passage.text.splitlines())
