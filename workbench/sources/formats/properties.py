"""Java properties. javaproperties cuts the file into entries and judges their escapes."""

import re
from typing import ClassVar

import javaproperties

from workbench.model import Blocked, Cause
from workbench.model.message import Message
from workbench.sources.escapes import CODE_UNITS, CONTROLS, EscapedText, from_code_units, letters_escaped
from workbench.sources.formats.catalog import Catalog, CatalogFormat
from workbench.sources.nodes import Node
from workbench.sources.source import Source

_WRAP = r"\\\n[ \t\f]*+"
_BLANKS = rf"(?:[ \t\f]|{_WRAP})*+"
_KEY = re.compile(rf"{_BLANKS}((?:[^\\=: \t\f\n]|{_WRAP}|\\.)*+){_BLANKS}[=:]?{_BLANKS}")


class _Text(EscapedText):
    __slots__ = ()
    escapes = re.compile(rf"(?=\\u)({CODE_UNITS})|\\u((?:(?:{_WRAP})*[0-9a-fA-F]){{4}})|{_WRAP}|\\(.?)")
    quote_width = 0

    @staticmethod
    def meaning(escape: re.Match[str]) -> str:
        if escape[1] or escape[2]:
            return from_code_units(re.sub(_WRAP, "", escape[0]))
        char = escape[3] or ""
        return CONTROLS[char] if char and char in "fnrt" else char


class PropertiesFormat(CatalogFormat):
    suffixes: ClassVar[tuple[str, ...]] = ("properties",)
    stray = "\\u"

    def read(self, source: Source) -> list[Node]:
        catalog, at = Catalog(source, winner="last"), 0
        try:
            for element in javaproperties.parse(source.text):
                end = at + len(element.source.removesuffix("\n"))
                if isinstance(element, javaproperties.KeyValue):
                    _add(catalog, at, end)
                elif isinstance(element, javaproperties.Comment):
                    catalog.note(at, end)
                at += len(element.source)
        except javaproperties.InvalidUEscapeError as error:
            detail = Message(
                "not valid properties: {escape} lacks four hex digits. Write a backslash as \\\\.",
                escape=error.escape.strip(),
            )
            raise Blocked(Cause.MALFORMED, detail, source.locate(at, at)) from None
        return catalog.roots()

    def escape(self, text: str, value: Node) -> str:
        stored = text.replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r")
        return letters_escaped(stored).replace(" ", "\\ \\\n    ")


def _add(catalog: Catalog, start: int, end: int) -> None:
    head = _KEY.match(catalog.source.text, start, end)
    assert head  # Each part of the regex may be empty.
    key, text = _Text.at(catalog.source, *head.span(1)), _Text.at(catalog.source, head.end(), end)
    catalog.add(key.text, (start, end), {"key": key, "text": catalog.text(text, key.text)})
