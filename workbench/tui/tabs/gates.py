"""What is wrong, finding by finding, with what passes folded away."""

from collections.abc import Container, Hashable, Iterator
from typing import ClassVar

from rich.cells import cell_len

from workbench.config.references import PROJECT
from workbench.engine.session import Snapshot
from workbench.model import Finding, Location, Missing, Report, Result, ResultKey, Verdict, WorkbenchError
from workbench.model.message import Message
from workbench.model.report import LIMIT_OF_PASS
from workbench.model.wording import listed
from workbench.reports.changes import NewProblem, explain_change
from workbench.reports.explain import explain_finding, explain_result, field, result_name, result_title
from workbench.reports.lines import BLANK, GLYPHS, ROLES, Line, Span, line, muted, strong
from workbench.reports.proofs import proof_badge, trial_lines
from workbench.reports.remedies import headline
from workbench.review.why import MissingInput, identity, missing_inputs
from workbench.tui.keys import bind
from workbench.tui.tabs.gate_rows import Found, Heading, Several, found_in, rows_of
from workbench.tui.tabs.inspecting import InspectingTab
from workbench.tui.tabs.noting import NoteBook
from workbench.tui.tabs.proofs import Proofs
from workbench.tui.widgets.rows import ListRow, RowText

_GROUPINGS = {"gate": Message("by gate"), "file": Message("by file"), "term": Message("by term")}
_TO_DO = {
    "coverage": Message("See the rules beside their cases in the Coverage tab."),
    "receipt": Message("Run the checks again, in the Evidence tab or with `workbench verify`."),
}
"""For the kinds whose findings are not mended by editing the place that they name."""
_MOST_UNFOLDED = 20
_MOST_SUMMED_UP = 30
_MOST_PROVED_UNASKED = 1000
"""In a larger project a proof can take long, so only the result under the cursor gets one."""


class GatesTab(InspectingTab):
    BINDINGS: ClassVar = [
        bind("note", "a +", "Add a note to this result or finding"),
        bind("group", "v =", "Group the findings by gate, file or term"),
    ]
    FILTERS = (Message("all"), Message("not PASS"), "FAIL", "BLOCKED", Message("changed"))
    HINTS: ClassVar = {
        "edit": Message("edit"),
        "next": Message("next"),
        "note": Message("note"),
        "search": Message("search"),
        "group": Message("group"),
        "more": Message("details"),
        "filter": Message("filter"),
    }

    def __init__(self) -> None:
        super().__init__()
        self.grouping = "gate"
        self.folded = {Verdict.BLOCKED, Verdict.PASS}
        self.proofs = Proofs(self)
        self.notes = NoteBook(self)
        self._has_begun = False
        self._found: dict[ResultKey, tuple[Result, Result | None, list[Found]]] = {}
        self._grouped: tuple[object, dict[tuple[str, ...], MissingInput]] = (None, {})

    def on_mount(self) -> None:
        self.notes.reload()
        self.set_interval(2, self.notes.reload)

    def on_unmount(self) -> None:
        self.proofs.stop()

    def show(self, snapshot: Snapshot) -> None:
        self.proofs.hold_off()
        if not self._has_begun and snapshot.report.summary[Verdict.FAIL] > _MOST_UNFOLDED:
            self.fold_if_new(one.key for one in snapshot.report.by_verdict[Verdict.FAIL] if one.outcome.findings)
        super().show(snapshot)
        if snapshot.runs and not self._has_begun:
            self._has_begun = True
            if self.app.last_key_at is None and (
                first := next((row for row in self.list.rows if row.needs_attention), None)
            ):
                self.go_to(first)

    def go_to_new(self, new: NewProblem) -> None:
        if self.is_narrowed or self.pane.active:
            self.search, self.filter = "", self.FILTERS[0]
            self.activate(details=False)
            self.redraw()
        key = (new.key, new.fingerprint) if new.fingerprint else new.key
        row = next((row for row in self.list.rows if row.key == key), None)
        if row := row or next((row for row in self.rows() if row.key == key), None):
            self.go_to(row)

    def show_details(self) -> None:
        super().show_details()
        if not self.snapshot.runs:  # A proof would take a core from the first run.
            return
        results = self.snapshot.report.results
        wanted = (*filter(None, [self._result]), *(results if len(results) <= _MOST_PROVED_UNASKED else ()))
        self.proofs.prove_first(result for result in wanted if not self.snapshot.is_stale(result.key))

    @property
    def _result(self) -> Result | None:
        """The result under the cursor, or that of the finding there."""
        item = self.list.current.item if self.list.current else None
        return item.result if isinstance(item, Found) else item if isinstance(item, Result) else None

    @property
    def location(self) -> Location | None:
        """A finding or a missing input; failing those, the gate in the configuration."""
        result, config = self._result, self.snapshot.config
        gate = config.gates.get(result.gate) if result and config else None
        return super().location or (gate.node.location if gate else None)

    def action_note(self) -> None:
        if self._result is None or self.list.current is None:
            raise WorkbenchError(Message("Choose a gate or a finding to add a note to."))
        is_about_finding = self.pane.active or isinstance(self.list.current.item, Found)
        self.notes.ask(self._result, self.pane.location if is_about_finding else None)

    def action_group(self) -> None:
        names = list(_GROUPINGS)
        self.grouping = names[(names.index(self.grouping) + 1) % len(names)]
        self.redraw()

    @property
    def view_notes(self) -> list[str]:
        return [*super().view_notes, *([_GROUPINGS[self.grouping]] if self.grouping != "gate" else [])]

    def rows(self) -> Iterator[ListRow]:
        return self.rows_outside(())

    def rows_outside(self, hidden: Container[Hashable]) -> Iterator[ListRow]:
        report = self.snapshot.report
        if self.is_narrowed:
            report = Report(tuple(filter(self._is_wanted, report.results)))
        return rows_of(report, self._wanted_in, self.grouping, hidden)

    def _is_wanted(self, result: Result) -> bool:
        by_filter = {
            "all": True,
            "not PASS": result.verdict is not Verdict.PASS,
            "changed": result.key in self.snapshot.before,
        }
        if not by_filter.get(self.filter, self.filter == result.verdict):
            return False
        inputs = (missing.input for missing in result.outcome.missing)
        return self.matches_search(*result.key, result.title, result.verdict, *inputs) or bool(self._wanted_in(result))

    def _wanted_in(self, result: Result) -> list[Found]:
        before = self.snapshot.before.get(result.key, result)
        kept = self._found.get(result.key)
        if kept is None or kept[0] is not result or kept[1] is not before:
            kept = self._found[result.key] = result, before, found_in(result, before)
        if not self.search:
            return kept[2]
        about = (*result.key, result.title, result.verdict)
        return [one for one in kept[2] if self.matches_search(*about, one.finding.where, one.finding.message, one.term)]

    def row_text(self, row: ListRow) -> RowText:
        item = row.item
        mark = self.fold_mark(row)
        if isinstance(item, Found):
            return self._finding_text(item)
        if isinstance(item, Heading):
            if row.group:
                return RowText([mark, muted("  " + self.fitted(item.text, beside=4))])
            count = f"  {len(item.found)}"
            name = self.fitted(item.text, beside=2 + len(count)) if self.grouping == "file" else item.text
            return RowText([mark, strong(name), muted(count)])
        if isinstance(item, Several):
            total = Span(f"{GLYPHS[item.verdict]} {len(item.results)} {item.verdict}", ROLES[item.verdict])
            doubt = [Span(" !", "fail")] if item.verdict is Verdict.PASS and self.proofs.doubted() else []
            right = [muted(" " + Message("stale"))] if self.snapshot.has_stale_totals else doubt
            return RowText([mark, total], right, stale=not self.snapshot.is_settled)
        return self._result_text(item, Span("    ") if row.group else mark)

    def _finding_text(self, found: Found) -> RowText:
        finding = found.finding
        place = finding.place or str(finding.location.line)
        right = [Span(" " + Message("advice"), "unproven")] if found.is_advice else []
        right += [Span(" " + Message("(new)"), "accent")] if found.is_new else []
        if self.grouping == "term":
            beside = 4 + sum(cell_len(span.text) for span in right)
            left = [Span(self.fitted(f"{finding.location.path}:{place}", beside))]
        else:
            left = [muted(f"{place:>3} "), Span(found.term), muted(_beside_term(finding) if self.is_roomy else "")]
        return RowText([Span("    "), *left], right, self.snapshot.is_stale(found.result.key))

    def _result_text(self, result: Result, mark: Span) -> RowText:
        """The title comes first, so that the count and the id are what a narrow list cuts off."""
        is_stale = self.snapshot.is_stale(result.key)
        count = len(result.outcome.findings) + len(result.outcome.advice)
        after = [str(count)] * bool(count) + [result.gate] * bool(result.title and self.is_roomy)
        right = [muted(f" {result.subject}")] if result.subject != PROJECT.name else []
        if is_stale:
            right.append(muted(" " + Message("stale")))
        elif (proof := self.proofs.of(result)) and proof.status == "survived":
            right.append(Span(" !", "fail"))
        if result.key in self.notes.by_result:
            right.append(Span(" " + Message("note"), "accent"))
        if result.key in self.snapshot.before:
            right.append(Span(" *", "accent"))
        left = [
            mark,
            self.verdict_mark(result.verdict),
            Span(f" {result.title or result.gate}"),
            *(muted(f"  {text}") for text in after),
        ]
        return RowText(left, right, is_stale)

    def details(self, row: ListRow) -> Iterator[Line]:
        item = row.item
        is_stale_total = isinstance(item, Several) and self.snapshot.has_stale_totals
        if is_stale_total or (self._result and self.snapshot.is_stale(self._result.key)):
            yield line(strong(Message("Stale: something changed since this was checked.")))
        if isinstance(item, Found):
            yield from explain_finding(item.finding, self.app.excerpts.of(item.result))
            if to_do := _TO_DO.get(item.result.kind):
                yield field(Message("To do"), Span(to_do, "accent"))
            yield from (BLANK, *result_title(item.result, full=self.is_full), *self.notes.lines(item.result))
        elif isinstance(item, Heading):
            for one in item.found[:_MOST_SUMMED_UP]:
                yield from (*explain_finding(one.finding, self.app.excerpts.of(one.result), around=0), BLANK)
        elif isinstance(item, Several):
            yield from self._summary(item)
        else:
            yield from self._result_details(item)

    def _result_details(self, result: Result) -> Iterator[Line]:
        yield from result_title(result, full=self.is_full)
        if result.key in self.snapshot.before:
            yield from explain_change(self.snapshot.before[result.key], result)
        yield from (*self.notes.lines(result), BLANK)
        yield from explain_result(result, self.app.excerpts.of(result), full=self.is_full)
        if result.verdict is Verdict.PASS:
            proof = self.proofs.of(result)
            yield field(Message("Proof"), proof_badge(proof) if proof else muted(Message("being worked out")))
            if proof and proof.status == "killed":
                yield field("", muted(Message("It caught each fault that was planted to test it.")))
            yield from trial_lines(proof, only_survivors=not self.is_full) if proof else ()
        groups = [self._with_all_it_blocks(missing, result) for missing in result.outcome.missing[:10]]
        if groups:
            self.look_up(groups)
        for group in groups:
            yield from (BLANK, *self.explain(group, result))

    def _summary(self, several: Several) -> Iterator[Line]:
        count = len(several.results)
        if several.verdict is Verdict.PASS:
            yield line(strong(Message("{count} PASS: checked, and nothing was found.", count=count)))
            yield line(muted(LIMIT_OF_PASS))
            for result, proof in self.proofs.doubted():
                yield from (BLANK, line(proof_badge(proof), "  ", strong(result_name(result.key))))
            return
        yield line(strong(Message("{count} BLOCKED: could not be checked.", count=count)))
        yield from (line(muted(Message("The Missing tab says what to add."))), BLANK)
        subjects: dict[str, dict[str, None]] = {}
        for result in several.results:
            for missing in result.outcome.missing:
                subjects.setdefault(headline(missing), {})[result.subject] = None
        for what, names in list(subjects.items())[:_MOST_SUMMED_UP]:
            yield line(what, muted("  " + listed((name for name in names if name != PROJECT.name), 3)), hang=2)

    def _with_all_it_blocks(self, missing: Missing, result: Result) -> MissingInput:
        if self._grouped[0] is not (report := self.snapshot.report):
            self._grouped = report, {group.key: group for group in missing_inputs(report.results)}
        group = self._grouped[1].get(identity(missing))
        return MissingInput(missing, group.blocks if group else (result,))

    def nothing(self) -> Iterator[Line]:
        if self.snapshot.is_settled:
            yield line(Message("This tab shows each gate's verdict, and reruns it on each save."))
            yield line(muted(Message("Set it up with `gates:` in workbench.yml.")))
            return
        yield line(muted(Message("No results yet." if self.snapshot.problems else "Running the gates…")))


def _beside_term(finding: Finding) -> str:
    """The text around a term, which tells many findings of one term apart. It may begin or end inside a word."""
    words = " ".join(finding.context[:200].split())
    return f"  …{words}…" if finding.term and words != finding.term else ""
