"""What the formats of app strings share: a mapping from each string's key to its text and what is said about it."""

from collections.abc import Iterator
from collections.abc import Sequence as Listing
from typing import Literal

from workbench.model import Blocked, Cause
from workbench.model.message import Message
from workbench.sources import limits
from workbench.sources.edits import REMOVE, Changes, spliced
from workbench.sources.formats.base import Format
from workbench.sources.icu import with_readings
from workbench.sources.nodes import Mapping, Node, Scalar, Sequence, text_node
from workbench.sources.readings import ReadingWriter
from workbench.sources.source import Source

_UNSEARCHED = {
    "key": Message("keys"),
    "context": Message("keys"),
    "source": Message("source texts"),
    "comment": Message("comments"),
    "obsolete": Message("obsolete entries"),
    "other": Message("values that are not text"),
}

Span = tuple[int, int]


class _Entry(Mapping):
    """The names of its fields are nowhere in the file, so they become nodes only when asked for."""

    __slots__ = ("is_in_use",)
    is_in_use: bool

    def __init__(self, source: Source, span: Span, name: str, fields: dict[str, Node]) -> None:
        Node.__init__(self, source, span[0], span[1], {})
        self.values = fields
        for field, node in fields.items():
            node.parent, node.key, self.data[field] = self, field, node.data
            node.unsearched = node.unsearched or _UNSEARCHED.get(field, "")
            if isinstance(node, Scalar):
                node.string_key = name

    @property
    def keys(self) -> dict[str, Scalar]:  # type: ignore[override]
        return {field: text_node(self.source, one.start, one.start, field) for field, one in self.values.items()}


class Catalog:
    """Collects the entries of one file. Of an entry's fields, only `text` is searched unless an input selects more."""

    def __init__(self, source: Source, winner: Literal["first", "last"] | None = None) -> None:
        """`winner` is the entry that an app uses of several with one name. With None, it may use each."""
        self.source = source
        self._winner = winner
        self.writer = ReadingWriter(source)
        self._root = Mapping(source, 0, len(source.text))
        self._comments: list[Span] = []
        self._comment_text = ""
        self._values = 0

    def note(self, start: int, end: int) -> None:
        """Keep a comment for the next entry."""
        self._count(start)
        self._comments.append((start, end))

    @property
    def comments(self) -> list[str]:
        """Those kept for the next entry."""
        return [self.source.text[start:end] for start, end in self._comments]

    def text(self, value: Scalar, key: str) -> Scalar:
        """A text of the next entry, with any ICU variants in it written out."""
        return self.label(with_readings(value, self.writer), key)

    def label(self, value: Scalar, key: str) -> Scalar:
        """Give a text of the next entry its key and its comments."""
        self._count(value.start)
        value.string_key = key
        if self._comments and not self._comment_text:
            self._comment_text = "\n".join(self.comments)
        value.comment = self._comment_text
        return value

    def texts(self, values: Listing[Scalar], key: str) -> Node:
        """The text of the next entry, or a list where it has several, as for plurals."""
        if len(values) == 1:
            return self.text(values[0], key)
        return self.one_or_list([self.text(value, key) for value in values])

    def one_or_list(self, nodes: Listing[Node]) -> Node:
        if len(nodes) == 1:
            return nodes[0]
        found = Sequence(self.source, nodes[0].start, nodes[-1].end)
        for node in nodes:
            found.add(node)
        return found

    def add(self, name: str, span: Span, fields: dict[str, Node], *, is_in_use: bool = True) -> None:
        """Add an entry. Of two with one name both are kept, and the one that loses has its place after the name."""
        if self._comments:
            comments = [self.typed(*one) for one in self._comments]
            fields["comment"] = self.one_or_list(comments)
            self._comments, self._comment_text = [], ""
        if "text" not in fields:
            self._count(span[0])
        entry = _Entry(self.source, span, name, fields)
        entry.is_in_use = is_in_use
        key = Scalar(self.source, span[0], span[0], name, name)
        earlier = self._root.get(key.data)
        if not isinstance(earlier, _Entry):
            self._root.add(key, entry)
        elif self._winner == "last":
            self._add_repeated(name, earlier)
            self._root.add(key, entry)
        else:
            self._add_repeated(name, entry)

    def mark_unused(self, name: str) -> None:
        if isinstance(entry := self._root.get(name), _Entry):
            entry.is_in_use = False

    def _add_repeated(self, name: str, entry: _Entry) -> None:
        if self._winner:
            entry.is_in_use = False
        line, column = self.source.position(entry.start)
        self._root.add(text_node(self.source, entry.start, entry.start, f"{name} ({line}:{column})"), entry)

    def typed(self, start: int, end: int) -> Scalar:
        """A range of the file as it is."""
        text = self.source.text[start:end]
        return Scalar(self.source, start, end, text, text)

    def roots(self) -> list[Node]:
        if self._comments:
            self.add("#", (self._comments[0][0], self._comments[-1][1]), {})
        return [self._root] if self._root.keys else []

    def _count(self, at: int) -> None:
        self._values += 1
        if self._values > limits.VALUES:
            detail = Message("the file has more than {most:,} strings and comments. Split it.", most=limits.VALUES)
            raise Blocked(Cause.TOO_LARGE, detail, self.source.locate(at, at))


class CatalogFormat(Format):
    """A format that is read into a `Catalog`."""

    def edit(self, source: Source, roots: Listing[Node], changes: Changes) -> str | bytes:
        """An entry is taken out whole. A text is emptied instead, since its entry needs one."""
        return spliced(source, (edit for node, data in changes.items() for edit in self._edits(node, data)))

    def _edits(self, node: Node, data: object) -> Iterator[tuple[int, int, str]]:
        if node.is_slice:
            yield self._splice(node, data)
        elif isinstance(node, Scalar):
            yield node.start, node.end, self.write("" if data is REMOVE else data, node)
        elif data is REMOVE and node.parent is node.root:
            yield node.start, node.end, ""
        elif data is REMOVE:
            for child in node.children:
                yield from self._edits(child, data)
