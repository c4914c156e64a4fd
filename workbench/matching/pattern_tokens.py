"""The tokens of a list that are regexes. Each is run only on text that holds a word which it cannot match without."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from importlib import import_module
from typing import Any
from unicodedata import normalize

from ahocorasick_rs import AhoCorasick

from workbench.matching.tokens import Token
from workbench.matching.writing import plain_marks

_HARMLESS_FLAGS = re.compile(r"(?<!\\)\(\?[aims]+\)")
_READ_OTHERWISE_BY_RE = re.compile(r"\[:|\{[^}]*[^\d,}]")
_CLASS = re.compile(r"\[[^]]*\]")
_MARK_IN_WORD = re.compile(r"[^\W\d]\)?\\?['-]\??[\w(]")


class PatternTokens:
    def __init__(self, tokens: Sequence[Token], ignore_case: bool) -> None:
        self._tokens = tokens
        self._ignore_case = ignore_case
        self._always: set[int] = set()
        by_word = defaultdict(list)
        for number, token in enumerate(tokens):
            words = required_words(str(token.details.pattern))
            for word in words:
                by_word[word].append(number)
            if not words:
                self._always.add(number)
        self._words = AhoCorasick(by_word)
        self._needing = list(by_word.values())
        self._found: dict[str, list[tuple[str, int, int]]] = {}

    def matches(self, text: str) -> list[tuple[str, int, int]]:
        """Each match in one paragraph or value."""
        if text not in self._found:
            self._found[text] = list(self._search(text))
        return self._found[text]

    def _search(self, text: str) -> Iterator[tuple[str, int, int]]:
        plain = plain_marks(text)
        words = self._words.find_matches_as_indexes(plain.casefold(), overlapping=True)
        for number in sorted(self._always.union(*(self._needing[word] for word, _, _ in words))):
            token = self._tokens[number]
            pattern, unless = token.details.pattern, token.details.unless_group
            assert pattern is not None
            # A regex may be about the very shape of a quote, so marks are made plain only for one that spells a word.
            spells_word = plain != text and _MARK_IN_WORD.search(_CLASS.sub("", pattern.text))
            for reading in (text, plain) if spells_word else (text,):
                for start, end, groups in pattern.groups(reading, self._ignore_case):
                    if not (unless and groups[unless]):
                        yield token.filled(groups), start, end


@lru_cache(maxsize=1 << 14)
def required_words(pattern: str) -> frozenset[str]:
    """Texts, with case and marks folded, of which every match holds one. None where that cannot be told."""
    if _READ_OTHERWISE_BY_RE.search(pattern):
        return frozenset()
    try:
        with warnings.catch_warnings(action="ignore"):
            # Python has no public way to a regex's syntax tree. Without this one, every regex is run on every text.
            tree = import_module("re._parser").parse(normalize("NFC", _HARMLESS_FLAGS.sub("", pattern)))
        return frozenset(plain_marks(word).casefold() for word in _required(tree))
    except (re.error, ImportError, AttributeError, LookupError, TypeError, ValueError, OverflowError, RecursionError):
        return frozenset()


def _required(tree: Any) -> list[str]:
    choices: list[list[str]] = []
    run = ""
    for operation, value in tree:
        name = str(operation)
        if name == "LITERAL":
            run += chr(value)
            continue
        choices.append([run])
        run = ""
        if name == "SUBPATTERN":
            choices.append(_required(value[3]))
        elif name.endswith("_REPEAT") and value[0]:
            choices.append(_required(value[2]))
        elif name == "BRANCH" and all(branches := [_required(branch) for branch in value[1]]):
            choices.append([word for branch in branches for word in branch])
    usable = [words for words in (*choices, [run]) if words and all(words)]
    return max(usable, key=lambda words: min(map(len, words)), default=[])
