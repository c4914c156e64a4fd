"""The grid: its header row and its rule column stay in place, and only visible cells are drawn."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from textual import events, message
from textual.geometry import Size
from textual.strip import Strip

from workbench.model.message import Message
from workbench.model.wording import padded, printable
from workbench.reports.grid import UNCOVERED, Column, GridRow, Group, Mark
from workbench.reports.lines import Span, muted, strong
from workbench.tui.widgets.line_view import LineView
from workbench.tui.widgets.paint import Painter

_WIDEST_COLUMN = 8
_STATE_WORDS_FROM = 100
"""In a narrower view a state is only its glyph, so that the rule's text gets the room."""


class GridLine(NamedTuple):
    """One line of the grid: a group's heading, or a rule in it."""

    group: Group
    row: GridRow | None = None
    folded: bool = False

    @property
    def key(self) -> tuple[str, str | None]:
        return self.group.id, self.row.id if self.row else None

    @property
    def cells(self) -> Mapping[int, Mark]:
        if self.row:
            return self.row.cells
        return self.group.cells if self.folded else {}


class GridView(LineView, can_focus=False):
    DEFAULT_CSS = "GridView { overflow-x: hidden; scrollbar-size-vertical: 1; }"

    class Moved(message.Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self.entries: Sequence[GridLine] = []
        self.columns: Sequence[Column] = []
        self.offered: Sequence[int] = []
        """The positions of the columns that the filter lets through."""
        self.shown: Sequence[int] = []
        self.follows_rows = False
        """Whether to show only the columns of the rows in view, when not all columns fit."""
        self.y = 0
        self.x = -1
        """The cursor's place in `shown`; -1 is the rule itself."""
        self.first = 0
        self.compact = False
        """Whether it is a list, with each rule's cases at the end of its line."""
        self.active = True
        self.stale = False
        self._cell = 3

    @property
    def entry(self) -> GridLine | None:
        return self.entries[self.y] if self.entries else None

    @property
    def column(self) -> int | None:
        return self.shown[self.x] if self.x >= 0 and not self.compact else None

    @property
    def across(self) -> int:
        """How many columns fit."""
        return max(1, (self.scrollable_content_region.width - self._frozen) // self._cell)

    @property
    def rows_in_view(self) -> int:
        return max(1, self.size.height - self._header_height)

    @property
    def columns_in_view(self) -> Sequence[int]:
        return self.shown[self.first : self.first + self.across]

    @property
    def _header_height(self) -> int:
        return 0 if self.compact else 1

    @property
    def _least_frozen(self) -> int:
        return min(self.scrollable_content_region.width * 3 // 5, 70)

    @property
    def _frozen(self) -> int:
        spare = self.scrollable_content_region.width - max(1, len(self.shown)) * self._cell
        return max(self._least_frozen, min(spare, 100))

    def show(self, entries: Sequence[GridLine], columns: Sequence[Column], offered: Sequence[int]) -> None:
        """The cursor stays on its rule and its case."""
        entry, case = self.entry, self.columns[self.shown[self.x]].id if self.x >= 0 else None
        if (columns, offered) != (self.columns, self.offered):
            self._cell = 1 + min(_WIDEST_COLUMN, max((cell_len(columns[index].id) for index in offered), default=2))
        self.entries, self.columns, self.offered, self.shown = entries, columns, offered, offered
        size = Size(0, len(entries) + self._header_height)
        if size != self.virtual_size:  # A scroll bar may come or go.
            self.virtual_size = size
            self.call_after_refresh(self.on_resize)
        x = next((x for x, index in enumerate(offered if case else ()) if columns[index].id == case), self.x)
        self.move_to(self._place_of(entry) if entry else self.y, x)

    def activate(self, active: bool) -> None:
        if active != self.active:
            self.active = active
            self.refresh()

    def _place_of(self, entry: GridLine) -> int:
        """Where a line now is, or the heading that it is folded under. If it has left, the next rule has its turn."""
        for index, one in enumerate(self.entries):
            if one.key == entry.key or (one.folded and one.group.id == entry.group.id):
                return index
        return next((index for index in range(self.y, len(self.entries)) if self.entries[index].row), self.y)

    def move_to(self, y: int, x: int) -> None:
        self.y = max(0, min(y, len(self.entries) - 1))
        self.x = -1 if self.compact else max(-1, min(x, len(self.shown) - 1))
        margin = self.rows_in_view // 5  # The rules around the cursor stay in sight.
        top = min(max(self.scroll_offset.y, self.y + margin - self.rows_in_view + 1), self.y - margin)
        self.scroll_to(y=top, animate=False, immediate=True, force=True)
        self._choose_columns()
        self.refresh_changed()

    def _choose_columns(self) -> None:
        case, room = self.column, self.scrollable_content_region.width - self._least_frozen
        self.shown = self.offered
        if self.follows_rows and not self.compact and len(self.offered) * self._cell > room:
            in_view = self.entries[self.scroll_offset.y : self.scroll_offset.y + self.rows_in_view]
            linked = {index for one in in_view for index in one.cells}
            self.shown = sorted(linked if case is None else {*linked, case})
        if case is not None:
            self.x = self.shown.index(case)
        wanted = self.x
        if case is None and self.shown is not self.offered and self.entry:
            wanted = next((x for x, index in enumerate(self.shown) if index in self.entry.cells), 0)
        self.first = max(0, min(self.first, wanted, len(self.shown) - self.across), wanted - self.across + 1)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._choose_columns()

    def on_resize(self) -> None:
        before = self.columns_in_view
        self.move_to(self.y, self.x)
        if not self.compact and self.columns_in_view != before:
            self.post_message(self.Moved())

    def on_click(self, event: events.Click) -> None:
        x = self.first + (event.x - self._frozen) // self._cell if event.x >= self._frozen else -1
        line = event.y - self._header_height
        self.move_to(self.scroll_offset.y + line if line >= 0 else self.y, x)
        self.post_message(self.Moved())

    def strip_at(self, y: int) -> Strip:
        width, index = self.scrollable_content_region.width, self.scroll_offset.y + y - self._header_height
        if y < self._header_height:
            return self._header(width)
        if index >= len(self.entries):
            return Painter(self).strip([], width)
        group, row, folded = self.entries[index]
        here = index == self.y
        ground = "background" if row else "panel"
        painter = Painter(self, ("cursor" if self.active else "panel") if here else ground, stale=self.stale)
        cursor = Span(">" if here else " ", "accent")
        if row is None:
            fold_mark = muted("▸ " if folded else "▾ ")
            label = [cursor, fold_mark, strong(group.id + " " + group.title), muted("  " + group.summary)]
            if not folded or self.compact:
                return painter.strip(label, width)
        else:
            text = Span(row.text, "fail" if row.state == UNCOVERED and not self.compact else "")
            name = [muted(f"{row.id} ")] if row.id != row.text else []
            state = padded(row.state.span.text, 14) if width >= _STATE_WORDS_FROM else f"{row.state.glyph} "
            label = [cursor, Span(f" {state}", row.state.role), *name, text]
        cells = self.entries[index].cells
        if self.compact:
            return painter.strip(label, width, self._listed(cells, width))
        right = self._cells(cells, here, empty=row is not None and row.state == UNCOVERED)
        frozen = painter.strip(label, self._frozen, [muted("│")])
        return Strip.join([frozen, painter.strip(right, width - self._frozen)])

    def _visible(self) -> range:
        return range(self.first, min(len(self.shown), self.first + self.across))

    def _header(self, width: int) -> Strip:
        painter, visible = Painter(self, "panel", stale=self.stale), self._visible()
        where = (
            Message(
                "cases {first}-{last} of {count} ", first=visible.start + 1, last=visible.stop, count=len(self.shown)
            )
            if visible
            else Message("no cases ")
        )
        if self.shown is not self.offered:
            where = Message("linked here: {linked} of {count} cases ", linked=len(self.shown), count=len(self.offered))
        strips = [painter.strip([muted("  " + Message("rule"))], self._frozen, [muted(where + "│")])]
        for x in visible:
            column = self.columns[self.shown[x]]
            name = column.id
            while cell_len(name) >= self._cell:  # Ids differ at the end, so that is the part to keep.
                name = "…" + name[2:]
            strips.append(painter.strip([Span(f" {name}", "added" if x == self.x else column.role)], self._cell))
        return Strip.join(strips).adjust_cell_length(width, painter.ground)

    def _cells(self, cells: Mapping[int, Mark], here: bool, *, empty: bool) -> list[Span]:
        spans, blank = [], Mark("_" if empty else ".", "", "fail" if empty else "muted")
        for x in self._visible():
            mark = cells.get(self.shown[x], blank)
            glyph = f"[{mark.glyph}]" if here and x == self.x else f" {mark.glyph}"
            spans.append(Span(f"{glyph:<{self._cell}}"[: self._cell], mark.role))
        # Most cells are blank, and a run of them draws much faster as one span.
        return [Span("".join(span.text for span in run), role) for role, run in groupby(spans, lambda span: span.role)]

    def _listed(self, cells: Mapping[int, Mark], width: int) -> list[Span]:
        """As many cases as fit, those that are amiss first, and how many more there are."""
        order = sorted(cells, key=lambda index: (cells[index].role not in ("fail", "unproven"), index))
        if order and (words := self.columns[order[0]].words):
            first = Span(
                f" {cells[order[0]].glyph} {set_cell_size(printable(words), width // 2)}", cells[order[0]].role
            )
            return [first, muted(f" +{len(order) - 1:<3}" if order[1:] else " " * 5)]
        spans: list[Span] = []
        room = width // 4
        for index in order:
            text = f" {cells[index].glyph} {self.columns[index].id} "
            if (room := room - cell_len(text)) < 0:
                return [*spans, muted(f" +{len(cells) - len(spans)} ")]
            spans.append(Span(text, cells[index].role))
        return spans
