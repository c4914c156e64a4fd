"""One line of status."""

from collections.abc import Sequence

from textual.strip import Strip
from textual.widget import Widget

from workbench.reports.lines import Span
from workbench.tui.widgets.paint import Painter


class Bar(Widget):
    DEFAULT_CSS = "Bar { height: 1; }"

    def __init__(self, ground: str = "panel") -> None:
        super().__init__()
        self.ground = ground
        self.left: Sequence[Span] = ()
        self.right: Sequence[Span] = ()
        self.stale = False

    def show(self, left: Sequence[Span], right: Sequence[Span] = (), *, stale: bool = False) -> None:
        if (left, right, stale) != (self.left, self.right, self.stale):
            self.left, self.right, self.stale = left, right, stale
            self.refresh()

    def render_line(self, y: int) -> Strip:
        painter = Painter(self, self.ground, stale=self.stale)
        return painter.strip([Span(" "), *self.left], self.size.width, [*self.right, Span(" ")])
