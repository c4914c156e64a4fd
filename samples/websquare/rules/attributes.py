"""An element's attributes as the props of a component."""

import re
from xml.etree.ElementTree import Element

from rules import vocabulary
from rules.ir import CODE, Props
from rules.vocabulary import Kind

_EVENTS = "{http://www.w3.org/2001/xml-events}"


def local(name: str) -> str:
    """A tag or an attribute without its namespace."""
    return name.rpartition("}")[2]


def label_of(element: Element) -> str:
    """How a message names an element."""
    return f"<{' '.join(filter(None, (local(element.tag), element.get('id'))))}>"


def read_props(element: Element, kind: Kind, todo: list[str], handled: tuple[str, ...] = ()) -> Props:
    """Adds to `todo` each attribute that the runtime lacks. `handled` are those that the caller reads."""
    props: Props = {}
    for qualified, value in element.attrib.items():
        name = local(qualified)
        if not value.strip() or name in handled or name.startswith("meta_"):
            continue
        if qualified.startswith(_EVENTS):
            if name in kind.events:
                props.setdefault("ev", {})[name] = {CODE: value.strip()}
            else:
                todo.append(f"the event {name} of {label_of(element)} is not in the runtime")
        elif value not in vocabulary.VALUES.get(name, (value,)):
            todo.append(f'{name}="{value}" of {label_of(element)} is not in the runtime')
        elif name in kind.attributes:
            prop = vocabulary.RENAMED.get(name, name)
            try:
                props[prop] = _value(prop, value)
            except ValueError:
                todo.append(f'{name}="{value}" of {label_of(element)} is not a whole number')
        elif name.startswith("userData") and "title" in kind.attributes:
            props.setdefault("userData", {})[name] = value
        elif not _has_no_effect(name, value):
            todo.append(f"the attribute {name} of {label_of(element)} is not in the runtime")
    return props


def _has_no_effect(name: str, value: str) -> bool:
    is_turned_off = name in vocabulary.SWITCHES and value == "false"
    return is_turned_off or name in vocabulary.WITHOUT_EFFECT or name in vocabulary.VALUES


def _value(prop: str, value: str) -> object:
    if prop in vocabulary.BOOLEANS:
        return value.strip().lower() == "true"
    if prop in vocabulary.NUMBERS:
        return int(float(value.strip().removesuffix("px")))
    if prop in vocabulary.FUNCTIONS:
        return {CODE: value.strip()}
    return _style(value) if prop == "style" else value.strip() if prop in ("className", "id") else value


def _style(css: str) -> dict[str, str]:
    declarations = re.findall(r"([\w-]+)\s*:\s*((?:\([^)]*\)|[^;])+)", css)
    return {re.sub(r"-(\w)", lambda dash: dash[1].upper(), name.lower()): value.strip() for name, value in declarations}
