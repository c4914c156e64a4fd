"""A file read in one format."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any, Literal, TypeVar

from workbench.model import Blocked, Cause, Location
from workbench.sources.nodes import Mapping, Node, Scalar
from workbench.sources.source import Passage, Source
from workbench.sources.text import Lines, read_line_list, read_paragraphs, read_sections

T = TypeVar("T")
Format = Literal["yaml", "json", "markdown", "text", "lines", "sections", "fenced-yaml", "workbook"]

_BY_SUFFIX: dict[str, Format] = {
    "yml": "yaml",
    "yaml": "yaml",
    "json": "json",
    "md": "markdown",
    "markdown": "markdown",
    "mdx": "markdown",
    "xlsx": "workbook",
    "xlsm": "workbook",
}
# A workbook is here because it has no tree, and nothing has checked its syntax when it is opened.
_PROSE = ("markdown", "text", "lines", "workbook")


def format_of(path: str) -> Format:
    return _BY_SUFFIX.get(path.rpartition(".")[2].lower(), "text")


class Document:
    """Never changes once built, so what is derived from it can be kept with it.

    Structured formats are parsed at once, since they can be malformed. Prose is parsed on first use.
    """

    def __init__(self, source: Source, format: Format, columns: Sequence[str] = ()) -> None:
        self._source = source
        self.path = source.path
        self.format = format
        self.is_prose = format in _PROSE
        self._roots = None if self.is_prose else _parse(source, format, columns)
        self._derived: dict[Hashable, Any] = {}

    @property
    def source(self) -> Source:
        return self._source

    @property
    def location(self) -> Location:
        return Location(self.path)

    @cached_property
    def is_empty(self) -> bool:
        return not self.source.text.strip() if self.is_prose else all(root.is_empty for root in self.roots)

    @property
    def roots(self) -> list[Node]:
        """The tree of each YAML document in the file. Plain text is a list of its lines."""
        if self._roots is None:
            if self.format == "markdown":
                detail = "Markdown has no keys or entries. Give the input `format: lines` or `fenced-yaml`."
                raise Blocked(Cause.MALFORMED, detail, self.location)
            self._roots = read_line_list(self.source)
        return self._roots

    @cached_property
    def passages(self) -> Sequence[Passage] | Lines:
        """Every run of text: for a tree, its values."""
        if self.format == "markdown":
            from workbench.sources.markdown import read_markdown

            return read_markdown(self.source)
        if self.is_prose:
            return Lines(self.source) if self.format == "lines" else read_paragraphs(self.source)
        return values_under(self.roots)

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


class Workbook(Document):
    """A spreadsheet, kept as bytes. Asking for its text is refused, so that no gate passes on seeing none."""

    def __init__(self, path: str, data: bytes) -> None:
        self.path = path
        self.data = data
        self.format = "workbook"
        self.is_prose = True
        self._roots = None
        self._derived = {}

    @property
    def source(self) -> Source:
        detail = "a workbook is read only as test cases. Save the sheet as CSV to use it here."
        raise Blocked(Cause.UNREADABLE, detail, self.location)

    @cached_property
    def is_empty(self) -> bool:
        return not self.data


def values_under(nodes: Sequence[Node]) -> list[Scalar]:
    """The scalars at or below these nodes that hold any text."""
    return [node for top in nodes for node in top.walk() if isinstance(node, Scalar) and node.text.strip()]


def _parse(source: Source, format: Format, columns: Sequence[str]) -> list[Node]:
    if format == "sections":
        return read_sections(source, columns)
    if format == "json":
        from workbench.sources.json import read_json

        return read_json(source)
    if format == "fenced-yaml":
        from workbench.sources.markdown import read_fenced_yaml

        return read_fenced_yaml(source)
    from workbench.sources.yaml import read_yaml

    return read_yaml(source)
