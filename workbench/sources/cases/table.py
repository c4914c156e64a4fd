"""Rows to cases, for every format that is a table. Each row becomes a case or is counted with a reason."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice

from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message
from workbench.sources.cases.banners import banner_lines
from workbench.sources.cases.header import (
    IDS,
    RESULTS,
    STEP_NUMBERS,
    TITLES,
    Header,
    fold,
    is_deprecated,
    is_firm,
    is_rules_label,
    read_header,
    score,
    words,
)
from workbench.sources.cases.later_rows import with_later_rows
from workbench.sources.cases.model import TABLE_NAME, Case, CaseColumns, CaseFile
from workbench.sources.cases.restarts import with_restarts_apart
from workbench.sources.cases.result_words import is_plain_result
from workbench.sources.cases.results import runs_in
from workbench.sources.cases.two_row_header import with_one_header_row
from workbench.sources.limits import CASE_COLUMNS
from workbench.sources.tables.table import HEADER_ROWS, NumberedRow, Table

_REMARK = re.compile(r"(?<=\S)\s*\([^()]*\)$")
_TOTALS = frozenset(("total", "totals", "subtotal", "grand total", "sum", "합계", "총계", "소계"))


def find_header(rows: Sequence[NumberedRow], columns: CaseColumns) -> tuple[int, int]:
    """The best score among the first rows, and the first row that has it."""
    filled = islice(((i, cells) for i, (_, cells) in enumerate(rows) if any(cells)), HEADER_ROWS)
    best = 0, 0
    for index, cells in filled:
        if (points := score(cells, columns)) > best[0]:
            best = points, index
            if points > 1:  # A better header further down starts another table, and hides no row of this one.
                break
    return best


def read_tables(path: str, tables: Sequence[Table], columns: CaseColumns, *, delimited: bool = False) -> CaseFile:
    skipped: Counter[str] = Counter()
    if columns.sheet and not delimited and not any(fold(table.name) == fold(columns.sheet) for table in tables):
        has = ", ".join(table.name for table in tables)
        detail = Message(
            'no sheet is named "{sheet}". Set `columns: {{sheet: …}}` to one of: {has}.', sheet=columns.sheet, has=has
        )
        raise Blocked(Cause.NO_KEY, detail, Location(path))
    found = []
    for table in tables:
        if table.hidden and fold(table.name) != fold(columns.sheet or ""):
            skipped[Message("rows of hidden sheets")] += sum(any(cells) for _, cells in table.rows)
            continue
        points, index = find_header(table.rows, columns)
        if points and (delimited or not columns.sheet or fold(table.name) == fold(columns.sheet)):
            found.append((table, index, is_firm(table.rows[index][1], columns)))
        else:
            skipped[Message("rows of other tables")] += len(table.rows)
    if not found:
        detail = Message(
            "no header row names an id or a title column, such as ID, TC ID, Title or 제목. "
            "Add one, or name yours with `columns: {{id: …, title: …}}`."
        )
        raise Blocked(Cause.NO_KEY, detail, Location(path))
    cases: list[Case] = []
    unreported = 0
    kinds: dict[bool, Table] = {}
    any_firm = any(firm for _, _, firm in found)
    several = sum(firm == any_firm for _, _, firm in found) > 1
    any_ids = not delimited and any(fold(label) in IDS[0] for one, at, _ in found for label in one.rows[at][1])
    for table, index, firm in found:
        if (any_firm and not firm) or (any_ids and _is_aside(table.rows[index][1], columns)):
            skipped[Message("rows of other tables")] += len(table.rows)
            continue
        reader = _RowReader(path, table, index, columns, skipped, delimited)
        own = reader.read()
        if _only_mentions(reader.header, own, cases):
            skipped[Message("rows that mention cases of another table")] += len(own)
            continue
        if _only_reports(reader.header, own, cases):
            skipped[Message("rows with results of cases in another table")] += len(own)
            cases, unreported = with_later_rows(cases, own, table.name, unreported), len(cases)
            continue
        if _only_has_steps(reader.header, own, cases):
            skipped[Message("further steps of a case")] += len(own)
            cases = with_later_rows(cases, own, table.name, 0)
            continue
        if own:
            id_at = reader.header.id
            kinds.setdefault(id_at is None or fold(reader.header.labels[id_at]) in IDS[1], table)
        if len(kinds) > 1:  # A list of rules with their titles would otherwise cover itself.
            detail = Message(
                '"{name}" has an id column and "{other}" has none, so one may not hold cases. '
                "Choose with `columns: {{sheet: …}}`.",
                name=kinds[False].name,
                other=kinds[True].name,
            )
            raise Blocked(Cause.MALFORMED, detail, Location.of_line(path, table.rows[index][0]))
        if several and table.name:
            own = [replace(case, details=((TABLE_NAME, table.name), *case.details)) for case in own]
        cases += own
    return CaseFile(tuple(with_restarts_apart(cases)), dict(+skipped))


def _is_aside(labels: Sequence[str], columns: CaseColumns) -> bool:
    """Whether a table has no ids, and is no list of cases: it has no links or results, or it is a list of rules."""
    if {fold(name) for name in (columns.id, columns.title, *columns.rules) if name}.union(*IDS) & {*map(fold, labels)}:
        return False
    return is_rules_label(labels[0]) or not any(is_rules_label(label) or fold(label) in RESULTS for label in labels)


def _only_mentions(header: Header, own: Sequence[Case], earlier: Sequence[Case]) -> bool:
    """Whether a table, such as one that traces rules to tests, has only ids from above.

    Ids in the first column may have begun again, unless the table says nothing that its cases would.
    """
    if not (earlier and own) or header.id is None or header.steps or header.results.results:
        return False
    is_bare = header.title is None and not header.rules and all(case.title for case in earlier)
    if header.id == 0 and not (is_bare and fold(header.labels[0]) in IDS[0]):
        return False
    known = {case.id for case in earlier}
    return all(word in known for case in own for word in words(case.id))


def _only_reports(header: Header, own: Sequence[Case], earlier: Sequence[Case]) -> bool:
    """Whether a table has only ids from above, with their results."""
    if not (own and header.results.results) or header.title is not None or header.rules:
        return False
    return {case.id for case in own} <= {case.id for case in earlier}


def _only_has_steps(header: Header, own: Sequence[Case], earlier: Sequence[Case]) -> bool:
    """Whether a table has the numbered steps of cases from above, which have none of their own."""
    if not own or header.title not in header.steps or STEP_NUMBERS.isdisjoint(map(fold, header.labels)):
        return False
    have_none = (case for case in earlier if STEP_NUMBERS.isdisjoint(fold(label) for label, _ in case.details))
    return {case.id for case in own} <= {case.id for case in have_none}


def case_of(header: Header, cells: Sequence[str], location: Location, steps: Sequence[Sequence[str]] = ()) -> Case:
    """The case that starts with these cells and goes on in the rows `steps`."""
    rows = [cells, *steps]
    if steps:
        cells = [
            first if i == header.id else "\n".join(_column(first, [row[i] for row in steps], i in header.steps))
            for i, first in enumerate(cells)
        ]
    id_at, title_at, labels = header.id, header.title, header.labels
    title = "" if title_at is None else cells[title_at]
    id = (id_at is not None and cells[id_at]) or title
    return Case(
        id,
        title,
        location,
        tuple(dict.fromkeys([word for i in header.rules for word in words(cells[i])])),
        tuple([(labels[i], cell) for i, cell in enumerate(cells) if cell and i != id_at and i != title_at]),
        Message("deprecated cases") if is_deprecated(header, cells, id, title) else "",
        tuple(runs_in(header.results, labels, id, rows, location)),
    )


def _column(first: str, rest: list[str], is_step: bool) -> list[str]:
    values = [value for value in (first, *rest) if value]
    return values if is_step else list(dict.fromkeys(values))


class _RowReader:
    def __init__(
        self, path: str, table: Table, index: int, columns: CaseColumns, skipped: Counter[str], delimited: bool
    ) -> None:
        as_written, table = table, with_one_header_row(table, index, columns)
        skipped[Message("second rows of headers")] += len(as_written.rows) - len(table.rows)
        self.path, self.table, self.columns, self.skipped = path, table, columns, skipped
        line, labels = table.rows[index]
        if len(labels) > CASE_COLUMNS:
            raise Blocked(
                Cause.TOO_LARGE, Message("the table has more than {most:,} columns", most=CASE_COLUMNS), self.at(line)
            )
        skipped[Message("rows above the header")] += sum(any(cells) for _, cells in table.rows[:index])
        body = [row for row in table.rows[index + 1 :] if any(row[1])]
        skipped[Message("blank rows")] += sum(not any(cells) for _, cells in table.rows)
        if delimited:
            self.refuse_shifted(body, len(labels))
        if len(table.rows) < len(as_written.rows):
            body = self.without_rows_like(body, as_written.rows[index + 1][1])
        self.body = self.without_headers(body, as_written.rows[index][1])
        try:
            self.header = read_header(labels, [cells for _, cells in self.body], columns, self.at(line))
        except Blocked as error:
            if not table.name or columns.sheet:
                raise
            detail = Message(
                'in "{name}", {detail} If that table holds no cases, name the one that does with '
                "`columns: {{sheet: …}}`.",
                name=table.name,
                detail=error.detail,
            )
            raise Blocked(error.cause, detail, self.at(line)) from None

    @cached_property
    def describes_rules(self) -> bool:
        """Whether it is headed like `Requirement | Description`, as a list of rules is, which would cover itself."""
        header = self.header
        if header.title is None or self.columns.title or header.steps:
            return False
        return header.title - 1 in header.rules and fold(header.labels[header.title]) in TITLES[3]

    def at(self, line: int) -> Location:
        return Location.of_line(self.path, line)

    def refuse(self, line: int, detail: str) -> Blocked:
        where = f'in "{self.table.name}", ' if self.table.name else ""
        return Blocked(Cause.MALFORMED, where + detail, self.at(line))

    def refuse_shifted(self, body: list[NumberedRow], width: int) -> None:
        """A short row is only suspect where the file is seen to keep blank cells at the end of others."""
        widths = Counter(len(cells) for _, cells in body if len(cells) > 1)
        keeps_blanks = any(len(cells) == width and not cells[-1] for _, cells in body)
        for line, cells in body:
            long = len(cells) > width and (len(widths) > 1 or any(cells[width:]))
            # An export may write all rows of one sort shorter, such as steps or suites, which have no id.
            is_of_a_sort = not cells[0] and widths[len(cells)] > 1
            if long or (keeps_blanks and 1 < len(cells) < width and not is_of_a_sort):
                detail = Message(
                    "this row has {count} cells and the header has {width}, so its columns may be shifted. "
                    "Give it one cell a column, and put quotes around a cell that holds the separator.",
                    count=len(cells),
                    width=width,
                )
                raise self.refuse(line, detail)

    def without_rows_like(self, body: list[NumberedRow], lower_labels: list[str]) -> list[NumberedRow]:
        rows = [row for row in body if row[1] != lower_labels]
        self.skipped[Message("repeated headers")] += len(body) - len(rows)
        return rows

    def without_headers(self, body: list[NumberedRow], labels: list[str]) -> list[NumberedRow]:
        width, names, rows = len(labels), _without_remarks(labels), []
        known = {spelling for label in labels if label for spelling in (label, label.upper(), label.lower())}
        for line, found in body:
            cells = found if len(found) == width else (found + [""] * width)[:width]
            if not known.isdisjoint(cells):
                if _without_remarks(cells) == names:
                    self.skipped[Message("repeated headers")] += 1
                    continue
                if len(known.intersection(cells)) > 1 and score(cells, self.columns) > 1:
                    raise self.refuse(
                        line, Message("a second header has other columns. Move its table to a file of its own.")
                    )
            rows.append((line, cells))
        return rows

    def read(self) -> list[Case]:
        header = self.header
        groups: list[tuple[int, list[str], list[list[str]]]] = []
        above = dict.fromkeys(header.categories, "")
        last: list[str] | None = None
        banners = banner_lines(header, self.body)
        for line, cells in self.body:
            id = "" if header.id is None else cells[header.id]
            title = "" if header.title is None else cells[header.title]
            merged = self.table.merged.get(line, {})
            if self.is_note(cells, id, title):
                self.skipped[Message("notes and totals")] += 1
                last = None
            elif last and self.continues(groups[-1][1], last, cells, id, title, header.id in merged):
                self.skipped[Message("further steps of a case")] += 1
                groups[-1][2].append(last := cells)
            elif title and not id and self.describes_rules:
                detail = Message(
                    "this row has no id or steps, so its description may be the rule's and not a case's."
                    " If the rows are cases, give them ids, or name the column with `columns: {{title: …}}`."
                )
                raise self.refuse(line, detail)
            elif line in banners and header.id not in merged:
                self.skipped[Message("section rows")] += 1
                _repeat_categories(cells, above)
                last = None
            elif id or title:
                last = [cell or merged.get(i, "") for i, cell in enumerate(cells)] if merged else cells
                _repeat_categories(last, above)
                groups.append((line, last, []))
            elif any(cells[i] for i in header.rules):
                raise self.refuse(
                    line, Message("this row has links but no id or title, and is no step. Give it an id.")
                )
            else:
                self.skipped[Message("rows with no id or title")] += 1
                _repeat_categories(cells, above)
                last = None
        return [case_of(header, cells, self.at(line), steps) for line, cells, steps in groups]

    def is_note(self, cells: list[str], id: str, title: str) -> bool:
        if id.lower().rstrip(":") in _TOTALS or (self.header.id is not None and not id and title.lower() in _TOTALS):
            return not title or not id or title.isdigit()
        if cells.count("") != len(cells) - 1:
            return False
        return cells[0].startswith("```") or (" " in id and self.header.title is not None)

    def is_own_check(self, cells: list[str]) -> bool:
        """Whether a row has a result and words beside it. A row of totals has only numbers there."""
        results = self.header.results.results
        has_words = any(any(map(str.isalpha, cell)) for i, cell in enumerate(cells) if i not in results)
        return has_words and any(is_plain_result(cells[i]) for i in results)

    def continues(self, first: list[str], last: list[str], cells: list[str], id: str, title: str, merged: bool) -> bool:
        header = self.header
        if merged and not (title and header.title is not None and first[header.title]):
            return True
        if id and (header.id is None or id != first[header.id]):
            return False
        if not (id or title) and self.is_own_check(cells):
            return True
        if not any(cells[i] for i in header.steps):
            return False
        if header.title is None:
            return not id
        if header.title in header.steps:  # The steps stand in for a title, so only a row with no id goes on.
            own = [*header.categories, *([] if header.stage is None else [header.stage])]
            return not id and (not title or (header.id is not None and not any(cells[i] for i in own)))
        if not title:
            return True
        return bool(id) and title == first[header.title] and any(cells[i] != last[i] for i in header.steps)


def _without_remarks(labels: Sequence[str]) -> list[str]:
    """`Steps` repeats the header `Steps (by hand)`."""
    return [fold(_REMARK.sub("", label)) for label in labels]


def _repeat_categories(cells: list[str], above: dict[int, str]) -> None:
    """A blank category repeats the one above, unless a wider category has just changed."""
    changed = False
    for i, before in above.items():
        if cells[i]:
            changed = changed or cells[i] != before
        elif not changed:
            cells[i] = before
        above[i] = cells[i]
