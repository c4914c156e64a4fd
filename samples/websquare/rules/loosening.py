"""Edits that let tsc accept what JavaScript allows. They change types only, never what the script does.

A script's own variables become `any`. Calls of the runtime and the frame stay checked, and so do all names.
"""

from tree_sitter import Node

from rules.edits import Edits
from rules.scopes import scope_of
from rules.syntax import arguments, callee, children, field, nodes, text

_COERCING_CALLS = ("parseInt", "parseFloat", "isNaN", "isFinite")
_CALLS_THAT_GIVE_UNKNOWN = ("Object.values", "Object.entries", "Array.from")
"""For an argument of type `any`, tsc makes their items `unknown`, which has no members."""
_COMPARISONS = ("==", "!=", "===", "!==", "<", ">", "<=", ">=")
_ARITHMETIC = ("-", "*", "/", "%")


def loosen(root: Node, edits: Edits) -> None:
    for declarator in nodes(root, "variable_declarator"):
        if (name := field(declarator, "name")) and name.type == "identifier":
            edits.after(name, ": any")
    for loop in nodes(root, "for_in_statement"):
        _declare_outside(loop, edits)
    for function in nodes(root, "function_declaration"):
        for parameter in children(field(function, "parameters")):
            if text(parameter).isidentifier():
                edits.after(parameter, "?: any")
    for call in nodes(root, "call_expression"):
        if callee(call) in _CALLS_THAT_GIVE_UNKNOWN:
            edits.cast(call)
    for node in _coerced(root):
        edits.cast(node)


def _declare_outside(loop: Node, edits: Edits) -> None:
    """The variable of `for (var key in …)` can have no type, and would clash with another `var key`."""
    kind, name = field(loop, "kind"), text(field(loop, "left"))
    if kind and text(kind) == "var" and name.isidentifier():
        body = field(scope_of(loop), "body")
        edits.replace(kind, "")
        edits.insert(body.start_byte + 1 if body else 0, f" var {name}: any;")


def _coerced(root: Node) -> list[Node]:
    """Typed values that JavaScript converts unasked, as in `count() == "0"` and `new Date() - start`."""
    calls = (call for call in nodes(root, "call_expression") if callee(call) in _COERCING_CALLS)
    found = [value for call in calls for value in arguments(call)[:1] if value.type != "identifier"]
    for operation in nodes(root, "binary_expression"):
        operator, sides = text(field(operation, "operator")), children(operation)
        if operator in _COMPARISONS and any(text(side).startswith(("typeof", "(typeof")) for side in sides):
            found += [side for side in sides if side.type == "string" and text(side)[1:-1] in ("null", "array")]
        elif operator in _COMPARISONS and any(side.type in ("call_expression", "member_expression") for side in sides):
            found += [side for side in sides if side.type == "string" and text(side)[1:-1].strip("-0123456789") == ""]
        elif operator in _ARITHMETIC:
            found += [side for side in sides if side.type in ("new_expression", "string")]
    return found
