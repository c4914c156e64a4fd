"""The contract: what the source declares, calls and says is in the output, handler by handler and as often.

Both sides are parsed, so a name in a comment, in a string or in code that cannot run counts for nothing.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

from rules.ir import Screen, code_in, components_in
from rules.runtime import globals_of
from rules.scopes import scope_of
from rules.script import classes_of
from rules.syntax import (
    ancestors,
    arguments,
    callee,
    cannot_run,
    defined_name,
    dotted,
    field,
    is_field,
    is_logged,
    literal,
    nodes,
    owner,
    pairs,
    parse,
    text,
)
from rules.tsx import write_tsx
from tree_sitter import Node

from checks.marks import Mark, review_marks

Fact = tuple[str, str]
"""Where, and what: `("scwin.save", "the call com.sbm.execute(sbm_save)")`."""
_SCREEN = "the screen"
_DECLARATIONS = ("dataMap", "dataList", "aliasDataMap", "aliasDataList", "submission")


def missing_from(output: str, screen: Screen) -> list[str]:
    reader = _FactReader(screen)
    root = parse(output)
    if not any(text(one).startswith("export default") for one in nodes(root, "export_statement")):
        return ["the output has no default export, so it is not a screen."]
    draft = parse(write_tsx(screen))
    problems, written = review_marks(draft, root)
    expected = Counter([*reader.of_source(), *_imports(draft)])
    expected -= Counter(reader.of_nodes({node for mark in written for node in _replaced_at(mark)}))
    found = Counter([*_declared(root), *_imports(root), *reader.of_code(root)])
    return problems + [
        f"{where} lacks {what}" + (f": it has {found[where, what]} of {count}." if count > 1 else ".")
        for (where, what), count in expected.items()
        if found[where, what] < count
    ]


class _FactReader:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._members = classes_of(screen)
        self._roots = {*self._members, *globals_of(screen["adapter"]), "$w"}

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
        return self.of_nodes(nodes(root, *kinds, "identifier", "string"))

    def of_nodes(self, found: Iterable[Node]) -> Iterator[Fact]:
        for node in found:
            if (what := self._fact(node)) and not cannot_run(node):
                yield owner(node) or _declared_by(node) or _SCREEN, what

    def _fact(self, node: Node) -> str:
        if (name := defined_name(node)) in self._screen["handlers"]:
            return f"the handler {name}"
        if node.type == "call_expression":
            return self._call(node)
        name = literal(node) or dotted(node)
        if name in self._screen["handlers"]:
            return "" if node.parent and defined_name(node.parent) == name else f"the use of {name}"
        is_a_text = literal(node) and not is_field(node, "pair", "key") and not is_logged(node)
        return f'the text "{name}"' if is_a_text else ""

    def _call(self, call: Node) -> str:
        name = callee(call)
        if name.partition(".")[0] not in self._roots:
            return ""
        return f"the call {name}({', '.join(filter(None, map(self._argument, arguments(call))))})"

    def _argument(self, node: Node) -> str:
        """A member of the screen, by its name or as itself, or a text. Empty for any other value."""
        name = literal(node) or dotted(node)
        if name in self._members:
            return name
        return f'"{name}"' if literal(node) and name not in self._screen["handlers"] else ""


def _replaced_at(mark: Mark) -> Iterator[Node]:
    """What the code that is written for a mark may do without: the marked call or text, and the texts given to it."""
    string = mark.code.parent if mark.code and mark.code.type == "string_fragment" and mark.word else None
    if string and string.parent:
        yield string
        if string.parent.type == "arguments" and string.parent.parent:
            yield string.parent.parent
    for call in mark.calls:
        yield call
        yield from (one for one in nodes(call, "string") if scope_of(one) == scope_of(call))


def _imports(root: Node) -> Iterator[Fact]:
    """Of other screens. It is by these that the loop knows which outputs a PASS rests on."""
    for string in nodes(root, "string"):
        is_loaded = text(field(next(ancestors(string)).parent, "function")) == "import"
        is_imported = is_loaded or is_field(string, "import_statement", "source")
        if is_imported and (path := literal(string) or "").endswith(".tsx"):
            yield _SCREEN, f"the import of {path}"


def _declaration(call: Node) -> tuple[str, str] | None:
    """The kind and id of what a call such as `$page.dataList("id", …)` declares."""
    page, _, kind = callee(call).partition(".")
    if page != "$page" or kind not in _DECLARATIONS or not arguments(call):
        return None
    first = arguments(call)[0]
    return kind, literal(pairs(first).get("id", first)) or ""


def _declared(root: Node) -> Iterator[Fact]:
    for call in nodes(root, "call_expression"):
        if (found := _declaration(call)) and not cannot_run(call):
            yield _SCREEN, f"the {found[0]} {found[1]}"


def _declared_by(node: Node) -> str:
    calls = (one for one in ancestors(node) if one.type == "call_expression")
    return next((found[1] for call in calls if (found := _declaration(call))), "")
