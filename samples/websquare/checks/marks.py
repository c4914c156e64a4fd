"""Each TODO(manual) that the rules make stays in the output with its code, or that code is really written.

Whoever writes it changes the comment's TODO to DONE, and leaves the rest of the comment.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from rules.syntax import (
    STUB,
    ancestors,
    callee,
    cannot_run,
    dotted,
    is_empty_function,
    is_field,
    is_logged,
    leaves,
    nodes,
    owner,
    text,
    values_of,
)
from tree_sitter import Node

_MARK = re.compile(r"(TODO|DONE)\(manual\):?(.*?)(?:\*/)?$", re.DOTALL)
_TAGS = ("jsx_opening_element", "jsx_self_closing_element")


class Mark(NamedTuple):
    is_done: bool
    where: str
    """The handler that it is in, if any."""
    why: str
    comment: Node
    code: Node | None
    """The tag that it is in, or else the first word after it."""

    @property
    def word(self) -> str:
        """Empty for a mark of something that the output has no code for, such as an attribute."""
        is_inline = self.code is not None and self.code.start_point.row == self.comment.end_point.row
        return text(self.code) if is_inline and self.code and self.code.type not in _TAGS else ""

    @property
    def calls(self) -> list[Node]:
        """The calls whose function is marked."""
        found, node = [], self.code if self.word else None
        while node and node.parent and node.parent.type != "arguments" and not _is_statement(node):
            if is_field(node, "call_expression", "function") and callee(node.parent) != STUB:
                found.append(node.parent)
            node = node.parent
        return found


def marks_in(root: Node) -> list[Mark]:
    words = [one for one in leaves(root) if one.type not in ("comment", "empty_statement")]
    found = []
    for comment in nodes(root, "comment"):
        if match := _MARK.search(text(comment)):
            after = next((one for one in words if one.start_byte >= comment.end_byte), None)
            code = comment.parent if comment.parent and comment.parent.type in _TAGS else after
            found.append(Mark(match[1] == "DONE", owner(comment), " ".join(match[2].split()), comment, code))
    return found


def review_marks(draft: Node, output: Node) -> tuple[list[str], list[Mark]]:
    """What is wrong with the output's marks, and the draft's marks whose code the output has written."""
    problems, written, unclaimed = [], [], marks_in(output)
    standing = {_statement_of(one.code) for one in unclaimed if one.code and not one.is_done}
    for mark in marks_in(draft):
        same = [one for one in unclaimed if (one.where, one.why) == (mark.where, mark.why)]
        kept = [one for one in same if not one.is_done and mark.word in ("", text(one.code))]
        done = [one for one in same if one.is_done and _is_written(one, bool(mark.calls), draft, output)]
        kept.sort(key=lambda one: list(map(text, one.calls)) != list(map(text, mark.calls)))
        place = mark.where or "the screen"
        if kept or done:
            unclaimed.remove((kept or done)[0])
            written += [] if kept else [mark]
        elif any(one.is_done for one in same):
            problems.append(f"{place} has no new code that does something after DONE(manual): {mark.why}.")
        else:
            advice = "Keep the comment and its code, or write the code and change TODO to DONE"
            problems.append(f"{place} lacks TODO(manual): {mark.why}. {advice}.")
    stubs = [one for one in nodes(output, "member_expression") if dotted(one) in (STUB, "w2.Manual")]
    unmarked = [one for one in stubs if _statement_of(one) not in standing]
    problems += [f"{text(one.parent)} has no TODO(manual) comment, so it would not be counted." for one in unmarked]
    return problems, written


def _is_written(mark: Mark, was_a_call: bool, draft: Node, output: Node) -> bool:
    """Whether the statement has a word that is new to its handler. In place of a call, it must call or assign."""
    if mark.code is None or cannot_run(mark.code):
        return False
    statement = _statement_of(mark.code)
    new = Counter(map(text, _words(output, mark.where))) - Counter(map(text, _words(draft, mark.where)))
    words = [one for one in _words(statement, mark.where) if text(one) in new and not _names_nothing(one, output)]
    return any(map(_is_called_or_assigned, words)) if was_a_call else bool(words)


def _words(root: Node, where: str) -> Iterator[Node]:
    for leaf in leaves(root):
        if _is_a_word(leaf) and owner(leaf) == where and not is_logged(leaf):
            yield leaf


def _is_a_word(leaf: Node) -> bool:
    """A name or a value: no comment, no empty brackets or quotes, and nothing that stands for nothing."""
    return leaf.type not in ("comment", "null", "undefined") and bool(text(leaf).strip("()[]{};\"' \n"))


def _names_nothing(word: Node, output: Node) -> bool:
    """Whether the word is part of the name of an empty function, or of a member of `scwin` that is never set."""
    name = dotted(word.parent) or text(word)
    values = values_of(name, output)
    return all(map(is_empty_function, values)) if values else name.startswith("scwin.") and name.count(".") == 1


def _is_called_or_assigned(word: Node) -> bool:
    name = word.parent if word.parent and is_field(word, "member_expression", "property") else word
    roles = (("call_expression", "function"), ("new_expression", "constructor"), ("assignment_expression", "left"))
    return any(is_field(name, *role) for role in roles)


def _is_statement(node: Node) -> bool:
    return node.type in _TAGS or node.type.endswith(("statement", "declaration"))


def _statement_of(node: Node) -> Node:
    """The innermost statement or opening tag."""
    return next((one for one in (node, *ancestors(node)) if _is_statement(one)), node)
