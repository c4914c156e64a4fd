"""A file read in one format."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from typing import Any, TypeVar

from workbench.model import Location
from workbench.model.guesses import Guess
from workbench.sources.edits import Changes, Planted
from workbench.sources.formats.base import Format
from workbench.sources.nodes import Mapping, Node, Scalar
from workbench.sources.source import BinarySource, Source

T = TypeVar("T")


class Document:
    """Never changes once built, so what is derived from it can be kept with it.

    A format with a syntax is read at once, since the file can be malformed. Prose is read on first use.
    """

    def __init__(self, source: Source, format: Format, *, has_reader: bool = True) -> None:
        self._source = source
        self.path = source.path
        self.format = format
        self.has_reader = has_reader
        """False if it is plain text only because no format has its suffix."""
        self.is_prose = format.is_prose
        self.data = source.data if isinstance(source, BinarySource) else b""
        """The bytes of a binary file."""
        self._roots = self._read_at_once()
        self._derived: dict[Hashable, Any] = {}

    def _read_at_once(self) -> list[Node] | None:
        return None if self.is_prose or self.format.is_read_on_use else self.format.read(self._source)

    @property
    def source(self) -> Source:
        if self.format.is_binary:
            _ = self.roots  # A binary file has no text until it is read.
        return self._source

    @property
    def location(self) -> Location:
        return Location(self.path)

    @property
    def guesses(self) -> list[Guess]:
        found = [] if self.has_reader else [Guess(self.path)]
        if self._source.guessed_encoding:
            found.append(Guess(self.path, self._source.guessed_encoding))
        return found

    @cached_property
    def is_empty(self) -> bool:
        if self.is_prose or self.format.is_read_on_use:
            return not self.data and self.format.is_blank(self._source)
        return all(root.is_empty for root in self.roots)

    @property
    def roots(self) -> list[Node]:
        """The root of each tree in the file."""
        if self._roots is None:
            self._roots = self.format.read(self._source)
        return self._roots

    @cached_property
    def passages(self) -> Sequence[Scalar]:
        """Every run of text that is searched: the paragraphs of prose, or the values of a tree."""
        return self.format.paragraphs(self.source) if self.is_prose else values_under(self.roots)

    @cached_property
    def by_key(self) -> dict[str, list[Node]]:
        """The values under each key, at any depth. It answers `$..key` without a walk."""
        index: dict[str, list[Node]] = {}
        for root in self.roots:
            for node in root.walk():
                if isinstance(node, Mapping):
                    for name, value in node.values.items():
                        index.setdefault(name, []).append(value)
        return index

    def derived(self, key: Hashable, compute: Callable[[], T]) -> T:
        """`compute()`, worked out once for this document."""
        if key not in self._derived:
            self._derived[key] = compute()
        value: T = self._derived[key]
        return value

    def forget_derived(self) -> None:
        """Free all that can be worked out again."""
        self._derived.clear()
        for name in ("passages", "by_key"):
            vars(self).pop(name, None)

    def with_markup(self, markup: tuple[str, ...]) -> "Document":
        """The same plain text, in which what these regexes match is seen through."""
        if not markup:
            return self
        from workbench.sources.formats.text_markup import TextWithMarkup

        format = TextWithMarkup(self.format.name, markup=markup)
        return self.derived(format, lambda: Document(self._source, format))

    def edited(self, changes: Changes) -> str | bytes:
        """The file with new data for some of its nodes, stored as its format stores it."""
        return self.format.edit(self.source, self.roots, changes)

    def planted(self, phrases: Sequence[str], before: str, after: str, over: Scalar | None) -> Iterator[Planted]:
        """Ways to plant phrases over one of its values, or with None in new paragraphs."""
        return self.format.plant(self.source, over, phrases, before, after)


def values_under(nodes: Sequence[Node]) -> list[Scalar]:
    """The scalars at or below these nodes that hold any text, less those below that are searched only if selected."""
    values, stack = [], list(reversed(nodes))
    while stack:
        node = stack.pop()
        if not isinstance(node, Scalar):
            stack += [child for child in reversed(node.contents) if not child.unsearched]
        elif node.text.strip():
            values.append(node)
    return values


class InPlace(Document):
    """The configuration, as the home of values that are written in it. It is read already."""

    def __init__(self, root: Node, format: Format) -> None:
        self._root = root
        super().__init__(root.source, format)

    def _read_at_once(self) -> list[Node]:
        return [self._root]
