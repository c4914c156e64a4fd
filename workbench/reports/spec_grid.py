"""The grid of a coverage gate."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Mapping

from workbench.config.references import PROJECT
from workbench.model import Result
from workbench.model.message import Message
from workbench.model.wording import padded, plural
from workbench.reports.decisions import who_and_when
from workbench.reports.diffs import word_diff
from workbench.reports.explain import field
from workbench.reports.grid import COVERED, EXCLUDED, SUSPECT, UNCOVERED, Column, Grid, GridRow, Group, Mark
from workbench.reports.lines import Line, line, muted, strong
from workbench.sources.cases.model import TABLE_NAME
from workbench.spec import coverage
from workbench.spec.case_wording import case_wording, telling_details
from workbench.spec.reconciliation import CHANGE_WORDS, SpecChange
from workbench.spec.rule_coverage import RuleCoverage

_STATES = {"covered": COVERED, "uncovered": UNCOVERED, "suspect": SUSPECT, "excluded": EXCLUDED}
LINKED = Mark("o", Message("linked"), "accent")
_CELLS = {
    "linked": LINKED,
    "passed": Mark("✓", Message("passed"), "pass"),
    "failed": Mark("✗", Message("failed"), "fail"),
    "skipped": Mark("s", Message("skipped"), "unproven"),
    "not run": Mark("n", Message("not run"), "unproven"),
}
_TOO_OLD = Mark("n", Message("result too old"), "unproven")
_UNRUN = Mark("~", Message("not run"), "unproven")
_UNFROZEN = Mark("~", Message("unfrozen"), "unproven")


def change_line(change: SpecChange) -> Line:
    return line(
        muted(padded(CHANGE_WORDS[change.kind], 9)),
        strong(f"{change.id} "),
        *word_diff(change.old, change.new),
        hang=9,
    )


def spec_grid(result: Result, earlier: tuple[Result | None, Grid] | None = None) -> Grid | None:
    """`earlier` is the gate's last result with its grid. A link changes one rule, and the other rows are kept."""
    matrix = result.outcome.detail
    if not isinstance(matrix, coverage.Matrix):
        return None
    before = earlier[0].outcome.detail if earlier and earlier[0] else None
    kept = {}
    if earlier and isinstance(before, coverage.Matrix) and matrix.differs_only_in_links(before):
        kept = {row.id: row for row in earlier[1].rows if matrix.lines.get(row.id) == before.lines.get(row.id)}
    return _SpecGridBuilder(matrix).grid(result, kept)


class _SpecGridBuilder:
    def __init__(self, matrix: coverage.Matrix) -> None:
        self.matrix = matrix
        self.reconciliation = matrix.reconciliation
        self.changes = {change.id: change for change in matrix.reconciliation.changes}

    def grid(self, result: Result, kept: Mapping[str, GridRow]) -> Grid:
        rows: defaultdict[str, list[GridRow]] = defaultdict(list)
        for rule in self.matrix.lines.values():
            rows[rule.rule.section].append(kept.get(rule.rule.id) or self.row(rule))
        for name, placed in self.reconciliation.placed.items():
            if name not in self.matrix.lines:
                rows[placed.section].append(GridRow(name, placed.rule.text, _UNFROZEN, {}, placed.rule.normative))
        headings = {
            section.id: section.heading
            for section in (*self.reconciliation.old.sections, *self.reconciliation.next.sections)
        }
        groups = [Group(name, headings.get(name, ""), found) for name, found in rows.items()]
        notes: list[str] = []
        notices: list[str] = []
        if self.matrix.faults:
            faults = plural(len(self.matrix.faults), "fault")
            notes.append(Message("{faults} in links or exclusions", faults=faults))
            notices.append(Message("{faults} in ids, links or exclusions: see the Gates tab", faults=faults))
        if self.changes:
            notes.append(Message("{changes} since the freeze", changes=plural(len(self.changes), "change")))
            notices.append(notes[-1])
        notices += self.remarks(result)
        notes += [
            Message("{reason} ({count})", reason=reason, count=count)
            for reason, count in result.outcome.skipped.items()
        ]
        columns = [Column(case.id, case.title) for case in self.matrix.cases]
        return Grid(
            " ".join(result.key),
            result.verdict,
            groups,
            columns,
            notes,
            self.describe_row,
            self.describe_cell,
            self.heading(result),
            notices,
        )

    def heading(self, result: Result) -> str:
        """The name of the spec's first file."""
        name = posixpath.basename(self.reconciliation.specs[0].source.path)
        return name if result.subject == PROJECT.name else f"{result.subject} {name}"

    def remarks(self, result: Result) -> Iterator[str]:
        if respelled := len(self.matrix.respelled):
            yield Message("{links} matched by another spelling of the id", links=plural(respelled, "link"))
        traced = self.matrix.traced
        if others := len(result.outcome.advice) - bool(respelled) + len(traced.doubts) + len(traced.failures):
            yield Message("{remarks} on how the files were read: see the Gates tab", remarks=plural(others, "remark"))

    def row(self, rule: RuleCoverage) -> GridRow:
        cells, results = dict.fromkeys(rule.suspect, SUSPECT), self.matrix.results
        for case in rule.cases - rule.suspect:
            cells[case] = _TOO_OLD if results.may_be_too_old(case, rule.rule) else _CELLS[results.status(case)]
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
        elif rule and (reworded := self._rewording(rule)):
            yield line(muted(Message("Reworded ")), *word_diff(*reworded), hang=9)
        else:
            yield line(row.text)
        if rule and rule.exclusion:
            yield field(Message("Excluded"), f"{rule.exclusion.reason}  {rule.exclusion.detail}")
            if decision := rule.decisions.get(None):
                yield field(Message("By"), who_and_when(decision))
        if placed and placed.rule.context:
            yield field(Message("Context"), placed.rule.context)

    def _rewording(self, rule: RuleCoverage) -> tuple[str, str] | None:
        """The wording that its suspect links or exclusion were made for, and the present one."""
        now = self.matrix.meaning(rule.rule.id)
        for index in rule.outdated:
            if (before := rule.decisions[index].rule_wording) != now:
                return before, now
        is_suspect = rule.suspect - rule.outdated or (rule.exclusion and rule.state == "suspect")
        return rule.rule.rewording if rule.rule.was and is_suspect else None

    def describe_cell(self, row: GridRow | None, column: int) -> Iterator[Line]:
        case, mark = self.matrix.cases[column], row.cells.get(column) if row else None
        state = mark.span if mark else muted(Message("not linked") if row else "")
        yield line(strong(f"{case.id} "), state, f"  {case.title}", location=case.location)
        rule = self.matrix.lines.get(row.id) if row else None
        decision = rule.decisions.get(column) if rule else None
        if decision and decision.case_wording != (now := case_wording(case)):
            texts = (text.replace("\n", " / ") for text in (decision.case_wording, now))
            yield line(muted(Message("Reworded ")), *word_diff(*texts), hang=2)
        if (run := self.matrix.results.deciding.get(column)) is not None:
            yield field(Message("Result"), _CELLS[run.status].word + f"  {run.message}")
        # What the case does comes before the notes about it, since a small pane shows only the beginning.
        for label, value in dict.fromkeys((*telling_details(case), *case.details)):
            name = Message("Listed under") if label == TABLE_NAME else label
            yield line(muted(name + ": "), " ".join(value.split()), hang=2)
        yield line(muted(str(case.location)))
        if decision:
            yield line(muted(Message("Linked by {who}", who=who_and_when(decision))))
