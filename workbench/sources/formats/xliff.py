"""XLIFF 1.2 and 2."""

import re
from collections.abc import Iterator
from typing import ClassVar

from workbench.model.message import Message
from workbench.sources.building import TextBuilder
from workbench.sources.formats.catalog import Catalog, CatalogFormat
from workbench.sources.nodes import Node, Scalar
from workbench.sources.source import Source
from workbench.sources.xml_text import attribute_value, xml_escaped
from workbench.sources.xml_tree import Comment, Element, Text, read_xml

_NATIVE_TAGS = ("bpt", "ept", "it")
_LINE_BREAK = re.compile(r"lb|xlf:lb|x-br|<br\s*/?>|\n|LINE_BREAK(?:_\d+)?")
_CODE_POINT = re.compile(r"(?:10|0?[0-9a-fA-F])?[0-9a-fA-F]{4}")


class XliffFormat(CatalogFormat):
    suffixes: ClassVar[tuple[str, ...]] = ("xlf", "xliff", "xml")
    root_elements = ("xliff",)
    may_be_blank = False
    stray = "<"

    def read(self, source: Source) -> list[Node]:
        if not source.text.strip():
            return []
        catalog, root = Catalog(source), read_xml(source)
        # What a program extracts for translation has one language: its source texts are what readers see.
        is_bilingual = any(root.descendants("target")) or any(map(_names_another_language, [root, *root.elements()]))
        for unit in _units(catalog, root):
            _add(catalog, unit, is_bilingual)
        return catalog.roots()

    def escape(self, text: str, value: Node) -> str:
        return xml_escaped(text, '<g id="1"></g>')


def _names_another_language(element: Element) -> bool:
    original = element.get("source-language") or element.get("srcLang")
    return (element.get("target-language") or element.get("trgLang")) not in ("", original)


def _units(catalog: Catalog, element: Element) -> Iterator[Element]:
    for child in element.children:
        if isinstance(child, Comment):
            catalog.note(child.start, child.end)
        elif isinstance(child, Element):
            yield from [child] if child.name in ("trans-unit", "unit") else _units(catalog, child)


def _add(catalog: Catalog, unit: Element, is_bilingual: bool) -> None:
    source = catalog.source
    key = attribute_value(source, unit, next((name for name in ("resname", "name") if unit.get(name)), "id"))
    for note in unit.descendants("note"):
        catalog.note(note.content_start, note.content_end)
    fields: dict[str, Node] = {"key": key}
    segments = unit.elements("segment", "ignorable") or [unit]
    originals = [one for segment in segments for one in segment.elements("source")]
    translations = [one for segment in segments for one in _shown(segment)]
    if originals and not is_bilingual:
        fields["text"] = catalog.text(_joined(source, originals), key.text)
    elif originals:
        fields["source"] = _joined(source, originals)
    if any(one.name == "target" and one.children for one in translations):
        fields["text"] = catalog.text(_joined(source, translations), key.text)
    elif "source" in fields:
        fields["source"].unsearched = Message("source texts with no translation")
    if suggested := [one for other in unit.elements("alt-trans", "matches") for one in other.descendants("target")]:
        fields["obsolete"] = catalog.one_or_list([_joined(source, [one]) for one in suggested])
    catalog.add(key.text, (unit.start, unit.end), fields)


def _shown(segment: Element) -> list[Element]:
    """What lies between two segments, usually a space, needs no translation."""
    return segment.elements("target") or (segment.elements("source") if segment.name == "ignorable" else [])


def _joined(source: Source, elements: list[Element]) -> Scalar:
    """The segments of a unit are one text. `prove` writes over the first that has any."""
    builder = TextBuilder(source)
    for element in elements:
        _add_content(builder, element)
    for inner in (one for element in elements for one in element.descendants("sub")):
        builder.add("\n\n", inner.start, inner.content_start)
        _add_content(builder, inner)
    first = next((one for one in elements if one.children), elements[0])
    return builder.build(Scalar, (first.content_start, first.content_end))


def _add_content(builder: TextBuilder, element: Element) -> None:
    """Inline tags are seen through. So is the markup of the original file, which some of them hold as text."""
    for child in element.children:
        if isinstance(child, Text):
            builder.add(*child, "code" if element.name == "ph" else "")
        elif isinstance(child, Comment) or child.name in (*_NATIVE_TAGS, "sub"):
            continue
        elif child.name == "cp" and _CODE_POINT.fullmatch(child.get("hex")):
            char = chr(int(child.get("hex"), 16))
            builder.add(char.encode(errors="replace").decode(), child.start, child.end)
        elif any(map(_LINE_BREAK.fullmatch, child.attributes.values())) and not child.children:
            builder.add("\n", child.start, child.end)
        else:
            _add_content(builder, child)
