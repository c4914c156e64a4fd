"""The tree that every format is read into."""

import re
from collections.abc import Iterator
from typing import Any, Self
from unicodedata import normalize

from workbench.model import Finding, Location
from workbench.model.message import Message
from workbench.model.wording import key_path
from workbench.sources.places import Places
from workbench.sources.source import BinarySource, Source, has_marker

_IDENTIFIER = re.compile(r"[^\W\d]\w*")


class Node:
    """A value that knows where it stands. `data` is the same value as plain Python."""

    __slots__ = ("data", "end", "key", "parent", "source", "start", "unsearched")
    noun = Message("value")

    def __init__(self, source: Source, start: int, end: int, data: Any) -> None:
        self.source = source
        self.start = start
        self.end = end
        self.data = data
        self.parent: Node | None = None
        self.key: str | int | None = None
        self.unsearched = ""
        """What it is, such as "comments", if it is searched only when an input selects it."""

    @property
    def children(self) -> list["Node"]:
        return []

    @property
    def contents(self) -> list["Node"]:
        """What is searched with it: its children, and text that no path leads to, such as a table's header."""
        return self.children

    @property
    def is_empty(self) -> bool:
        return not self.data

    def check_selected(self, nodes: "list[Node]") -> None:
        """Of a root: raise `Blocked` if these nodes below it may not be all that their path was meant to select."""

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
        """Its JSONPath, which a message shows as the keys on its way."""
        return key_path(self._jsonpath())

    def _jsonpath(self) -> str:
        if self.parent is None:
            return "$"
        simple = isinstance(self.key, str) and _IDENTIFIER.fullmatch(self.key)
        return self.parent._jsonpath() + (f".{self.key}" if simple else f"[{self.key!r}]")

    @property
    def is_slice(self) -> bool:
        """Whether it is a part of a text that an input's `split` has cut."""
        return isinstance(self.parent, Scalar)

    @property
    def is_in_use(self) -> bool:
        """False inside an entry that the app passes over, such as a fuzzy translation. It meets no requirement."""
        return self.parent is None or self.parent.is_in_use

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

    __slots__ = ("_places", "comment", "string_key", "text")
    noun = Message("single value")

    def __init__(self, source: Source, start: int, end: int, text: str, data: Any, places: Places | None = None):
        Node.__init__(self, source, start, end, normalize("NFC", data) if type(data) is str else data)
        self.text = text
        self._places = places
        self.string_key = ""
        """What its authors call it, where that is not its path: a message's id, a cell, a paragraph."""
        self.comment = ""
        """The comment that belongs to it, in which a gate's marker counts."""

    @property
    def is_empty(self) -> bool:
        return self.data is None or not self.text.strip()

    @property
    def name(self) -> str:
        """Its name as a key: decomposed Korean is the same key as composed."""
        return normalize("NFC", self.text)

    @property
    def places(self) -> Places:
        if self._places is None:
            self._places = self.trace()
        return self._places

    def trace(self) -> Places:
        """The places of a value that was given none. A format overrides it to find them only once there is a match."""
        return Places([(0, self.start, self.end, "")], len(self.text))

    def locate(self, start: int, end: int) -> Location:
        """Where `text[start:end]` stands in the file."""
        return self.source.locate(*self.places.file_range(start, end)) if start < end else self.location

    def not_prose(self, start: int, end: int) -> str:
        """What `text[start:end]` is, such as "code" or "URLs", if none of it is prose."""
        return self.places.not_prose(start, end)

    def finding(
        self, location: Location, message: str, context: str = "", *, use: str = "", why: str = "", term: str = ""
    ) -> Finding:
        """A finding in this value, with the value's key."""
        place = self.string_key if isinstance(self.source, BinarySource) else ""
        key = self.string_key or (self._jsonpath()[1:].removeprefix(".") if isinstance(self.key, str) else "")
        return Finding(location, message, context, use, why, key, place, term)

    def counts(self, start: int, end: int) -> bool:
        """Whether a match at `text[start:end]` is one."""
        return True

    def shows(self, start: int, end: int) -> bool:
        """Whether `text[start:end]` can meet a requirement. What stands inside `<!-- -->` cannot."""
        opened = self.text.rfind("<!--", 0, start)
        return opened < 0 or self.text.find("-->", opened + len("<!"), start + len("--")) >= 0

    def marked(self, marker: str, location: Location) -> bool:
        """Whether the author put this marker on the match at `location`."""
        return has_marker(self.comment, marker)

    def check_entry(self) -> None:
        """Raise `Blocked` if, as an entry of a list, it cannot be what its author meant."""

    def copy(self) -> Self:
        return type(self)(self.source, self.start, self.end, self.text, self.data, self._places)

    def with_text(self, text: str) -> "Scalar":
        """Other text at the same place."""
        return Scalar(self.source, self.start, self.end, text, text)

    def slice(self, start: int, end: int) -> Self:
        """`text[start:end]` as a value at its own place."""
        text, places = self.text[start:end], self.places
        shifted = places._replace(shift=places.shift + start)
        part = type(self)(self.source, *places.file_range(start, end), text, text, shifted)
        part.string_key, part.comment = self.string_key, self.comment
        return part


class Sequence(Node):
    __slots__ = ("items",)
    noun = Message("list")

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
    noun = Message("mapping")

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
