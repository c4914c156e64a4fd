"""A list with a cursor that stays on its row when the list is replaced."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip

from workbench.reports.lines import Span
from workbench.tui.widgets.line_view import LineView
from workbench.tui.widgets.paint import Painter


class ListRow(NamedTuple):
    key: Hashable
    item: Any
    group: Hashable | None = None
    """The key of the row that it is folded under."""
    needs_attention: bool = False


class RowText(NamedTuple):
    left: Sequence[Span]
    right: Sequence[Span] = ()
    stale: bool = False


class RowList(LineView, can_focus=False):
    DEFAULT_CSS = "RowList { overflow-x: hidden; scrollbar-size-vertical: 1; }"

    class Clicked(Message):
        def __init__(self, index: int) -> None:
            super().__init__()
            self.index = index

    def __init__(self, row_text: Callable[[ListRow], RowText]) -> None:
        super().__init__()
        self.row_text = row_text
        self.rows: Sequence[ListRow] = []
        self.index = 0
        self.active = True

    @property
    def current(self) -> ListRow | None:
        return self.rows[self.index] if self.rows else None

    def find(self, key: Hashable) -> int | None:
        return next((index for index, row in enumerate(self.rows) if row.key == key), None)

    def show(self, rows: Sequence[ListRow]) -> None:
        current, before = self.current, self.index
        self.rows = rows
        found = self.find(current.key) if current else None
        if current and found is None:
            found = self.find(current.group)
        self.index = min(before, max(0, len(rows) - 1)) if found is None else found
        self.virtual_size = Size(0, len(rows))
        if self.index != before:  # Rows came or went above the cursor: keep it where the eye is.
            self.scroll_to(y=self.scroll_offset.y + self.index - before, animate=False, immediate=True, force=True)
            self.call_after_refresh(self._reveal)
        self.refresh_changed()

    def move_to(self, index: int) -> None:
        self.index = max(0, min(index, len(self.rows) - 1))
        self._reveal()
        self.call_after_refresh(self._reveal)
        self.refresh_changed()

    def _reveal(self) -> None:
        self.scroll_to_region(Region(0, max(0, self.index - 1), 1, 3), animate=False, immediate=True, force=True)

    def on_click(self, event: events.Click) -> None:
        if (index := event.y + self.scroll_offset.y) < len(self.rows):
            self.post_message(self.Clicked(index))

    def strip_at(self, y: int) -> Strip:
        index, width = y + self.scroll_offset.y, self.scrollable_content_region.width
        if index >= len(self.rows):
            return Painter(self).strip([], width)
        left, right, stale = self.row_text(self.rows[index])
        here = index == self.index
        cursor_ground = "cursor" if self.active else "panel"
        painter = Painter(self, cursor_ground if here else "background", stale=stale)
        return painter.strip([Span(">" if here else " ", "accent"), *left], width, [*right, Span(" ")])
