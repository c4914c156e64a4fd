"""The text of XML elements as values, for the formats that are built on XML."""

import re
from html import escape

from workbench.sources.building import TextBuilder
from workbench.sources.nodes import Scalar
from workbench.sources.source import Source
from workbench.sources.xml_tree import Element, Text

_BREAKING = ("br", "p", "para", "li", "listitem", "div", "td", "entry", "title")
_LETTER = re.compile(r"[^\W\x00-\x7f]")


def inner_text(source: Source, element: Element) -> Scalar:
    """All text in an element, with the tags inside it seen through."""
    builder = TextBuilder(source)
    _add(builder, element)
    return builder.build(Scalar, (element.content_start, element.content_end))


def _add(builder: TextBuilder, element: Element) -> None:
    for child in element.children:
        if isinstance(child, Text):
            builder.add(*child)
        elif isinstance(child, Element):
            gap = "\n" if child.name.lower() in _BREAKING else ""
            builder.add(gap, child.start, child.content_start)
            _add(builder, child)
            builder.add(gap if child.children else "", child.content_end, child.end)


def attribute_value(source: Source, element: Element, name: str) -> Scalar:
    """The value of an attribute that holds a name. It is empty if the element has no such attribute."""
    text = element.get(name)
    typed = re.compile(rf"""[\s:]{name}\s*=\s*(["'])(.*?)\1""").search(
        source.text, element.start, element.content_start
    )
    return Scalar(source, *(typed.span(2) if typed else (element.start, element.start)), text, text)


def xml_escaped(text: str, tag: str = "") -> str:
    """The text with character references for its letters outside ASCII, and this tag after each space."""
    return _LETTER.sub(lambda letter: f"&#{ord(letter[0])};", escape(text)).replace(" ", f" {tag}")
