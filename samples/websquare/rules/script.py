"""Turns a screen's sloppy JavaScript into TypeScript by small edits, and marks what the runtime lacks."""

import json
from dataclasses import dataclass
from pathlib import PurePosixPath

from tree_sitter import Node

from rules import browser, runtime
from rules.edits import Edits, todo_comment
from rules.ir import Screen, components_in, repeated_in
from rules.loosening import loosen
from rules.parent import parent_uses, what_is_missing
from rules.popups import address_in, popup_calls
from rules.project import find_screen
from rules.promises import awaited_calls
from rules.scopes import Scopes
from rules.syntax import STUB, ancestors, arguments, callee, dotted, field, is_field, nodes, parse, text
from rules.vocabulary import CONTROLS


@dataclass
class Translation:
    code: str
    todo: list[str]
    used: set[str]
    """The names that it takes from the screen, the engine and the frame."""
    popups: dict[str, PurePosixPath]
    """The screens that it opens, by the address that it has for each."""


def classes_of(screen: Screen) -> dict[str, str]:
    """The runtime's class for each id that a script may use."""
    repeated = repeated_in(screen["body"])
    components = [one for one in components_in(screen["body"]) if "id" in one["props"] and one not in repeated]
    found = {one["props"]["id"]: CONTROLS[one["name"]] for one in components}
    for data in (*screen["collections"], *screen["aliases"]):
        found[data["id"]] = "DataMap" if data["kind"] == "dataMap" else "DataList"
    return found | {one["id"]: "Submission" for one in screen["submissions"]}


class Translator:
    """Translates a screen's script, and the code in its attributes, which sees the script's names."""

    def __init__(self, screen: Screen) -> None:
        self._path = PurePosixPath(screen["path"])
        self._unconverted = screen["unconverted"]
        self._repeated = {one["props"].get("id") for one in repeated_in(screen["body"])}
        self._parent = screen["parent"]
        self._api = runtime.globals_of(screen["adapter"]) | {
            name: runtime.members_of(kind) for name, kind in classes_of(screen).items()
        }
        self._api["$w"] = self._api["$p"]
        root = parse(screen["script"])
        scopes = Scopes(root)
        self.implicit = sorted(scopes.implicit() - {*self._api, *browser.GLOBALS, "scwin"})
        self._own = {*scopes.top_level, *self.implicit}
        self._assigned = scopes.assigned()
        own_methods = {name.rpartition(".")[2] for name in self._assigned}
        own_methods |= {text(field(pair, "key")).strip("\"'") for pair in nodes(root, "pair")}
        self._methods = browser.METHODS | runtime.all_members() | own_methods

    def defines(self, name: str) -> bool:
        return name in self._own or name in self._assigned or name.partition(".")[0] in self._api

    def translate(self, source: str) -> Translation:
        root, edits = parse(source), Edits(source)
        result = Translation("", [], set(), {})
        free = [use for use in Scopes(root).free() if text(use) not in self._own]
        checked = self._uses_of_parent(root, edits, result)
        for call in awaited_calls(root):
            _replace(
                field(call, "function") or call, "is waited for, but gives no promise in the runtime", edits, result
            )
        for use in free:
            if not edits.touches(use):
                self._name(use, edits, result)
        for call in nodes(root, "call_expression"):
            if field(call, "function") not in checked and (_start_of(call) not in free or not callee(call)):
                self._method_of_a_value(call, edits, result)
        for string in nodes(root, "string"):
            address = address_in(string)
            if "/" in address and not find_screen(address, self._path):
                _mark(string, f"{address} is not among the screens", edits, result)
        for call, addresses in popup_calls(root).items():
            self._popup(call, addresses, edits, result)
        loosen(root, edits)
        result.code = edits.applied()
        return result

    def _uses_of_parent(self, root: Node, edits: Edits, result: Translation) -> list[Node]:
        """Marks those that may not work. Returns each `$p.parent().name.member` of the others."""
        checked = []
        for use in parent_uses(root):
            if why := what_is_missing(use, self._parent):
                _replace(field(use.call, "function") or use.call, why, edits, result)
            elif use.member:
                checked.append(list(ancestors(use.call))[1])
        return checked

    def _popup(self, call: Node, addresses: list[str], edits: Edits, result: Translation) -> None:
        screens = {address: screen for address in addresses if (screen := find_screen(address, self._path))}
        result.popups |= screens
        is_marked = edits.touches(_start_of(call)) or any("/" in address for address in addresses)
        if not screens and not is_marked:
            _mark(call, f"the popup {text(arguments(call)[0])} is not found among the screens", edits, result)

    def _name(self, use: Node, edits: Edits, result: Translation) -> None:
        name = text(use)
        if name in self._api:
            result.used.add(name)
            self._members(use, self._api[name], edits, result)
        elif name == "scwin":
            member = use.parent
            if member and is_field(member, "call_expression", "function") and dotted(member) not in self._assigned:
                _replace(member, "is not defined by the script", edits, result)
        elif name in browser.RISKY_GLOBALS:
            _mark(use, f"{name} {browser.RISKY_GLOBALS[name]}", edits, result)
            edits.cast(use)
        elif name in self._repeated:
            _replace(use, "is repeated by a generator, so only getChild can say which one is meant", edits, result)
        elif name in self._unconverted:
            _replace(use, f"needs {self._unconverted[name]}, which is not in the runtime", edits, result)
        elif name not in browser.GLOBALS:
            _replace(use, "is not defined by the screen, the runtime or the adapter", edits, result)

    def _members(self, node: Node, api: runtime.Api | int | None, edits: Edits, result: Translation) -> None:
        """Follow `com.win.alert` through the API, as far as both go."""
        while isinstance(api, dict) and node.parent and is_field(node, "member_expression", "object"):
            name = text(field(node.parent, "property"))
            if name not in api:
                if dotted(node.parent) in self._assigned:
                    _mark(
                        node, f"{dotted(node.parent)} is set by the script, but the runtime ignores it", edits, result
                    )
                    edits.cast(node)
                else:
                    _replace(node.parent, "is not in the runtime", edits, result)
                return
            node, api = node.parent, api[name]
        is_called = is_field(node, "call_expression", "function")
        if isinstance(api, int) and is_called and node.parent and len(arguments(node.parent)) > api:
            _mark(node, f"{dotted(node)} ignores argument {api + 1} and any after it", edits, result)
            edits.cast(node)

    def _method_of_a_value(self, call: Node, edits: Edits, result: Translation) -> None:
        """A method of a variable or a result, whose type is unknown: no class at all may have it."""
        method = field(field(call, "function"), "property")
        if method is None or text(method) in self._methods or ".scwin." in f".{text(field(call, 'function'))}":
            return
        if not edits.touches(_start_of(call)):
            _mark(method, f"the method {text(method)} is not in the runtime", edits, result)


def _start_of(node: Node) -> Node:
    """The `a` of `a.b().c()`."""
    inner = field(node, "function") or field(node, "object")
    return _start_of(inner) if inner else node


def _mark(node: Node, why: str, edits: Edits, result: Translation) -> None:
    """Leave the code as it is, with a note."""
    edits.before(node, todo_comment(why) + " ")
    result.todo.append(why)


def _replace(node: Node, why: str, edits: Edits, result: Translation) -> None:
    """Put a call that throws in place of a name. Under `typeof`, which asks whether it exists, put `undefined`."""
    name = dotted(node) or text(node)
    _mark(node, f"{name} {why}", edits, result)
    is_probed = node.type == "identifier" and text(next(ancestors(node))).startswith("typeof")
    stand_in = "(undefined as any)" if is_probed else f"{STUB}({json.dumps(name, ensure_ascii=False)})"
    if node.type == "shorthand_property_identifier":
        stand_in = f"{text(node)}: {stand_in}"
    edits.replace(node, f"({stand_in})" if is_field(node, "new_expression", "constructor") else stand_in)
