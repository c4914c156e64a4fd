"""Options and the values of inputs as plain data, equal whenever they mean the same."""

import dataclasses
import json
from collections.abc import Iterator
from typing import Any

from workbench.engine.overlay import Overlay
from workbench.engine.workspace import Workspace
from workbench.gates.strictness import markers_of
from workbench.review.diff.model import Json
from workbench.sources.nodes import Node, Scalar, Sequence
from workbench.sources.schema import JsonSchema
from workbench.sources.selection import Part

UNKNOWN = {"unknown": True}
"""An option whose reference has no value here."""

_PROSE = ("title", "description", "examples", "$comment")
_NAMED = ("properties", "patternProperties", "dependentSchemas", "dependentRequired", "$defs", "definitions")
_UNORDERED = ("required", "enum", "type", "allOf", "anyOf", "oneOf")


def canonical(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, sort_keys=True, default=str)


def plain_options(kind: type, name: str, value: object) -> Iterator[tuple[str, Any]]:
    """An option of a kind, or each field of it under a dotted name. Order counts in a list that has no marker."""
    if dataclasses.is_dataclass(value):
        for field in dataclasses.fields(value):
            yield from plain_options(kind, f"{name}.{field.name}", getattr(value, field.name))
    else:
        is_marked = markers_of(kind, name) or markers_of(kind, name.partition(".")[0])
        yield name, plain(value, ordered=not is_marked)


def plain(value: object, *, ordered: bool = False) -> Any:
    """Null, a number, a text, or a list of texts."""
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, tuple | list | set | frozenset):
        items = [str(plain(item, ordered=ordered)) for item in value]
        return items if ordered and isinstance(value, tuple | list) else sorted(set(items))
    if isinstance(value, Node):
        return canonical(value.data)
    if isinstance(value, JsonSchema):
        return canonical(_assertions(value.data))
    if dataclasses.is_dataclass(value):
        fields = {field.name: plain(getattr(value, field.name), ordered=ordered) for field in dataclasses.fields(value)}
        return canonical({name: one for name, one in fields.items() if one not in (None, [])})
    if isinstance(value, dict):
        return canonical({name: plain(one, ordered=ordered) for name, one in value.items()})
    text = str(value)
    # The default text of an object holds its address, which differs from run to run.
    return plain(vars(value), ordered=ordered) if text == object.__repr__(value) else text


def _assertions(schema: Any) -> Any:
    if isinstance(schema, list):
        return [_assertions(one) for one in schema]
    if not isinstance(schema, dict):
        return schema
    kept: dict[str, Any] = {}
    for key, value in schema.items():
        if key in _NAMED and isinstance(value, dict):
            kept[key] = {name: _assertions(one) for name, one in value.items()}
        elif key not in _PROSE:
            inner = value if key in ("const", "enum") else _assertions(value)
            kept[key] = sorted(inner, key=canonical) if key in _UNORDERED and isinstance(inner, list) else inner
    return kept


def stored_part(part: Part, entries: list[Any] | None = None) -> Json:
    """One file's share of an input. Of a file from which values are selected, nothing else is kept."""
    document = part.document
    if entries is not None:
        return {"path": document.path, "data": entries, "itemised": True}
    if document.is_prose and part.selected is None:
        stored: Json = {"path": document.path, "format": document.format.name, "text": document.source.text}
        return stored | ({"markup": list(document.format.markup)} if document.format.markup else {})
    return {"path": document.path, "data": [_as_typed(node) for node in part.nodes], "itemised": part.itemised}


def restored_part(stored: Json, workspace: Workspace) -> Part:
    """The inverse of `stored_part`, but for the places of selected values."""
    path = stored["path"]
    if "text" in stored:
        document = Overlay(workspace, {path: stored["text"]}).document(path, stored["format"])
        return Part(document.with_markup(tuple(stored.get("markup", ()))))
    document = Overlay(workspace, {path: json.dumps(stored["data"])}).document(path, "json")
    return Part(document, tuple(document.roots[0].children), stored["itemised"])


def _as_typed(node: Node) -> Any:
    """Its data, in which an entry such as `007` or `1.10` stays as it was typed."""
    if isinstance(node, Scalar):
        return node.data if node.data is None or canonical(node.data) == node.text else node.text
    return [_as_typed(item) for item in node.items] if isinstance(node, Sequence) else node.data


def value_entries(old: Json, new: Json) -> tuple[Json, Json]:
    """Two versions of an input whose kind names no entries, with their values standing in as entries."""
    has_values = "values" in old or not old

    def entries(row: Json) -> Iterator[str]:
        if not has_values:
            yield from (f"a file with the digest {digest}" for digest in row.get("read", {}).values())
            return
        for part in row.get("values", ()):
            yield from part.get("text", "").splitlines()
            for data in part.get("data", ()):
                items = [{key: data[key]} for key in data] if isinstance(data, dict) and not part["itemised"] else data
                yield from map(canonical, items if isinstance(items, list) else [items])

    return old | {"entries": {"value": list(entries(old))}}, new | {"entries": {"value": list(entries(new))}}


def selection_counts(part: Part) -> list[int]:
    """How many values of a file are selected, how many scalars are not, and how many entries of lists are passed by."""
    selected = set(part.nodes)
    above: set[Node] = set()
    level = selected
    while level := {node.parent for node in level if node.parent is not None} - above:
        above |= level
    reached = selected | above
    beside = [child for node in above - selected for child in node.children if child not in reached]
    unread = sum(isinstance(below, Scalar) for node in beside for below in node.walk())
    return [len(selected), unread, sum(isinstance(node.parent, Sequence) for node in beside)]
