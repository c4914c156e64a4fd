"""From styled lines to strips. All text goes through here, so none is ever markup or a control code."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import cast

from rich.cells import cell_len, chop_cells
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip
from textual.widget import Widget

from workbench.model.wording import printable
from workbench.reports.lines import Line, Span
from workbench.tui.base_app import BaseApp
from workbench.tui.themes import Theme

_STALE = Style(italic=True)
_AFTER_A_SLASH = re.compile("(?<=/)")


class Painter:
    def __init__(self, widget: Widget, background: str = "background", *, stale: bool = False) -> None:
        app = cast("BaseApp", widget.app)
        self._palette = _palette(app.themes[app.theme], background, stale)
        self.ground = self._palette.ground

    def strip(self, spans: Iterable[Span], width: int, right: Iterable[Span] = ()) -> Strip:
        """Exactly `width` cells. The left part is cut short to make room for the right."""
        return _strip(self._palette, tuple(spans), width, tuple(right))

    def cropped(self, spans: Iterable[Span], width: int) -> Strip:
        """Exactly `width` cells, with no sign of a cut: wrapped text loses only spaces."""
        return _strip(self._palette, tuple(spans), width, None)


class _Palette:
    def __init__(self, theme: Theme, background: str, stale: bool) -> None:
        self.ground = Style(bgcolor=getattr(theme.colours, background))
        muted = theme.styles["muted"] + _STALE
        self._styles = {role: self.ground + (muted if stale else style) for role, style in theme.styles.items()}

    def segments(self, spans: Iterable[Span]) -> list[Segment]:
        return [Segment(printable(text), self._styles[role]) for text, role in spans]


_palette = lru_cache(maxsize=32)(_Palette)


@lru_cache(maxsize=256)
def _strip(palette: _Palette, left: tuple[Span, ...], width: int, right: tuple[Span, ...] | None) -> Strip:
    """Remembered, since a line is made once to be compared and once to be painted, and most only move."""
    head, tail = palette.segments(left), palette.segments(right or ())
    room = max(0, width - Segment.get_line_length(tail))
    if right is not None and Segment.get_line_length(head) > room > 0:
        head = [*Segment.adjust_line_length(head, room - 1), *palette.segments([Span("…", "muted")])]
    head = Segment.adjust_line_length(head, room, palette.ground)
    return Strip(Segment.adjust_line_length([*head, *tail], width, palette.ground), width)


def wrap(line: Line, width: int) -> Iterator[list[Span]]:
    """The line in rows of at most `width` cells, broken between words where it can be."""
    indent = min(line.indent, width // 2)
    hang = min(indent + line.hang, width // 2)
    row, used, fresh = [Span(" " * indent)], indent, True
    for span in line.spans:
        text = printable(span.text)
        if used + (size := cell_len(text)) <= width:
            row.append(Span(text, span.role))
            used, fresh = used + size, False
            continue
        for word in _words(text, max(2, width - hang)):
            if used + cell_len(word.rstrip()) > width and not fresh:
                yield row
                row, used = [Span(" " * hang)], hang
            row.append(Span(word, span.role))
            used, fresh = used + cell_len(word), False
    yield row


def _words(text: str, longest: int) -> Iterator[str]:
    *spaced, last = text.split(" ")
    for word in (*(f"{word} " for word in spaced), last):
        if cell_len(word.rstrip()) <= longest:
            yield word
            continue
        for part in _AFTER_A_SLASH.split(word):  # A long path breaks between its folders.
            yield from chop_cells(part, longest)
