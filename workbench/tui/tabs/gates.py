"""Each subject with its gates."""

from collections import Counter
from collections.abc import Container, Hashable, Iterator
from typing import ClassVar

from textual import on

from workbench.engine.session import Snapshot
from workbench.model import Location, Missing, Result, Verdict, WorkbenchError
from workbench.model.wording import plural
from workbench.reports.changes import explain_change
from workbench.reports.explain import explain_result
from workbench.reports.lines import BLANK, GLYPHS, ROLES, Line, Span, badge, line, muted, strong, tally
from workbench.reports.proofs import proof_badge, trial_lines
from workbench.review.why import MissingInput, identity, missing_inputs
from workbench.tui.keys import bind
from workbench.tui.tabs.inspecting import InspectingTab
from workbench.tui.tabs.noting import NoteBook
from workbench.tui.tabs.proofs import Proofs
from workbench.tui.widgets.rows import ListRow, RowList, RowText

_MOST_UNFOLDED = 48
_MOST_PROVED_UNASKED = 1000
"""In a larger project a proof can take long, so only the result under the cursor gets one."""


class GatesTab(InspectingTab):
    BINDINGS: ClassVar = [bind("note", "a +", "Add a note to this result, or to the marked finding")]
    FILTERS = ("all", "not PASS", "FAIL", "BLOCKED", "changed")
    HINTS: ClassVar = {"search": "search", "filter": "filter", "next": "next", "edit": "edit", "note": "note"}

    def __init__(self) -> None:
        super().__init__()
        self._runs = 0
        self._width = 0
        self._grouped: tuple[object, dict[tuple[str, ...], MissingInput]] = (None, {})
        self.proofs = Proofs(self)
        self.notes = NoteBook(self)

    def on_mount(self) -> None:
        self.notes.reload()
        self.set_interval(2, self.notes.reload)

    def on_unmount(self) -> None:
        self.proofs.stop()

    def show_details(self) -> None:
        super().show_details()
        self._prove_rows_in_view()

    @on(RowList.Scrolled)
    def _prove_rows_in_view(self) -> None:
        others = self.list.in_view if len(self.snapshot.report.results) <= _MOST_PROVED_UNASKED else ()
        results = (row.item for row in (self.list.current, *others) if row and row.group)
        self.proofs.prove_first(result for result in results if not self.snapshot.is_stale(result.key))

    def action_note(self) -> None:
        row = self.list.current
        if row is None or row.group is None:
            raise WorkbenchError("Choose a gate to add a note to.")
        self.notes.ask(row.item, self.pane.location if self.pane.active else None)

    def show(self, snapshot: Snapshot) -> None:
        self.proofs.hold_off()
        config = snapshot.config
        lengths = sorted(map(len, config.gates)) if config else []
        # Wide enough for nearly all ids: one long one should not cost every row its note.
        self._width = min(20, lengths[len(lengths) * 9 // 10]) if lengths else 0
        subjects = snapshot.report.by_subject.keys()
        if len(subjects) > 1 and len(snapshot.report.results) + len(snapshot.stale) > _MOST_UNFOLDED:
            self.fold_if_new(subjects)
        is_new, is_first = snapshot.runs > self._runs, snapshot.runs and not self._runs
        self._runs = snapshot.runs
        if is_new:
            pairs = ((old, snapshot.report.find(*key)) for key, old in snapshot.before.items())
            moved = {new.subject for old, new in pairs if old and new and old.verdict != new.verdict}
            self.folded -= moved if len(moved) <= 3 else set()
        untouched = self.list.index == 0
        super().show(snapshot)
        if is_first and untouched and snapshot.report.results:
            worst = max(snapshot.report.results, key=lambda result: result.verdict.severity)
            self.go_to(ListRow(worst.key, worst, worst.subject))

    @property
    def location(self) -> Location | None:
        """A finding or a missing input; failing those, the gate in the configuration."""
        row, config = self.list.current, self.snapshot.config
        gate = config.gates.get(row.item.gate) if row and config and row.group else None
        return super().location or (gate.node.location if gate else None)

    def rows(self) -> Iterator[ListRow]:
        return self.rows_outside(())

    def rows_outside(self, hidden: Container[Hashable]) -> Iterator[ListRow]:
        for subject, results in self.snapshot.report.by_subject.items():
            if shown := [result for result in results if self._passes(result)] if self.narrowing else results:
                yield ListRow(subject, results)
                for result in () if subject in hidden else shown:
                    yield ListRow(result.key, result, subject, result.verdict is not Verdict.PASS)

    def _passes(self, result: Result) -> bool:
        by_filter = {
            "all": True,
            "not PASS": result.verdict is not Verdict.PASS,
            "changed": result.key in self.snapshot.before,
        }
        if not by_filter.get(self.filter, self.filter == result.verdict):
            return False
        outcome = result.outcome
        places = (f"{finding.location.path} {finding.message}" for finding in outcome.findings)
        inputs = (missing.input for missing in outcome.missing)
        return self.matches_search(*result.key, result.title, result.verdict, *places, *inputs)

    def row_text(self, row: ListRow) -> RowText:
        if row.group is None:
            counts = Counter(result.verdict for result in row.item)
            right = [Span(f" {GLYPHS[v]}{counts[v]}", ROLES[v]) for v in Verdict if counts[v]]
            stale = any(self.snapshot.is_stale(result.key) for result in row.item)
            worst = Verdict.overall(counts)
            return RowText([self.fold_mark(row), strong(f"{row.key} "), Span(worst, ROLES[worst])], right, stale)
        result: Result = row.item
        stale = self.snapshot.is_stale(result.key)
        roomy = self.list.size.width > 50
        name = f"{result.gate:<{self._width}} "
        note = "stale" if stale else _note(result, roomy=roomy)
        changed = Span("* " if result.key in self.snapshot.before else "  ", "accent")
        right = [Span(" note", "accent")] if result.key in self.notes.by_result else []
        if not stale and (proof := self.proofs.of(result)):
            right.append(Span(f" {proof.status}", "muted" if proof.status == "killed" else proof_badge(proof).role))
            name, note = (name, note) if roomy else (result.gate, "")
        return RowText([changed, badge(result.verdict, 8), Span(name), muted(note)], right, stale)

    def details(self, row: ListRow) -> Iterator[Line]:
        if row.group is None:
            yield from _subject_summary(str(row.key), row.item)
            return
        result: Result = row.item
        if self.snapshot.is_stale(result.key):
            yield line(strong("Stale: something changed since this was checked."))
        lines = explain_result(result, self.app.excerpts.of(result))
        yield from (next(lines), next(lines))
        if result.key in self.snapshot.before:
            yield from explain_change(self.snapshot.before[result.key], result)
        if result.verdict is Verdict.PASS:
            proof = self.proofs.of(result)
            yield line(muted("Proof       "), proof_badge(proof) if proof else muted("being worked out"))
            yield from trial_lines(proof) if proof else ()
        yield from self.notes.lines(result)
        yield from lines
        groups = [self._with_all_it_blocks(missing, result) for missing in result.outcome.missing[:10]]
        if groups:
            self.look_up(groups)
        for group in groups:
            yield BLANK
            yield from self.explain(group, result)

    def _with_all_it_blocks(self, missing: Missing, result: Result) -> MissingInput:
        if self._grouped[0] is not (report := self.snapshot.report):
            self._grouped = report, {group.key: group for group in missing_inputs(report.results)}
        group = self._grouped[1].get(identity(missing))
        return MissingInput(missing, group.blocks if group else (result,))

    def nothing(self) -> Iterator[Line]:
        if self.snapshot.is_settled:
            yield line("This tab shows each gate's verdict, and reruns it on each save.")
            yield line(muted("Set it up with `gates:` in workbench.yml."))
            return
        yield line(muted("No results yet." if self.snapshot.problems else "Running the gates…"))


def _note(result: Result, *, roomy: bool) -> str:
    outcome = result.outcome
    if outcome.findings:
        note = plural(len(outcome.findings), "finding")
    elif outcome.missing:
        note = outcome.missing[0].input
    else:
        counts = [pair for pair in outcome.checked.items() if pair[0] not in ("checks", "counts")]
        name, count = next((pair for pair in counts if pair[0] != "files"), next(iter(counts), ("", 0)))
        note = f"{count:,} {name.removesuffix('s') if count == 1 else name}"
    return f"{note[:12]:<12} {result.title}" if roomy and result.title else note


def _subject_summary(subject: str, results: tuple[Result, ...]) -> Iterator[Line]:
    yield line(strong(subject))
    yield line(*tally(Counter(result.verdict for result in results)))
    for result in sorted(results, key=lambda result: -result.verdict.severity):
        if result.verdict is not Verdict.PASS:
            outcome = result.outcome
            place = outcome.findings[0].location if outcome.findings else None
            yield BLANK
            yield line(badge(result.verdict), " ", strong(result.gate), f"  {result.title}", hang=2, location=place)
            yield line(muted(outcome.reason), indent=2)
