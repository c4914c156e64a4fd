"""What changed since HEAD, or since the app opened, with the weakenings first."""

import threading
from collections.abc import Iterator
from concurrent.futures import Future
from typing import TYPE_CHECKING, ClassVar, NamedTuple, cast

from workbench.config.model import Config
from workbench.engine.session import Session, Snapshot
from workbench.model import Location, WorkbenchError
from workbench.reports.diff_lines import HEADINGS, MARKS, conclusion, fate, said, text_lines, whose
from workbench.reports.lines import BLANK, Line, Span, excerpt, line, muted, strong
from workbench.review.diff.following import Follower
from workbench.review.diff.model import LEVELS, Change, Comparison, Text
from workbench.tui.tabs.listing import ListTab
from workbench.tui.widgets.rows import Look, Row

if TYPE_CHECKING:
    from workbench.tui.screen import MainScreen

_MOST_RESULTS = 30


class _Answer(NamedTuple):
    comparison: Comparison | None
    diffs: dict[str, list[Line]]
    error: str = ""


class ChangesTab(ListTab):
    FILTERS = ("all", "weaker or worse")
    HINTS: ClassVar = {"baseline": "baseline", "search": "search", "filter": "filter", "edit": "edit"}

    def __init__(self, name: str, session: Session) -> None:
        super().__init__(name, session)
        self.with_head = True
        self._follower = Follower(session)
        self._answer = _Answer(None, {})
        self._busy = self._wanted = False

    def show(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._ask_again()

    def do_baseline(self) -> None:
        self.with_head = not self.with_head
        self._answer = _Answer(None, {})
        self._ask_again()

    @property
    def is_outdated(self) -> bool:
        return self._busy or self._wanted

    def _ask_again(self) -> None:
        self._wanted = True
        self._begin()
        self.redraw()

    def _begin(self) -> None:
        config, with_head = self.snapshot.config, self.with_head
        if self._busy or not (self._wanted and self.display and self.snapshot.is_settled and config):
            return
        self._busy, self._wanted = True, False
        future: Future[_Answer] = Future()
        self.when_done(future, lambda answer: self._finish(answer, with_head))
        # A daemon, so that quitting never waits for a comparison.
        work = threading.Thread(target=lambda: future.set_result(self._work(config, with_head)), daemon=True)
        work.start()

    def _work(self, config: Config, with_head: bool) -> _Answer:
        try:
            comparison = self._follower.compare(config, with_head=with_head)
            return _Answer(comparison, {text.path: list(text_lines(text)) for text in comparison.texts})
        except Exception as error:
            return _Answer(None, {}, str(error) if isinstance(error, WorkbenchError) else f"Internal error: {error!r}")

    def _finish(self, answer: _Answer, with_head: bool) -> None:
        self._busy = False
        if with_head == self.with_head:
            self._answer = answer
        self._begin()
        if self.display:
            self.redraw()

    def rows(self) -> Iterator[Row]:
        comparison = self._answer.comparison
        if comparison is None or not (comparison.changes or comparison.texts):
            return
        for level in LEVELS:
            is_bad = level in ("weaker", "worse")
            changes = [one for one in comparison.at(level) if self.found(said(one), whose(comparison.changes[one], 99))]
            if changes and (is_bad or self.filter == "all"):
                yield Row(level, f"{HEADINGS[level]} ({len(changes)})")
                yield from (Row(one, one, group=level, needs_attention=is_bad or level == "ask") for one in changes)
        if self.filter == "all" and (texts := [text for text in comparison.texts if self.found(text.path)]):
            yield Row("files", f"Files ({len(texts)})")
            yield from (Row(("file", text.path), text, group="files") for text in texts)

    def look(self, row: Row) -> Look:
        item = row.item
        if isinstance(item, Change):
            glyph, role = MARKS[item.level]
            keys = self._answer.comparison.changes.get(item, []) if self._answer.comparison else []
            left = [Span(f"   {glyph} ", role), Span(said(item)), muted(f"  {whose(keys, 2)}")]
            return Look(left, [], self.is_outdated)
        if isinstance(item, Text):
            return Look([Span(f"   {item.path}")], [muted(f" {item.state}")], self.is_outdated)
        return Look([Span(" "), self.fold_mark(row), strong(item)], [], self.is_outdated)

    def details(self, row: Row) -> Iterator[Line]:
        item, comparison = row.item, self._answer.comparison
        assert comparison is not None
        if isinstance(item, Change):
            yield line(Span(item.kind.replace("-", " "), MARKS[item.level][1]))
            yield from (line(strong(said(item))), BLANK)
            if at := item.location:
                yield line(Span(str(at), "accent"), location=at)
                if item.kind != "finding-gone":
                    yield from excerpt(self.session.workspace.already_read(at.path), at)
                yield BLANK
            yield from (line("In ", whose(comparison.changes[item], _MOST_RESULTS)), BLANK)
        elif isinstance(item, Text):
            yield line(strong(item.path), muted(f"  {fate(item)}"), location=Location(item.path))
            yield from (*self._answer.diffs[item.path], BLANK)
        else:
            yield from (self._conclusion(comparison), BLANK)
        yield from self._baseline(comparison)

    def nothing(self) -> Iterator[Line]:
        comparison = self._answer.comparison
        if self._answer.error:
            yield from (line(Span(text, "fail")) for text in self._answer.error.split("\n"))
            yield self._hint()
        elif comparison is None or self.is_outdated:
            yield line("Comparing…" if self._busy else "The comparison waits for the gates to run.")
        else:
            yield line("Nothing has changed.")
            yield from self._baseline(comparison)

    def _conclusion(self, comparison: Comparison) -> Line:
        if self.is_outdated:
            return line("This comparison is out of date.")
        return line(Span(conclusion(comparison), "fail" if comparison.exit_code else "pass"))

    def _baseline(self, comparison: Comparison) -> Iterator[Line]:
        yield line(muted(f"Against {comparison.against}"))
        yield from (line(Span(note, "blocked")) for note in comparison.notes)
        yield self._hint()

    def _hint(self) -> Line:
        key = cast("MainScreen", self.screen).keys.first("baseline")
        return line(muted(f"{key} compares with {'when the app opened' if self.with_head else 'HEAD'}."))
