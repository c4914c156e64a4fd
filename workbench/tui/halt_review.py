"""The halt review: what stops the run, what has changed since, and the way back to the author."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Protocol

from textual import events
from textual.app import ComposeResult
from textual.notifications import SeverityLevel
from textual.screen import ModalScreen

from workbench.engine.session import Session, Snapshot
from workbench.model import Cause, Location, Result, WorkbenchError
from workbench.model.report import NEEDS_A_PERSON
from workbench.model.wording import listed, plural
from workbench.reports.diffs import file_diff
from workbench.reports.lines import BLANK, Line, Span, badge, line, muted, strong
from workbench.review.halts import SEND_BACKS, Halt, Halts, SendBacks, texts_of
from workbench.tui import status
from workbench.tui.dialogs import Prompt, Sheet, help_lines
from workbench.tui.keys import ACTIONS, KeyMap
from workbench.tui.widgets.bar import Bar
from workbench.tui.widgets.pane import Pane

_WIDE = 120
_HINTS = {"next": "next", "edit": "edit", "send_back": "send back", "back": "close", "switch": "pane"}


class Host(Protocol):
    """What the review needs of the app."""

    keys: KeyMap
    session: Session
    halts: Halts

    def say(self, text: str, severity: SeverityLevel = ...) -> None: ...

    def edit(self, location: Location | None) -> None: ...


class HaltReview(ModalScreen[None]):
    DEFAULT_CSS = """
    HaltReview { layout: grid; grid-size: 1; grid-rows: 1 1 2fr 1fr 1; background: $background; }
    HaltReview > Pane { height: 100%; }
    HaltReview > #changes { background: $panel; }
    HaltReview.wide { grid-size: 2; grid-rows: 1 1 1fr 1; }
    HaltReview.wide > Bar { column-span: 2; }
    """

    def __init__(self, host: Host, snapshot: Snapshot) -> None:
        super().__init__()
        self.host = host
        self.snapshot = snapshot
        self.send_backs = SendBacks(host.session.project)
        self.top, self.waiting, self.footer = Bar(), Bar("background"), Bar()
        self.defects, self.changes = Pane(), Pane("panel")
        self.changes.id, self.defects.active = "changes", True
        self.pane = self.defects
        self._owners: dict[Location, Result] = {}

    def compose(self) -> ComposeResult:
        yield from (self.top, self.waiting, self.defects, self.changes, self.footer)

    def on_resize(self) -> None:
        self.set_class(self.size.width >= _WIDE, "wide")
        self.show(self.snapshot)

    def on_screen_resume(self) -> None:
        self.show(self.snapshot)

    def show(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        halted = status.halted(self.host.halts, snapshot)
        if not halted:
            # A note that is being typed over the review is not thrown away: this runs again when it is done.
            if self.is_mounted and self.app.screen is self:
                self.dismiss()
            return
        stale = any(snapshot.is_stale(result.key) for result in halted)
        self._owners = {finding.location: result for result in halted for finding in result.outcome.findings}
        problems = list(status.configuration_problems(snapshot)) if snapshot.problems else []
        self.defects.show(
            [*problems, *(one for result in halted for one in self._defects(result))], keep_place=True, stale=stale
        )
        changes = (one for result in halted for one in _changes(self.host.halts.open[result.key], result))
        self.changes.show([line(strong("Changes since the halt")), *changes], keep_place=True, stale=stale)
        count = plural(sum(len(result.outcome.findings) for result in halted), "defect")
        activity = status.activity(snapshot, 0, polling=self.host.session.watcher.polling)
        self.top.show([Span(f"✗ {NEEDS_A_PERSON}", "fail"), Span(f"  {count}")], activity)
        held = {r.gate: None for r in snapshot.report.results for m in r.outcome.missing if m.cause is Cause.HALTED}
        self.waiting.show([Span(f"? BLOCKED (halted): {listed(held)}", "blocked")] if held else [])
        self.footer.show([], status.hints(_HINTS, self.host.keys, self.size.width - 2))

    def _defects(self, result: Result) -> Iterator[Line]:
        since = _when(self.host.halts.open[result.key].since)
        yield line(badge(result.verdict), " ", strong(status.gate_name(result.key)), muted(f"  halted since {since}"))
        yield from self._round_trips(result)
        for gap in result.outcome.missing:
            yield line(Span(f"Could not check: {gap}", "blocked"), hang=2, location=gap.location)
        for finding in result.outcome.findings:
            at = finding.location
            yield BLANK
            yield line(Span(f"{at.path}:{at.line} ", "accent"), finding.message, hang=2, location=at)
            if finding.context:
                yield line(muted(f"│ {finding.context[:200]}"), indent=2, hang=2)
        yield BLANK

    def _round_trips(self, result: Result) -> Iterator[Line]:
        try:
            trips, damaged = self.send_backs.of(result.key)
        except WorkbenchError as error:
            yield line(Span(f"Round trips cannot be counted: {error}", "blocked"))
            return
        limit = getattr(result.outcome.detail, "round_trips", None)
        count = f"Round trips: {len(trips)}" + (f" of {limit}" if limit else "")
        if limit and len(trips) > limit:
            yield line(Span(f"{count}, past the limit. Settle it with the author in person.", "fail"))
        else:
            yield line(muted(count))
        if damaged:
            yield line(Span(f"{SEND_BACKS}: line {listed(map(str, damaged))} cannot be read or counted.", "blocked"))
        for trip in trips:
            yield line(muted(f"{_when(trip.when)} {trip.by}: "), trip.note, indent=2, hang=2)

    def _handlers(self) -> dict[str, Callable[[], object]]:
        page = max(1, self.pane.size.height - 1)
        moves = {"down": 1, "up": -1, "page_down": page, "page_up": -page, "top": -(10**9), "bottom": 10**9}
        return {
            **{action: partial(self.pane.move, rows) for action, rows in moves.items()},
            "next": partial(self.defects.next_place, 1),
            "previous": partial(self.defects.next_place, -1),
            "switch": self._switch,
            "edit": lambda: self.host.edit(self.defects.location),
            "copy": self._copy,
            "send_back": self._ask_for_note,
            "rerun": self.host.session.rerun,
            "pause": lambda: self.host.session.pause(not self.snapshot.paused),
            "help": self._help,
            "back": self.dismiss,
            "halt_review": self.dismiss,
            "quit": self.app.exit,
        }

    def on_key(self, event: events.Key) -> None:
        handlers = self._handlers()
        if action := next(filter(handlers.__contains__, self.host.keys.actions(event.key, event.character)), None):
            event.stop()
            event.prevent_default()
            try:
                handlers[action]()
            except (WorkbenchError, OSError) as error:
                self.host.say(str(error), "error")

    def _switch(self) -> None:
        self.pane = self.changes if self.pane is self.defects else self.defects
        self.defects.active = self.pane is self.defects
        self.defects.refresh()

    def _copy(self) -> None:
        self.app.copy_to_clipboard(self.pane.text)
        self.host.say("Copied the details.")

    def _help(self) -> None:
        offered = [action for action in ACTIONS if action.id in self._handlers()]
        self.app.push_screen(Sheet(help_lines(offered, self.host.keys), self.host.keys))

    def _ask_for_note(self) -> None:
        at = self.defects.location
        self._ask(self._owners[at] if at in self._owners else status.halted(self.host.halts, self.snapshot)[0], "")

    def _ask(self, result: Result, note: str) -> None:
        question = f"Send {status.gate_name(result.key)} back. What should its author change?"
        self.app.push_screen(Prompt(question, note), partial(self._send_back, result))

    def _send_back(self, result: Result, note: str | None) -> None:
        if note is None:
            return
        try:
            self.send_backs.add(result, note)
        except WorkbenchError as error:
            self.host.say(str(error), "error")
            if note.strip():
                self._ask(result, note)
        else:
            self.host.say(f"Sent back. Commit {SEND_BACKS} so that the author gets the note.")
            self.show(self.snapshot)


def _changes(halt: Halt, result: Result) -> Iterator[Line]:
    texts = texts_of(result)
    if not texts:
        yield line(muted("The design cannot be read, so there is nothing to compare."))
    elif texts == halt.texts:
        yield line(muted("None yet. The run resumes when a save clears the defects."))
    else:
        for path in dict.fromkeys((*texts, *halt.texts)):
            if diff := list(file_diff(halt.texts.get(path, ""), texts.get(path, ""))):
                yield line(Span(path, "accent"))
                yield from diff


def _when(stamp: str) -> str:
    return f"{stamp[:16].replace('T', ' ')} UTC"
