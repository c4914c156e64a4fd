"""Configuration, read into dataclasses by their type annotations, with every error reported at once.

A field may be `str`, `bool`, `int`, `float`, a `Literal`, `tuple[X, ...]` (one X is a list of one),
`dict[str, X]`, a union, another dataclass, a raw `Node`, a `JsonSchema`, or any class that is built from
one string and raises `ValueError`. A trailing underscore is not part of the key: `in_` reads `in`.
"""

import dataclasses
import types
import typing
from collections.abc import Callable
from functools import cache, reduce
from operator import or_
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, get_args, get_origin

from workbench.model import Blocked, ConfigError, Problem
from workbench.model.errors import too_new
from workbench.model.message import Message
from workbench.model.wording import quoted, suggestion
from workbench.sources.nodes import Mapping, Node, Scalar, Sequence
from workbench.sources.schema import JsonSchema
from workbench.sources.source import Source

T = TypeVar("T")


class Minimum(NamedTuple):
    value: int


Positive = Annotated[int, Minimum(1)]
Natural = Annotated[int, Minimum(0)]


class Option(NamedTuple):
    field: str
    type: Any
    required: bool
    notes: tuple[Any, ...] = ()
    """What else the field is annotated with. It has no effect on reading."""


UNREAD: Any = object()
"""Stands for a value that was wrong, or that cannot be known yet."""


def options_of(cls: type) -> dict[str, Option]:
    """A dataclass's fields, by their keys in configuration."""
    return _options_of(cls)  # To mypy, not every class can be the key of a cache.


@cache
def _options_of(cls: type) -> dict[str, Option]:
    hints = typing.get_type_hints(cls, include_extras=True)
    options = {}
    for field in dataclasses.fields(cls):
        if field.init:
            annotation, notes = _without_notes(hints[field.name])
            required = field.default is field.default_factory is dataclasses.MISSING
            options[field.name.removesuffix("_")] = Option(field.name, annotation, required, notes)
    return options


def _without_notes(annotation: Any) -> tuple[Any, tuple[Any, ...]]:
    """A type, and apart from it whatever `Annotated` adds to it other than a `Minimum`."""
    if get_origin(annotation) in (types.UnionType, typing.Union):
        members, notes = zip(*map(_without_notes, get_args(annotation)), strict=True)
        return reduce(or_, members), sum(notes, ())
    if get_origin(annotation) is not Annotated:
        return annotation, ()
    kind, *notes_given = get_args(annotation)
    least = [note for note in notes_given if isinstance(note, Minimum)]
    return Annotated[kind, least[0]] if least else kind, tuple(note for note in notes_given if note not in least)


def alternatives(annotation: Any) -> tuple[Any, ...]:
    """The members of a union, less None."""
    if get_origin(annotation) in (types.UnionType, typing.Union):
        return tuple(member for member in get_args(annotation) if member is not types.NoneType)
    return (annotation,)


class OptionReader:
    """Collects `problems` as it reads. Subclasses give meaning to references and to further types."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []

    def complain(self, node: Node, message: str, *, at_key: bool = False) -> Any:
        self.problems.append(Problem(node.key_location if at_key else node.location, message))
        return UNREAD

    def finish(self) -> None:
        if self.problems:
            raise ConfigError(self.problems)

    def read(self, annotation: Any, node: Node) -> Any:
        members = alternatives(annotation)
        kind = next((member for member in members if _fits(member, node)), members[0])
        origin = get_origin(kind)
        if kind is Node:
            return node
        if origin is tuple:
            return self.read_list(get_args(kind)[0], node)
        if origin is dict:
            return self.read_dict(get_args(kind)[1], node)
        if kind is JsonSchema:
            return self.build(node, lambda: JsonSchema(node.data))
        if isinstance(kind, type) and dataclasses.is_dataclass(kind):
            return self.read_record(kind, node)
        if not isinstance(node, Scalar):
            return self.complain(
                node, Message("{label} takes a single value, not a {noun}.", label=_label(node), noun=node.noun)
            )
        return self.read_scalar(kind, node)

    def read_list(self, kind: Any, node: Node) -> Any:
        if isinstance(node, Sequence) and not node.items:
            return self.complain(
                node, Message("{label} is an empty list. Fill it in, or remove the key.", label=_label(node))
            )
        items = [self.read(kind, item) for item in (node.items if isinstance(node, Sequence) else [node])]
        return UNREAD if any(item is UNREAD for item in items) else tuple(items)

    def read_dict(self, kind: Any, node: Node) -> Any:
        if not isinstance(node, Mapping):
            return self.complain(
                node, Message("{label} takes a mapping, not a {noun}.", label=_label(node), noun=node.noun)
            )
        values = {name: self.read(kind, value) for name, value in node.values.items()}
        return UNREAD if any(value is UNREAD for value in values.values()) else values

    def read_record(self, cls: type, node: Node) -> Any:
        before = len(self.problems)
        values = self.read_fields(cls, node)
        if len(self.problems) > before or any(value is UNREAD for value in values.values()):
            return UNREAD
        return self.build(node, lambda: cls(**values))

    def read_fields(self, cls: type, node: Node, shared: tuple[str, ...] = ()) -> dict[str, Any]:
        """The fields that the node sets. `shared` names keys of the same mapping that somebody else reads."""
        if not isinstance(node, Mapping):
            self.complain(node, Message("{label} takes a mapping, not a {noun}.", label=_label(node), noun=node.noun))
            return {}
        options, values = options_of(cls), {}
        for name, value in node.values.items():
            if name in options:
                values[options[name].field] = self.read(options[name].type, value)
            elif name not in shared:
                advice = suggestion(name, [*options, *shared])
                self.complain(
                    value, Message("Unknown key {name}. {advice}", name=quoted(name), advice=advice), at_key=True
                )
        for name, option in options.items():
            if option.required and option.field not in values:
                self.complain(node, Message('The key "{name}" is required here.', name=name))
        return values

    def read_scalar(self, kind: Any, node: Scalar) -> Any:
        if node.data is None or not node.text:
            return self.complain(node, Message("{label} has no value.", label=_label(node)), at_key=True)
        if get_origin(kind) is Literal:
            choices = {str(choice): choice for choice in get_args(kind)}
            if node.text in choices:
                return choices[node.text]
            versions = [one for one in choices.values() if node.key == "version" and type(one) is int]
            if versions and (why := too_new(Message("This file"), node.data, max(versions))):
                return self.complain(node, why)
            advice = suggestion(node.text, choices)
            return self.complain(
                node,
                Message(
                    "{label} cannot be {text}. {advice}", label=_label(node), text=quoted(node.text), advice=advice
                ),
            )
        least = None
        if get_origin(kind) is Annotated:
            kind, least = get_args(kind)[0], get_args(kind)[1].value
        if kind in _NOUNS:
            if type(node.data) is not kind and (kind, type(node.data)) != (float, int):
                return self.complain(
                    node,
                    Message(
                        "{label} takes {kind}, not {text}.",
                        label=_label(node),
                        kind=_NOUNS[kind],
                        text=quoted(node.text),
                    ),
                )
            if least is not None and node.data < least:
                return self.complain(
                    node, Message("{label} must be at least {least}.", label=_label(node), least=least)
                )
            return node.data
        return self.build(node, lambda: kind(node.text))

    def build(self, node: Node, make: Callable[[], Any]) -> Any:
        try:
            return make()
        except ValueError as error:
            message = str(error)
            return self.complain(node, message if message.endswith((".", "?")) else message + ".")


_NOUNS = {bool: Message("true or false"), int: Message("a whole number"), float: Message("a number")}


def _fits(kind: Any, node: Node) -> bool:
    """Whether this member of a union is the one that the node is written as."""
    origin = get_origin(kind)
    if origin is tuple:
        return isinstance(node, Sequence)
    if origin is dict or dataclasses.is_dataclass(kind):
        return isinstance(node, Mapping)
    if origin is Literal:
        return node.data in get_args(kind)
    plain = get_args(kind)[0] if origin is Annotated else kind
    return type(node.data) is plain if plain in _NOUNS else isinstance(node, Scalar)


def _label(node: Node) -> str:
    if isinstance(node.key, int) and node.parent:
        return Message("An entry of {label}", label=_label(node.parent))
    return f'"{node.key}"' if node.key else Message("The file")


def read_mapping(source: Source) -> Mapping:
    """A configuration file: one YAML document that is a mapping."""
    from workbench.sources.formats.yaml import read_yaml

    try:
        roots = read_yaml(source)
    except Blocked as error:
        raise ConfigError([Problem(error.location or source.locate(0, 0), error.detail)]) from None
    if len(roots) != 1 or not isinstance(roots[0], Mapping):
        at = roots[-1].location if roots else source.locate(0, 0)
        raise ConfigError([Problem(at, Message("Expected one YAML document of keys and values."))])
    return roots[0]


def read_options(cls: type[T], source: Source) -> T:
    """A whole configuration file as one dataclass, or `ConfigError`."""
    reader = OptionReader()
    value: T = reader.read_record(cls, read_mapping(source))
    reader.finish()
    return value
