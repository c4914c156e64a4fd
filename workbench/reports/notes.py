"""Review notes as text."""

from collections.abc import Iterator

from workbench.model.message import Message
from workbench.reports.lines import Line, Span, line, muted, strong
from workbench.review.notes import Note


def note_lines(note: Note, *, outdated: bool) -> Iterator[Line]:
    state = Span("  " + Message("outdated: its inputs have changed") if outdated else "", "blocked")
    yield line(
        strong(note.by),
        muted("  " + Message("{time} UTC, on {about}", time=note.at[:16].replace("T", " "), about=note.about)),
        state,
        hang=2,
    )
    yield from (line(text, indent=2) for text in note.text.split("\n"))
