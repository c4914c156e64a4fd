"""Which names a script declares, and which it takes from around it."""

from collections import defaultdict

from tree_sitter import Node

from rules.syntax import FUNCTIONS, ancestors, children, dotted, field, is_field, nodes, text

_DECLARING = {
    "variable_declarator": "name",
    "required_parameter": "pattern",
    "optional_parameter": "pattern",
    "arrow_function": "parameter",
    "catch_clause": "parameter",
    "function_declaration": "name",
    "function_expression": "name",
    "class_declaration": "name",
    "for_in_statement": "left",
}


def scope_of(node: Node) -> Node:
    """The function around a node, or the program."""
    return next(one for one in ancestors(node) if one.type in FUNCTIONS or one.parent is None)


class Scopes:
    """Every declaration counts for its whole function, as `var` does."""

    def __init__(self, root: Node) -> None:
        self._root = root
        self._declared: dict[Node, set[str]] = defaultdict(set)
        for node in nodes(root, *_DECLARING):
            target = field(node, _DECLARING[node.type])
            if target is None or (node.type == "for_in_statement" and not field(node, "kind")):
                continue
            names = nodes(target, "identifier", "shorthand_property_identifier_pattern")
            scope = scope_of(node if node.type == "function_declaration" else target)
            self._declared[scope].update(map(text, names))

    @property
    def top_level(self) -> set[str]:
        return self._declared[self._root]

    def free(self) -> list[Node]:
        """Each use of a name that the script does not declare."""
        uses = nodes(self._root, "identifier", "shorthand_property_identifier")
        return [use for use in uses if not any(text(use) in self._declared.get(one, ()) for one in ancestors(use))]

    def implicit(self) -> set[str]:
        """Names that are assigned and never declared, which sloppy mode makes global."""
        parents = ("assignment_expression", "for_in_statement")
        return {text(use) for use in self.free() if any(is_field(use, parent, "left") for parent in parents)}

    def assigned(self) -> set[str]:
        """Dotted names that the script gives a value, such as `scwin.count`."""
        return {dotted(children(node)[0]) for node in nodes(self._root, "assignment_expression")}
