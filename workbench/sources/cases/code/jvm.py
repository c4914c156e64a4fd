"""The tests of JUnit, TestNG and kotlin.test in Java and Kotlin, and those of Kotest."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from workbench.sources.cases.code.model import SKIPPED, UNWRITTEN, Definition, child_of, strings_in, text_of
from workbench.sources.code import walk

_CLASSES = ("class_declaration", "object_declaration", "interface_declaration", "record_declaration")
_NAMES = ("scoped_identifier", "qualified_identifier", "identifier")
_METHODS = ("method_declaration", "function_declaration")
_TESTS = frozenset(("Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate", "Property", "Theory"))
_LABELS = frozenset(("Tag", "Tags", "Requirement", "Requirements", "Covers", "Issue", "Story"))
_DISABLING = frozenset(("Disabled", "Ignore", "Ignored"))
_ANNOTATION = re.compile(r"@(?:\w+\.)*(\w+)")
_NOT_ENABLED = re.compile(r"\benabled\s*=\s*false\b")
_ABORTS = re.compile(r"(?:\w+\.)*(?:assumeTrue\(\s*false\s*[,)]|assumeFalse\(\s*true\s*[,)]|abort\()")
_GROUPS = "describe|context|feature|[gG]iven|When|`when`|[aA]nd"
_KOTEST = re.compile(rf'(x?)(?:({_GROUPS})|test|it|should|scenario|expect|[tT]hen)\s*\(\s*"|"')


def jvm_tests(root: Node) -> Definition:
    package = child_of(child_of(root, "package_declaration", "package_header"), *_NAMES)
    return Definition(root, text_of(package), list(_definitions(root, is_junit3=False)), root)


def _definitions(parent: Node | None, *, is_junit3: bool) -> Iterator[Definition]:
    for node in parent.named_children if parent else ():
        if node.type not in (*_CLASSES, *_METHODS):
            continue
        name, annotations = text_of(node.child_by_field_name("name")).strip("`"), _annotations(node)
        body = node.child_by_field_name("body") or child_of(node, "class_body", "function_body")
        if node.type in _CLASSES:
            parents = child_of(node, "superclass", "delegation_specifiers")
            members = list(_definitions(body, is_junit3=text_of(parents).rstrip("()").endswith("TestCase")))
            if parents and "Spec" in text_of(parents).partition("(")[0]:
                members += _kotest(node)
            yield _described(Definition(node, name, members, body), annotations)
        elif _TESTS.intersection(kind for kind, _ in annotations) or (is_junit3 and name.startswith("test")):
            yield _described(Definition(node, name, None, body), annotations)


def _annotations(node: Node) -> list[tuple[str, str]]:
    """Each one's name and whole text."""
    holders = [child_of(node, "modifiers")]
    before = node.prev_named_sibling
    # The Kotlin grammar takes `@Disabled("why")` above a class for an expression of its own.
    while before and (before.type == "annotated_expression" or before.type.endswith("comment")):
        holders.append(before)
        before = before.prev_named_sibling
    texts = [
        text_of(one) + (text_of(one.next_sibling) if _is_arguments(one.next_sibling) else "")
        for holder in filter(None, holders)
        for one in walk(holder)
        if one.type.endswith("annotation")
    ]
    return [(match[1], text) for text in texts if (match := _ANNOTATION.match(text))]


def _is_arguments(node: Node | None) -> bool:
    return node is not None and node.type == "parenthesized_expression"


def _described(definition: Definition, annotations: list[tuple[str, str]]) -> Definition:
    for kind, text in annotations:
        if kind in _DISABLING or (kind == "Test" and _NOT_ENABLED.search(text)):
            definition.inactive = SKIPPED
        elif kind == "DisplayName":
            definition.title = "".join(strings_in(text))
        elif kind in _LABELS or (kind == "Test" and "groups" in text):
            definition.labels += strings_in(text)
    block = child_of(definition.body, "block") or definition.body
    for statement in map(text_of, block.named_children if block and definition.members is None else ()):
        if _ABORTS.match(statement):
            definition.inactive = SKIPPED
        elif statement.startswith("TODO("):
            definition.inactive = UNWRITTEN
    return definition


def _kotest(parent: Node) -> Iterator[Definition]:
    """Calls such as `test("title") { … }` and `"title" { … }`."""
    for node in parent.named_children:
        body = child_of(node, "annotated_lambda") if node.type == "call_expression" else None
        head = text_of(node.named_children[0]) if body else ""
        if not (body and (call := _KOTEST.match(head))):
            yield from () if node.type in _METHODS else _kotest(node)
            continue
        title, *labels = strings_in(head) or [""]
        members = list(_kotest(body))
        is_off = call[1] or title.startswith("!") or _NOT_ENABLED.search(head)
        found = Definition(node, title, members if members or call[2] else None, body, title, labels=labels)
        found.inactive = SKIPPED if is_off else ""
        yield found
