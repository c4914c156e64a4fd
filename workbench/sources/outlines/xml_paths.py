"""Finding elements and their values in the XML of office files."""

import posixpath
from collections.abc import Callable, Mapping

from workbench.sources.xml_tree import Element


def child(element: Element | None, *path: str) -> Element | None:
    """The first element down this path of names."""
    for name in path:
        element = next(iter(element.elements(name)), None) if element else None
    return element


def by_attribute(root: Element, name: str, attribute: str) -> Mapping[str, Element]:
    return {one.get(attribute): one for one in root.descendants(name)}


def relations(part: str, root_of: Callable[[str], Element]) -> dict[str, str]:
    """The files and addresses that a part refers to, by their ids."""
    folder, name = posixpath.split(part)
    return {one.get("Id"): one.get("Target") for one in root_of(f"{folder}/_rels/{name}.rels").elements()}


def value(element: Element | None, *path: str) -> str | None:
    found = child(element, *path)
    return found.get("val") if found else None


def is_on(element: Element | None, *path: str) -> bool:
    return value(element, *path) not in (None, "0", "false", "off")


def text_of(element: Element | None) -> str:
    return "".join(text.text for text in element.texts()) if element else ""
