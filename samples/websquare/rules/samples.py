"""Sample values in the shape that a script expects of its parameters and of replies, found from how it reads them."""

from typing import Any

from tree_sitter import Node

from rules.ir import Props
from rules.syntax import arguments, callee, children, dotted, field, is_field, literal, nodes, text

Path = tuple[str | int, ...]
_METHODS_THAT_TAKE_ROWS = ("setJSON", "appendJSON", "insertJSON")
_METHODS_OF_ARRAYS = ("map", "filter", "forEach", "sort", "find", "findIndex", "some", "every", "join")


def sample_parameters(script: Node, lists: set[str]) -> Props:
    starts: list[tuple[Node, Path]] = []
    for call in nodes(script, "call_expression"):
        if callee(call).endswith(".getParameter"):
            keys = [literal(key) for key in arguments(call)]
            starts.append((call, tuple(key for key in keys if key and key != "param")))
    return _sample(script, starts, lists)


def sample_reply(script: Node, lists: set[str]) -> Props:
    members = nodes(script, "member_expression")
    return _sample(script, [(one, ()) for one in members if text(field(one, "property")) == "responseJSON"], lists)


def _sample(script: Node, starts: list[tuple[Node, Path]], lists: set[str]) -> Props:
    """Follows each value through members, subscripts and the variables that it is put in."""
    leaves: dict[Path, Any] = {}
    followed: set[str] = set()
    while starts:
        node, path = _followed(*starts.pop(0))
        leaves.setdefault(path, _leaf(node, lists, sum(map(bool, leaves)) + 1))
        if is_field(node, "member_expression", "object") and text(field(node.parent, "property")) in _METHODS_OF_ARRAYS:
            leaves.setdefault((*path, 0), "1")
            starts += [(use, (*path, 0)) for use in _uses_of_an_item(node)]
        holder = _holder(node)
        if holder and holder not in followed:
            followed.add(holder)
            starts += [(use, path) for use in nodes(script, "identifier", "member_expression") if dotted(use) == holder]
    sample = _tree(leaves)
    return sample if isinstance(sample, dict) else {}


def _followed(node: Node, path: Path) -> tuple[Node, Path]:
    while (parent := node.parent) and field(parent, "object") == node:
        if is_field(parent, "call_expression", "function"):
            break
        name = text(field(parent, "property")) or literal(field(parent, "index"))
        node, path = parent, (*path, name if name and name != "length" else 0)
    return node, path


def _uses_of_an_item(array: Node) -> list[Node]:
    """Each `row` in the body of `array.map(row => …)`."""
    call = array.parent.parent if array.parent else None
    callback = next(iter(arguments(call)), None) if call else None
    item = field(callback, "parameter") or next(iter(children(field(callback, "parameters"))), None)
    body = field(callback, "body")
    return [use for use in nodes(body, "identifier") if text(use) == text(item)] if body else []


def _holder(node: Node) -> str:
    if is_field(node, "variable_declarator", "value"):
        return text(field(node.parent, "name"))
    return dotted(field(node.parent, "left")) if is_field(node, "assignment_expression", "right") else ""


def _leaf(node: Node, lists: set[str], number: int) -> Any:
    """Rows if it goes into a list, what it is compared with, or else a number of its own, which also does for text."""
    parent = node.parent
    collection, _, method = callee(parent.parent if parent else None).partition(".")
    if method in _METHODS_THAT_TAKE_ROWS:
        return [{}] if collection in lists else {}
    compared = children(parent) if parent and parent.type == "binary_expression" else []
    return next(filter(None, map(literal, compared)), str(number))


def _tree(leaves: dict[Path, Any]) -> Any:
    steps = list(dict.fromkeys(path[0] for path in leaves if path))
    if not steps:
        return leaves.get(())
    inner = {step: _tree({path[1:]: leaf for path, leaf in leaves.items() if path[:1] == (step,)}) for step in steps}
    return [inner[0]] if 0 in inner else inner
