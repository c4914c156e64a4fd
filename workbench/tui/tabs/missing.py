"""BLOCKED results, by what they lack. Read-only: only the real input turns one green."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import ClassVar

from rich.cells import cell_len

from workbench.config.references import PROJECT
from workbench.model import Cause, Result, ResultKey
from workbench.model.message import Message
from workbench.model.wording import listed
from workbench.reports.explain import what_is_missing
from workbench.reports.lines import BLANK, Line, Span, line, muted, strong
from workbench.reports.remedies import headline
from workbench.review.why import MissingInput, missing_inputs
from workbench.tui.tabs.inspecting import InspectingTab
from workbench.tui.widgets.rows import ListRow, RowText

_MOST_UNFOLDED = 8
_MOST_SUMMED_UP = 30


class MissingTab(InspectingTab):
    """A row's item is the places where one input is missing. Where there are several, each has a row below it."""

    FILTERS = (Message("all"), Message("not deferred"), Message("deferred"))
    HINTS: ClassVar = {
        "edit": Message("edit"),
        "search": Message("search"),
        "more": Message("details"),
        "filter": Message("filter"),
        "copy": Message("copy"),
    }

    def rows(self) -> Iterator[ListRow]:
        by_input: defaultdict[str, list[MissingInput]] = defaultdict(list)
        for place in filter(self._is_wanted, missing_inputs(self.snapshot.report.results)):
            by_input[headline(place.missing)].append(place)
        # What was put off on purpose comes last.
        order = sorted(by_input.items(), key=lambda pair: (_is_deferred(pair[1][0]), -len(_blocked_by(pair[1]))))
        for name, places in order:
            yield ListRow(name, places, needs_attention=len(places) == 1)
            if len(places) > 1:
                yield from (ListRow(place.key, [place], name, needs_attention=True) for place in places)

    def redraw(self) -> None:
        self.fold_if_new(row.key for row in self.rows() if len(row.item) > _MOST_UNFOLDED)
        super().redraw()

    def _is_wanted(self, place: MissingInput) -> bool:
        names = (name for result in place.blocks for name in result.key)
        is_let_through = self.filter in ("all", "deferred" if _is_deferred(place) else "not deferred")
        return is_let_through and self.matches_search(*place.key, *names)

    def row_text(self, row: ListRow) -> RowText:
        blocked, missing = _blocked_by(row.item), row.item[0].missing
        subjects = _subjects_of(blocked.values())
        count = f" {len(blocked)}"
        if row.group is None:
            where = (subjects or missing.path or "") if self.is_roomy else ""
            left = [self.fold_mark(row), Span("? ", "blocked"), Span(headline(missing)), muted(where and "  " + where)]
        else:
            name = Span("    " + subjects + "  " * bool(subjects))
            has_file = missing.path and not _is_deferred(row.item[0])
            place = self.fitted(missing.path or "", cell_len(name.text + count)) if has_file else missing.detail
            left = [name, muted(place) if subjects else Span(place)]
        return RowText(left, [muted(count)], any(map(self.snapshot.is_stale, blocked)))

    def details(self, row: ListRow) -> Iterator[Line]:
        places: list[MissingInput] = row.item
        if len(places) == 1:
            self.look_up(places)
            yield from self.explain(places[0])
        else:
            yield line(strong(headline(places[0].missing)))
            yield line(muted(Message("{results} results wait for it.", results=len(_blocked_by(places)))))
            for place in places[:_MOST_SUMMED_UP]:
                name = _subjects_of(place.blocks) or place.missing.path or ""
                yield from (BLANK, line(strong(name), location=place.missing.location))
                yield from what_is_missing(place.missing, lambda path: None)
        yield from (BLANK, line(muted(Message("Only the real input turns this green."))))

    def nothing(self) -> Iterator[Line]:
        yield line(Message("Nothing is BLOCKED." if self.snapshot.is_settled else "No BLOCKED result so far."))
        yield line(muted(Message("When a gate cannot check, this tab shows which input is missing and why.")))


def _subjects_of(results: Iterable[Result]) -> str:
    return listed(dict.fromkeys(result.subject for result in results if result.subject != PROJECT.name), 3)


def _is_deferred(place: MissingInput) -> bool:
    return place.missing.cause is Cause.DEFERRED


def _blocked_by(places: list[MissingInput]) -> dict[ResultKey, Result]:
    return {result.key: result for place in places for result in place.blocks}
