"""A screen's body as a tree of the runtime's components."""

import re
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element

from rules import vocabulary
from rules.attributes import label_of, local, read_props
from rules.ir import Component, Props
from rules.project import adapter_settings, find_screen

_HTML = "{http://www.w3.org/1999/xhtml}"
_HTML_ATTRIBUTES = {"colspan": "colSpan", "rowspan": "rowSpan", "for": "htmlFor"}
_PLAIN_HTML = (
    "div span p br hr ul ol li dl dt dd h1 h2 h3 h4 h5 h6 b i em strong pre table thead tbody tr th td"
    " header footer section article aside nav"
)
_MARKUP = re.compile(r"<(?!br\s*/?>)|&(?!nbsp;)#?\w+;", re.IGNORECASE)
"""HTML in a label, but for what the runtime shows as HTML would."""


class BodyReader:
    def __init__(self, path: PurePosixPath, script: str) -> None:
        self._path = path
        self._words = set(re.findall(r"[\w$]+", script))
        self._repeated: set[Element] = set()
        self._ids: set[str] = set()
        self.unconverted: dict[str, str] = {}

    def read(self, element: Element) -> Component:
        name = component_name(element)
        if what := self._missing_from_runtime(element, name):
            self.unconverted |= {one.attrib["id"]: what for one in element.iter() if one.get("id")}
            return _manual(what, f"{what} is not in the runtime")
        assert name is not None
        if name == "Generator":
            self._repeated.update(inner for child in element for inner in child.iter())
        if name == "WFrame" and not self._embedded(element):
            source = element.get("src") or "a screen that the script chooses"
            return _manual(source, f"{label_of(element)} embeds {source}, which is not among the screens")
        todo: list[str] = []
        handled: tuple[str, ...] = {"WFrame": ("src",), "PageList": ("displayFormat",)}.get(name, ())
        handled += ("escape",) if name in ("Text", "Button") and self._has_plain_label(element) else ()
        props = read_props(element, vocabulary.KINDS[name], todo, ("tagname", *handled))
        component = Component(name=name, props=self._with_own_id(_renamed(props), todo), children=[], todo=todo)
        if name in ("Group", "Text", "Generator") and (tag := _html_tag(element)):
            props["tag"] = tag
        if name == "WFrame":
            props["screen"] = self._embedded(element)
        if name == "GridView":
            props |= {"header": [], "body": []}
        if name == "Tabs":
            props["tabs"] = []
        self._add_text(component, element.text)
        for child in element:
            self._add_child(component, child)
            self._add_text(component, child.tail)
        ids = [one.attrib["id"] for one in element.iterfind(".//*[@id]")] if name == "Generator" else []
        if unconverted := {one: self.unconverted[one] for one in ids if one in self.unconverted}:
            props["unconverted"] = unconverted
        return _with_table_body(component)

    def _missing_from_runtime(self, element: Element, name: str | None) -> str:
        if name is None:
            return label_of(element)
        if name == "Spinner" and element.get("dataType") in ("date", "time"):
            return f"{label_of(element)} for a {element.get('dataType')}"
        if element in self._repeated and name not in vocabulary.REPEATABLE:
            return f"{label_of(element)} inside a generator"
        return ""

    def _has_plain_label(self, element: Element) -> bool:
        """Whether it never holds HTML: its label has none, and neither data nor a script gives it another."""
        may_change = element.get("id") in self._words or element.get("ref") or element.get("displayFormatter")
        label = "".join((element.get("label", ""), element.get("value", ""), *element.itertext()))
        return not may_change and not _MARKUP.search(label)

    def _embedded(self, element: Element) -> Props | None:
        source = element.get("src", "")
        if part := adapter_settings(self._path.parts[1])["parts"].get(PurePosixPath(source).name):
            return {"part": part}
        screen = find_screen(source, self._path) if source else None
        return {"path": str(screen)} if screen and screen != self._path else None

    def _with_own_id(self, props: Props, todo: list[str]) -> Props:
        if props.get("id") in self._ids:
            todo.append(f"the id {props.pop('id')} is used twice, and scripts now reach only the first")
        elif "id" in props:
            self._ids.add(props["id"])
        return props

    def _add_text(self, component: Component, text: str | None) -> None:
        if not text or not text.strip():
            return
        if component["name"] in ("Body", "Group", "Generator"):
            component["children"].append(" ".join(text.split()))
        elif "value" in vocabulary.KINDS[component["name"]].attributes:
            component["props"].setdefault("value", text.strip())

    def _add_child(self, component: Component, child: Element) -> None:
        tag, name, props, todo = local(child.tag), component["name"], component["props"], component["todo"]
        if tag == "attributes":
            attributes = {_HTML_ATTRIBUTES.get(local(one.tag), local(one.tag)): one.text for one in child if one.text}
            if attributes and name in ("Group", "Text"):
                props["attributes"] = attributes
        elif tag == "label" and name in ("Button", "Text"):
            props["value"] = (child.text or "").strip()
        elif tag in ("choices", "itemset") and name in ("Select", "Radios", "CheckBoxes", "TreeView"):
            props |= _choices(child, todo)
        elif tag in ("header", "gBody") and name == "GridView":
            props["header" if tag == "header" else "body"] = [[_column(one, todo) for one in row] for row in child]
        elif tag == "tabs" and name == "Tabs":
            props["tabs"].append(read_props(child, vocabulary.TAB, todo))
        elif tag == "script":
            pass  # It is part of the screen's script.
        elif name in ("Body", "Group", "Button", "Tabs", "Generator"):
            component["children"].append(self.read(child))
        elif tag != "caption":
            todo.append(f"{label_of(child)} inside a {name} is not in the runtime")


def component_name(element: Element) -> str | None:
    tag = local(element.tag)
    if element.tag.startswith(_HTML) and tag != "body":
        return "Group" if tag in _PLAIN_HTML.split() else None
    if tag == "select1" and element.get("appearance") == "full":
        return "Radios"
    return "WFrame" if tag == "content" and element.get("src") else vocabulary.TAGS.get(tag)


def _html_tag(element: Element) -> str:
    tag = local(element.tag) if element.tag.startswith(_HTML) else element.get("tagname", "")
    return tag if tag.isalnum() else ""


def _manual(what: str, why: str) -> Component:
    return Component(name="Manual", props={"what": what}, children=[], todo=[why])


def _renamed(props: Props) -> Props:
    for name in ("label", "initValue", "src"):
        if name in props:
            props["value"] = props.pop(name)
    for old, new in (("ref", "bind"), ("dataList", "dataList")):
        if old in props:
            props[new] = props.pop(old).removeprefix("data:")
    return props


def _choices(element: Element, todo: list[str]) -> Props:
    found: Props = {}
    for item in element.iterfind("{*}item"):
        found.setdefault("items", []).append({part: item.findtext(f"{{*}}{part}", "") for part in ("label", "value")})
    for itemset in (one for one in element.iter() if local(one.tag) == "itemset" and one.get("nodeset")):
        columns = {local(part.tag): ref for part in itemset if (ref := part.get("ref"))}
        found["itemset"] = {"nodeset": itemset.get("nodeset"), "label": "", "value": ""}
        for part, column in columns.items():
            if part in ("label", "value", "depth"):
                found["itemset"][part] = column
            else:
                todo.append(f"<{part}> of an itemset is not in the runtime")
    return found


def _column(element: Element, todo: list[str]) -> Props:
    props = read_props(element, vocabulary.GRID_COLUMN, todo) | _choices_of_column(element, todo)
    return {name: value for name, value in props.items() if (name, value) != ("inputType", "text")}


def _choices_of_column(element: Element, todo: list[str]) -> Props:
    choices = element.find("{*}choices")
    return {} if choices is None else _choices(choices, todo)


def _with_table_body(component: Component) -> Component:
    """A browser puts a <tbody> around rows that it parses, but React does not."""
    rows = [one for one in component["children"] if not isinstance(one, str) and one["props"].get("tag") == "tr"]
    if component["props"].get("tag") == "table" and rows:
        body = Component(name="Group", props={"tag": "tbody"}, children=[*rows], todo=[])
        component["children"] = [*(one for one in component["children"] if one not in rows), body]
    return component
