"""The contract: what the source declares and calls is in the output, handler by handler and as often.

Both sides are parsed, so a name in a comment, in a string or in code that cannot run counts for nothing.
"""

from collections import Counter
from collections.abc import Iterator

from rules.ir import Screen, code_in, components_in
from rules.runtime import globals_of
from rules.script import Translator, classes_of
from rules.syntax import (
    ancestors,
    arguments,
    callee,
    children,
    defined_name,
    dotted,
    field,
    is_field,
    literal,
    nodes,
    owner,
    pairs,
    parse,
    text,
)
from tree_sitter import Node

Fact = tuple[str, str]
"""Where, and what: `("scwin.save", "the call com.sbm.execute(sbm_save)")`."""
_SCREEN = "the screen"
_DECLARATIONS = ("dataMap", "dataList", "aliasDataMap", "aliasDataList", "submission")
_EXITS = ("return_statement", "throw_statement")


def missing_from(output: str, screen: Screen) -> list[str]:
    reader = _FactReader(screen)
    root = parse(output)
    if not any(text(one).startswith("export default") for one in nodes(root, "export_statement")):
        return ["the output has no default export, so it is not a screen."]
    expected, found = Counter(reader.of_source()), Counter([*_declared(root), *reader.of_code(root)])
    return [
        f"{where} lacks {what}" + (f": it has {found[where, what]} of {count}." if count > 1 else ".")
        for (where, what), count in expected.items()
        if found[where, what] < count
    ]


class _FactReader:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._members = classes_of(screen)
        self._roots = {*self._members, *globals_of(screen["adapter"]), "$w"}
        # Whoever resolves a TODO(manual) may replace the call that it marks.
        self._marked = Translator(screen).translate(screen["script"]).marked

    def of_source(self) -> Iterator[Fact]:
        screen = self._screen
        for collection in screen["collections"]:
            yield _SCREEN, f"the {collection['kind']} {collection['id']}"
        for alias in screen["aliases"]:
            yield _SCREEN, f"the aliasD{alias['kind'][1:]} {alias['id']}"
        for submission in screen["submissions"]:
            yield _SCREEN, f"the submission {submission['id']}"
        yield from self.of_code(parse(screen["script"]))
        places = [(one["id"], one["options"]) for one in (*screen["collections"], *screen["submissions"])]
        for where, props in places + [(_SCREEN, one["props"]) for one in components_in(screen["body"])]:
            for code in code_in(props):
                yield from ((where, what) for _, what in self.of_code(parse(code)))

    def of_code(self, root: Node) -> Iterator[Fact]:
        kinds = ("call_expression", "assignment_expression", "function_declaration", "member_expression")
        for node in nodes(root, *kinds, "identifier", "string"):
            if (what := self._fact(node)) and not _cannot_run(node):
                yield owner(node) or _declared_by(node) or _SCREEN, what

    def _fact(self, node: Node) -> str:
        if (name := defined_name(node)) in self._screen["handlers"]:
            return f"the handler {name}"
        if node.type == "call_expression":
            return self._call(node)
        name = literal(node) or dotted(node)
        is_definition = node.parent is not None and defined_name(node.parent) == name
        return f"the use of {name}" if name in self._screen["handlers"] and not is_definition else ""

    def _call(self, call: Node) -> str:
        name = callee(call)
        is_marked = any(f"{name}.".startswith(f"{marked}.") for marked in self._marked)
        if name.partition(".")[0] not in self._roots or is_marked:
            return ""
        given = (literal(one) or dotted(one) for one in arguments(call))
        return f"the call {name}({', '.join(one for one in given if one in self._members)})"


def _declaration(call: Node) -> tuple[str, str] | None:
    """The kind and id of what a call such as `$page.dataList("id", …)` declares."""
    page, _, kind = callee(call).partition(".")
    if page != "$page" or kind not in _DECLARATIONS or not arguments(call):
        return None
    first = arguments(call)[0]
    return kind, literal(pairs(first).get("id", first)) or ""


def _declared(root: Node) -> Iterator[Fact]:
    for call in nodes(root, "call_expression"):
        if (found := _declaration(call)) and not _cannot_run(call):
            yield _SCREEN, f"the {found[0]} {found[1]}"


def _declared_by(node: Node) -> str:
    calls = (one for one in ancestors(node) if one.type == "call_expression")
    return next((found[1] for call in calls if (found := _declaration(call))), "")


def _cannot_run(node: Node) -> bool:
    """After a `return`, or under a condition that is plainly false."""
    for inner in (node, *ancestors(node)):
        parent = inner.parent
        if parent is None or inner.type == "function_declaration":
            return False
        if parent.type == "statement_block":
            if any(one.type in _EXITS and one.end_byte <= inner.start_byte for one in children(parent)):
                return True
        elif is_field(inner, "if_statement", "consequence") or is_field(inner, "while_statement", "body"):
            if _is_false(field(parent, "condition")):
                return True
        elif _is_false(parent) and is_field(inner, "binary_expression", "right"):
            return True
    return False


def _is_false(node: Node | None) -> bool:
    if node and (node.type == "parenthesized_expression" or text(field(node, "operator")) == "&&"):
        return any(map(_is_false, children(node)))
    return text(node) in ("false", "0", "null", "undefined", "!true", "!1")
