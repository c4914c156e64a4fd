"""The allotment table, held against the tree."""

import re

from workbench.model.message import Message
from workbench.model.wording import quoted
from workbench.spec.design.audit import Audit
from workbench.spec.design.profile import among, key
from workbench.spec.design.tables import DesignRow
from workbench.spec.design.tree import SubCategory

_COUNT = re.compile(r"[0-9]{1,9}")


def check_allotment(audit: Audit, records: list[DesignRow], subs: list[SubCategory] | None) -> None:
    """Without a tree, only the table's own sums are checked."""
    columns = audit.profile.columns
    levels = (columns.major, columns.middle, columns.sub)
    rows = [record for record in records if not _is_total(audit, record, levels)]
    counts = {record.line: _counts(audit, record) for record in records}
    audit.checked[Message("allotment rows")] = len(rows)
    for record in rows:
        for level in filter(record.cells.__contains__, levels):
            audit.category(record.line, level, record.cells[level])
    for line in counts.keys() - {row.line for row in rows}:
        for column, stated in counts[line].items():
            if all(column in counts[row.line] for row in rows):
                total = sum(counts[row.line][column] for row in rows)
                if stated != total:
                    audit.defect(
                        line,
                        Message(
                            "the total of {column} is {stated}, but the rows add up to {total}.",
                            column=column,
                            stated=stated,
                            total=total,
                        ),
                    )
    if subs is not None and rows and all(level in row.cells for row in rows for level in levels):
        _compare(audit, rows, subs, counts, levels)


def _is_total(audit: Audit, record: DesignRow, levels: tuple[str, ...]) -> bool:
    names = [name for level in levels if (name := record.cells.get(level, "").strip("-–— "))]
    return len(names) == 1 and among(names[0], audit.profile.totals) is not None


def _counts(audit: Audit, record: DesignRow) -> dict[str, int]:
    stages, subtotal = audit.profile.stages, audit.profile.columns.subtotal
    counts = {}
    for column in filter(record.cells.__contains__, (*stages, subtotal)):
        if _COUNT.fullmatch(cell := record.cells[column]):
            counts[column] = int(cell)
        else:
            audit.defect(
                record.line,
                Message(
                    "{column} is {cell}, not a count. Write a whole number, 0 for none.",
                    column=column,
                    cell=quoted(cell),
                ),
            )
    if len(counts) > len(stages) and (total := sum(counts[stage] for stage in stages)) != counts[subtotal]:
        audit.defect(
            record.line,
            Message(
                "{subtotal} is {count}, but the stages add up to {total}.",
                subtotal=subtotal,
                count=counts[subtotal],
                total=total,
            ),
        )
    return counts


def _compare(
    audit: Audit,
    rows: list[DesignRow],
    subs: list[SubCategory],
    counts: dict[int, dict[str, int]],
    levels: tuple[str, ...],
) -> None:
    in_tree: dict[tuple[str, ...], SubCategory] = {}
    for one in subs:
        if in_tree.setdefault(tuple(map(key, one.names)), one) is not one:
            audit.defect(
                one.line, Message("{names} is in the tree twice. Merge the two, or rename one.", names=_path(one.names))
            )
    allotted = set()
    for row in rows:
        names = tuple(row.cells[level] for level in levels)
        path = tuple(map(key, names))
        if path in allotted:
            audit.defect(
                row.line, Message("{names} has a second row in the allotment table. Keep one.", names=_path(names))
            )
        elif path in in_tree:
            allotted.add(path)
            _agree(audit, row, in_tree[path], counts[row.line])
        else:
            audit.defect(row.line, Message("this row allots to {names}, which is not in the tree.", names=_path(names)))
    for path, one in in_tree.items():
        if path not in allotted:
            audit.defect(one.line, Message("{names} has no row in the allotment table.", names=_path(one.names)))


def _agree(audit: Audit, row: DesignRow, sub: SubCategory, counts: dict[str, int]) -> None:
    name, profile = quoted(sub.names[2]), audit.profile
    if profile.columns.risk in row.cells:
        risk = audit.one_of(row.line, Message("risk"), row.cells[profile.columns.risk], profile.risks)
        if risk and sub.risk and risk != sub.risk:
            audit.defect(
                row.line,
                Message("{name} is {risk} here, but {other} in the tree.", name=name, risk=risk, other=sub.risk),
            )
    for stage in filter(counts.__contains__, profile.stages):
        if counts[stage] != sub.leaves[stage]:
            audit.defect(
                row.line,
                Message(
                    "{name} is allotted {count} {stage}, but the tree has {leaves}.",
                    name=name,
                    count=counts[stage],
                    stage=stage,
                    leaves=sub.leaves[stage],
                ),
            )


def _path(names: tuple[str, ...]) -> str:
    return quoted(" > ".join(names))
