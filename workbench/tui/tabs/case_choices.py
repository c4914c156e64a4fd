"""The cases beside the current rule: those that are linked to it, the likely ones, or those that a search found."""

from collections.abc import Callable

from workbench.matching import fold
from workbench.model.message import Message
from workbench.model.wording import quoted
from workbench.reports.grid import Mark
from workbench.reports.lines import Span, muted, strong
from workbench.spec.case_wording import case_wording
from workbench.spec.coverage import Matrix
from workbench.spec.likely_cases import LikelyCases, Texts
from workbench.tui.jobs import Job
from workbench.tui.tabs.base import Tab
from workbench.tui.widgets.bar import Bar
from workbench.tui.widgets.rows import ListRow, RowList, RowText

_MOST_LIKELY = 12


class CaseChoices:
    def __init__(self, tab: Tab, mark_of: Callable[[int], Mark | None]) -> None:
        """`mark_of` tells how a case is linked to the current rule."""
        self.title, self.list = Bar(), RowList(self._row_text)
        self.list.active = False
        self.search = ""
        self._mark_of = mark_of
        self._rule: str | None = None
        self._texts = Texts((), ())
        self._index: Job[LikelyCases] = Job(tab, tab.redraw_if_open)
        self._ranked: dict[str, list[int]] = {}
        self._searchable: list[str] = []
        self._matrix: Matrix | None = None

    @property
    def case(self) -> int | None:
        """The position of the case under the cursor."""
        row = self.list.current
        return None if row is None else int(row.item)

    def show(self, matrix: Matrix, rule: str | None) -> None:
        if matrix is not self._matrix and (texts := Texts.of(matrix)) != self._texts:
            self._texts, self._ranked, self._searchable = texts, {}, []
            self._index.start(lambda: LikelyCases(texts), key=texts)
        self._matrix = matrix
        if rule != self._rule:
            self._rule, self.search = rule, ""
            self.list.show([])
        cases, title = self._choose(matrix, rule)
        self.list.show([ListRow(matrix.cases[index].id, index) for index in cases])
        self.title.show([strong(title) if self.list.active else muted(title)])

    def _choose(self, matrix: Matrix, rule: str | None) -> tuple[list[int], str]:
        if rule not in matrix.lines or rule is None:
            return [], ""
        if self.search:
            found = self._found(matrix)
            return found, Message("Cases with {search}: {count}", search=quoted(self.search), count=len(found))
        linked = sorted(matrix.lines[rule].cases | matrix.lines[rule].suspect)
        if (index := self._index.result_for(self._texts)) is None:
            return linked, Message("Reading the cases…")
        if rule not in self._ranked:
            # Worked out once, so that no case moves from under the cursor when it is linked or unlinked.
            likely = (one.case for one in index.of(matrix, rule, _MOST_LIKELY))
            self._ranked[rule] = list(dict.fromkeys((*linked, *likely)))
        ranked = self._ranked[rule]
        cases = [*(case for case in linked if case not in ranked), *ranked]
        return cases, Message("Cases that may check it") if cases else Message("No case reads like it")

    def _found(self, matrix: Matrix) -> list[int]:
        """Every case that has all the words. One whose id is the search comes first."""
        if not self._searchable:
            self._searchable = [fold(f"{case.id} {case_wording(case)}", ignore_case=True) for case in matrix.cases]
        words = fold(self.search, ignore_case=True).split()
        found = [index for index, text in enumerate(self._searchable) if all(word in text for word in words)]
        return sorted(found, key=lambda index: matrix.cases[index].id.casefold() != self.search.strip().casefold())

    def _row_text(self, row: ListRow) -> RowText:
        case, mark = self._texts.cases[row.item], self._mark_of(row.item)
        box = Span(f"[{mark.glyph}] ", mark.role) if mark else muted("[ ] ")
        return RowText([box, Span(f"{case.id} ", "accent"), Span("" if case.title == case.id else case.title)])
