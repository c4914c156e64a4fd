"""The list with details that most tabs are."""

from collections.abc import Container, Hashable, Iterable

from rich.cells import cell_len
from textual.app import ComposeResult

from workbench.model import Verdict
from workbench.reports.lines import BLANK, GLYPHS, ROLES, Line, Span, badge, line, muted
from workbench.tui.tabs.base import NO_MATCH, Tab
from workbench.tui.widgets.rows import ListRow, RowList, RowText

_ROOMY = 50
_MARGINS = 2
"""The cells of a row that the cursor and the right edge take."""


class ListTab(Tab):
    """Rows on the left, in groups that fold, and the details of the current one on the right."""

    DEFAULT_CSS = """
    ListTab { layout: horizontal; }
    ListTab > RowList { width: 45%; max-width: 80; border-right: solid $panel-lighten-2; }
    ListTab > Pane { width: 1fr; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.list = RowList(self.row_text)
        self._shown: object = None

    def compose(self) -> ComposeResult:
        yield from (self.list, self.pane)

    def rows(self) -> Iterable[ListRow]:
        """Every row that the filter and the search let through, folded or not."""
        raise NotImplementedError

    def row_text(self, row: ListRow) -> RowText:
        raise NotImplementedError

    def details(self, row: ListRow) -> Iterable[Line]:
        raise NotImplementedError

    def nothing(self) -> Iterable[Line]:
        """What the tab says when it has no rows of its own."""
        raise NotImplementedError

    def fold_mark(self, row: ListRow) -> Span:
        if row.key not in self.groups:
            return Span("  ")
        return muted("▸ " if self.is_folded(row.key) else "▾ ")

    def fitted(self, path: str, beside: int) -> str:
        """A path loses its start, since its end says which file it is. `beside` is the rest of the row, in cells."""
        room = self.list.scrollable_content_region.width - _MARGINS - beside
        if cell_len(path) <= room:
            return path
        while path and cell_len(path) >= room:
            path = path[1:]
        return f"…{path}"

    @property
    def is_roomy(self) -> bool:
        return self.list.size.width > _ROOMY

    def verdict_mark(self, verdict: Verdict, width: int = 0) -> Span:
        """In a narrow list the glyph alone, since the details beside it have the word."""
        return badge(verdict, width) if self.is_roomy else Span(GLYPHS[verdict], ROLES[verdict])

    def rows_outside(self, hidden: Container[Hashable]) -> Iterable[ListRow]:
        """The rows that are in none of these groups. A tab with very many can spare itself making the others."""
        return (row for row in self.rows() if row.group not in hidden)

    def redraw(self) -> None:
        hidden = set() if self.is_narrowed else self.folded
        rows = list(self.rows_outside(hidden))
        self.groups = {row.group for row in rows if row.group} | {row.key for row in rows if row.key in hidden}
        self.list.show(rows)
        self.list.display = bool(rows)
        self.show_details()

    def show_details(self) -> None:
        row = self.list.current
        if row is not None:
            self.pane.show(self.details(row), keep_place=row.key == self._shown, stale=self.row_text(row).stale)
        elif self.is_narrowed:
            self.pane.show([BLANK, line(NO_MATCH)])
        else:
            self.pane.show([BLANK, *self.nothing()])
        self._shown = row and row.key

    def go_to(self, row: ListRow) -> None:
        if row.group in self.folded:
            self.folded.discard(row.group)
            self.redraw()
        self._select(self.list.find(row.key) or 0)

    def _select(self, index: int) -> None:
        self.list.move_to(index)
        self.show_details()

    def action_move(self, rows: int) -> None:
        if self.pane.active or not self.list.rows:
            self.pane.action_move(rows)
        else:
            self._select(self.list.index + rows)

    def activate(self, *, details: bool) -> None:
        self.pane.active, self.list.active = details, not details
        self.pane.refresh()
        self.list.refresh()

    def action_jump(self, step: int) -> None:
        if self.pane.active:
            self.pane.next_place(step)
        elif current := self.list.current:
            every = list(self.rows())
            start = next((index for index, row in enumerate(every) if row.key == current.key), 0)
            order = (every[(start + step * n) % len(every)] for n in range(1, len(every) + 1))
            wanted = (row for row in order if row.needs_attention or (self.search and row.key not in self.groups))
            if row := next(wanted, None):
                self.go_to(row)

    def on_row_list_clicked(self, message: RowList.Clicked) -> None:
        again = message.index == self.list.index
        self.activate(details=False)
        self._select(message.index)
        if again:
            self.action_enter()

    def action_switch(self) -> None:
        self.activate(details=not self.pane.active)

    def action_enter(self) -> None:
        row = self.list.current
        if row and row.key in self.groups:
            self.folded ^= {row.key}
            self.redraw()
        else:
            self.activate(details=True)

    def action_left(self) -> None:
        if self.pane.active:
            self.activate(details=False)
        elif (row := self.list.current) and (row.group or row.key) in self.groups:
            self.folded.add(row.group or row.key)
            self.redraw()

    def action_right(self) -> None:
        row = self.list.current
        if row and row.key in self.folded:
            self.action_enter()
        else:
            self.activate(details=True)

    def action_back(self) -> None:
        if self.pane.active:
            self.activate(details=False)
        else:
            super().action_back()
