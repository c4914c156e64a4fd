"""The grid: its header row and its rule column stay in place, and only visible cells are drawn."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len
from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from workbench.reports.grid import UNCOVERED, Column, GridRow, Group, Mark
from workbench.reports.lines import Span, muted, strong
from workbench.tui.widgets.paint import Painter

_WIDEST_COLUMN = 8


class GridLine(NamedTuple):
    """One line of the grid: a group's heading, or a rule in it."""

    group: Group
    row: GridRow | None = None
    folded: bool = False

    @property
    def key(self) -> tuple[str, str | None]:
        return self.group.id, self.row.id if self.row else None


class GridView(ScrollView, can_focus=False):
    DEFAULT_CSS = "GridView { overflow-x: hidden; scrollbar-size-vertical: 1; }"

    class Moved(Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self.entries: Sequence[GridLine] = []
        self.columns: Sequence[Column] = []
        self.shown: Sequence[int] = []
        """The positions of the columns that the filter lets through."""
        self.y = 0
        self.x = -1
        """The cursor's place in `shown`; -1 is the rule itself."""
        self.first = 0
        self.compact = False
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
    def _frozen(self) -> int:
        width = self.scrollable_content_region.width
        if self.compact:
            return width * 3 // 5
        spare = width - len(self.shown) * self._cell
        return max(min(width // 2, 70), min(spare, 100))

    def show(self, entries: Sequence[GridLine], columns: Sequence[Column], shown: Sequence[int]) -> None:
        """The cursor stays on its rule and its case."""
        entry, case = self.entry, self.columns[self.shown[self.x]].id if self.x >= 0 else None
        self.entries, self.columns, self.shown = entries, columns, shown
        self._cell = 1 + min(_WIDEST_COLUMN, max((cell_len(columns[index].id) for index in shown), default=2))
        self.virtual_size = Size(0, len(entries) + 1)
        keys = (entry.key, (entry.group.id, None)) if entry else ()
        y = next((index for key in keys for index, one in enumerate(entries) if one.key == key), self.y)
        x = next((x for x, index in enumerate(shown) if columns[index].id == case), self.x)
        self.move_to(y, x)
        self.call_after_refresh(lambda: self.move_to(self.y, self.x))

    def move_to(self, y: int, x: int) -> None:
        self.y = max(0, min(y, len(self.entries) - 1))
        self.x = max(-1, min(x, len(self.shown) - 1))
        self.first = max(0, min(self.first, self.x), self.x - self.across + 1)
        top = min(max(self.scroll_offset.y, self.y - self.size.height + 2), self.y)
        self.scroll_to(y=top, animate=False, immediate=True, force=True)
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        x = self.first + (event.x - self._frozen) // self._cell if event.x >= self._frozen else -1
        self.move_to(self.scroll_offset.y + event.y - 1 if event.y else self.y, x)
        self.post_message(self.Moved())

    def render_line(self, y: int) -> Strip:
        width, index = self.scrollable_content_region.width, self.scroll_offset.y + y - 1
        if y == 0:
            return self._header(width)
        if index >= len(self.entries):
            return Painter(self).strip([], width)
        group, row, folded = self.entries[index]
        here = index == self.y
        ground = "background" if row else "panel"
        painter = Painter(self, "cursor" if here else ground, stale=self.stale)
        cursor = Span(">" if here else " ", "accent")
        if row is None:
            fold_mark = muted("▸ " if folded else "▾ ")
            label = [cursor, fold_mark, strong(f"{group.id} {group.title}"), muted(f"  {group.summary}")]
            if not folded or self.compact:
                return painter.strip(label, width)
        else:
            text = Span(row.text, "fail" if row.state == UNCOVERED else "")
            name = [muted(f"{row.id} ")] if row.id != row.text else []
            label = [cursor, Span(f" {row.state.span.text:<12}", row.state.role), *name, text]
        cells = row.cells if row else group.cells
        is_uncovered = row is not None and row.state == UNCOVERED
        right = self._listed(cells) if self.compact else self._cells(cells, here, empty=is_uncovered)
        frozen = painter.strip(label, self._frozen, [muted("│")])
        return Strip.join([frozen, painter.strip(right, width - self._frozen)])

    def _visible(self) -> range:
        return range(self.first, min(len(self.shown), self.first + self.across))

    def _header(self, width: int) -> Strip:
        painter, visible = Painter(self, "panel", stale=self.stale), self._visible()
        where = f"cases {visible.start + 1}-{visible.stop} of {len(self.shown)} " if visible else "no cases "
        edge = muted("│" if self.compact else f"{where}│")
        strips = [painter.strip([muted("  state       rule")], self._frozen, [edge])]
        for x in () if self.compact else visible:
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

    def _listed(self, cells: Mapping[int, Mark]) -> list[Span]:
        first = sorted(cells.items())[:40]
        return [Span(f" {mark.glyph} {self.columns[index].id} ", mark.role) for index, mark in first]
