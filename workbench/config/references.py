"""`${subject.…}` and `${item.…}` in configuration. What follows the name is JSONPath."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message
from workbench.model.wording import suggestion
from workbench.sources.nodes import Mapping, Node, Scalar, Sequence, text_node
from workbench.sources.scalars import typed
from workbench.sources.selection import Part
from workbench.sources.selector import Condition, Selector

_REFERENCE = re.compile(r"\$\$\{|\$\{((?:[^${}]|\$\{[^${}]*\})*)\}")
_HEAD = re.compile(r"(\w*)(.*?)(?::-(.*))?", re.DOTALL)
_BUILT_IN = ("subject.name", "subject.file")

Escape = Callable[[str], str]


class Subject(NamedTuple):
    name: str
    file: str | None = None


PROJECT = Subject("project")


class MissingValue(Blocked):
    """A reference that leads to nothing usable."""

    def __init__(self, reference: str, why: Blocked) -> None:
        super().__init__(why.cause, why.detail, why.location, why.near)
        self.reference = reference


def has_reference(node: Node) -> bool:
    return any(isinstance(below, Scalar) and "${" in below.text for below in node.walk())


def names_used(node: Node) -> set[str]:
    """Which of `subject` and `item` the references at or below a node use."""
    texts = (below.text for below in node.walk() if isinstance(below, Scalar))
    return {name for text in texts for name in re.findall(r"(?<!\$)\$\{(\w+)", text)}


def reference_faults(text: str) -> Iterator[str]:
    """What is wrong with the references in a text, as far as can be told without a subject."""
    if "${" in _REFERENCE.sub("", text):
        yield Message("A ${{ is not closed. For the characters themselves, write $${{.")
    for match in _REFERENCE.finditer(text):
        if match[1] is None:
            continue
        yield from reference_faults(match[1])
        name, path, _ = _parts(_REFERENCE.sub("x", match[1]))
        if name not in ("subject", "item"):
            yield Message(
                "Unknown reference {reference}. {suggestion}",
                reference=match[0],
                suggestion=suggestion(name, ("subject", "item")),
            )
        else:
            try:
                Selector(f"${path}")
            except ValueError as error:
                yield Message("In {reference}: {error}", reference=match[0], error=error)


def _parts(reference: str) -> tuple[str, str, str | None]:
    match = _HEAD.fullmatch(reference)
    assert match is not None
    return match[1], match[2], match[3]


@dataclass(frozen=True)
class Scope:
    """What references mean for one subject and, under `for_each`, one item."""

    subject: Subject
    subject_roots: Callable[[], list[Node]]
    item_part: Part | None = None

    def at(self, part: Part, item: Node) -> "Scope":
        return replace(self, item_part=Part(part.document, (item,), itemised=True))

    @property
    def item(self) -> Node | None:
        return self.item_part.nodes[0] if self.item_part else None

    def satisfies(self, condition: Condition) -> bool:
        """Whether a condition holds for the item or, outside `for_each`, for the subject's file."""
        return any(condition.holds(root.data) for root in self.roots("item"))

    def roots(self, name: str) -> list[Node]:
        if name == "subject" or self.item is None:
            return self.subject_roots()
        if isinstance(self.item, Mapping):
            return [self.item]
        entry = Mapping(self.item.source, self.item.start, self.item.end)
        for key, value in (("key", self._text(str(self.item.key))), ("value", self.item.copy())):
            entry.add(self._text(key), value)
        return [entry]

    def _text(self, text: str) -> Scalar:
        assert self.item is not None
        return text_node(self.item.source, self.item.start, self.item.end, text)

    def expand(self, node: Node, escape: Escape = str) -> Node:
        """A copy with its references replaced. A reference to many values makes a list of one text."""
        if isinstance(node, Mapping):
            mapping = Mapping(node.source, node.start, node.end)
            for name, value in node.values.items():
                mapping.add(node.keys[name].copy(), self.expand(value, escape))
            return mapping
        if isinstance(node, Scalar):
            values, many = self._values(node, escape)
            if not many:
                return values[0]
        else:
            values = [self.expand(child, escape) for child in node.children]
        sequence = Sequence(node.source, node.start, node.end)
        for value in values:
            sequence.add(value)
        return sequence

    def _values(self, node: Scalar, escape: Escape) -> tuple[list[Node], bool]:
        whole = _REFERENCE.fullmatch(node.text)
        if whole and whole[1] is not None and whole[1] not in _BUILT_IN:
            found, many = self._lookup(whole[1], node)
            return [value.copy() for value in found], many
        if "${" not in node.text:
            return [node.copy()], False
        choices, at, any_many = [], 0, False
        for match in _REFERENCE.finditer(node.text):
            choices.append([node.text[at : match.start()]])
            at = match.end()
            if match[1] is None:
                choices.append(["${"])
                continue
            found, many = self._lookup(match[1], node)
            any_many |= many
            choices.append([escape(_as_text(match[1], value)) for value in found])
        return [node.with_text("".join(texts) + node.text[at:]) for texts in product(*choices)], any_many

    def _lookup(self, reference: str, site: Scalar) -> tuple[list[Node], bool]:
        if reference in _BUILT_IN:
            text = self.subject.name if reference == "subject.name" else self.subject.file
            return [site.with_text(text or "")], False
        if "${" in reference:
            reference = _as_text(reference, self.expand(site.with_text(reference), Selector.escape))
        name, path, default = _parts(reference)
        try:
            selector = Selector(f"${path}")
            roots = self.roots(name)
            selector.check_lists(roots)
            found = selector.find(roots)
            if default is not None and all(value.data is None for value in found):
                return [Scalar(site.source, site.start, site.end, default, typed(default))], False
            if not found:
                raise selector.why_nothing(roots, Location(roots[0].source.path if roots else self.subject.file or ""))
            if empty := next((value for value in found if value.is_empty), None):
                raise Blocked(Cause.EMPTY, Message("{path} is empty", path=empty.path), empty.key_location)
            if len(found) > 1 and selector.is_singular:
                raise Blocked(
                    Cause.MALFORMED,
                    Message("{selector} is set in two documents", selector=selector),
                    found[1].key_location,
                )
        except Blocked as error:
            raise MissingValue(name + path, error) from None
        except ValueError as error:
            raise MissingValue(name + path, Blocked(Cause.MALFORMED, str(error), site.location)) from None
        return found, not selector.is_singular


def _as_text(reference: str, value: Node) -> str:
    if isinstance(value, Scalar):
        return value.text
    why = Blocked(
        Cause.MALFORMED,
        Message("{path} is a {noun}, not a single value", path=value.path, noun=value.noun),
        value.key_location,
    )
    raise MissingValue(reference, why)
