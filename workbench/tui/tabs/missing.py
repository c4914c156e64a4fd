"""BLOCKED results, by what they lack. Read-only: only the real input turns one green."""

from collections.abc import Iterator
from typing import ClassVar

from workbench.model import Cause
from workbench.model.wording import listed
from workbench.reports.lines import BLANK, Line, Span, line, muted
from workbench.review.why import MissingInput, missing_inputs
from workbench.tui.tabs.inspecting import InspectingTab
from workbench.tui.widgets.rows import ListRow, RowText


class MissingTab(InspectingTab):
    FILTERS = ("all", "not deferred", "deferred")
    HINTS: ClassVar = {"search": "search", "filter": "filter", "edit": "edit", "copy": "copy"}

    def rows(self) -> Iterator[ListRow]:
        for group in missing_inputs(self.snapshot.report.results):
            deferred = group.missing.cause is Cause.DEFERRED
            names = (name for result in group.blocks for name in result.key)
            if self.filter in ("all", "deferred" if deferred else "not deferred") and self.matches_search(
                *group.key, *names
            ):
                yield ListRow(group.key, group, needs_attention=True)

    def row_text(self, row: ListRow) -> RowText:
        group: MissingInput = row.item
        subjects = listed(dict.fromkeys(result.subject for result in group.blocks), 3)
        left = [Span(f" ? {len(group.blocks):>2} ", "blocked"), Span(f"{group.missing.input} "), muted(subjects)]
        right = [muted(f" {group.missing.cause}")] if self.list.size.width > 50 else []
        return RowText(left, right, any(self.snapshot.is_stale(result.key) for result in group.blocks))

    def details(self, row: ListRow) -> Iterator[Line]:
        self.look_up([row.item])
        yield from self.explain(row.item)
        yield BLANK
        yield line(muted("Only the real input turns this green."))

    def nothing(self) -> Iterator[Line]:
        yield line("Nothing is BLOCKED." if self.snapshot.is_settled else "No BLOCKED result so far.")
        yield line(muted("When a gate cannot check, this tab shows which input is missing and why."))
