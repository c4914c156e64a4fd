"""Ids that begin again for each tab or feature, as `TC-01` or `1` does in many sheets that are kept by hand."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from workbench.sources.cases.model import TABLE_NAME, Case


def with_restarts_apart(cases: Sequence[Case]) -> Iterator[Case]:
    """From each restart on, an id is followed by the name of its table, or else by the number of its series."""
    series, suffix, used = 1, "", set[str]()
    for at, case in enumerate(cases):
        if at > 1 and _restarts(cases, at, has_before=series > 1):
            series += 1
            table = dict(case.details).get(TABLE_NAME, "")
            is_new_table = table and table != dict(cases[at - 1].details).get(TABLE_NAME) and table not in used
            suffix = f" ({table if is_new_table else series})"
            used.add(table)
        yield replace(case, id=case.id + suffix) if suffix else case


def _restarts(cases: Sequence[Case], at: int, *, has_before: bool) -> bool:
    """One repeated id is a slip, and the same title under it is a copy. The first two again are a new series."""
    first, second, case = cases[0], cases[1], cases[at]
    is_copy = case.title == first.title and (case.title or case.details == first.details)
    if case.id != first.id or is_copy or first.id == second.id:
        return False
    return has_before or [one.id for one in cases[at + 1 : at + 2]] == [second.id]
