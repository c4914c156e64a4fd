"""An IR as a TSX module."""

import json
import posixpath
import re
import textwrap
from pathlib import PurePosixPath
from typing import Any

from rules.edits import todo_comment
from rules.ir import CODE, Component, Props, Screen
from rules.runtime import globals_of
from rules.script import Translator, classes_of
from rules.syntax import nodes, parse

_WIDTH = 120
_NAME = re.compile(r"[^\W\d][\w$]*")
_REFERENCE = re.compile(r"([\w$]+(?:\.[\w$]+)*);?")
_ENGINE = ("$p", "WebSquare", "requires")
_OPTIONAL_HANDLERS = ("scwin.onpageload", "scwin.onpageunload")
"""The editor names these in every new screen, whether or not the script has them."""


def write_tsx(screen: Screen) -> str:
    return _Writer(screen).module()


def todo_in(screen: Screen) -> list[str]:
    """The reason of each TODO(manual) that the module will have."""
    writer = _Writer(screen)
    writer.module()
    return writer.todo


class _Writer:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.translator = Translator(screen)
        self.todo: list[str] = []
        self.used: set[str] = set()
        self.imports: dict[str, str] = {}
        self.popups: dict[str, PurePosixPath] = {}

    def module(self) -> str:
        screen = self.screen
        dynamic = [why for one in screen["dynamic_submissions"] for why in one["todo"]]
        model = [*self._comments(screen["todo"] + dynamic), *self._model()]
        script = _indented(self._translated(screen["script"]))
        body = f"return (\n{textwrap.indent(self._component(screen['body']), '  ')}\n);"
        parts = ["\n".join(self._globals()), "\n".join(model), "\n".join(self._controls())]
        blocks = [*(textwrap.indent(part, "    ") for part in parts), script, textwrap.indent(body, "    ")]
        samples: Props = {"parameters": screen["parameters"], "reply": screen["reply"], "aliases": screen["aliases"]}
        samples |= {"parent": screen["parent"]} if any(screen["parent"].values()) else {}
        lines = [
            f"// Converted from {screen['path']}.",
            'import * as w2 from "#runtime";',
            f'import * as adapter from "#adapters/{screen["adapter"]}";',
            *(f"import {name} from {_json(path)};" for path, name in self.imports.items()),
            "",
            "export default {",
            f"  title: {_json(screen['title'])},",
            "  frame: adapter.frame,",
            *self._popups(),
            "  build($page) {",
            "\n\n".join(block for block in blocks if block.strip()),
            "  },",
            "} satisfies w2.Screen;",
            "",
            "/** What `npm run dev` gives the screen in place of an opener, a parent and a server. */",
            f"export const samples = {self._value(samples)};",
        ]
        return "\n".join(lines) + "\n"

    def _popups(self) -> list[str]:
        imports = [f"    {_json(url)}: () => import({_json(self._module(one))})," for url, one in self.popups.items()]
        return ["  popups: {", *imports, "  },"] if imports else []

    def _module(self, screen: PurePosixPath) -> str:
        """How this module names the output of another screen."""
        path = posixpath.relpath(screen.with_suffix(".tsx"), PurePosixPath(self.screen["path"]).parent)
        return path if path.startswith("..") else f"./{path}"

    def _globals(self) -> list[str]:
        used = self.used | ({"$p"} if "$w" in self.used else set())
        names = sorted(used & globals_of(self.screen["adapter"]).keys())
        sources = {"w2.engine": [one for one in names if one in _ENGINE]}
        sources["adapter.globalsOf"] = [one for one in names if one not in _ENGINE]
        lines = ["const { scwin } = $page;"]
        lines += [f"const {{ {', '.join(taken)} }} = {source}($page);" for source, taken in sources.items() if taken]
        lines += ["const $w = $p;"] if "$w" in used else []
        return lines + [f"var {name}: any;" for name in self.translator.implicit]

    def _model(self) -> list[str]:
        lines = []
        for collection in self.screen["collections"]:
            call = f"{collection['kind']}({_json(collection['id'])}, {self._value(collection['options'], late=True)})"
            lines += [*self._comments(collection["todo"]), _declaration(collection["id"], call)]
        for alias in self.screen["aliases"]:
            method = "aliasDataMap" if alias["kind"] == "dataMap" else "aliasDataList"
            lines.append(_declaration(alias["id"], f"{method}({_json(alias['id'])}, {_json(alias['scope'])})"))
        for submission in self.screen["submissions"]:
            call = f"submission({self._value(submission['options'], late=True)})"
            lines += [*self._comments(submission["todo"]), _declaration(submission["id"], call)]
        return lines

    def _controls(self) -> list[str]:
        classes = classes_of(self.screen).items()
        used = [(name, kind) for name, kind in classes if name in self.used and kind.endswith("Control")]
        return [_declaration(name, f"control({_json(name)}, w2.{kind})") for name, kind in used]

    def _comments(self, todo: list[str]) -> list[str]:
        self.todo += todo
        return [todo_comment(why) for why in todo]

    def _translated(self, source: str) -> str:
        translation = self.translator.translate(source)
        self.todo += translation.todo
        self.used |= translation.used
        self.popups |= translation.popups
        return translation.code

    def _function(self, code: str, *, late: bool) -> str:
        """`late` is for a place above the script, where its handlers do not exist yet."""
        reference = _REFERENCE.fullmatch(code.removeprefix("javascript:"))
        if not reference:
            return f"function (e?: any) {{ {self._translated(code.removeprefix('javascript:'))} }}"
        name = reference[1]
        if not self.translator.defines(name):
            todo = [] if name in _OPTIONAL_HANDLERS else [f"the handler {name} is not defined by the script"]
            return " ".join([*self._comments(todo), "undefined"])
        return f"(...values) => {name}(...values)" if late else self._translated(name)

    def _value(self, value: Any, *, late: bool = False) -> str:
        if isinstance(value, dict) and value.keys() == {CODE}:
            return self._function(value[CODE], late=late)
        if isinstance(value, dict):
            entries = [f"{_key(key)}: {self._value(one, late=late)}" for key, one in value.items()]
            return _bracketed("{ ", entries, " }")
        if isinstance(value, list):
            return _bracketed("[", [self._value(one, late=late) for one in value], "]")
        return _json(value)

    def _embedded(self, screen: Props) -> str:
        if "part" in screen:
            return f"adapter.parts.{screen['part']}"
        path = self._module(PurePosixPath(screen["path"]))
        name = "Screen_" + re.sub(r"\W", "_", path.removesuffix(".tsx")).strip("_")
        return self.imports.setdefault(path, name)

    def _prop(self, name: str, value: Any) -> str:
        if name == "screen":
            return f"screen={{{self._embedded(value)}}}"
        if isinstance(value, str) and not re.search(r'["&\\\n]', value):
            return f'{name}="{value}"'
        if name == "style":
            return f"style={{w2.style({self._value(value)})}}"
        return name if value is True else f"{name}={{{self._value(value)}}}"

    def _component(self, component: Component | str) -> str:
        if isinstance(component, str):
            return f"{{{_json(component)}}}"
        tag = f"w2.{component['name']}"
        props = self._comments(component["todo"]) + [self._prop(*prop) for prop in component["props"].items()]
        opening = " ".join([f"<{tag}", *props])
        if len(opening) > _WIDTH - 20 or "\n" in opening:
            opening = "\n".join([f"<{tag}", *(textwrap.indent(prop, "  ") for prop in props), ""])
        if not component["children"]:
            return opening + ("/>" if opening.endswith("\n") else " />")
        inside = textwrap.indent("\n".join(map(self._component, component["children"])), "  ")
        return f"{opening}>\n{inside}\n</{tag}>"


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _key(key: str) -> str:
    return key if _NAME.fullmatch(key) else _json(key)


def _declaration(name: str, call: str) -> str:
    return f"const {name} = $page.{call};" if _NAME.fullmatch(name) else f"$page.{call};"


def _bracketed(opening: str, entries: list[str], closing: str) -> str:
    line = opening + ", ".join(entries) + closing
    if len(line) <= _WIDTH - 20 and "\n" not in line:
        return line
    return "\n".join([opening.strip(), *(textwrap.indent(entry + ",", "  ") for entry in entries), closing.strip()])


def _indented(script: str) -> str:
    """Unless a string spans lines, whose value that would change."""
    spans_lines = any(
        one.start_point.row != one.end_point.row for one in nodes(parse(script), "string", "template_string")
    )
    return script if spans_lines else textwrap.indent(script, "    ")
