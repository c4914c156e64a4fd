"""From styled lines to strips. All text goes through here, so none is ever markup or a control code."""

import re
from collections.abc import Iterable, Iterator
from typing import cast

from rich.cells import cell_len, chop_cells
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip
from textual.widget import Widget

from workbench.model.wording import printable
from workbench.reports.lines import Line, Span
from workbench.tui.base_app import BaseApp

_STALE = Style(italic=True)
_AFTER_A_SLASH = re.compile("(?<=/)")


class Painter:
    def __init__(self, widget: Widget, background: str = "background", *, stale: bool = False) -> None:
        app = cast("BaseApp", widget.app)
        theme = app.themes[app.theme]
        self.styles = theme.styles
        self.ground = Style(bgcolor=getattr(theme.colours, background))
        self.stale = stale

    def segments(self, spans: Iterable[Span]) -> list[Segment]:
        if self.stale:
            return [Segment(printable(text), self.ground + self.styles["muted"] + _STALE) for text, _ in spans]
        return [Segment(printable(text), self.ground + self.styles[role]) for text, role in spans]

    def strip(self, spans: Iterable[Span], width: int, right: Iterable[Span] = ()) -> Strip:
        """Exactly `width` cells. The left part is cut short to make room for the right."""
        tail = Strip(self.segments(right))
        head, room = Strip(self.segments(spans)), max(0, width - tail.cell_length)
        if head.cell_length > room > 0:
            head = Strip.join([head.crop(0, room - 1), Strip(self.segments([Span("…", "muted")]))])
        return Strip.join([head.adjust_cell_length(room, self.ground), tail]).adjust_cell_length(width, self.ground)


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
