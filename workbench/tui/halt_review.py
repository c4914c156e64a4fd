"""The halt review: what stops the run, what has changed since, and the way back to the author."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.events import Resize, ScreenResume

from workbench.model import Cause, Location, Result, WorkbenchError
from workbench.model.message import Message
from workbench.model.report import NEEDS_A_PERSON
from workbench.model.wording import listed, plural
from workbench.reports.decisions import short_time
from workbench.reports.diffs import file_diff
from workbench.reports.lines import BLANK, Line, Span, badge, line, muted, strong
from workbench.review.halts import SEND_BACKS, Halt, SendBacks, committed_texts, texts_of
from workbench.tui import status
from workbench.tui.base_screen import BaseScreen
from workbench.tui.dialogs import Prompt
from workbench.tui.keys import BACK, JUMPS, SWITCH, bind
from workbench.tui.widgets.bar import Bar
from workbench.tui.widgets.pane import Pane

_HINTS = {
    "next": Message("next"),
    "edit": Message("edit"),
    "send_back": Message("send back"),
    "back": Message("close"),
    "switch": Message("pane"),
}
HALT_REVIEW = bind("halt_review", "H f8", "Open or close the halt review")


class HaltReview(BaseScreen):
    DEFAULT_CSS = """
    HaltReview { layout: grid; grid-size: 1; grid-rows: 1 1 2fr 1fr 1; background: $background; }
    HaltReview > Pane { height: 100%; }
    HaltReview > #changes { background: $panel; }
    HaltReview.-wide { grid-size: 2; grid-rows: 1 1 1fr 1; }
    HaltReview.-wide > Bar { column-span: 2; }
    HaltReview.-unchanged { grid-rows: 1 1 1fr 1; }
    HaltReview.-unchanged > #changes { display: none; }
    HaltReview.-unchanged.-wide > Pane { column-span: 2; }
    """
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]  # noqa: RUF012
    BINDINGS: ClassVar = [
        *JUMPS,
        SWITCH,
        BACK,
        HALT_REVIEW,
        bind("send_back", "s f7", "Send the design back with a note"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.send_backs = SendBacks(self.app.session.project)
        self.top, self.waiting, self.footer = Bar(), Bar("background"), Bar()
        self.defects, self.changes = Pane(), Pane("panel")
        self.changes.id, self.defects.active = "changes", True
        self.key_target = self.defects
        self._owners: dict[Location, Result] = {}
        self._committed: dict[tuple[str, ...], dict[str, str]] = {}

    def compose(self) -> ComposeResult:
        yield from (self.top, self.waiting, self.defects, self.changes, self.footer)

    @on(Resize)
    @on(ScreenResume)
    def redraw(self) -> None:
        snapshot = self.app.snapshot
        halted = status.halted(self.app.halts, snapshot)
        if not halted:
            # A note that is being typed over the review is not thrown away: this runs again when it is done.
            if self.is_mounted and self.app.screen is self:
                self.dismiss()
            return
        stale = any(snapshot.is_stale(result.key) for result in halted)
        self._owners = {finding.location: result for result in halted for finding in result.outcome.findings}
        problems = list(status.configuration_problems(snapshot)) if snapshot.problems else []
        defects = [one for result in halted for one in self._defects(result)]
        changes = [one for result in halted for one in self._changes(self.app.halts.open[result.key], result)]
        waiting = (
            [] if changes else [line(muted(Message("No changes yet. The run resumes when a save clears the defects.")))]
        )
        self.defects.show(problems + defects + waiting, keep_place=True, stale=stale)
        self.changes.show(changes, keep_place=True, stale=stale)
        self.set_class(not changes, "-unchanged")
        if not changes and self.key_target is self.changes:
            self.action_switch()
        count = plural(sum(len(result.outcome.findings) for result in halted), "defect")
        activity = status.activity(snapshot)
        self.top.show([Span("✗ " + NEEDS_A_PERSON, "fail"), Span("  " + count)], activity)
        results = snapshot.report.results
        held = {one.gate: None for one in results if any(each.cause is Cause.HALTED for each in one.outcome.missing)}
        self.waiting.show([Span(Message("? BLOCKED (halted): {gates}", gates=listed(held)), "blocked")] if held else [])
        self.footer.show([], status.hints(_HINTS, self.offered, self.app.keys, self.size.width - 2))

    def _defects(self, result: Result) -> Iterator[Line]:
        since = short_time(self.app.halts.open[result.key].since)
        yield line(
            badge(result.verdict),
            " ",
            strong(status.gate_name(result.key)),
            muted("  " + Message("halted since {since}", since=since)),
        )
        yield from self._round_trips(result)
        for missing_input in result.outcome.missing:
            yield line(
                Span(Message("Could not check: {missing}", missing=missing_input), "blocked"),
                hang=2,
                location=missing_input.location,
            )
        for finding in result.outcome.findings:
            at = finding.location
            yield BLANK
            yield line(Span(f"{at.path}:{at.line} ", "accent"), finding.message, hang=2, location=at)
            if finding.context:
                yield line(muted(f"│ {finding.context[:200]}"), indent=2, hang=2)
        yield BLANK

    def _changes(self, halt: Halt, result: Result) -> Iterator[Line]:
        if not (texts := texts_of(result)):
            return
        if (paths := tuple(texts)) not in self._committed:
            self._committed[paths] = committed_texts(self.app.session.project, paths)
        yield from _diffs(Message("Changes since the halt"), halt.texts, texts)
        if (committed := halt.texts | self._committed[paths]) != halt.texts:
            yield from _diffs(Message("Changes since the last commit"), committed, texts)

    def _round_trips(self, result: Result) -> Iterator[Line]:
        try:
            trips, damaged = self.send_backs.of(result.key)
        except WorkbenchError as error:
            yield line(Span(Message("Round trips cannot be counted: {error}", error=error), "blocked"))
            return
        limit = getattr(result.outcome.detail, "round_trips", None)
        count = Message(
            "Round trips: {count} of {limit}" if limit else "Round trips: {count}", count=len(trips), limit=limit
        )
        if limit and len(trips) > limit:
            yield line(
                Span(Message("{trips}, past the limit. Settle it with the author in person.", trips=count), "fail")
            )
        else:
            yield line(muted(count))
        if damaged:
            yield line(
                Span(
                    Message(
                        "{path}: line {lines} cannot be read or counted.",
                        path=SEND_BACKS,
                        lines=listed(map(str, damaged)),
                    ),
                    "blocked",
                )
            )
        for trip in trips:
            yield line(muted(f"{short_time(trip.when)} {trip.by}: "), trip.note, indent=2, hang=2)

    def action_jump(self, step: int) -> None:
        self.defects.next_place(step)

    def action_edit(self) -> None:
        self.app.edit(self.defects.location)

    def action_back(self) -> None:
        self.dismiss()

    action_halt_review = action_back

    def action_switch(self) -> None:
        to_changes = self.key_target is self.defects and not self.has_class("-unchanged")
        self.key_target = self.changes if to_changes else self.defects
        self.defects.active = self.key_target is self.defects
        self.defects.refresh()

    def action_copy(self) -> None:
        self.copy(self.key_target.text)

    def action_send_back(self) -> None:
        at = self.defects.location
        if halted := status.halted(self.app.halts, self.app.snapshot):
            self._ask(self._owners[at] if at in self._owners else halted[0], "")

    def _ask(self, result: Result, note: str) -> None:
        question = Message("Send {gate} back. What should its author change?", gate=status.gate_name(result.key))
        self.app.push_screen(Prompt(question, note), partial(self._send_back, result))

    def _send_back(self, result: Result, note: str | None) -> None:
        if note is None:
            return
        try:
            self.send_backs.add(result, note)
        except WorkbenchError as error:
            self.app.say(str(error), "error")
            if note.strip():
                self._ask(result, note)
        else:
            self.app.say(Message("Sent back. Commit {path} so that the author gets the note.", path=SEND_BACKS))
            self.redraw()


def _diffs(heading: str, before: dict[str, str], after: dict[str, str]) -> Iterator[Line]:
    if before == after:
        return
    yield line(strong(heading))
    for path in dict.fromkeys((*after, *before)):
        if diff := list(file_diff(before.get(path, ""), after.get(path, ""))):
            yield line(Span(path, "accent"))
            yield from diff
