"""A header of two rows, in which a label such as `Result` spans `Android` and `iOS`."""

from collections.abc import Sequence
from dataclasses import replace

from workbench.sources.cases.header import fold, is_usual_label
from workbench.sources.cases.model import CaseColumns
from workbench.sources.cases.results import is_result_label, result_label_of
from workbench.sources.tables.table import Table

_LONGEST_LABEL = 40


def with_one_header_row(table: Table, index: int, columns: CaseColumns) -> Table:
    """The table with all its labels in the row at `index`. A lower row of labels is taken out."""
    rows = table.rows
    line, labels = rows[index]
    above, below = (
        [*rows[at][1], *[""] * len(labels)][: len(labels)] if 0 <= at < len(rows) else [""] * len(labels)
        for at in (index - 1, index + 1)
    )
    if _is_lower_row(labels, below):
        joined, rest = _joined(labels, below), rows[index + 2 :]
    elif _is_upper_row(above, labels):
        joined, rest = _joined(above, labels, keeps_lower=True), rows[index + 1 :]
    else:
        return table
    named = {fold(name) for name in (columns.id, columns.title, *columns.rules, *columns.results) if name}
    joined = [old if fold(old) in named else new for old, new in zip(labels, joined, strict=True)]
    return replace(table, rows=[*rows[:index], (line, joined), *rest])


def _is_lower_row(labels: Sequence[str], cells: Sequence[str]) -> bool:
    """Whether it has only short texts, all under labels that span columns. A case has an id or a title."""
    filled = [at for at, cell in enumerate(cells) if cell and cell != labels[at]]
    first = next(at for at, label in enumerate(labels) if label)
    if len(filled) < 2 or all(labels[at] for at in filled):
        return False
    for at in filled:
        is_under_span = at >= first and "" in labels[at : at + 2]
        may_be_data = at == first or (is_usual_label(labels[at]) and not is_result_label(labels[at]))
        if not is_under_span or len(cells[at]) > _LONGEST_LABEL or (may_be_data and not is_usual_label(cells[at])):
            return False
    return True


def _is_upper_row(cells: Sequence[str], labels: Sequence[str]) -> bool:
    """Whether it groups the columns, and one group is the results. A title has one cell, and `Result, 80%` a value."""
    first = next(at for at, label in enumerate(labels) if label)
    spans = (at for at, cell in enumerate(cells) if at > first and not any(cells[at + 1 : at + 2]))
    return bool(cells[first]) and any(is_result_label(cells[at]) for at in spans)


def _joined(upper: Sequence[str], lower: Sequence[str], *, keeps_lower: bool = False) -> list[str]:
    labels, group = [], ""
    for top, bottom in zip(upper, lower, strict=True):
        group = top or group
        if bottom in ("", top):
            labels.append(top)
        elif is_usual_label(bottom) and not is_result_label(bottom):
            labels.append(bottom)
        elif is_result_label(group) or not keeps_lower:
            labels.append(result_label_of(group, bottom))
        else:
            labels.append(bottom)
    return labels
