"""The rules of a spec with their cases, and the keys that link them."""

from collections.abc import Iterable
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Container, Vertical

from workbench.model import Location, ResultKey, WorkbenchError
from workbench.model.message import Message
from workbench.reports.grid import Grid, GridRow, Mark
from workbench.reports.lines import BLANK, Line, Span, line, muted, strong
from workbench.reports.spec_grid import LINKED
from workbench.spec.coverage import Matrix
from workbench.tui.keys import bind, bindings_of
from workbench.tui.tabs.base import NO_MATCH
from workbench.tui.tabs.case_choices import CaseChoices
from workbench.tui.tabs.confirming import ask_to_confirm
from workbench.tui.tabs.exporting import export
from workbench.tui.tabs.grids import IDLE, TOKENS, GridTab
from workbench.tui.tabs.linking import Linker
from workbench.tui.widgets.bar import Bar
from workbench.tui.widgets.grid import GridLine, GridView
from workbench.tui.widgets.input_line import TabInput
from workbench.tui.widgets.pane import Pane
from workbench.tui.widgets.rows import RowList

_WIDE_FROM = 130
_LINKING_HINTS = {
    "link": Message("link"),
    "enter": Message("cases"),
    "find_case": Message("find"),
    "next": Message("next gap"),
    "exclude": Message("exclude"),
    "undo": Message("undo"),
}
"""They have a line of their own, since at 80 columns the footer has room for one."""
_MATRIX_HINTS = {action: word for action, word in _LINKING_HINTS.items() if action != "enter"}
_TOKEN_HINTS = {"next": _LINKING_HINTS["next"]}


class CoverageTab(GridTab):
    BINDINGS: ClassVar = [
        bind("link", "space", "Link the marked case to this rule, or unlink it"),
        bind("find_case", "s ;", "Find any case, to link it"),
        bind("exclude", "d delete", "Exclude this rule or section, or take the exclusion back"),
        bind("undo", "u ctrl+z", "Undo the last link or exclusion"),
        bind("confirm", "c f2", "Confirm the suspect links of this rule or cell"),
        bind("confirm_all", "C f12", "Confirm every suspect link"),
        bind("export", "x f10", "Export the report to sign, and the grid"),
    ]
    HINTS: ClassVar = {
        "export": Message("report"),
        "filter": Message("filter"),
        "confirm": Message("confirm"),
    }
    DEFAULT_CSS = """
    CoverageTab {
        GridView, #cases, #cases > Pane, RowList { height: 1fr; }
        #details > Pane, #cases, #choices, #cases > Pane { width: 1fr; }
        #details { layout: horizontal; height: 36%; min-height: 6; max-height: 16; border-top: solid $panel-lighten-2; }
        #cases { layout: horizontal; }
        #choices { display: none; }
        #notices { height: 0; }
    }
    CoverageTab.-linking {
        #details { layout: vertical; height: 67%; max-height: 24; }
        #details > Pane { height: 37%; }
        #choices { display: block; }
    }
    CoverageTab.-linking.-wide {
        #body { layout: horizontal; }
        GridView { width: 55%; }
        #details { width: 1fr; height: 1fr; max-height: 100%; border-top: none; border-left: solid $panel-lighten-2; }
        #details > Pane { height: 22%; }
        #cases { layout: vertical; }
        #choices { height: 14; max-height: 50%; }
    }
    CoverageTab.-tokens #cases { display: none; }
    CoverageTab.-empty {
        GridView, #cases, #notices, Bar { display: none; }
        #details { height: 1fr; max-height: 100%; border-top: none; }
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self.case_pane, self.hints = Pane(), Bar("background")
        self.hints.id = "hints"
        self.choices, self.linker = CaseChoices(self, self._mark_of), Linker(self)

    def compose(self) -> ComposeResult:
        choices = Vertical(self.choices.title, self.choices.list, id="choices")
        details = Container(self.pane, Container(choices, self.case_pane, id="cases"), id="details")
        yield from (self.summary, self.notices, Container(self.view, details, id="body"), self.hints)

    def on_resize(self, event: events.Resize) -> None:
        self.set_class(event.size.width >= _WIDE_FROM, "-wide")

    @property
    def matrix(self) -> Matrix | None:
        result = self.grids[self.key][0] if self.key in self.grids else None
        return result.outcome.detail if result and isinstance(result.outcome.detail, Matrix) else None

    @property
    def row(self) -> GridRow | None:
        return self.view.entry.row if self.grid and self.view.entry else None

    @property
    def is_linking(self) -> bool:
        """Whether the rules are a list, with cases to choose from beside it."""
        return self.matrix is not None and self.view.compact and self.filter != IDLE

    @property
    def case(self) -> int | None:
        """The position of the case that the keys act on."""
        return self.choices.case if self.is_linking else self.view.column

    @property
    def location(self) -> Location | None:
        is_on_case = self.choices.list.active or self.view.column is not None
        return self.case_pane.location if is_on_case and self.key != TOKENS else self.pane.location

    def redraw(self) -> None:
        super().redraw()
        self.set_class(self.is_linking, "-linking")
        self.set_class(self.key == TOKENS, "-tokens")
        words = _TOKEN_HINTS if self.key == TOKENS else _LINKING_HINTS if self.is_linking else _MATRIX_HINTS
        bindings, hints = bindings_of(CoverageTab), []
        for action, word in {**words, "view": Message("matrix") if self.view.compact else Message("list")}.items():
            hints += [Span(self.app.keys.of(bindings[action])[0], "accent"), muted(" " + word + "  ")]
        self.hints.show(hints)

    @on(GridView.Moved)
    def describe(self) -> None:
        grid, matrix, row = self.grid, self.matrix, self.row
        if grid is None:
            return
        self.choices.list.active &= self.is_linking and row is not None
        self.view.activate(not self.choices.list.active)
        if matrix and self.is_linking:
            self.choices.show(matrix, row.id if row else None)
        rule, cases = list(self._rule_lines(grid)), list(self._case_lines(grid))
        if self.key == TOKENS:  # Sentences need the whole width. What the editor would open comes first.
            rule, cases = [*rule[:2], *cases, *rule[2:]] if self.case is None else [*cases, *rule], []
        self.pane.show(rule, stale=self.view.stale)
        self.case_pane.show(cases, stale=self.view.stale)

    def _rule_lines(self, grid: Grid) -> Iterable[Line]:
        if (entry := self.view.entry) is None:
            return [line(NO_MATCH)]
        if entry.row is not None:
            return grid.describe_row(entry.row)
        heading = line(strong(f"{entry.group.id} {entry.group.title}"), "  " + entry.group.summary)
        return [heading, *(line(muted(note)) for note in grid.notes)]

    def _case_lines(self, grid: Grid) -> Iterable[Line]:
        row, case = self.row, self.case
        if case is not None:
            return grid.describe_cell(row, case)
        if self.filter == IDLE:
            return _titles(grid, grid.idle_columns[:200]) or [line(Message("Each case covers a rule."))]
        if self.is_linking:
            return []
        if self.matrix is None and row is not None and row.cells:
            return [one for index in sorted(row.cells)[:20] for one in grid.describe_cell(row, index)]
        if self.view.compact and self.matrix is None:
            return []
        own = sorted(row.cells)[:20] if row else []
        marks = [span for mark in grid.legend for span in (Span("  "), mark.span)]
        legend = line(muted(Message("In the matrix:")), *marks) if marks else BLANK
        return [*_titles(grid, dict.fromkeys((*own, *self.view.columns_in_view))), legend]

    def _mark_of(self, case: int) -> Mark | None:
        row, matrix = self.row, self.matrix
        if row is None or matrix is None or case >= len(matrix.cases):
            return None
        if unread := self.linker.unread(matrix, row.id, matrix.cases[case].id):
            return None if unread.takes_back else LINKED
        return row.cells.get(case)

    def _enter_cases(self, active: bool) -> None:
        self.choices.list.active = active
        if not active:
            self.choices.search = ""
        self.choices.list.refresh()
        self.describe()

    @on(RowList.Clicked)
    def _choose_case(self, event: RowList.Clicked) -> None:
        self.choices.list.move_to(event.index)
        self._enter_cases(True)

    def action_move(self, rows: int) -> None:
        if self.choices.list.active:
            self.choices.list.move_to(self.choices.list.index + rows)
            self.describe()
        else:
            super().action_move(rows)

    def action_page(self, step: int) -> None:
        """Among the cases, it turns the pages of the rule and of the steps."""
        if self.choices.list.active:
            self.pane.action_page(step)
            self.case_pane.action_page(step)
        else:
            super().action_page(step)

    def action_left(self) -> None:
        if self.is_linking:
            self._enter_cases(False)
        else:
            super().action_left()

    def action_right(self) -> None:
        if self.is_linking:
            self._enter_cases(True)
        else:
            super().action_right()

    def action_enter(self) -> None:
        if self.is_linking and self.row:
            self._enter_cases(True)
        else:
            super().action_enter()

    def action_back(self) -> None:
        if self.choices.list.active:
            self._enter_cases(False)
        else:
            super().action_back()

    def action_search(self) -> None:
        if self.choices.list.active:
            self.action_find_case()
        else:
            super().action_search()

    def action_find_case(self) -> None:
        def find(text: str) -> None:
            self.choices.search = text
            self.choices.list.show([])
            self.describe()

        self._rule_to_link()
        if not self.view.compact:
            self.action_view()
        self._enter_cases(True)
        self.screen.query_one(TabInput).open(
            "", Message("Find a case by its id or words; Enter, then Space links it"), find
        )

    def _rule_to_link(self) -> tuple[ResultKey, GridRow]:
        if self.key is None or self.matrix is None or self.row is None:
            raise WorkbenchError(Message("Move to a rule of a coverage gate first."))
        return self.key, self.row

    def action_link(self) -> None:
        key, row = self._rule_to_link()
        if self.case is None:
            raise WorkbenchError(Message("No case is marked. Choose one, or find one."))
        self.linker.toggle_link(key, row.id, self.case)

    def action_exclude(self) -> None:
        if self.key and (entry := self.view.entry):
            self.linker.toggle_exclusion(self.key, entry.row.id if entry.row else entry.group.id)

    def action_undo(self) -> None:
        self.key, rule = self.linker.undo()
        self.redraw()
        for group in self.grid.groups if self.grid else ():
            if row := next((row for row in group.rows if row.id == rule), None):
                self.go_to(GridLine(group, row))

    def action_confirm(self) -> None:
        if self.grid and self.key and self.row:
            case = self.choices.case if self.choices.list.active else self.view.column
            ask_to_confirm(self, self.key, self.grid, [self.row], case)

    def action_confirm_all(self) -> None:
        if self.grid and self.key:
            ask_to_confirm(self, self.key, self.grid, self.grid.rows, None)

    def action_export(self) -> None:
        if self.key not in self.grids:
            return
        if self.view.stale:
            raise WorkbenchError(
                Message("What is shown is out of date, so nothing was exported. Let the gates run first.")
            )
        export(self, *self.grids[self.key])


def _titles(grid: Grid, cases: Iterable[int]) -> list[Line]:
    columns = (grid.columns[at] for at in cases)
    return [line(Span(f"{one.id} ", "accent"), one.words or one.title, hang=2) for one in columns]
