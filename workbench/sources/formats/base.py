"""What a format says of itself."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from workbench.sources.edits import REMOVE, Changes, Planted, plant_at, span_of, spliced
from workbench.sources.nodes import Node, Scalar
from workbench.sources.source import Source


@dataclass(frozen=True)
class Format:
    """A way to read files. Most formats need only `suffixes`, `read` and `escape`."""

    name: str
    columns: tuple[str, ...] = ()
    """The input's `columns`, for a format that `needs_columns`."""
    markup: tuple[str, ...] = ()
    """The input's `markup`, for plain text."""

    suffixes: ClassVar[tuple[str, ...]] = ()
    """In lower case, without the dot."""
    root_elements: ClassVar[tuple[str, ...]] = ()
    """If there are any, a suffix chooses this format only for XML with such a root, less its prefix."""
    is_binary: ClassVar[bool] = False
    """Whether `read` gets a `BinarySource`. Such a format overrides `edit`."""
    is_prose: ClassVar[bool] = False
    """Whether it has no syntax to break. Then it is read on first use, and searched by its `paragraphs`."""
    is_read_on_use: ClassVar[bool] = False
    """Whether its tree is built only for a gate that asks, since the case readers need none."""
    has_syntax: ClassVar[bool] = False
    """Of a prose format, whether a file can be malformed all the same, so that `parses` has something to check."""
    is_plain_text: ClassVar[bool] = False
    """Whether it is what a file of any other kind, such as source code, is read as."""
    may_be_blank: ClassVar[bool] = True
    needs_columns: ClassVar[bool] = False
    searches_keys: ClassVar[bool] = False
    case_layout: ClassVar[Literal["mappings", "pipe tables", "sheets"] | None] = None
    """How test cases stand in it. With None, the file's suffix chooses their reader."""
    quote: ClassVar[str] = ""
    """What `prove` puts on both sides of a value, where a value's range takes in its quotes."""
    stray: ClassVar[str] = "]"
    """Text that breaks the syntax, at the start of the first value or on a last line of its own."""

    def read(self, source: Source) -> list[Node]:
        """The root of each tree in the file: usually one, and none if it is empty. Raises `Blocked`."""
        raise NotImplementedError

    def is_blank(self, source: Source) -> bool:
        """Of a format that is read on first use, whether the file is empty at a glance."""
        return not source.text.strip()

    def paragraphs(self, source: Source) -> Sequence[Scalar]:
        """Of a prose format, each run of text that a phrase may lie in."""
        raise NotImplementedError

    def imports(self, source: Source) -> list[tuple[str, Node]]:
        """The path of each other file that a word list takes in, and where it says so. The input must read them too."""
        return []

    def escape(self, text: str, value: Node) -> str:
        """The text as it is stored inside this value. It may be wrapped or split by markup, as real files do."""
        return text

    def write(self, data: Any, node: Node) -> str:
        """What stands in the node's range once it has this data."""
        lines = data if isinstance(data, list) else [data]
        return "\n".join(self.quote + self.escape(str(line), node) + self.quote for line in lines)

    def edit(self, source: Source, roots: Sequence[Node], changes: Changes) -> str | bytes:
        """The file with new data for some nodes, and without those whose data is `REMOVE`."""
        return spliced(source, (self._splice(node, data) for node, data in changes.items()))

    def plant(
        self, source: Source, value: Scalar | None, phrases: Sequence[str], before: str, after: str
    ) -> Iterator[Planted]:
        """Ways to write phrases over a value, or with None as new paragraphs, with other words before and after."""
        if value is None:
            yield plant_at(source, (0, 0), phrases, (before, f"{after}\n\n{before}", f"{after}\n\n"))
        elif self.is_binary:
            text = before + f" {before}".join(phrases) + after
            yield Planted(self.edit(source, [value.root], {value: text}), [None] * len(phrases))
        elif value.is_slice:
            yield plant_at(source, span_of(value), phrases, (before, f" {before}", after))
        else:
            opening, between, closing = (self.escape(text, value) for text in (before, f" {before}", after))
            around = (self.quote + opening, between, closing + self.quote)
            yield plant_at(source, span_of(value), phrases, around, lambda text: self.escape(text, value))

    def _splice(self, node: Node, data: Any) -> tuple[int, int, str]:
        start, end = span_of(node)
        if node.is_slice and data is REMOVE:
            has_separator = not node.source.text[end : end + 1].isspace()
            return start, end + has_separator, ""
        if data is REMOVE:
            return node.source.line_span(node.key_location.line)[0], end, ""
        return start, end, str(data) if node.is_slice else self.write(data, node)
