"""Ids that begin again for each tab or feature, as `TC-01` or `1` does in many sheets that are kept by hand."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from workbench.sources.cases.model import TABLE_NAME, Case


def with_restarts_apart(cases: Sequence[Case]) -> list[Case]:
    """From each restart on, an id is followed by the name of its table, or else by the number of its series."""
    apart, namesakes = list(cases), defaultdict(list)
    for at, suffix in enumerate(_suffixes(cases)):
        if suffix:
            apart[at] = replace(cases[at], id=cases[at].id + suffix)
            namesakes[cases[at].id].append(apart[at].id)
    return [replace(case, namesakes=tuple(namesakes[case.id])) if case.id in namesakes else case for case in apart]


def _suffixes(cases: Sequence[Case]) -> Iterator[str]:
    series, suffix, table = 1, "", None
    used_names, in_series, restarted = set[str](), set[str](), set[str]()
    openers: dict[str, int] = {}  # The ids that a table has begun with, and where.
    for at, case in enumerate(cases):
        table_before, table = table, dict(case.details).get(TABLE_NAME, "")
        is_new_table = table != table_before
        opener = openers.get(case.id) if case.id in in_series or case.id == cases[0].id else None
        if opener is not None and _restarts(cases, opener, at, has_before=case.id in restarted):
            series += 1
            suffix = f" ({table if table and is_new_table and table not in used_names else series})"
            used_names.add(table)
            restarted.add(case.id)
            in_series.clear()
        if is_new_table:
            openers.setdefault(case.id, at)
        in_series.add(case.id)
        yield suffix


def _restarts(cases: Sequence[Case], opener: int, at: int, *, has_before: bool) -> bool:
    """One repeated id is a slip, and the same title under it is a copy. A table's first two again are a new series."""
    first, second, case = cases[opener], cases[opener + 1], cases[at]
    is_copy = case.title == first.title and (case.title or case.details == first.details)
    # With other columns, a later table more likely says more of the same cases.
    is_of_another_sort = opener > 0 and dict(case.details).keys() != dict(first.details).keys()
    if is_copy or is_of_another_sort or first.id == second.id:
        return False
    return has_before or [one.id for one in cases[at + 1 : at + 2]] == [second.id]
