"""Plain text: paragraphs when it is searched, and one entry a line as a list."""

import re
from collections.abc import Sequence
from typing import ClassVar

from workbench.sources.building import list_of
from workbench.sources.formats.base import Format
from workbench.sources.nodes import Node, Scalar, text_node
from workbench.sources.paragraphs import Lines, paragraph_at
from workbench.sources.sizes import check_count
from workbench.sources.source import Source

_PARAGRAPH = re.compile(r"^[^\S\n]*\S.*(?:\n[^\S\n]*\S.*)*", re.MULTILINE)
_LINE = re.compile(r"\S.*")


class TextFormat(Format):
    suffixes: ClassVar[tuple[str, ...]] = ("txt",)
    is_prose = True
    is_plain_text = True

    def read(self, source: Source) -> list[Node]:
        check_count(source, _LINE, "entries")
        lines = list_of(source, (text_node(source, line.start, line.end) for line in Lines(source)))
        return [lines] if lines.items else []

    def paragraphs(self, source: Source) -> Sequence[Scalar]:
        check_count(source, _PARAGRAPH, "paragraphs")
        return [paragraph_at(source, *match.span()) for match in _PARAGRAPH.finditer(source.text)]
