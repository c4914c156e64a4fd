"""The tests that pytest and unittest collect."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from workbench.model.message import Message
from workbench.sources.cases.code.model import (
    EXPECTED_TO_FAIL,
    SKIPPED,
    UNWRITTEN,
    Definition,
    child_of,
    strings_in,
    text_of,
)

_MARK = re.compile(r"\bmark\.(\w+)")
_MARKS_WITHOUT_LABELS = frozenset(("parametrize", "usefixtures", "filterwarnings", "skip", "skipif", "xfail"))
_ALWAYS = r"\(\s*(?:condition\s*=\s*)?(?:True|1)\s*[,)]"
_INACTIVE_MARKS = (
    (re.compile(rf"(?:\w+\.)*(?:skip\b|skip[iI]f{_ALWAYS}|skipUnless\(\s*(?:False|0)\s*[,)])"), SKIPPED),
    (re.compile(r"(?:\w+\.)*(?:xfail|expectedFailure)\b"), EXPECTED_TO_FAIL),
)
_INACTIVE_STATEMENTS = (
    (re.compile(r"(?:pytest\.skip|self\.skipTest)\(|raise (?:\w+\.)*SkipTest|__test__\s*=\s*False"), SKIPPED),
    (re.compile(r"pytest\.xfail\("), EXPECTED_TO_FAIL),
    (re.compile(r"raise NotImplementedError"), UNWRITTEN),
)
_BLOCKS = ("if_statement", "elif_clause", "else_clause", "try_statement", "with_statement", "block")


def python_tests(root: Node) -> Definition:
    assigned = _assignments(root)
    return _described(Definition(root, "", _members(root, assigned), root), [], assigned)


def _assignments(body: Node | None) -> dict[str, Node]:
    found = (child_of(one, "assignment") for one in body.named_children) if body else ()
    pairs = ((one.child_by_field_name("left"), one.child_by_field_name("right")) for one in found if one)
    return {text_of(name): value for name, value in pairs if value}


def _members(body: Node, assigned: dict[str, Node]) -> list[Definition]:
    members = list(_definitions(body, assigned))
    last = {(one.node.parent, one.name): one for one in members}
    for one in members:
        if last[one.node.parent, one.name] is not one:
            one.inactive = Message("tests that a later one of the same name replaces")
    return members


def _definitions(parent: Node, assigned: dict[str, Node]) -> Iterator[Definition]:
    for node in parent.named_children:
        inner = node.child_by_field_name("definition") or node
        name, body = text_of(inner.child_by_field_name("name")), inner.child_by_field_name("body")
        marks = [text_of(one)[1:].strip() for one in node.named_children if one.type == "decorator"]
        if node.type in _BLOCKS:
            yield from _definitions(node, assigned)
        elif inner.type == "function_definition" and name.startswith("test"):
            if not any(re.match(r"(?:\w+\.)*fixture\b", mark) for mark in marks):
                yield _described(Definition(node, name, None, body), marks, assigned)
        elif inner.type == "class_definition" and body and _is_collected(inner, name):
            yield _described(Definition(node, name, _members(body, assigned), body), marks, assigned)


def _is_collected(node: Node, name: str) -> bool:
    return name.startswith("Test") or node.child_by_field_name("superclasses") is not None


def _described(definition: Definition, marks: list[str], assigned: dict[str, Node]) -> Definition:
    """Fill in what its decorators, its `pytestmark` and its own statements say."""
    if definition.members is not None and (shared := _assignments(definition.body).get("pytestmark")):
        marks = [*marks, *map(text_of, shared.named_children if shared.type in ("list", "tuple") else [shared])]
    for written in marks:
        name = written.partition("(")[0]
        mark = text_of(assigned[name]) + written[len(name) :] if name in assigned else written
        definition.inactive = definition.inactive or _first_fit(_INACTIVE_MARKS, mark)
        if (kind := _MARK.search(mark)) and kind[1] not in _MARKS_WITHOUT_LABELS:
            definition.labels += strings_in(mark) or [kind[1]]
    statements = [one for one in definition.body.named_children if one.type != "comment"] if definition.body else []
    for statement in statements:
        definition.inactive = definition.inactive or _first_fit(_INACTIVE_STATEMENTS, text_of(statement))
    if statements and statements[0].type == "expression_statement":
        definition.docstring = text_of(child_of(child_of(statements[0], "string"), "string_content"))
    return definition


def _first_fit(reasons: tuple[tuple[re.Pattern[str], str], ...], code: str) -> str:
    return next((reason for pattern, reason in reasons if pattern.match(code)), "")
