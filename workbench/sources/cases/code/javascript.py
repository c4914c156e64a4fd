"""The tests of Jest, Vitest, Mocha, Jasmine, Playwright, Cypress and node:test, in JavaScript and TypeScript."""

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

_CALLED = re.compile(r"([xf]?)(it|test|specify|describe|suite|context)((?:\.\w+)*)")
_GROUPS = frozenset(("describe", "suite", "context"))
_INACTIVE = {
    **dict.fromkeys(("skip", "fixme"), SKIPPED),
    "todo": UNWRITTEN,
    **dict.fromkeys(("fail", "fails", "failing"), EXPECTED_TO_FAIL),
}
_MODIFIERS = frozenset(
    (*_INACTIVE, "describe", "only", "each", "for", "concurrent", "sequential", "serial", "parallel", "skipIf", "runIf")
)
_NEVER_RUNS = re.compile(r"\.(?:skipIf\(\s*true\s*\)|runIf\(\s*false\s*\))")
_INACTIVE_STATEMENT = re.compile(
    r"""(?:return )?(?:(?:test|testInfo|this|t|ctx|context)\.(skip|fixme|fail|todo)|pending)\(\s*(?:\)|true\b|"""
    r"""(?:'[^']*'|"[^"]*")\s*\))"""
)
_FUNCTIONS = ("arrow_function", "function_expression", "generator_function")


def javascript_tests(root: Node) -> Definition:
    focused: list[Definition] = []
    file = Definition(root, "", list(_definitions(root, focused)), root, inactive=_inactive_by_statement(root))
    if focused:
        _leave_out_unfocused(file, focused)
    return file


def _definitions(parent: Node, focused: list[Definition]) -> Iterator[Definition]:
    stack = parent.named_children[::-1]
    while stack:
        node = stack.pop()
        if node.type == "call_expression" and (found := _definition(node, focused)):
            yield found
        else:
            stack += reversed(node.named_children)


def _callee(call: Node) -> str:
    """`it.each` for `it.each([1, 2])(…)`."""
    function = call.child_by_field_name("function")
    if function and function.type == "call_expression":
        function = function.child_by_field_name("function")
    return "".join(text_of(function).split())


def _definition(call: Node, focused: list[Definition]) -> Definition | None:
    called, listed = _CALLED.fullmatch(_callee(call)), child_of(call, "arguments")
    arguments = [one for one in listed.named_children if one.type != "comment"] if listed else []
    if not (called and arguments and _MODIFIERS.issuperset(modifiers := called[3].split(".")[1:])):
        return None
    is_quoted = arguments[0].type in ("string", "template_string")
    callback = child_of(listed, *_FUNCTIONS)
    if not (is_quoted or callback) or (arguments[0] == callback and _INACTIVE.keys() & modifiers):
        return None
    title = "" if arguments[0] == callback else text_of(arguments[0])
    title = re.sub(r"""\\(['"`])""", r"\1", title[1:-1]) if is_quoted else title
    body = callback.child_by_field_name("body") if callback else None
    is_group = called[2] in _GROUPS or "describe" in modifiers
    members = list(_definitions(callback or arguments[-1], focused)) if is_group else None
    found = Definition(call, title, members, body, title)
    options = _options(child_of(listed, "object"))
    found.labels = [text for key in ("tag", "tags", "annotation") for text in strings_in(options.get(key, ""))]
    modifiers += [key for key, value in options.items() if value == "true" or value.startswith(("'", '"'))]
    if called[1] == "x" or _NEVER_RUNS.search(text_of(call.child_by_field_name("function"))):
        modifiers.append("skip")
    if len(arguments) == 1 and not callback:
        modifiers.append("todo")
    found.inactive = next((_INACTIVE[one] for one in modifiers if one in _INACTIVE), _inactive_by_statement(body))
    if called[1] == "f" or "only" in modifiers:
        focused.append(found)
    return found


def _options(node: Node | None) -> dict[str, str]:
    pairs = node.named_children if node else []
    return {text_of(one.child_by_field_name("key")): text_of(one.child_by_field_name("value")) for one in pairs}


def _inactive_by_statement(body: Node | None) -> str:
    statements = (_INACTIVE_STATEMENT.match(text_of(one)) for one in body.named_children) if body else ()
    return next((_INACTIVE[match[1] or "skip"] for match in statements if match), "")


def _leave_out_unfocused(definition: Definition, focused: list[Definition]) -> None:
    if any(definition is one for one in focused):
        return
    if definition.members is None:
        definition.inactive = definition.inactive or Message("tests that an `only` in their file keeps from running")
    for member in definition.members or ():
        _leave_out_unfocused(member, focused)
