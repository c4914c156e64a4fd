"""Text that lies inside a file in another form, such as Markdown in a notebook, read as a file of its own."""

from collections.abc import Iterable

from workbench.sources.nodes import Scalar
from workbench.sources.paragraphs import Paragraph
from workbench.sources.places import Places
from workbench.sources.source import Source


class Extract(Source):
    """Any reader can read it, and `in_file` then gives what was read its places in the real file."""

    def __init__(self, whole: Paragraph) -> None:
        super().__init__(whole.source.path, whole.text)
        self.whole = whole

    def position(self, offset: int) -> tuple[int, int]:
        """In the real file, so that a reader's errors point there."""
        last = min(offset, len(self.text) - 1)
        return self.whole.source.position(self.whole.places.file_range(last, last + 1)[0])

    def in_file(self, paragraphs: Iterable[Scalar]) -> list[Paragraph]:
        moved: list[Paragraph] = []
        for inner in paragraphs:
            start, end = self.whole.places.file_range(inner.start, inner.end)
            paragraph = _ExtractedParagraph(self.whole.source, start, end, inner.text, inner.text)
            paragraph.inner, paragraph.outer = inner, self.whole.places
            paragraph.string_key = self.whole.string_key
            moved.append(paragraph)
        return moved


class _ExtractedParagraph(Paragraph):
    __slots__ = ("inner", "outer")
    inner: Scalar
    outer: Places

    def trace(self) -> Places:
        places, pieces = self.inner.places, []
        for index in range(len(self.text)):
            span = places.file_range(index, index + 1)
            not_prose = places.not_prose(index, index + 1) or self.outer.not_prose(*span)
            pieces.append((index, *self.outer.file_range(*span), not_prose))
        return Places(pieces, len(self.text))
