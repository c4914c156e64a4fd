"""The forms in which a gate takes a word list."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar

from workbench.gates.inputs import Entries, Entry, items_of
from workbench.gates.word_lists.entries import entry_data, entry_in, identity_of, refuse_unread
from workbench.matching import details_of
from workbench.model import Blocked, Cause
from workbench.model.message import Message
from workbench.sources.nodes import Mapping, Node, Scalar
from workbench.sources.selection import Part

ADVICE = "advice token"
"""The group under which `diff` compares the entries that fail nothing."""

_TABLES = ("csv", "workbook")


class WordList(Entries):
    """A list in any of the shapes that people keep one in. The `text` of an entry with details is a `Token`."""

    expected = Message("a list of phrases, or a table with a column headed term or 금칙어 or picked with `select`")

    is_searched: ClassVar[bool] = False
    """Whether an entry that can never match would let text pass."""

    def entries_in(self, part: Part) -> Iterable[Entry]:
        document = part.document
        if document.format.name in _TABLES:
            return _table_entries(part, self.is_searched)
        if part.selected is None and document.format.name in ("text", "lines", "markdown"):
            from workbench.gates.word_lists.lines import line_entries

            is_markdown = document.format.name == "markdown"
            return line_entries(document.source, self.skipped, is_markdown=is_markdown, is_searched=self.is_searched)
        if part.selected is None:
            _refuse_rule_file(part.nodes[0])
        entries = [entry_in(item) for item in items_of(part.nodes, part.itemised)]
        for entry in entries if self.is_searched else ():
            refuse_unread(entry)
        return entries

    def finish(self) -> None:
        super().finish()
        paths = {part.document.path for part in self.by_part}
        for part in self.by_part:
            for path, node in part.document.format.imports(part.document.source):
                if path not in paths:
                    detail = Message(
                        "it imports {path}, which this input does not read. Add that file to its `files`.", path=path
                    )
                    raise Blocked(Cause.MALFORMED, detail, node.location)

    def take(self, part: Part) -> None:
        if part.document.is_empty and part.document.format.imports(part.document.source):
            self.by_part[part] = []
        else:
            super().take(part)

    def stored_entries(self, part: Part) -> list[Any]:
        return [entry_data(entry.text) for entry in self.by_part[part]]

    def compared_entries(self) -> dict[str, list[str]]:
        groups: dict[str, list[str]] = {"entry": []}
        for text in self.texts:
            identity = identity_of(text)
            group = "entry" if identity == text else "pattern token"
            groups.setdefault(ADVICE if details_of(text).level == "advice" else group, []).append(identity)
        return groups


class Tokens(WordList):
    """A word list that text is searched with."""

    is_searched = True


def _table_entries(part: Part, is_searched: bool) -> Iterator[Entry]:
    from workbench.gates.word_lists.cells import cell_entries
    from workbench.gates.word_lists.glossary import glossary_entries, role_of
    from workbench.sources.tables.nodes import Rows

    for node in part.nodes:
        if isinstance(node, Rows):
            for sheet in node.sheets:
                yield from glossary_entries(sheet.cells, is_searched)
        elif isinstance(node, Mapping):
            cells = [value for value in node.children if isinstance(value, Scalar)]
            yield from glossary_entries([dict(enumerate(node.keys.values())), dict(enumerate(cells))], is_searched)
        elif isinstance(node, Scalar):
            row = node.parent.parent if node.is_slice and node.parent else node.parent
            beside = [cell for cell in row.children if cell not in (node, node.parent)] if row else []
            texts = {role_of(str(cell.key)): cell.text for cell in beside if isinstance(cell, Scalar)}
            yield from cell_entries(node, texts, role_of(str(node.key)) == "pattern", is_searched)


def _refuse_rule_file(root: Node) -> None:
    if root.get("extends"):
        raise Blocked(
            Cause.MALFORMED, Message("this looks like a Vale rule. Give the input `format: vale`."), root.location
        )
    if (rules := root.get("rules")) and any(rule.get("expected") for rule in rules.children):
        raise Blocked(
            Cause.MALFORMED, Message("these look like prh rules. Give the input `format: prh`."), root.location
        )
