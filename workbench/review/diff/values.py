"""Options as plain values, equal whenever they mean the same."""

import dataclasses
import json
from collections.abc import Iterator
from typing import Any

from workbench.sources.nodes import Node
from workbench.sources.schema import JsonSchema

UNKNOWN = {"unknown": True}
"""An option whose reference has no value here."""

_PROSE = ("title", "description", "examples", "$comment")
_NAMED = ("properties", "patternProperties", "dependentSchemas", "dependentRequired", "$defs", "definitions")
_UNORDERED = ("required", "enum", "type", "allOf", "anyOf", "oneOf")


def canonical(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, sort_keys=True, default=str)


def flattened(name: str, value: object, *, ordered: bool) -> Iterator[tuple[str, Any]]:
    """An option, or each field of it under a dotted name."""
    if dataclasses.is_dataclass(value):
        for field in dataclasses.fields(value):
            yield from flattened(f"{name}.{field.name}", getattr(value, field.name), ordered=ordered)
    else:
        yield name, plain(value, ordered=ordered)


def plain(value: object, *, ordered: bool = False) -> Any:
    """Null, a number, a text, or a list of texts."""
    if value is None or isinstance(value, bool | int | str):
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
