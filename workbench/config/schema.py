"""The JSON Schema of `workbench.yml`, made from the dataclasses that `load.py` reads it into.

It knows keys and types. What depends on several values, such as a cycle of gates, is left to loading.
"""

import dataclasses
from typing import Annotated, Any, Literal, get_args, get_origin

from workbench.config.load import input_form
from workbench.config.loop import LoopOptions
from workbench.config.loop_layers import CommandLayer
from workbench.config.model import FILE_NAME, VERSION, Deferral, FormatName, GateOptions, InputOptions, Sections
from workbench.gates.registry import kind_named, kind_names
from workbench.sources.formats import format_names
from workbench.sources.nodes import Node
from workbench.sources.options import alternatives, options_of
from workbench.sources.schema import JsonSchema

Json = dict[str, Any]

# Text is read as it was typed, so `id: 404` is text too.
_TEXT: Json = {"type": ["string", "number", "boolean"]}
_REFERENCE: Json = {"type": "string", "pattern": r"\$\{"}
_TYPES = {bool: "boolean", int: "integer", float: "number"}


def config_schema(warnings: list[str]) -> Json:
    """Draft 7, which editors know best. A plug-in kind that does not load is left out, and added to `warnings`."""
    kinds: dict[str, Json] = {}
    for name in kind_names():
        try:
            kind = kind_named(name)
            kinds[name] = {"description": (kind.__doc__ or name).splitlines()[0], **_record(kind, references=True)}
        except (ValueError, NameError) as error:
            warnings.append(f"The kind {name} is left out. {error}")
    deferral = _record(Deferral, references=True)
    gate = _record(GateOptions, defer=_one_or_more(deferral), for_each=_ref("inputs"))
    definitions = {
        "input": _record(InputOptions, references=True),
        "inputs": _one_or_more({"anyOf": [_TEXT, _ref("input")]}),
        "part": _check(kinds, _object({"when": _TEXT}, [])),
        "gate": _gate(kinds, gate),
        "layer": _layer(kinds, gate),
    }
    top = _record(
        Sections,
        version={"enum": list(range(1, VERSION + 1))},
        inputs={"type": ["object", "null"], "additionalProperties": _ref("input")},
        gates={"type": ["array", "null"], "items": _ref("gate")},
        loop=_record(LoopOptions, verify=_one_or_more(_ref("layer"))),
    )
    return {"$schema": "http://json-schema.org/draft-07/schema#", "title": FILE_NAME, **top, "definitions": definitions}


def _gate(kinds: dict[str, Json], shared: Json) -> Json:
    parts = _object({"all": {"type": "array", "minItems": 1, "items": _ref("part")}}, ["all"])
    return {"if": {"required": ["all"]}, "then": _joined(shared, parts), "else": _check(kinds, shared)}


def _layer(kinds: dict[str, Json], gate: Json) -> Json:
    """A command, the name of a gate, or a gate whose `in` is the output unless it says otherwise."""
    relaxed = {
        name: {**kind, "required": [key for key in kind["required"] if key != "in"]} for name, kind in kinds.items()
    }
    named = _object({"id": _TEXT, "gate": _TEXT, "when": _TEXT}, ["id", "gate"])
    return {
        "if": {"anyOf": [{"required": ["kind"]}, {"required": ["all"]}]},
        "then": _gate(relaxed, _joined(gate, _object({"when": _TEXT}, []))),
        "else": {"if": {"required": ["gate"]}, "then": named, "else": _record(CommandLayer)},
    }


def _check(kinds: dict[str, Json], shared: Json) -> Json:
    """The options of whichever kind is named, beside the `shared` keys."""
    named = _joined(shared, _object({"kind": {"enum": list(kinds)}}, ["kind"]))
    # Each key is described once, here. A kind's branch has only to let it through.
    known = _object({key: {} for key in named["properties"]}, [])
    branches = [
        {"if": {"properties": {"kind": {"const": name}}, "required": ["kind"]}, "then": _joined(kind, known)}
        for name, kind in kinds.items()
    ]
    return {**named, "additionalProperties": True, "allOf": branches}


def _record(cls: type, *, references: bool = False, **given: Json) -> Json:
    """`given` describes the keys that the dataclass leaves as raw nodes."""
    options = options_of(cls)
    properties = {key: given.get(key) or _value(option.type, references) for key, option in options.items()}
    return _object(properties, [key for key, option in options.items() if option.required])


def _value(annotation: Any, references: bool) -> Json:
    if input_form(annotation):
        return _ref("inputs")
    members = [_member(member, references) for member in alternatives(annotation)]
    if references and _TEXT not in members:
        members.append(_REFERENCE)
    return members[0] if len(members) == 1 else {"anyOf": members}


def _member(kind: Any, references: bool) -> Json:
    origin, arguments = get_origin(kind), get_args(kind)
    if kind is Node:
        return {}
    if kind is JsonSchema:
        return {"type": "object"}
    if kind is FormatName:
        return {"enum": format_names()}
    if origin is tuple:
        return _one_or_more(_value(arguments[0], references))
    if origin is dict:
        return {"type": "object", "additionalProperties": _value(arguments[1], references)}
    if origin is Literal:
        return {"enum": list(arguments)}
    if origin is Annotated:
        return {**_member(arguments[0], references), "minimum": arguments[1].value}
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        return _record(kind, references=references)
    return {"type": _TYPES[kind]} if kind in _TYPES else _TEXT


def _one_or_more(item: Json) -> Json:
    return {"if": {"type": "array"}, "then": {"items": item}, "else": item}


def _object(properties: Json, required: list[str]) -> Json:
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


def _joined(one: Json, other: Json) -> Json:
    properties = {**one["properties"], **other["properties"]}
    return {**one, **_object(properties, [*one["required"], *other["required"]])}


def _ref(name: str) -> Json:
    return {"$ref": f"#/definitions/{name}"}
