"""Android's string resources."""

import re
from typing import ClassVar

from workbench.model.message import Message
from workbench.sources.building import rewritten
from workbench.sources.escapes import CODE_UNITS, backslashed, from_code_units, letters_escaped
from workbench.sources.formats.catalog import Catalog, CatalogFormat
from workbench.sources.nodes import Mapping, Node, Scalar, Sequence
from workbench.sources.source import Source
from workbench.sources.xml_text import attribute_value, inner_text, xml_escaped
from workbench.sources.xml_tree import Comment, Element, read_xml

_ESCAPE = re.compile(rf'({CODE_UNITS})|\\(.?)|"|(?P<blanks>[ \t]*+\n[ \t\n]*+|[ \t]{{2,}})', re.DOTALL)
_REFERENCE = re.compile(r"\s*[@?][*+]?(?:[\w.]+:)?\w+/[\w.]+\s*")
_NOT_TEXT = frozenset(
    {"attr", "bool", "color", "declare-styleable", "dimen", "drawable", "fraction", "id", "integer", "integer-array"}
)


class AndroidFormat(CatalogFormat):
    suffixes: ClassVar[tuple[str, ...]] = ("xml",)
    root_elements = ("resources",)
    may_be_blank = False
    stray = "<"

    def read(self, source: Source) -> list[Node]:
        if not source.text.strip():
            return []
        catalog = Catalog(source)
        for child in read_xml(source).children:
            if isinstance(child, Comment):
                catalog.note(child.start, child.end)
            elif isinstance(child, Element):
                key = attribute_value(source, child, "name")
                field = "other" if child.get("type", child.name) in _NOT_TEXT else "text"
                catalog.add(key.text, (child.start, child.end), {"key": key, field: _value(catalog, child, key.text)})
        return catalog.roots()

    def escape(self, text: str, value: Node) -> str:
        return xml_escaped(letters_escaped(backslashed(text).replace("'", "\\'")), "<b></b>")


def _value(catalog: Catalog, element: Element, key: str) -> Node:
    """A text, or the texts of an array as a list, or those of plurals by quantity."""
    source, items = catalog.source, element.elements()
    if element.name in ("string", "item") or not items:
        return catalog.text(_text(source, element), key)
    quantities = [attribute_value(source, item, "quantity") for item in items]
    if len({one.name for one in quantities if one.text}) == len(items):
        plurals = Mapping(source, element.content_start, element.content_end)
        for quantity, item in zip(quantities, items, strict=True):
            plurals.add(quantity, _value(catalog, item, key))
        return plurals
    array = Sequence(source, element.content_start, element.content_end)
    for item in items:
        array.add(_value(catalog, item, key))
    return array


def _text(source: Source, element: Element) -> Scalar:
    """As aapt reads it: bare quotes are dropped, and outside them a run of blanks is one space."""
    is_quoted = False

    def meaning(escape: re.Match[str]) -> str:
        nonlocal is_quoted
        if escape[1]:
            return from_code_units(escape[1])
        if escape["blanks"]:
            return escape[0] if is_quoted else " "
        is_quoted ^= escape[0] == '"'
        return {"n": "\n", "t": "\t"}.get(escape[2], escape[2] or "")

    value = inner_text(source, element)
    if _REFERENCE.fullmatch(value.text):
        value.unsearched = Message("references to other resources")
        return value
    return rewritten(value, _ESCAPE, meaning)
