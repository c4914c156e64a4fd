"""What the readers of documents collect their paragraphs with."""

import html
import re

from workbench.sources.building import TextBuilder
from workbench.sources.paragraphs import Paragraph
from workbench.sources.source import Source

ENTITY = re.compile(r"&(?:#[0-9]{1,8};?|#[xX][0-9a-fA-F]{1,8};?|[a-zA-Z][a-zA-Z0-9]{1,31};?)")
_ENTITY_OR_BLANKS = re.compile(rf"{ENTITY.pattern}|(?<![ \t])[ \t]*+\n[ \t\n]*")


class ParagraphBuilder(TextBuilder):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.paragraphs: list[Paragraph] = []

    def flush(self) -> None:
        """End the paragraph so far. A blank one is dropped."""
        if self and not (paragraph := self.build(Paragraph)).text.isspace():
            self.paragraphs.append(paragraph)

    def finish(self) -> list[Paragraph]:
        """All paragraphs, in the order of the file."""
        self.flush()
        return sorted(self.paragraphs, key=lambda one: one.start)

    def copy_html(self, start: int, end: int, not_prose: str = "", *, keep_blanks: bool = False) -> None:
        """Add a range with its entities decoded. As in a browser, a blank line in it ends no paragraph."""
        for match in (ENTITY if keep_blanks else _ENTITY_OR_BLANKS).finditer(self.source.text, start, end):
            self.copy(start, match.start(), not_prose)
            if match[0][0] == "&":
                self.add(html.unescape(match[0]), *match.span(), not_prose)
            elif not (self and self._texts[-1].isspace()):
                self.add("\n", *match.span(), not_prose)
            start = match.end()
        self.copy(start, end, not_prose)

    def add_attribute(self, start: int, end: int, not_prose: str = "") -> None:
        """Add an attribute's value as a paragraph of its own, and go on with the one around it."""
        apart = ParagraphBuilder(self.source)
        apart.copy_html(start, end, not_prose)
        self.paragraphs += apart.finish()
