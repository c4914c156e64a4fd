"""What changed since HEAD, or since the app opened, with the weakenings first."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import ClassVar, NamedTuple

from rich.cells import cell_len

from workbench.config.model import Config
from workbench.engine.session import Snapshot
from workbench.model import Location, ResultKey
from workbench.model.message import Message, shown
from workbench.model.wording import listed
from workbench.reports.diff_lines import HEADINGS, MARKS, STATES, conclusion, fate, said, text_lines
from workbench.reports.explain import field, result_name
from workbench.reports.lines import BLANK, Line, Span, excerpt, line, muted, strong
from workbench.review.diff.following import Follower
from workbench.review.diff.model import LEVELS, Change, Comparison, FileChange
from workbench.sources.source import Source
from workbench.tui.jobs import Job, error_text
from workbench.tui.keys import bind
from workbench.tui.tabs.listing import ListTab
from workbench.tui.widgets.rows import ListRow, RowText

_BASELINE = bind("baseline", "b f2", "Compare with HEAD, or with when the app opened")
_MOST_RESULTS = 30
_IF_WEAKER = Message("Less is checked than before. Undo this, unless it is meant.")


class _Answer(NamedTuple):
    with_head: bool
    comparison: Comparison | None = None
    diffs: Mapping[str, list[Line]] = {}
    sources: Mapping[str, Source | None] = {}
    """The files that the changes lie in, as the comparison read them."""
    error: str = ""


class ChangesTab(ListTab):
    BINDINGS: ClassVar = [_BASELINE]
    FILTERS = (Message("all"), Message("weaker or worse"))
    HINTS: ClassVar = {
        "baseline": Message("baseline"),
        "search": Message("search"),
        "filter": Message("filter"),
        "edit": Message("edit"),
    }

    def __init__(self) -> None:
        super().__init__()
        self.with_head = True
        self._follower = Follower(self.session)
        self._comparing: Job[_Answer] = Job(self, self.redraw_if_open)

    def show(self, snapshot: Snapshot) -> None:
        if snapshot.is_settled and snapshot.config:
            self._comparing.start(partial(self._compare, snapshot.config, self.with_head))
        super().show(snapshot)

    def action_baseline(self) -> None:
        self.with_head = not self.with_head
        self.show(self.snapshot)

    @property
    def _answer(self) -> _Answer:
        answer = self._comparing.result
        return answer if answer and answer.with_head == self.with_head else _Answer(self.with_head)

    @property
    def is_outdated(self) -> bool:
        return self._comparing.is_running or not self.snapshot.is_settled

    def _compare(self, config: Config, with_head: bool) -> _Answer:
        try:
            comparison = self._follower.compare(config, with_head=with_head)
            diffs = {text.path: list(text_lines(text)) for text in comparison.texts}
            paths = {change.location.path for change in comparison.changes if change.location}
            return _Answer(with_head, comparison, diffs, {path: self._follower.source_of(path) for path in paths})
        except Exception as error:
            return _Answer(with_head, error=error_text(error))

    def rows(self) -> Iterator[ListRow]:
        comparison = self._answer.comparison
        if comparison is None or not (comparison.changes or comparison.texts):
            return
        for level in LEVELS:
            is_bad = level in ("weaker", "worse")
            changes = [
                one
                for one in comparison.at(level)
                if self.matches_search(said(one), _names(comparison.changes[one], 99))
            ]
            if changes and (is_bad or self.filter == "all"):
                yield ListRow(level, Message("{heading} ({count})", heading=HEADINGS[level], count=len(changes)))
                yield from (ListRow(one, one, group=level, needs_attention=is_bad or level == "ask") for one in changes)
        if self.filter == "all" and (texts := [text for text in comparison.texts if self.matches_search(text.path)]):
            yield ListRow("files", Message("Files ({count})", count=len(texts)))
            yield from (ListRow(("file", text.path), text, group="files") for text in texts)

    def row_text(self, row: ListRow) -> RowText:
        item = row.item
        if isinstance(item, Change):
            glyph, role = MARKS[item.level]
            keys = self._answer.comparison.changes.get(item, []) if self._answer.comparison else []
            left = [Span(f"   {glyph} ", role), Span(said(item)), muted("  " + _names(keys, 2))]
            return RowText(left, [], self.is_outdated)
        if isinstance(item, FileChange):
            state = muted(" " + STATES[item.state])
            return RowText([Span("   " + self.fitted(item.path, 3 + cell_len(state.text)))], [state], self.is_outdated)
        return RowText([Span(" "), self.fold_mark(row), strong(item)], [], self.is_outdated)

    def details(self, row: ListRow) -> Iterator[Line]:
        item, comparison = row.item, self._answer.comparison
        assert comparison is not None
        if isinstance(item, Change):
            yield line(Span(HEADINGS[item.level], MARKS[item.level][1]))
            yield from (line(strong(said(item))), BLANK)
            if at := item.location:
                yield line(Span(str(at), "accent"), location=at)
                if item.kind != "finding-gone":
                    yield from excerpt(self._answer.sources[at.path], at)
                yield BLANK
            yield field(Message("Gates"), _names(comparison.changes[item], _MOST_RESULTS))
            if item.level == "weaker":
                yield field(Message("To do"), Span(_IF_WEAKER, "accent"))
            yield BLANK
        elif isinstance(item, FileChange):
            yield line(strong(item.path), muted("  " + fate(item)), location=Location(item.path))
            yield from (*self._answer.diffs[item.path], BLANK)
        else:
            yield from (self._conclusion(comparison), BLANK)
            for change in [one for one in comparison.changes if one.level == row.key][:_MOST_RESULTS]:
                glyph, role = MARKS[change.level]
                names = muted("  " + _names(comparison.changes[change], 2))
                yield from (line(Span(f"{glyph} ", role), said(change), names, hang=2, location=change.location), BLANK)
        yield from self._baseline(comparison)

    def nothing(self) -> Iterator[Line]:
        comparison = self._answer.comparison
        if self._answer.error:
            yield from (line(Span(text, "fail")) for text in shown(self._answer.error).split("\n"))
            yield self._hint()
        elif comparison is None or self.is_outdated:
            yield line(
                Message("Comparing…")
                if self._comparing.is_running
                else Message("The comparison waits for the gates to run.")
            )
        else:
            yield line(Message("Nothing has changed."))
            yield from self._baseline(comparison)

    def _conclusion(self, comparison: Comparison) -> Line:
        if self.is_outdated:
            return line(Message("This comparison is out of date."))
        return line(Span(conclusion(comparison), "fail" if comparison.exit_code else "pass"))

    def _baseline(self, comparison: Comparison) -> Iterator[Line]:
        yield line(muted(Message("Against {baseline}", baseline=comparison.against)))
        yield from (line(Span(note, "blocked")) for note in comparison.notes)
        yield self._hint()

    def _hint(self) -> Line:
        key = self.app.keys.of(_BASELINE)[0]
        other = Message("when the app opened") if self.with_head else "HEAD"
        return line(muted(Message("{key} compares with {baseline}.", key=key, baseline=other)))


def _names(keys: list[ResultKey], most: int) -> str:
    return listed(map(result_name, keys), most)
