"""Any other XML: its text, and its tags as code."""

import html
import re
from collections.abc import Iterator
from collections.abc import Sequence as Listing
from typing import ClassVar

from workbench.model.message import Message
from workbench.sources.building import TextBuilder, list_of
from workbench.sources.edits import REMOVE, Changes, Planted, plant_at, spliced
from workbench.sources.formats.base import Format
from workbench.sources.nodes import Mapping, Node, Scalar, text_node
from workbench.sources.source import Source
from workbench.sources.xml_text import inner_text, xml_escaped
from workbench.sources.xml_tree import Comment, Element, Text, read_xml

_ATTRIBUTE = re.compile(r"""\s([^\s=]++)\s*+=\s*+(["'])(.*?)\2""", re.DOTALL)
_REFERENCE = re.compile(r"&[^;]+;")
_NAMES = re.compile(r"(?:.*:)?(?:id|name|key|class|ref|type)|xmlns.*")
_INLINE = {"a", "b", "i", "u", "em", "strong", "span", "g", "emphasis", "link", "hi"}


class _Tag(Scalar):
    """A start tag as it was typed, so that a rule about markup can find it."""

    __slots__ = ()

    def shows(self, start: int, end: int) -> bool:
        """The name of an element or attribute is no text. With its `<` or `=`, it is asked for as markup."""
        if "<" in self.text[start:end] or "=" in self.text[start:end]:
            return True
        return any(start < value.end(3) and value.start(3) < end for value in _ATTRIBUTE.finditer(self.text))


class _ElementNode(Mapping):
    """Its attributes are searched within its tag, and by themselves only when they are selected."""

    __slots__ = ()

    @property
    def contents(self) -> list[Node]:
        return [node for name, node in self.values.items() if not name.startswith("@")]


class XmlFormat(Format):
    suffixes: ClassVar[tuple[str, ...]] = ("xml", "xlf", "xliff", "resx", "resw", "stringsdict")
    may_be_blank = False
    stray = "<"

    def read(self, source: Source) -> list[Node]:
        if not source.text.strip():
            return []
        element, root = read_xml(source), Mapping(source, 0, len(source.text))
        _put(root, element.name, _node(source, element, "", is_inline=False))
        return [root]

    def escape(self, text: str, value: Node) -> str:
        return xml_escaped(text, "<b></b>" if value.key == "#text" else "")

    def plant(
        self, source: Source, value: Scalar | None, phrases: Listing[str], before: str, after: str
    ) -> Iterator[Planted]:
        if not isinstance(value, _Tag):
            return super().plant(source, value, phrases, before, after)
        at = value.end - (2 if value.text.endswith("/>") else 1)
        return iter(
            [plant_at(source, (at, at), phrases, (f' planted="{before}', f" {before}", f'{after}"'), xml_escaped)]
        )

    def edit(self, source: Source, roots: Listing[Node], changes: Changes) -> str | bytes:
        return spliced(source, ((node.start, node.end, self._written(node, data)) for node, data in changes.items()))

    def _written(self, node: Node, data: object) -> str:
        if isinstance(node, _Tag):  # Its name must stay, to match the end tag.
            return _ATTRIBUTE.sub("", node.source.text[node.start : node.end])
        return "" if data is REMOVE else self.write(data, node)


def _put(mapping: Mapping, name: str, node: Node) -> None:
    mapping.add(text_node(mapping.source, node.start, node.start, name), node)


def _node(source: Source, element: Element, key: str, *, is_inline: bool) -> Mapping:
    """An element beside text is inline: its text is a part of the text around it."""
    node = _ElementNode(source, element.start, element.end)
    key = element.get("name") or element.get("id") or element.get("key") or key
    _add_tag(node, element, key or element.name)
    if not is_inline and _is_one_text(element):
        text, is_inline = inner_text(source, element), True
        text.string_key = key or element.name
        _put(node, "#text", text)
    groups: dict[str, list[Node]] = {}
    for child in element.children:
        if isinstance(child, Element):
            groups.setdefault(child.name, []).append(_node(source, child, key, is_inline=is_inline))
        elif isinstance(child, Comment):
            groups.setdefault("#comment", []).append(text_node(source, child.start, child.end))
    for name, members in groups.items():
        group = list_of(source, members)
        group.start, group.end = members[0].start, members[-1].end
        is_note = name == "#comment" or (name == "comment" and element.name == "data")  # As in .resx.
        group.unsearched = Message("comments") if is_note else ""
        _put(node, name, group)
    return node


def _is_one_text(element: Element) -> bool:
    """Whether it has text of its own, or nothing but elements that are inline by their names."""
    if any(isinstance(child, Text) and child.text.strip() for child in element.children):
        return True
    names = {child.name for child in element.elements()}
    return bool(names) and names <= _INLINE


def _add_tag(node: Mapping, element: Element, key: str) -> None:
    source, tag, at = node.source, TextBuilder(node.source), element.start
    for typed in _ATTRIBUTE.finditer(source.text, element.start, element.content_start):
        (start, end), text = typed.span(3), element.attributes.get(typed[1], "")
        value = TextBuilder(source)
        if html.unescape(typed[3]).split() == text.split() and not _NAMES.fullmatch(typed[1]):
            value.unescape(start, end, _REFERENCE, lambda reference: html.unescape(reference[0]))
        else:
            value.add(text, start, end, "code" if _NAMES.fullmatch(typed[1]) else "")
        attribute = value.build(Scalar, (start, end))
        attribute.string_key = key
        _put(node, f"@{typed[1]}", attribute)
        tag.copy(at, start, "code")
        tag.take(attribute, 0, len(attribute.text))
        at = end
    tag.copy(at, element.content_start, "code")
    whole = tag.build(_Tag, (element.start, element.content_start))
    whole.string_key = key
    _put(node, "#tag", whole)
