"""Questions about a syntax tree. One grammar reads both a screen's JavaScript and the TSX made from it."""

from collections.abc import Iterator

import tree_sitter_typescript
from tree_sitter import Language, Node, Parser

FUNCTIONS = ("function_expression", "function_declaration", "arrow_function", "method_definition")
STUB = "$page.manual"
"""What the rules call in place of a name that the runtime lacks."""
_EXITS = ("return_statement", "throw_statement")
_WRAPPERS = ("parenthesized_expression", "as_expression", "non_null_expression")
_PARSER = Parser(Language(tree_sitter_typescript.language_tsx()))


def parse(source: str) -> Node:
    return _PARSER.parse(source.encode()).root_node


def text(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def field(node: Node | None, name: str) -> Node | None:
    return node.child_by_field_name(name) if node else None


def children(node: Node | None) -> list[Node]:
    """Without punctuation and comments."""
    return [child for child in node.named_children if child.type != "comment"] if node else []


def nodes(root: Node, *types: str) -> Iterator[Node]:
    """The nodes of these types, in the order of the source."""
    stack = [root]
    while stack:
        node = stack.pop()
        if node.type in types:
            yield node
        stack.extend(reversed(node.named_children))


def leaves(root: Node) -> Iterator[Node]:
    """The names, literals and comments, in the order of the source."""
    stack = [root]
    while stack:
        node = stack.pop()
        if not node.named_children:
            yield node
        stack.extend(reversed(node.named_children))


def ancestors(node: Node) -> Iterator[Node]:
    parent = node.parent
    while parent:
        yield parent
        parent = parent.parent


def is_field(node: Node, parent_type: str, name: str) -> bool:
    return node.parent is not None and node.parent.type == parent_type and field(node.parent, name) == node


def dotted(node: Node | None) -> str:
    """`a.b.c` for a chain of names, seen through casts and stubs. Empty for any other expression."""
    if node is None:
        return ""
    if node.type in _WRAPPERS:
        return dotted(children(node)[0])
    if node.type == "call_expression" and callee(node) == STUB:
        return next(map(literal, arguments(node)), None) or ""
    if node.type == "member_expression":
        start = dotted(field(node, "object"))
        return start and f"{start}.{text(field(node, 'property'))}"
    return text(node) if node.type == "identifier" else ""


def callee(call: Node | None) -> str:
    return dotted(field(call, "function"))


def arguments(call: Node) -> list[Node]:
    return children(field(call, "arguments"))


def literal(node: Node | None) -> str | None:
    """The value of a string literal whose only escapes are of quotes."""
    if node is None or node.type != "string":
        return None
    return text(node)[1:-1].replace('\\"', '"').replace("\\'", "'")


def pairs(node: Node | None) -> dict[str, Node | None]:
    """The entries of an object literal."""
    found = [child for child in children(node) if child.type == "pair"]
    return {text(field(pair, "key")).strip("\"'"): field(pair, "value") for pair in found}


def defined_name(node: Node) -> str:
    """`scwin.save` or `save`, if this node defines that handler or function."""
    if node.type == "function_declaration":
        return text(field(node, "name"))
    value = field(node, "right") if node.type == "assignment_expression" else None
    name = dotted(field(node, "left"))
    return name if value and value.type in FUNCTIONS and name.startswith("scwin.") else ""


def values_of(name: str, root: Node) -> list[Node]:
    """All that a variable, a function's name or a dotted name is given."""
    found = [one for one in nodes(root, "function_declaration") if text(field(one, "name")) == name]
    for kind, left, right in (("variable_declarator", "name", "value"), ("assignment_expression", "left", "right")):
        found += filter(None, (field(one, right) for one in nodes(root, kind) if dotted(field(one, left)) == name))
    return found


def owner(node: Node) -> str:
    """The outermost handler or named function around a node."""
    names = [name for ancestor in ancestors(node) if (name := defined_name(ancestor))]
    return names[-1] if names else ""


def is_logged(node: Node) -> bool:
    """Whether it is part of a call such as `console.log(…)`."""
    return any(one.type == "call_expression" and callee(one).startswith("console.") for one in (node, *ancestors(node)))


def is_empty_function(node: Node) -> bool:
    body = field(node, "body")
    code = "".join(map(text, children(body))) if body and body.type == "statement_block" else text(body)
    return node.type in FUNCTIONS and code.removeprefix("return").strip(" ;") in ("", "null", "undefined", "void 0")


def cannot_run(node: Node) -> bool:
    """After a `return`, or under a condition that is plainly false."""
    for inner in (node, *ancestors(node)):
        parent = inner.parent
        if parent is None or inner.type == "function_declaration":
            return False
        if parent.type == "statement_block":
            if any(one.type in _EXITS and one.end_byte <= inner.start_byte for one in children(parent)):
                return True
        elif is_field(inner, "if_statement", "consequence") or is_field(inner, "while_statement", "body"):
            if _is_false(field(parent, "condition")):
                return True
        elif _is_false(parent) and is_field(inner, "binary_expression", "right"):
            return True
    return False


def _is_false(node: Node | None) -> bool:
    if node and (node.type == "parenthesized_expression" or text(field(node, "operator")) == "&&"):
        return any(map(_is_false, children(node)))
    return text(node) in ("false", "0", "null", "undefined", "!true", "!1")
