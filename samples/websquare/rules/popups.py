"""Which screens a script opens as popups."""

import re
from pathlib import PurePosixPath

from tree_sitter import Node

from rules.scopes import scope_of
from rules.syntax import arguments, callee, dotted, literal, nodes, values_of


def address_in(string: Node) -> str:
    """The address of a screen, without its query. Empty for any other text."""
    address = re.split("[?&]", literal(string) or "")[0]
    return address if PurePosixPath(address).suffix == ".xml" else ""


def popup_calls(root: Node) -> dict[Node, list[str]]:
    """Each call that opens a popup, with the addresses in its first argument or in the variables that this names."""
    found = {}
    for call in nodes(root, "call_expression"):
        if callee(call).endswith(".openPopup") and arguments(call):
            first = arguments(call)[0]
            names = [name for one in nodes(first, "identifier", "member_expression") if (name := dotted(one))]
            assigned = [value for name in names for value in values_of(name, scope_of(call)) or values_of(name, root)]
            strings = (string for value in (first, *assigned) for string in nodes(value, "string"))
            found[call] = list(filter(None, map(address_in, strings)))
    return found
