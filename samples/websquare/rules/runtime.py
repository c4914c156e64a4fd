"""What the runtime and an adapter offer to scripts, read from their TypeScript so that no list can fall behind.

An empty function offers nothing.
"""

from functools import cache

from tree_sitter import Node

from rules.project import ROOT
from rules.syntax import FUNCTIONS, children, field, is_empty_function, nodes, pairs, parse, text

Api = dict[str, "Api | int | None"]
"""By name: a group of further names, the most arguments that a function takes, or None for a value or any number."""


@cache
def globals_of(adapter: str) -> Api:
    """`$p`, `com` and the like, from the object called `globals` in the engine and in the adapter's frame."""
    found: Api = {}
    for path in (ROOT / "runtime/engine.ts", ROOT / "adapters" / adapter / "frame.ts"):
        for declarator in nodes(parse(path.read_text("utf-8")), "variable_declarator"):
            if text(field(declarator, "name")) == "globals":
                found |= _entries(field(declarator, "value"))
    return found


@cache
def members_of(class_name: str) -> Api:
    """The public members of a class of the runtime, inherited ones too."""
    declaration = _classes()[class_name]
    base = text(field(next(nodes(declaration, "extends_clause"), None), "value"))
    found: Api = dict(members_of(base)) if base in _classes() else {"id": None}
    for member in children(field(declaration, "body")):
        if not (text(member).startswith(("private", "protected")) or is_empty_function(member)):
            found[text(field(member, "name"))] = _most_arguments(member)
    return found


def all_members() -> set[str]:
    return {member for name in _classes() for member in members_of(name)}


@cache
def _classes() -> dict[str, Node]:
    trees = (parse(path.read_text("utf-8")) for path in sorted((ROOT / "runtime").rglob("*.ts")))
    exported = (field(statement, "declaration") for tree in trees for statement in children(tree))
    return {text(field(one, "name")): one for one in exported if one and one.type.endswith("class_declaration")}


def _entries(node: Node | None) -> Api:
    values = {name: value for name, value in pairs(node).items() if value and not is_empty_function(value)}
    return {name: _entries(one) if one.type == "object" else _most_arguments(one) for name, one in values.items()}


def _most_arguments(node: Node) -> int | None:
    parameters = children(field(node, "parameters"))
    is_open = any(text(parameter).startswith("...") for parameter in parameters)
    return len(parameters) if node.type in FUNCTIONS and not is_open else None
