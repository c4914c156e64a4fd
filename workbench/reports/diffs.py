"""Differences between two texts, word by word."""

import re
import unicodedata
from collections.abc import Iterator
from difflib import SequenceMatcher

from diff_match_patch import diff_match_patch

from workbench.reports.lines import Line, Span, line, muted

_WORD = re.compile(r"\s+|\w+|[^\w\s]+")
_FIRST_CODE = 0x10000
_MOST_BLOCK = 20


def word_diff(old: str, new: str) -> list[Span]:
    """The new text with `[-removed-]` and `{+added+}` words, so that it reads without colour too."""
    # Each word becomes one character for the diff, so that no syllable or joined emoji is split.
    codes: dict[str, str] = {}
    coded = [
        "".join(codes.setdefault(word, chr(_FIRST_CODE + len(codes))) for word in _WORD.findall(text))
        for text in (unicodedata.normalize("NFC", old), unicodedata.normalize("NFC", new))
    ]
    words = list(codes)
    differ = diff_match_patch()
    changes = differ.diff_main(*coded, False)
    differ.diff_cleanupSemantic(changes)
    spans = []
    for operation, code in changes:
        text = "".join(words[ord(char) - _FIRST_CODE] for char in code)
        if operation == differ.DIFF_EQUAL:
            spans.append(Span(text))
        else:
            spans.append(Span(f"{{+{text}+}}", "added") if operation > 0 else Span(f"[-{text}-]", "removed"))
    return spans


def file_diff(old: str, new: str) -> Iterator[Line]:
    """The lines that differ, each under its number in the new text."""
    if old.endswith("\n") and new.endswith("\n"):
        old, new = old[:-1], new[:-1]
    before, after = old.split("\n"), new.split("\n")
    width = len(str(len(after)))
    for tag, old_from, old_to, start, end in SequenceMatcher(None, before, after).get_opcodes():
        if tag == "equal":
            continue
        gone, come = before[old_from:old_to], after[start:end]
        alike = len(gone) == len(come) or max(len(gone), len(come)) <= _MOST_BLOCK
        paired = min(len(gone), len(come)) if alike else 0
        rows = [(start + n + 1, word_diff(gone[n], come[n])) for n in range(paired)]
        rows += [(0, [Span(f"[-{text}-]", "removed")]) for text in gone[paired:]]
        rows += [(start + n + 1, [Span(f"{{+{come[n]}+}}", "added")]) for n in range(paired, len(come))]
        for number, spans in rows:
            yield line(muted(f"{number or '':>{width}} │ "), *spans, hang=width + 3)
