"""The forms in which a gate takes an input. The engine builds them, and blocks the gate if it cannot."""

from collections import Counter
from collections.abc import Iterable, Iterator
from collections.abc import Sequence as Listing
from typing import Any, ClassVar, NamedTuple
from unicodedata import normalize

from workbench.matching import MatchRules, fold
from workbench.model import Blocked, Cause, Location, Missing
from workbench.model.message import Message
from workbench.model.wording import nearest
from workbench.sources import limits
from workbench.sources.document import Document, values_under
from workbench.sources.nodes import Mapping, Node, Scalar, Sequence
from workbench.sources.selection import Part, Selection


class Input:
    """Takes in a selection one file at a time. A file that does not fit counts as missing."""

    expected: ClassVar[str]
    """The shape that it needs, for the person who has to supply it."""
    any_suffix: ClassVar[bool] = False
    """Whether it has readers of its own for files that no format has, and refuses those that it cannot read."""

    def __init__(self, selection: Selection) -> None:
        self.name = selection.name
        self.selection = selection
        self.missing: list[Missing] = list(selection.missing)
        self.skipped: Counter[str] = Counter()
        """What it left out of the selection, by reason."""
        taken: list[Part] = []
        takes_all = type(self).take is Input.take
        self.parts: Listing[Part] = selection.parts if takes_all else taken
        for part in () if takes_all else selection.parts:
            try:
                self.take(part)
            except Blocked as error:
                self.refuse(error)
            else:
                taken.append(part)
        if not self.missing:
            try:
                self.finish()
            except Blocked as error:
                self.refuse(error)
                self.parts = ()

    def take(self, part: Part) -> None:
        """Take in all of one file's share, or none of it and raise `Blocked`."""

    def finish(self) -> None:
        """Raise `Blocked` if all that was taken in is not enough."""

    def compared_entries(self) -> dict[str, list[str]]:
        """What `workbench diff` holds against the input's earlier version, in named groups.

        An entry that leaves a group is lost. A property that makes an entry stricter is thus a group of its own.
        """
        return {}

    def read_as(self, document: Document) -> str:
        """The name of the reader that one of its files went through."""
        if self.any_suffix and not document.has_reader:
            return document.path.rpartition(".")[2].lower()
        return document.format.name

    def stored_entries(self, part: Part) -> list[Any] | None:
        """A file's share as plain data, if its entries are not simply its values. `diff` runs old rules from that."""
        return None

    def rule_files(self) -> dict[str, str]:
        """Other files that say what the input has to show: each a glob, with a selector of what may not be lost."""
        return {}

    def refuse(self, error: Blocked) -> None:
        self.missing.append(error.missing(self.name, self.selection.trace))

    @property
    def is_usable(self) -> bool:
        return bool(self.parts)

    @property
    def location(self) -> Location:
        """Where to point when a finding is about the input as a whole."""
        part = self.selection.parts[0]
        if not part.selected:
            return part.document.location
        first = part.selected[0]
        return (first.parent if isinstance(first.key, int) and first.parent else first).key_location


class Content(Input):
    """Files, or the values selected in them."""

    expected = Message("one or more readable files with something in them")

    @property
    def nodes(self) -> list[Node]:
        return [node for part in self.parts for node in part.nodes]

    @property
    def items(self) -> list[Node]:
        """The nodes, with a list standing for its entries."""
        return [item for part in self.parts for item in items_of(part.nodes, part.itemised)]


class Entry(NamedTuple):
    text: str
    node: Scalar

    @property
    def location(self) -> Location:
        return self.node.location


class Entries(Input):
    """A list of texts, such as tokens or sentences, each as it was typed."""

    expected = Message('a list of texts, none of them empty, such as: ["first", "second"]')

    def __init__(self, selection: Selection) -> None:
        self._entries: list[Entry] = []
        self.by_part: dict[Part, list[Entry]] = {}
        self._forms: dict[MatchRules, frozenset[str]] = {}
        super().__init__(selection)
        self.texts = [entry.text for entry in self._entries]

    def take(self, part: Part) -> None:
        if part.document.is_empty:
            raise Blocked(Cause.EMPTY, Message("the file is empty"), part.document.location)
        self.by_part[part] = list(self.entries_in(part))
        self._entries += self.by_part[part]

    def entries_in(self, part: Part) -> Iterable[Entry]:
        return entries_of(part.nodes, part.itemised)

    def finish(self) -> None:
        if not self._entries:
            raise Blocked(Cause.EMPTY, Message("the list is empty"), self.location)
        if len(self._entries) > limits.TOKENS:
            where = self._entries[limits.TOKENS].location
            raise Blocked(
                Cause.TOO_LARGE, Message("the list has more than {count:,} entries", count=limits.TOKENS), where
            )

    @property
    def is_usable(self) -> bool:
        return bool(self.parts and self._entries)

    def compared_entries(self) -> dict[str, list[str]]:
        return {"entry": self.texts}

    def forms(self, rules: MatchRules) -> frozenset[str]:
        """The distinct entries, folded for comparison."""
        if rules not in self._forms:
            self._forms[rules] = frozenset(map(rules.fold, self.texts))
        return self._forms[rules]

    def __iter__(self) -> Iterator[Entry]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)


class Sentences(Input):
    """Example sentences, by what a token list should do with them."""

    expected = Message("a mapping with the lists must_block, must_pass and, if there are any, known_bypass")
    GROUPS = ("must_block", "must_pass", "known_bypass")

    def __init__(self, selection: Selection) -> None:
        self.groups: dict[str, list[Entry]] = {name: [] for name in self.GROUPS}
        super().__init__(selection)

    def take(self, part: Part) -> None:
        found = []
        for node in part.nodes:
            if not isinstance(node, Mapping):
                raise Blocked(
                    Cause.MALFORMED,
                    Message("{path} is a {noun}, not a mapping", path=node.path, noun=node.noun),
                    node.location,
                )
            for name, value in node.values.items():
                if name in self.groups:
                    found.append((name, entries_of([value], itemised=False)))
                elif close := nearest(name, self.GROUPS, 0.7):
                    detail = Message('nothing reads "{name}". Did you mean "{word}"?', name=name, word=close[0])
                    raise Blocked(Cause.MALFORMED, detail, value.key_location)
        for name, entries in found:
            self.groups[name] += entries

    def compared_entries(self) -> dict[str, list[str]]:
        return {group: [normalize("NFC", one.text) for one in entries] for group, entries in self.groups.items()}

    def finish(self) -> None:
        for name, blind_spot in (("must_block", Message("a miss")), ("must_pass", Message("over-blocking"))):
            if not self.groups[name]:
                detail = Message(
                    "there are no {name} sentences, so {blind_spot} cannot be seen", name=name, blind_spot=blind_spot
                )
                raise Blocked(Cause.EMPTY, detail, self.location)


def items_of(nodes: Listing[Node], itemised: bool) -> list[Node]:
    """The entries that selected nodes stand for."""
    if itemised and not any(isinstance(node, Sequence) and isinstance(node.key, str) for node in nodes):
        return list(nodes)
    for node in nodes:
        if not isinstance(node, Sequence) and node.data is not None:
            detail = Message(
                '{path} is a {noun}, not a list. Write each entry as "- entry".', path=node.path, noun=node.noun
            )
            raise Blocked(Cause.MALFORMED, detail, node.key_location)
    return [item for node in nodes for item in node.children]


def entries_of(nodes: Listing[Node], itemised: bool) -> list[Entry]:
    entries = []
    for item in items_of(nodes, itemised):
        if not isinstance(item, Scalar):
            advice = Message(" If it is text with a colon, put it in quotes.") if isinstance(item, Mapping) else ""
            raise Blocked(
                Cause.MALFORMED,
                Message("{path} is a {noun}, not text.{advice}", path=item.path, noun=item.noun, advice=advice),
                item.location,
            )
        if not is_text(item):
            raise Blocked(
                Cause.MALFORMED, Message("{path} is empty. Fill it in or remove it.", path=item.path), item.location
            )
        item.check_entry()
        entries.append(Entry(item.text, item))
    return entries


def is_text(node: Node | None) -> bool:
    """Whether it is a scalar in which a reader would see something."""
    return isinstance(node, Scalar) and node.data is not None and bool(fold(node.text))


def is_filled(node: Node | None) -> bool:
    """Whether there is any text at or below it, other than a key or comment that its format does not search."""
    return node is not None and any(map(is_text, values_under([node])))


def same_value(one: object, other: object) -> bool:
    """Equality in which `true` is not 1, at any depth."""
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(same_value, one, other))
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(same_value(value, other[key]) for key, value in one.items())
    return one == other and isinstance(one, bool) == isinstance(other, bool)
