"""Changes to source text that leave all the rest, comments and layout too, as it was."""

from tree_sitter import Node

from rules.syntax import ancestors


def todo_comment(why: str) -> str:
    return f"/* TODO(manual): {' '.join(why.split()).replace('*/', '* /')} */"


class Edits:
    def __init__(self, source: str) -> None:
        self._source = source.encode()
        self._changes: list[tuple[int, int, str]] = []

    def insert(self, position: int, text: str) -> None:
        self._changes.append((position, position, text))

    def before(self, node: Node, text: str) -> None:
        self.insert(node.start_byte, text)

    def after(self, node: Node, text: str) -> None:
        self.insert(node.end_byte, text)

    def replace(self, node: Node, text: str) -> None:
        self._changes.append((node.start_byte, node.end_byte, text))

    def cast(self, node: Node) -> None:
        """A statement that now begins with a bracket must not continue one that has no semicolon."""
        statement = next((one for one in ancestors(node) if one.type == "expression_statement"), None)
        begins_one = statement is not None and statement.start_byte == node.start_byte
        previous = statement.prev_named_sibling if statement and begins_one else None
        is_in_a_list = previous is not None and previous.type.endswith(("statement", "declaration", "comment"))
        self.before(node, ";(" if is_in_a_list else "(")
        self.after(node, " as any)")

    def touches(self, node: Node) -> bool:
        return any(start == node.start_byte for start, _, _ in self._changes)

    def applied(self) -> str:
        pieces, position = [], 0
        for start, end, text in sorted(self._changes, key=lambda change: change[:2]):
            pieces += [self._source[position:start].decode(), text]
            position = max(position, end)
        return "".join(pieces) + self._source[position:].decode()
