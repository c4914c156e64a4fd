"""Plain text in which each line stands by itself."""

from workbench.sources.formats.text import TextFormat
from workbench.sources.paragraphs import Lines
from workbench.sources.source import Source


class LinesFormat(TextFormat):
    suffixes = ()
    is_plain_text = False

    def paragraphs(self, source: Source) -> Lines:
        return Lines(source)
