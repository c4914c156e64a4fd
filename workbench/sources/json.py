"""JSON. The standard library judges the syntax; a second pass over its tokens adds the places."""

import json
import re

from workbench.model import Blocked, Cause, Location
from workbench.sources import limits
from workbench.sources.nodes import Mapping, Node, Scalar, Sequence
from workbench.sources.sizes import check_count
from workbench.sources.source import Source
from workbench.sources.yaml import repeated_key

_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[\[\]{}]|[^\s,:\[\]{}"]+')
_VALUE = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?|[\[{]|[^\s,:\[\]{}"]+')
_TOO_DEEP = f"nested more than {limits.DEPTH} levels deep"


def parse_json(source: Source) -> object:
    """The plain value, for records that need no places."""
    try:
        return json.loads(source.text, parse_constant=_refuse_constant)
    except json.JSONDecodeError as error:
        at = source.locate(error.pos, error.pos)
        raise Blocked(Cause.MALFORMED, f"not valid JSON: {error.msg}", at) from None
    except ValueError as error:
        raise Blocked(Cause.MALFORMED, f"not valid JSON: {error}", Location(source.path)) from None
    except RecursionError:
        raise Blocked(Cause.TOO_LARGE, _TOO_DEEP, Location(source.path)) from None


def _refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not a JSON value")


def read_json(source: Source) -> list[Node]:
    """The root of the document, or nothing for a blank file."""
    if not source.text.strip():
        return []
    check_count(source, _VALUE, "values")
    parse_json(source)
    top = Sequence(source, 0, len(source.text))
    stack: list[Mapping | Sequence] = [top]
    key: Scalar | None = None
    for token in _TOKEN.finditer(source.text):
        if token[0] in ("]", "}"):
            stack.pop().end = token.end()
            continue
        node, parent = _node(source, token), stack[-1]
        if isinstance(parent, Sequence):
            parent.add(node)
        elif key is not None:
            parent.add(key, node)
            key = None
        elif isinstance(node, Scalar):
            if node.name in parent.keys:
                raise repeated_key(parent.keys[node.name], node)
            key = node
        if isinstance(node, Mapping | Sequence):
            if len(stack) > limits.DEPTH:
                raise Blocked(Cause.TOO_LARGE, _TOO_DEEP, node.location)
            stack.append(node)
    root = top.items[0]
    root.parent = root.key = None
    return [] if root.data is None else [root]


def _node(source: Source, token: re.Match[str]) -> Node:
    raw = token[0]
    if raw in ("{", "["):
        return (Mapping if raw == "{" else Sequence)(source, *token.span())
    if raw[0] != '"':
        return Scalar(source, *token.span(), raw, json.loads(raw))
    text = raw[1:-1]
    if "\\" in text:
        text = json.loads(raw).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return Scalar(source, *token.span(), text, text, '"')
