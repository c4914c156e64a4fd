"""Apple's `.strings` files."""

import re
from typing import ClassVar

from workbench.model import Blocked, Cause
from workbench.model.message import Message
from workbench.sources.escapes import CODE_UNITS, CONTROLS, EscapedText, backslashed, from_code_units, letters_escaped
from workbench.sources.formats.catalog import Catalog, CatalogFormat
from workbench.sources.nodes import Node, Scalar
from workbench.sources.source import Source

_TOKEN = re.compile(
    r"""/\*(?P<block>.*?)\*/|//(?P<line>[^\n]*)"""
    r"""|(?P<quoted>"(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+')|(?P<word>(?!/\*)[\w$/:.-]+)|\S""",
    re.DOTALL,
)
_UNFINISHED = ("t", "t=", "t=t")
_FINISHED = ("t;", "t=t;", ";")


class _Text(EscapedText):
    __slots__ = ()
    escapes = re.compile(rf"({CODE_UNITS})|\\([0-7]{{1,3}})|\\(.)", re.DOTALL)

    @staticmethod
    def meaning(escape: re.Match[str]) -> str:
        if escape[1]:
            return from_code_units(escape[1])
        return chr(int(escape[2], 8)) if escape[2] else CONTROLS.get(escape[3], escape[3])


class StringsFormat(CatalogFormat):
    suffixes: ClassVar[tuple[str, ...]] = ("strings",)
    quote = '"'

    def read(self, source: Source) -> list[Node]:
        catalog = Catalog(source, winner="last")
        texts: list[Scalar] = []
        shape = ""  # The entry so far, with a `t` for each text.
        for token in _TOKEN.finditer(source.text):
            if token.lastgroup in ("block", "line"):
                catalog.note(*token.span(token.lastgroup))
                continue
            shape += "t" if token.lastgroup else token[0]
            if shape not in _UNFINISHED + _FINISHED:
                raise _malformed(source, texts[0].start if texts else token.start())
            if token.lastgroup:
                texts.append(_Text.at(source, *token.span()) if token["quoted"] else catalog.typed(*token.span()))
            if shape in _FINISHED:
                _add(catalog, texts, token.end())
                texts, shape = [], ""
        if texts:
            raise _malformed(source, texts[0].start)
        return catalog.roots()

    def escape(self, text: str, value: Node) -> str:
        return letters_escaped(backslashed(text), "\\U")


def _add(catalog: Catalog, texts: list[Scalar], end: int) -> None:
    """A key with no value is its own text."""
    if texts:
        key = texts[0]
        catalog.add(key.text, (key.start, end), {"key": key.copy(), "text": catalog.text(texts[-1], key.text)})


def _malformed(source: Source, at: int) -> Blocked:
    detail = Message('not a valid .strings file: expected "key" = "text"; with both quotes closed and the semicolon')
    return Blocked(Cause.MALFORMED, detail, source.locate(at, at))
