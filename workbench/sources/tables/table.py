"""A table as rows of text, and which row is its header."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise

NumberedRow = tuple[int, list[str]]
"""A line number, and cells with no space around them."""

HEADER_ROWS = 50
"""The header is among this many rows that are not blank."""

_NUMBER_OR_DATE = re.compile(r"v?\d[\d\s.,:/년월일-]*")


@dataclass
class Table:
    rows: list[NumberedRow]
    name: str = ""
    merged: Mapping[int, Mapping[int, str]] = field(default_factory=dict)
    """By line and column, the text of a merged cell that starts in a row above."""
    hidden: bool = False


def column_letters(column: int) -> str:
    """A for 0, AA for 26."""
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def header_by_shape(rows: Sequence[Sequence[str]]) -> int:
    """The index of the first row that names most of the columns in use. A title, or a line such as `Author, Kim`,
    names too few. The first column needs no name, as in `,en,ko`.
    """
    filled = list(islice(((index, cells) for index, cells in enumerate(rows) if any(cells)), HEADER_ROWS))
    uses = Counter(column for _, cells in filled for column, cell in enumerate(cells) if cell)
    in_use = sorted(column for column, count in uses.items() if count > 1 and count * 5 >= len(filled))
    to_name = set(in_use[1:] or in_use or uses)
    for (index, cells), (next_index, next_cells) in pairwise([*filled, (0, [])]):
        named = {column for column, cell in enumerate(cells) if cell}
        is_above_wider_table = next_index > index + 1 and sum(map(bool, next_cells)) > len(named) + (0 not in named)
        if len(named & to_name) >= 0.7 * len(to_name) and not (is_above_wider_table or _is_label_and_value(cells)):
            return index
    return filled[0][0] if filled else 0


def _is_label_and_value(cells: Sequence[str]) -> bool:
    """Whether the row is like `Version, 1.2` or `Date:, May`, above a table that is as narrow."""
    texts = [cell for cell in cells if cell]
    if len(texts) not in (2, 4) or _NUMBER_OR_DATE.fullmatch(texts[0]):
        return False
    is_dated = _NUMBER_OR_DATE.fullmatch(texts[-1]) and not texts[-1].isdigit()
    return bool(is_dated) or (texts[0].endswith(":") and not texts[1].endswith(":"))
