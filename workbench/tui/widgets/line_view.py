"""A scrolling view that repaints only the lines that have changed."""

from textual.scroll_view import ScrollView
from textual.strip import Strip


class LineView(ScrollView):
    """A save changes few lines, and comparing a line costs a fraction of sending it to the terminal."""

    def __init__(self) -> None:
        super().__init__()
        self._painted: dict[int, Strip] = {}

    def strip_at(self, y: int) -> Strip:
        """The line that belongs `y` rows from the top of the view."""
        raise NotImplementedError

    def render_line(self, y: int) -> Strip:
        self._painted[y] = self.strip_at(y)
        return self._painted[y]

    def refresh_changed(self) -> None:
        for y in range(self.size.height):
            if y not in self._painted or self.strip_at(y) != self._painted[y]:
                self.refresh_line(y + self.scroll_offset.y)
