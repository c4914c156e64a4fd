"""Plain text: paragraphs when it is searched, and one entry a line as a list."""

import re
from collections.abc import Iterator, Sequence
from typing import ClassVar

from workbench.model.message import Message
from workbench.sources.building import list_of
from workbench.sources.edits import Planted, plant_at
from workbench.sources.formats.base import Format
from workbench.sources.nodes import Node, Scalar, text_node
from workbench.sources.paragraphs import Lines, paragraph_at
from workbench.sources.sizes import check_count
from workbench.sources.source import Source

_PARAGRAPH = re.compile(r"^[^\S\n]*\S.*(?:\n[^\S\n]*\S.*)*", re.MULTILINE)
_LINE = re.compile(r"\S.*")
_SECOND_LETTER = re.compile(r"(?<=[^\W_])[^\W_]")
_SPACE_BETWEEN_WORDS = re.compile(r"(?<=[A-Za-z가-힣]) (?=[A-Za-z가-힣])")


class TextFormat(Format):
    suffixes: ClassVar[tuple[str, ...]] = ("txt",)
    is_prose = True
    is_plain_text = True

    def read(self, source: Source) -> list[Node]:
        check_count(source, _LINE, Message("entries"))
        lines = list_of(source, (text_node(source, line.start, line.end) for line in Lines(source)))
        return [lines] if lines.items else []

    def paragraphs(self, source: Source) -> Sequence[Scalar]:
        check_count(source, _PARAGRAPH, Message("paragraphs"))
        return [paragraph_at(source, *match.span()) for match in _PARAGRAPH.finditer(source.text)]


class MarkedUpFormat(TextFormat):
    """The base of documents with markup. `prove` plants in them what only a reader of that markup can find."""

    is_plain_text = False
    inline_markup: ClassVar[tuple[str, str]]
    """What may stand before and after a letter in the middle of a word."""
    wrap: ClassVar[str] = "\n"

    def escape_character(self, character: str) -> str:
        return character if character == " " or character.isalnum() else f"&#{ord(character)};"

    def stored(self, phrase: str) -> str:
        """The phrase escaped, wrapped at a space, and split by markup."""
        characters = list(map(self.escape_character, phrase))
        if letter := _SECOND_LETTER.search(phrase):
            characters[letter.start()] = characters[letter.start()].join(self.inline_markup)
        if space := _SPACE_BETWEEN_WORDS.search(phrase):
            characters[space.start()] = self.wrap
        return "".join(characters)

    def plant(
        self, source: Source, value: Scalar | None, phrases: Sequence[str], before: str, after: str
    ) -> Iterator[Planted]:
        if value is None:
            yield self.plant_paragraphs(source, phrases, before, after)
        else:
            yield from super().plant(source, value, phrases, before, after)

    def plant_paragraphs(self, source: Source, phrases: Sequence[str], before: str, after: str) -> Planted:
        return plant_at(source, (0, 0), phrases, (before, f"{after}\n\n{before}", f"{after}\n\n"), self.stored)
