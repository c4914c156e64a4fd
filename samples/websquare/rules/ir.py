"""The IR: what a screen holds, as plain JSON. checks/ir.ts has the part of it that the layers in Node read."""

from typing import Any, Literal, NotRequired, TypedDict

Props = dict[str, Any]
"""The props of a runtime component. A function among them is `{CODE: its source}`."""
CODE = "(code)"


class Collection(TypedDict):
    id: str
    kind: Literal["dataMap", "dataList"]
    options: Props
    todo: list[str]


class Alias(TypedDict):
    id: str
    kind: Literal["dataMap", "dataList"]
    scope: str
    fields: list[str]
    """Those that this screen uses. The parent screen declares them."""


class Part(TypedDict):
    """A collection in a request or a reply."""

    id: str
    key: NotRequired[str]
    action: NotRequired[str]


class Submission(TypedDict):
    id: str
    options: Props
    ref: list[Part]
    target: list[Part]
    owner: NotRequired[str]
    """Of a dynamic submission: the handler that creates it."""
    takes_data: bool
    """The script sends data of its own in place of `ref`."""
    varies: bool
    """The script computes the address, `ref` or `target`, so the IR does not know the request."""
    todo: list[str]


class Component(TypedDict):
    name: str
    """The runtime's name for it."""
    props: Props
    children: list["Component | str"]
    todo: list[str]


class ParentControl(TypedDict):
    id: str
    kind: str
    """The runtime's class for it."""
    items: list[Props]


class Parent(TypedDict):
    """What the script uses of a screen that embeds or opens this one, as that screen declares it."""

    collections: list[Collection]
    controls: list[ParentControl]
    handlers: list[str]


class Screen(TypedDict):
    path: str
    adapter: str
    title: str
    collections: list[Collection]
    aliases: list[Alias]
    parent: Parent
    submissions: list[Submission]
    dynamic_submissions: list[Submission]
    handlers: list[str]
    body: Component
    unconverted: dict[str, str]
    """For the id of a component that the runtime lacks, and for each id inside it: that component."""
    script: str
    parameters: Props
    """Sample values for what the script reads from its opener."""
    reply: Props
    """Sample values for what the frame and the script read from a reply, beside its targets."""
    requests: Literal["captured", "derived", "none"]
    """What the screen's requests can be held against."""
    todo: list[str]
    """What needs a person and belongs to no one part."""
    unsupported: list[str]
    """All that needs a person."""


def components_in(component: Component) -> list[Component]:
    inside = (components_in(child) for child in component["children"] if not isinstance(child, str))
    return [component, *(one for found in inside for one in found)]


def repeated_in(component: Component) -> list[Component]:
    """The components inside generators."""
    generators = (one for one in components_in(component) if one["name"] == "Generator")
    return [one for generator in generators for one in components_in(generator)[1:]]


def code_in(value: Any) -> list[str]:
    """The source of each function in some props."""
    if isinstance(value, dict):
        return [value[CODE]] if value.keys() == {CODE} else code_in(list(value.values()))
    return [code for one in value for code in code_in(one)] if isinstance(value, list) else []
