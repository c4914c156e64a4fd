"""A screen's collections, aliases and submissions."""

import json
import re
from typing import Literal
from xml.etree.ElementTree import Element

from tree_sitter import Node

from rules import vocabulary
from rules.attributes import local, read_props
from rules.ir import Alias, Collection, Part, Submission
from rules.syntax import arguments, callee, dotted, field, literal, nodes, owner, pairs, text

_OPTIONS = ("id", "action", "method", "ref", "target")


def read_collection(element: Element) -> Collection:
    kind = _kind_of(element)
    todo: list[str] = []
    options = read_props(element, vocabulary.COLLECTIONS[kind], todo)
    declared = [*element.iterfind("{*}keyInfo/{*}key"), *element.iterfind("{*}columnInfo/{*}column")]
    options["fields"] = [read_props(one, vocabulary.FIELD, todo) for one in declared]
    for data in element.iterfind("{*}data[@use='true']"):
        rows = [data] if kind == "dataMap" else list(data)
        options["data"] = [{local(value.tag): (value.text or "").strip() for value in row} for row in rows]
    return Collection(id=element.get("id", ""), kind=kind, options=options, todo=todo)


def read_alias(element: Element, document: Element, script: Node) -> Alias:
    name = element.get("id", "")
    bound = (one.get("ref", "").removeprefix("data:").partition(".") for one in document.iter())
    fields = [key for collection, _, key in bound if collection == name]
    for call in nodes(script, "call_expression"):
        collection, _, method = callee(call).partition(".")
        if collection == name:
            keys = arguments(call)[1:2] if "Cell" in method else arguments(call)[:1]
            fields += filter(None, map(literal, keys))
    return Alias(id=name, kind=_kind_of(element), scope=element.get("scope", ""), fields=sorted(set(fields)))


def read_submission(element: Element, script: Node) -> Submission:
    todo: list[str] = []
    options = {"id": "", "action": ""} | read_props(element, vocabulary.SUBMISSION, todo)
    name = options["id"]
    assigned = {dotted(field(node, "left")) for node in nodes(script, "assignment_expression")}
    calls = _calls_with(name, script)
    redirected = any(callee(call).endswith("setAction") for call in calls)
    varies = redirected or any(f"{name}.{option}" in assigned for option in _OPTIONS)
    return _submission(options, todo, takes_data=_sends_data(calls), varies=varies)


def dynamic_submissions(script: Node) -> list[Submission]:
    """Object literals with the options of a submission."""
    found = []
    for node in nodes(script, "object"):
        entries = pairs(node)
        if "action" not in entries or not entries.keys() & {"ref", "target", "submitDoneHandler", "method"}:
            continue
        values = {name: literal(entries[name]) for name in _OPTIONS if name in entries}
        options = {"id": "", "action": ""} | {name: value for name, value in values.items() if value is not None}
        holder = text(field(node.parent, "name")) or text(node)
        calls = _calls_with(holder, script) + _calls_with(options["id"], script)
        submission = _submission(options, [], takes_data=_sends_data(calls), varies=None in values.values())
        submission["owner"] = owner(node)
        found.append(submission)
    return found


def _kind_of(element: Element) -> Literal["dataMap", "dataList"]:
    return "dataMap" if element.tag.endswith("Map") else "dataList"


def _calls_with(first_argument: str, script: Node) -> list[Node]:
    calls = (call for call in nodes(script, "call_expression") if arguments(call))
    return [call for call in calls if text(arguments(call)[0]).strip("\"'") == first_argument]


def _sends_data(calls: list[Node]) -> bool:
    return any(text(data) not in ("null", "undefined") for call in calls for data in arguments(call)[1:2])


def _submission(options: dict[str, str], todo: list[str], *, takes_data: bool, varies: bool) -> Submission:
    name = options["id"]
    if varies:
        todo.append(f"the script computes the request of {name or 'a submission'}, so its shape cannot be derived")
    parts: dict[str, list[Part]] = {}
    for side in ("ref", "target"):
        try:
            parts[side] = _parts(options.get(side, ""))
        except ValueError:
            parts[side] = []
            todo.append(f"the {side} of {name}, {options[side]}, is not JSON that names collections")
    ref, target = parts["ref"], parts["target"]
    return Submission(id=name, options=options, ref=ref, target=target, takes_data=takes_data, varies=varies, todo=todo)


def _parts(notation: str) -> list[Part]:
    named = re.sub(r"^\s*data:json\s*,", "", notation).strip()
    parsed = json.loads(named.replace("'", '"')) if named.startswith(("[", "{")) else [named] if named else []
    parts = [
        Part(id=one) if isinstance(one, str) else one for one in (parsed if isinstance(parsed, list) else [parsed])
    ]
    if not all(isinstance(part, dict) and str(part.get("id", "")).isidentifier() for part in parts):
        raise ValueError(notation)
    return parts
