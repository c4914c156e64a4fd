"""The `primaryLocationLineHash` by which GitHub follows an alert from commit to commit.

GitHub's upload action computes the same value where a report has none, and warns where a report has another.
"""

import re
import struct
from collections import Counter
from collections.abc import Container

_WINDOW = 100
"""How many UTF-16 code units are hashed, from the start of the line on. Spaces and tabs do not count."""
_BASE = 37
_END = "\uffff" + "\0" * _WINDOW


def line_hashes(data: bytes, lines: Container[int]) -> dict[int, str]:
    """The hash of each of these lines of a file. Lines with one hash are told apart by a number."""
    text = re.sub(r"\r\n?", "\n", data.decode(errors="replace")).replace(" ", "").replace("\t", "")
    padded = text + _END
    starts = [0, *(line_end.end() for line_end in re.finditer("\n", text))]
    seen: Counter[bytes] = Counter()
    hashes = {}
    for line, start in enumerate(starts, 1):
        window = padded[start : start + _WINDOW].encode("utf-16-be")[: 2 * _WINDOW]
        seen[window] += 1
        if line in lines:
            hashes[line] = f"{_polynomial(window):x}:{seen[window]}"
    return hashes


def _polynomial(window: bytes) -> int:
    value = 0
    for unit in struct.unpack(f">{_WINDOW}H", window):
        value = (value * _BASE + unit) % 2**64
    return value
