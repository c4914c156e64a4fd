"""Which comments belong to which test."""

import re
from bisect import bisect_left

from tree_sitter import Node

from workbench.sources.cases.code.model import Definition, text_of
from workbench.sources.code import comments_under

_COMMENTED_OUT_TEST = re.compile(
    r"^[\s/*#]*(?:(?:async )?def test\w*\(|@(?:Parameterized)?Test\s*(?:$|[(@]|void|fun|public)"
    r"""|x?(?:it|test|describe)(?:\.\w+)*\(["'`])""",
    re.MULTILINE,
)


class Comments:
    def __init__(self, root: Node, data: bytes) -> None:
        self.data = data
        self.all = comments_under(root)
        self._starts = [one.start_byte for one in self.all]
        self._taken: set[int] = set()

    def of(self, definition: Definition) -> list[str]:
        """Those right above it and on its last line; and all inside a test, or in the head of a group."""
        node = definition.node
        end = self.data.find(b"\n", node.end_byte) if definition.members is None else self._end_of_head(definition)
        inside = range(bisect_left(self._starts, node.start_byte), bisect_left(self._starts, end))
        return self._take([*self._above(node), *inside])

    def of_file(self, root: Node) -> list[str]:
        """Those before any code, once the tests have taken theirs."""
        first = next((one.start_byte for one in root.named_children if not one.type.endswith("comment")), 0)
        before = [index for index in range(bisect_left(self._starts, first)) if index not in self._taken]
        has_test = any(_COMMENTED_OUT_TEST.search(text_of(self.all[index])) for index in before)
        return [] if has_test else self._take(before)

    def others(self) -> list[str]:
        return [text_of(one) for index, one in enumerate(self.all) if index not in self._taken]

    def _end_of_head(self, group: Definition) -> int:
        """The end of the line on which its body opens. In Python that is the line of the colon."""
        opening = group.body.prev_sibling if group.body and group.body.type == "block" else None
        while opening and opening.type == "comment":
            opening = opening.prev_sibling
        start = (opening or group.body or group.node).start_byte
        return self.data.find(b"\n", start)

    def _above(self, node: Node) -> list[int]:
        """The comments on lines of their own that lead up to it, unless they hold a test that is commented out."""
        found: list[int] = []
        below = self.data.rfind(b"\n", 0, node.start_byte) + 1
        for index in reversed(range(bisect_left(self._starts, node.start_byte))):
            comment = self.all[index]
            line_start = self.data.rfind(b"\n", 0, comment.start_byte) + 1
            between = self.data[comment.end_byte : below]
            if between.strip() or between.count(b"\n") > 1 or self.data[line_start : comment.start_byte].strip():
                break
            if _COMMENTED_OUT_TEST.search(text_of(comment)):
                break
            found.insert(0, index)
            below = line_start
        return found

    def _take(self, indexes: list[int]) -> list[str]:
        self._taken.update(indexes)
        return [text_of(self.all[index]) for index in indexes]
