"""The tree that YAML, JSON and tables are read into."""

import re
from collections.abc import Iterator
from typing import Any
from unicodedata import normalize

from workbench.model import Location
from workbench.sources.scalars import source_offsets
from workbench.sources.source import Source, has_marker

_IDENTIFIER = re.compile(r"[^\W\d]\w*")


class Node:
    """A value that knows where it stands. `data` is the same value as plain Python."""

    __slots__ = ("data", "end", "key", "parent", "source", "start")
    noun = "value"

    def __init__(self, source: Source, start: int, end: int, data: Any) -> None:
        self.source = source
        self.start = start
        self.end = end
        self.data = data
        self.parent: Node | None = None
        self.key: str | int | None = None

    @property
    def children(self) -> list["Node"]:
        return []

    @property
    def is_empty(self) -> bool:
        return not self.data

    @property
    def location(self) -> Location:
        """The first line of the value."""
        line_end = self.source.text.find("\n", self.start, self.end)
        return self.source.locate(self.start, self.end if line_end < 0 else line_end)

    @property
    def key_location(self) -> Location:
        """The key that the value stands under, or the value itself where there is none."""
        if isinstance(self.parent, Mapping) and self.key in self.parent.keys:
            return self.parent.keys[str(self.key)].location
        return self.location

    @property
    def root(self) -> "Node":
        return self if self.parent is None else self.parent.root

    @property
    def path(self) -> str:
        """Its JSONPath."""
        if self.parent is None:
            return "$"
        simple = isinstance(self.key, str) and _IDENTIFIER.fullmatch(self.key)
        return self.parent.path + (f".{self.key}" if simple else f"[{self.key!r}]")

    def get(self, key: str | int) -> "Node | None":
        return None

    def walk(self) -> Iterator["Node"]:
        """Itself and everything below it, in document order."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            if not isinstance(node, Scalar):
                stack.extend(reversed(node.children))

    def copy(self) -> "Node":
        raise NotImplementedError


class Scalar(Node):
    """`text` is what was typed, so `no`, `007` and `1.10` stay so; `data` is its typed value, in NFC."""

    __slots__ = ("style", "text")
    noun = "single value"

    def __init__(self, source: Source, start: int, end: int, text: str, data: Any, style: str = "") -> None:
        super().__init__(source, start, end, normalize("NFC", data) if type(data) is str else data)
        self.text = text
        self.style = style

    @property
    def is_empty(self) -> bool:
        return self.data is None or not self.text.strip()

    @property
    def name(self) -> str:
        """Its name as a key: decomposed Korean is the same key as composed."""
        return normalize("NFC", self.text)

    def copy(self) -> "Scalar":
        return Scalar(self.source, self.start, self.end, self.text, self.data, self.style)

    def with_text(self, text: str) -> "Scalar":
        """Other text at the same place."""
        return Scalar(self.source, self.start, self.end, text, text, self.style)

    def offsets(self) -> list[tuple[int, int]]:
        """For each character of `text`, its range in the file."""
        return source_offsets(self.source.text, self.start, self.end, self.text, self.style)

    def locate(self, start: int, end: int) -> Location:
        if start >= end:
            return self.location
        offsets = self.offsets()
        return self.source.locate(offsets[start][0], offsets[end - 1][1])

    def marked(self, marker: str, location: Location) -> bool:
        """A marker counts in a comment on the value's first line, and never inside a value."""
        line_start, line_end = self.source.line_span(self.source.position(self.start)[0])
        text = self.source.text
        if text.find(marker, line_start, line_end) < 0:
            return False
        comment_from = line_start
        for scalar in self.root_scalars():
            body = scalar.start
            if scalar.style in ("|", ">"):
                body = text.find("\n", scalar.start) + 1
            if body < line_end and scalar.end > line_start:
                comment_from = max(comment_from, scalar.end)
        _, sign, comment = text[comment_from:line_end].partition("#")
        return bool(sign) and has_marker(comment, marker)

    def root_scalars(self) -> Iterator["Scalar"]:
        for node in self.root.walk():
            if isinstance(node, Scalar):
                yield node
            elif isinstance(node, Mapping):
                yield from node.keys.values()


class Sequence(Node):
    __slots__ = ("items",)
    noun = "list"

    def __init__(self, source: Source, start: int, end: int) -> None:
        super().__init__(source, start, end, [])
        self.items: list[Node] = []

    @property
    def children(self) -> list[Node]:
        return self.items

    def add(self, node: Node) -> None:
        node.parent, node.key = self, len(self.items)
        self.items.append(node)
        self.data.append(node.data)

    def get(self, key: str | int) -> Node | None:
        return self.items[key] if isinstance(key, int) and -len(self.items) <= key < len(self.items) else None

    def copy(self) -> "Sequence":
        twin = Sequence(self.source, self.start, self.end)
        for item in self.items:
            twin.add(item.copy())
        return twin


class Mapping(Node):
    __slots__ = ("keys", "values")
    noun = "mapping"

    def __init__(self, source: Source, start: int, end: int) -> None:
        super().__init__(source, start, end, {})
        self.keys: dict[str, Scalar] = {}
        self.values: dict[str, Node] = {}

    @property
    def children(self) -> list[Node]:
        return list(self.values.values())

    def add(self, key: Scalar, node: Node) -> None:
        key.parent = node.parent = self
        key.key = node.key = name = key.name
        self.keys[name] = key
        self.values[name] = node
        self.data[name] = node.data

    def get(self, key: str | int) -> Node | None:
        return self.values.get(key) if isinstance(key, str) else None

    def copy(self) -> "Mapping":
        return self.without()

    def without(self, *names: str) -> "Mapping":
        """A copy that lacks these keys."""
        twin = Mapping(self.source, self.start, self.end)
        for name, value in self.values.items():
            if name not in names:
                twin.add(self.keys[name].copy(), value.copy())
        return twin


def text_node(source: Source, start: int, end: int, text: str | None = None) -> Scalar:
    """A string scalar for a range of the source."""
    text = source.text[start:end] if text is None else text
    return Scalar(source, start, end, text, text)
