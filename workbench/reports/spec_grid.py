"""The grid of a coverage gate."""

from collections import defaultdict
from collections.abc import Iterator

from workbench.model import Result
from workbench.model.wording import plural
from workbench.reports.diffs import word_diff
from workbench.reports.explain import field
from workbench.reports.grid import COVERED, EXCLUDED, SUSPECT, UNCOVERED, Column, Grid, GridRow, Group, Mark
from workbench.reports.lines import Line, Span, excerpt, line, muted, strong
from workbench.spec import coverage
from workbench.spec.reconciliation import SpecChange

_STATES = {"covered": COVERED, "uncovered": UNCOVERED, "suspect": SUSPECT, "excluded": EXCLUDED}
_CELLS = {
    "linked": Mark("o", "linked", "accent"),
    "passed": Mark("✓", "passed", "pass"),
    "failed": Mark("✗", "failed", "fail"),
    "skipped": Mark("s", "skipped", "unproven"),
    "not run": Mark("n", "not run", "unproven"),
}
_UNRUN = Mark("~", "not run", "unproven")
_UNFROZEN = Mark("~", "unfrozen", "unproven")


def change_line(change: SpecChange) -> Line:
    return line(muted(f"{change.kind:<9}"), strong(f"{change.id} "), *word_diff(change.old, change.new), hang=9)


def spec_grid(result: Result) -> Grid | None:
    matrix = result.outcome.detail
    return _SpecGridBuilder(matrix).grid(result) if isinstance(matrix, coverage.Matrix) else None


class _SpecGridBuilder:
    def __init__(self, matrix: coverage.Matrix) -> None:
        self.matrix = matrix
        self.reconciliation = matrix.reconciliation
        self.changes = {change.id: change for change in matrix.reconciliation.changes}

    def grid(self, result: Result) -> Grid:
        rows: defaultdict[str, list[GridRow]] = defaultdict(list)
        for rule in self.matrix.lines.values():
            rows[rule.rule.section].append(self.row(rule))
        for name, placed in self.reconciliation.placed.items():
            if name not in self.matrix.lines:
                rows[placed.section].append(GridRow(name, placed.rule.text, _UNFROZEN, {}, placed.rule.normative))
        headings = {
            section.id: section.heading
            for section in (*self.reconciliation.old.sections, *self.reconciliation.next.sections)
        }
        groups = [Group(name, headings.get(name, ""), found) for name, found in rows.items()]
        notes = [f"{plural(len(self.matrix.faults), 'fault')} in links or exclusions"] if self.matrix.faults else []
        notes += [f"{plural(len(self.changes), 'change')} since the freeze"] if self.changes else []
        notes += [f"{reason} ({count})" for reason, count in result.outcome.skipped.items()]
        columns = [Column(case.id, case.title) for case in self.matrix.cases]
        return Grid(
            " ".join(result.key),
            result.verdict,
            groups,
            columns,
            notes,
            self.describe_row,
            self.describe_cell,
            self.suggest,
        )

    def row(self, rule: coverage.RuleCoverage) -> GridRow:
        cells = {case: _CELLS[self.matrix.status(case)] for case in rule.cases} | dict.fromkeys(rule.suspect, SUSPECT)
        state = _STATES[rule.state]
        if rule.rule.id in self.changes:
            state = _UNFROZEN
        elif state == COVERED and _CELLS["failed"] in cells.values():
            state = _CELLS["failed"]
        elif state == COVERED and self.matrix.is_unrun(rule):
            state = _UNRUN
        return GridRow(rule.rule.id, rule.rule.text, state, cells, bool(rule.placed and rule.placed.rule.normative))

    def describe_row(self, row: GridRow) -> Iterator[Line]:
        placed, rule = self.reconciliation.placed.get(row.id), self.matrix.lines.get(row.id)
        at = placed.location if placed else None
        yield line(strong(f"{row.id} "), row.state.span, muted(f"  {at}" if at else ""), location=at)
        if row.id in self.changes:
            yield change_line(self.changes[row.id])
        elif rule and rule.rule.was:
            yield line(muted("Reworded "), *word_diff(rule.rule.was, rule.rule.wording), hang=9)
        if rule and rule.exclusion:
            yield field("Excluded", f"{rule.exclusion.reason}  {rule.exclusion.detail}")
        if placed:
            for shown in excerpt(placed.source, placed.location, around=0):
                yield shown._replace(spans=tuple(Span(t, "strong" if r == "match" else r) for t, r in shown.spans))
            if placed.rule.context:
                yield field("Context", placed.rule.context)

    def suggest(self, row: GridRow) -> Iterator[Line]:
        if row.state == UNCOVERED and (similar := self.matrix.similar_cases(row.text)):
            yield line(muted("Similar cases, which do not count:"))
            yield from (line(Span(f"{case.id} ", "accent"), case.title, indent=2, hang=2) for case in similar)

    def describe_cell(self, row: GridRow | None, column: int) -> Iterator[Line]:
        case, mark = self.matrix.cases[column], row.cells.get(column) if row else None
        state = mark.span if mark else muted("not linked to this rule" if row else "")
        yield line(strong(f"{case.id} "), state, muted(f"  {case.location}"), location=case.location)
        yield line(case.title)
        if (run := (self.matrix.runs or {}).get(column)) is not None:
            yield field("Result", f"{run.status}  {run.message}")
        for label, value in case.details:
            yield line(muted(f"{label}: "), " ".join(value.split()), hang=2)
