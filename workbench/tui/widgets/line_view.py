"""A scrolling view that repaints only the lines that have changed."""

from typing import Self

from textual.geometry import Region, Size
from textual.reactive import Reactive
from textual.scroll_view import ScrollView
from textual.strip import Strip


class LineView(ScrollView):
    """A save changes few lines, and comparing a line costs a fraction of sending it to the terminal."""

    virtual_size = Reactive(Size(0, 0), layout=True, repaint=False)

    def __init__(self) -> None:
        self._painted: dict[int, Strip] = {}
        """The lines on the screen, less those that are about to be painted again."""
        super().__init__()

    def strip_at(self, y: int) -> Strip:
        """The line that belongs `y` rows from the top of the view."""
        raise NotImplementedError

    def render_line(self, y: int) -> Strip:
        self._painted[y] = self.strip_at(y)
        return self._painted[y]

    def refresh(self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False) -> Self:
        if repaint and not recompose and self.is_mounted and (not regions or self.size.region in regions):
            self._painted.clear()
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def refresh_changed(self) -> None:
        width, height = self.size
        changed = [y for y, strip in self._painted.items() if y >= height or self.strip_at(y) != strip]
        for y in changed:
            del self._painted[y]
        if changed:
            self.refresh(*(Region(0, y, width, 1) for y in changed))
