"""RFC 9535 JSONPath over located nodes."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from types import ModuleType
from typing import Any

from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message
from workbench.model.wording import key_path, nearest
from workbench.sources.document import Document
from workbench.sources.expression import Expression
from workbench.sources.nodes import Mapping, Node, Scalar
from workbench.sources.regex_timer import TooSlow


@cache
def _syntax() -> ModuleType:
    """Imported on first use: a project with no selector does not wait for the library."""
    from workbench.sources import selector_syntax

    return selector_syntax


class Selector(Expression):
    """A JSONPath query. The library parses it and evaluates filters; names are looked up directly."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._segments = _syntax().segments_of(text)

    def __str__(self) -> str:
        return key_path(self.text)

    @staticmethod
    def escape(text: str) -> str:
        """Make text safe inside a single-quoted name or string."""
        return text.replace("\\", "\\\\").replace("'", "\\'")

    @cached_property
    def is_search(self) -> bool:
        """Whether it looks for things, with `..` or a filter, rather than saying where they are."""
        return any(_syntax().searches(segment) or _syntax().has_filter(segment) for segment in self._segments)

    @cached_property
    def is_singular(self) -> bool:
        """Whether it names one value."""
        return not self.is_search and all(_syntax().picks_one(segment) for segment in self._segments)

    def find(self, roots: Iterable[Node], document: Document | None = None) -> list[Node]:
        """The matches, with each root as `$`. Pass the document if the roots are its own: it has an index."""
        return self._follow(self._segments, roots, document)

    def in_document(self, document: Document) -> list[Node]:
        return document.derived(self, lambda: self.find(document.roots, document))

    def check_lists(self, roots: Sequence[Node], document: Document | None = None) -> None:
        """Refuse a single value where the query steps into a list, since `[*]` would pass over it."""
        for index, segment in enumerate(self._segments):
            if index and _syntax().is_wildcard(segment) and _syntax().name_of(self._segments[index - 1]) is not None:
                for node in self._follow(self._segments[:index], roots, document):
                    if isinstance(node, Scalar) and node.data is not None:
                        detail = Message(
                            '{path} is a single value, not a list. Write each entry as "- entry".', path=node.path
                        )
                        raise Blocked(Cause.MALFORMED, detail, node.key_location)

    def dead_ends(self, roots: Sequence[Node]) -> int:
        """How many entries a path such as `$.items[*].text` reaches that lack the rest of it."""
        last = max(
            (index for index, segment in enumerate(self._segments) if _syntax().is_wildcard(segment)), default=-1
        )
        rest = self._segments[last + 1 :]
        if last < 0 or not rest or self.is_search:
            return 0
        entries = self._follow(self._segments[: last + 1], roots, None)
        return sum(not self._follow(rest, [entry], None) for entry in entries)

    def why_nothing(self, roots: Sequence[Node], where: Location) -> Blocked:
        """Where the query ran out, with the keys that come closest."""
        reached: Sequence[Node] = roots
        for index, segment in enumerate(self._segments):
            if found := self._follow(self._segments[: index + 1], roots, None):
                reached = found
                continue
            at = reached[0].key_location if reached and reached[0].parent else where
            if (name := _syntax().name_of(segment)) is not None:
                return _absent_key(name, reached, _syntax().searches(segment), at)
            if reached and all(node.is_empty for node in reached):
                return Blocked(Cause.EMPTY, Message("{path} is empty", path=reached[0].path), at)
            break
        return Blocked(Cause.EMPTY, Message("nothing matches {selector}", selector=self), where)

    @staticmethod
    def _follow(segments: Sequence[Any], roots: Iterable[Node], document: Document | None) -> list[Node]:
        found: list[Node] = []
        for root in roots:
            nodes = [root]
            for index, segment in enumerate(segments):
                name = _syntax().name_of(segment)
                if name is not None and not _syntax().searches(segment):
                    nodes = [child for node in nodes if (child := node.get(name)) is not None]
                elif name is not None and index == 0 and document is not None and len(document.roots) == 1:
                    nodes = document.by_key.get(name, [])
                elif len(segment.selectors) == 1 and _syntax().is_wildcard(segment):
                    nodes = [child for node in nodes for child in node.children]
                else:
                    nodes = [match for node in nodes for match in _resolve(segment, node, root)]
            found += nodes
        return list(dict.fromkeys(found))


def _resolve(segment: Any, node: Node, root: Node) -> Iterable[Node]:
    start = _syntax().start_at(node.data, root.data)
    try:
        matches = list(segment.resolve([start]))
    except TooSlow as error:
        raise error.at(next((one for one in node.walk() if one.data == error.text), node).location) from None
    for match in matches:
        located: Any = node
        for key in match.location:
            located = located.get(key)
        yield located


def _absent_key(name: str, parents: Sequence[Node], anywhere: bool, at: Location) -> Blocked:
    holders = [below for node in parents for below in node.walk()] if anywhere else parents
    keys = {text: key for node in holders if isinstance(node, Mapping) for text, key in node.keys.items()}
    close = nearest(name, keys, 0.75)
    near = tuple(Message('"{text}", line {line}', text=text, line=keys[text].location.line) for text in close)
    if not anywhere:  # The right key at the wrong indentation is as near a miss as a wrong spelling.
        moved = (node for parent in parents[:1] for node in parent.root.walk() if node.key == name)
        near += tuple(Message("{path}, line {line}", path=node.path, line=node.key_location.line) for node in moved)[:2]
    if close and keys[close[0]].source.path == at.path:
        at = keys[close[0]].location
    path = (
        Message("the key {name}", name=name) if anywhere else key_path(f"{parents[0].path if parents else '$'}.{name}")
    )
    detail = (
        Message("{path} is absent; nearest is {near}", path=path, near=near[0])
        if near
        else Message("{path} is absent", path=path)
    )
    return Blocked(Cause.NO_KEY, detail, at, near)


class Condition(Expression):
    """A JSONPath filter expression, such as `@.status == 'draft'`, in which `@` is the value tested."""

    escape = Selector.escape

    def __init__(self, text: str) -> None:
        super().__init__(text)
        segments = _syntax().segments_of(f"$[?{text}]")
        if len(segments) != 1 or len(segments[0].selectors) != 1:
            raise ValueError(Message("{text} is not a single filter expression", text=text))
        self._segment = segments[0]

    def holds(self, data: Any) -> bool:
        start = _syntax().start_at([data], data)
        return any(True for _ in self._segment.resolve([start]))
