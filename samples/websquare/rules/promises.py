"""Calls that a script waits for. Later frames return promises from them, and the runtime does not."""

from tree_sitter import Node

from rules.scopes import scope_of
from rules.syntax import callee, dotted, field, is_field, nodes, text

_ENDING_LATER = ("alert", "confirm", "openPopup", "execute", "executeDynamic", "executeSubmission")


def awaited_calls(root: Node) -> list[Node]:
    chained = {dotted(field(one, "object")) for one in nodes(root, "member_expression") if _is_then(one)} - {""}
    calls = (call for call in nodes(root, "call_expression") if callee(call).startswith("com."))
    return [call for call in calls if callee(call).rpartition(".")[2] in _ENDING_LATER and _is_awaited(call, chained)]


def _is_awaited(call: Node, chained: set[str]) -> bool:
    """`chained` has the variables on which the script calls `then`."""
    parent = call.parent
    if parent is None:
        return False
    if parent.type == "return_statement" or is_field(call, "arrow_function", "body"):
        given_to = scope_of(call).parent
        return given_to is not None and _is_then(field(given_to.parent, "function"))
    holder = dotted(field(parent, "name") or field(parent, "left"))
    return parent.type == "await_expression" or _is_then(parent) or holder in chained


def _is_then(member: Node | None) -> bool:
    return text(field(member, "property")) == "then"
