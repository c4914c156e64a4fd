"""Wrapped, scrolling text, with a marker on the place that the editor would open."""

from collections.abc import Iterable
from typing import ClassVar

from textual.geometry import Size
from textual.strip import Strip

from workbench.model import Location
from workbench.model.wording import printable
from workbench.reports.lines import Line, Span
from workbench.tui.keys import MOVES
from workbench.tui.widgets.line_view import LineView
from workbench.tui.widgets.paint import Painter, wrap


class Pane(LineView, can_focus=True, inherit_bindings=False):
    BINDINGS: ClassVar = [*MOVES]
    FOCUS_ON_CLICK = False
    DEFAULT_CSS = "Pane { overflow-x: hidden; scrollbar-size-vertical: 1; scrollbar-gutter: stable; }"

    def __init__(self, ground: str = "background") -> None:
        super().__init__()
        self.ground = ground
        self.lines: list[Line] = []
        self.stale = False
        self.active = False
        self._rows: list[list[Span]] = []
        self._places: list[tuple[int, Location]] = []
        self._place = 0

    @property
    def location(self) -> Location | None:
        return self._places[self._place][1] if self._places else None

    @property
    def text(self) -> str:
        return "\n".join(printable(line.text).rstrip() for line in self.lines)

    def show(self, lines: Iterable[Line], *, keep_place: bool = False, stale: bool = False) -> None:
        lines = list(lines)
        if not keep_place:
            self._place = 0
            self.scroll_to(y=0, animate=False, immediate=True)
        if lines != self.lines:
            self.lines = lines
            self._lay_out()
        self.stale = stale
        self.refresh_changed()

    def action_move(self, rows: int) -> None:
        self.scroll_to(y=self.scroll_offset.y + rows, animate=False, immediate=True)

    def action_page(self, step: int) -> None:
        self.action_move(step * (self.size.height - 1))

    def next_place(self, step: int) -> None:
        if self._places:
            self._place = (self._place + step) % len(self._places)
            self.scroll_to(y=self._places[self._place][0] - 1, animate=False, immediate=True)
            self.refresh()

    def on_resize(self) -> None:
        self._lay_out()
        self.refresh_changed()

    def _lay_out(self) -> None:
        width = max(10, self.scrollable_content_region.width - 1)
        self._rows, self._places = [], []
        for line in self.lines:
            if line.location:
                self._places.append((len(self._rows), line.location))
            self._rows += wrap(line, width)
        self._place = min(self._place, max(0, len(self._places) - 1))
        self.virtual_size = Size(0, len(self._rows))

    def strip_at(self, y: int) -> Strip:
        number = y + self.scroll_offset.y
        marked = self.active and bool(self._places) and self._places[self._place][0] == number
        row = self._rows[number] if number < len(self._rows) else []
        painter = Painter(self, self.ground, stale=self.stale)
        return painter.cropped([Span(">" if marked else " ", "accent"), *row] if row else [], self.size.width)
