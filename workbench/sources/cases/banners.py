"""Rows that head a section of a sheet, as `Login` or `2. Payment` does. They are no cases."""

import re
from collections.abc import Sequence
from itertools import pairwise

from workbench.sources.cases.header import Header
from workbench.sources.tables.table import NumberedRow

_NUMBER = re.compile(r"\d+")


def banner_lines(header: Header, body: Sequence[NumberedRow]) -> set[int]:
    """A banner has a name and lacks what the table's cases have: ids like theirs, or else steps."""
    steps = [at for at in header.steps if at != header.title]
    naming = {header.id, header.title, *header.categories, *(header.rules if steps else ())}
    bare = {line for line, cells in body if _only_names(cells, naming)}
    full = [cells for line, cells in body if line not in bare]
    if not (bare and full):
        return set()
    ids = [] if header.id is None else [cells[header.id] for cells in full]
    shapes = {_NUMBER.sub("0", id) for id in ids if id}
    steps_are_the_rule = len(full) >= len(bare) and all(any(cells[at] for at in steps) for cells in full)
    lines = set()
    for (line, cells), (_, following) in pairwise([*body, (0, body[-1][1])]):
        if line not in bare:
            continue
        id, title = ("" if at is None else cells[at] for at in (header.id, header.title))
        if not id:
            has_links = any(cells[at] for at in header.rules)
            is_banner = bool(title) and (bool(shapes) or (steps_are_the_rule and not has_links))
        else:
            is_above_its_parts = header.id is not None and _is_part_of(following[header.id], id)
            is_banner = _NUMBER.sub("0", id) not in shapes and (title in ("", id) or is_above_its_parts)
        if is_banner:
            lines.add(line)
    return lines


def _is_part_of(id: str, whole: str) -> bool:
    """As `2.1` is of `2`."""
    return id.startswith((f"{whole.rstrip('.')}.", f"{whole}-"))


def _only_names(cells: Sequence[str], naming: set[int | None]) -> bool:
    """An export may repeat the text of a merged cell in each of its columns."""
    is_repeated = len(cells) > 2 and len(set(cells)) == 1
    return is_repeated or not any(cell for at, cell in enumerate(cells) if at not in naming)
