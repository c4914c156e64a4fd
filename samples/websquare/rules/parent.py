"""What a script uses of the screen that embeds or opens it, held against what such screens declare."""

from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple
from xml.etree.ElementTree import Element

from tree_sitter import Node

from rules.attributes import local
from rules.components import BodyReader, component_name
from rules.ir import Parent
from rules.model import read_collection
from rules.project import screens_naming
from rules.runtime import members_of
from rules.scopes import Scopes
from rules.syntax import callee, field, is_field, nodes, parse, text
from rules.vocabulary import CONTROLS

_CALLS = ("$p.parent", "$w.parent", "com.win.getParent")
_CLASSES = {"dataMap": "DataMap", "dataList": "DataList"}
_SIMPLE_CONTROLS = ("Control", "ValueControl", "ChoiceControl", "SelectControl")
"""Those that work with no other component, so that the layers can make one up."""


class Use(NamedTuple):
    """`$p.parent().name.member`. A part that is not there is empty."""

    call: Node
    name: str
    member: str


def parent_uses(script: Node) -> Iterator[Use]:
    for call in nodes(script, "call_expression"):
        if callee(call) in _CALLS:
            name = _property_of(call)
            yield Use(call, name, _property_of(call.parent) if name and call.parent else "")


def read_parent(path: PurePosixPath, script: Node) -> Parent:
    parent = Parent(collections=[], controls=[], handlers=[])
    uses = list(parent_uses(script))
    names = {use.name for use in uses}
    handlers = {use.member for use in uses if use.name == "scwin" and _is_called(use)}
    for document in screens_naming(path) if uses else ():
        source = "\n".join(one.text or "" for one in document.iterfind(".//{*}script"))
        assigned = Scopes(parse(source)).assigned()
        parent["handlers"] = sorted({*parent["handlers"], *(one for one in handlers if f"scwin.{one}" in assigned)})
        for element in document.iter():
            if element.get("id") in names - _classes_in(parent).keys():
                _add(parent, element, path)
    return parent


def what_is_missing(use: Use, parent: Parent) -> str:
    """Why the rules cannot vouch for a use. Empty if they can."""
    classes = _classes_in(parent)
    if not use.name:
        return "is not followed by a name, so the rules cannot see what it is used for"
    if use.name == "$p":
        return "" if use.member == "closePopup" else f"leads to the parent's $p.{use.member}, which is not supported"
    if use.name == "scwin":
        is_known = use.member in parent["handlers"]
        return "" if is_known else f"leads to scwin.{use.member}, which is no handler of a screen that opens this one"
    if use.name not in classes:
        return f"leads to {use.name}, which is no collection or simple control of a screen that opens this one"
    if use.member and use.member not in members_of(classes[use.name]):
        return f"leads to {use.name}.{use.member}, which is not in the runtime"
    return ""


def _add(parent: Parent, element: Element, path: PurePosixPath) -> None:
    if local(element.tag) in _CLASSES:
        collection = read_collection(element)
        collection["options"].pop("ev", None)
        parent["collections"].append(collection)
    elif (kind := CONTROLS.get(component_name(element) or "")) in _SIMPLE_CONTROLS:
        items = BodyReader(path, "").read(element)["props"].get("items", [])
        parent["controls"].append({"id": element.attrib["id"], "kind": kind, "items": items})


def _classes_in(parent: Parent) -> dict[str, str]:
    collections = {one["id"]: _CLASSES[one["kind"]] for one in parent["collections"]}
    return collections | {one["id"]: one["kind"] for one in parent["controls"]}


def _is_called(use: Use) -> bool:
    member = use.call.parent and use.call.parent.parent
    return member is not None and is_field(member, "call_expression", "function")


def _property_of(node: Node) -> str:
    return text(field(node.parent, "property")) if is_field(node, "member_expression", "object") else ""
