"""A table of results or steps that follows its cases in one file: which case each of its rows is about."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from workbench.model import Blocked, Cause
from workbench.model.message import Message
from workbench.model.wording import quoted
from workbench.sources.cases.model import TABLE_NAME, Case


def with_later_rows(cases: Sequence[Case], rows: Sequence[Case], table: str, since: int) -> list[Case]:
    """`since` is the position of the first case below the last table of results."""
    found = list(cases)
    for row, at in zip(rows, _positions(cases, rows, table, since), strict=True):
        case = found[at]
        steps = (("Steps", row.title), *row.details) if row.title else ()
        references = tuple(dict.fromkeys(case.references + row.references))
        found[at] = replace(case, references=references, details=case.details + steps, runs=case.runs + row.runs)
    return found


def _positions(cases: Sequence[Case], rows: Sequence[Case], table: str, since: int) -> list[int]:
    by_id = defaultdict(list)
    for at, case in enumerate(cases):
        by_id[case.id].append(at)
    is_row_for_row = [row.id for row in rows] == [case.id for case in cases[since:]]
    positions = []
    for index, row in enumerate(rows):
        fitting = by_id[row.id]
        if len(fitting) > 1:
            named = [at for at in fitting if _names_table_of(cases[at], row, table)]
            nearest = [since + index] if is_row_for_row else [at for at in fitting if at >= since]
            fitting = named if len(named) == 1 else nearest
        if len(fitting) != 1:
            detail = Message(
                "several cases have the id {case}, so it is not known whose row this is. Give them different ids,"
                " or add a column with the name of the case's sheet or heading.",
                case=quoted(row.id),
            )
            raise Blocked(Cause.MALFORMED, detail, row.location)
        positions.append(fitting[0])
    return positions


def _names_table_of(case: Case, row: Case, table: str) -> bool:
    """In a cell of its own, or in a name such as `Login results`."""
    name = dict(case.details).get(TABLE_NAME, "").casefold()
    is_in_cell = any(cell.casefold() == name for _, cell in row.details)
    return bool(name and (is_in_cell or re.search(rf"(?<![^\W_]){re.escape(name)}(?![^\W_])", table.casefold())))
