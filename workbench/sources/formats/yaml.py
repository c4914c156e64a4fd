"""YAML, from parser events to located nodes. No tag ever constructs anything."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, ClassVar

from ruamel.yaml import events
from ruamel.yaml.error import YAMLError

from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message
from workbench.sources import limits
from workbench.sources.formats.json import JsonFormat, repeated_key
from workbench.sources.formats.yaml_scalar import YamlScalar
from workbench.sources.nodes import Mapping, Node, Scalar, Sequence
from workbench.sources.pure_yaml import pure_events
from workbench.sources.scalars import tagged, typed
from workbench.sources.sizes import place_in, too_many
from workbench.sources.source import Source

try:
    from _ruamel_yaml import CParser
except ImportError:  # No wheel for this platform: the pure parser gives the same tree, more slowly.
    CParser = None

_PROPERTIES = re.compile(r"(?:[&!][^\s,\[\]{}]*(?:\s+(?:#[^\n\x85\u2028\u2029]*)?)*)+")
_CORE_TAGS = {f"tag:yaml.org,2002:{kind}": kind for kind in ("bool", "int", "float", "null")}
_SURROGATE = re.compile("[\ud800-\udfff]")


class YamlFormat(JsonFormat):
    """`prove` writes its values as JSON, which is YAML too."""

    suffixes: ClassVar[tuple[str, ...]] = ("yml", "yaml")
    may_be_blank = True

    def read(self, source: Source) -> list[Node]:
        return read_yaml(source)


def read_yaml(source: Source, start: int = 0, end: int | None = None, *, pure: bool = False) -> list[Node]:
    """The root of each document in the source, or in a range of it. Empty documents are left out."""
    while source.text.startswith("\ufeff", start, end):  # The C parser leaves a leading mark out of its offsets.
        start += 1
    text = source.text[start:end]
    if CParser is not None and not pure:
        with suppress(YAMLError):  # The pure parser has the last word, and the better messages.
            return _TreeBuilder(source, start).build(iter(CParser(text).get_event, None))
    try:
        return _TreeBuilder(source, start).build(pure_events(text))
    except YAMLError as error:
        raise _malformed(source, start, error) from None
    except (ValueError, OverflowError, AssertionError) as error:
        # The pure parser lets these out for an escape beyond Unicode and for an unknown %YAML version.
        raise Blocked(Cause.MALFORMED, Message("not valid YAML: {error}", error=error), Location(source.path)) from None


def _malformed(source: Source, shift: int, error: Any) -> Blocked:
    detail: str
    if hasattr(error, "character"):
        at, detail = (
            error.position,
            Message("the control character U+{character:04X} is not allowed", character=error.character),
        )
    else:
        context, problem = getattr(error, "context_mark", None), getattr(error, "problem_mark", None)
        # An unclosed quote or bracket is noticed far below the place where it needs mending.
        unclosed = context and re.search("quoted|flow|simple key", error.context or "")
        mark = context if unclosed or not problem else problem
        at = mark.index if mark else 0
        detail = ", ".join(filter(None, (getattr(error, "context", ""), getattr(error, "problem", ""))))
    at = min(at + shift, len(source.text))
    return Blocked(Cause.MALFORMED, Message("not valid YAML: {error}", error=detail or error), source.locate(at, at))


class _OpenNode:
    """A list or mapping whose end has not come yet."""

    __slots__ = ("anchor", "key", "merged", "node")

    def __init__(self, node: Mapping | Sequence, anchor: str | None) -> None:
        self.node = node
        self.anchor = anchor
        self.key: Scalar | None = None
        self.merged: list[Mapping] = []


class _TreeBuilder:
    """Aliases and merge keys are expanded into copies, so that each node has one path."""

    def __init__(self, source: Source, shift: int) -> None:
        self.source = source
        self.shift = shift
        self.roots: list[Node] = []
        self.stack: list[_OpenNode] = []
        self.anchors: dict[str, Node] = {}
        self.copied = 0
        self.copied_text = 0
        self.values = 0

    def build(self, stream: Iterable[Any]) -> list[Node]:
        for event in stream:
            kind = type(event)
            if kind is events.ScalarEvent:
                self.attach(self.scalar(event), event.anchor)
            elif kind is events.MappingStartEvent or kind is events.SequenceStartEvent:
                at = event.start_mark.index + self.shift
                node = (Mapping if kind is events.MappingStartEvent else Sequence)(self.source, at, at)
                self.check_depth(node, 1)
                self.stack.append(_OpenNode(node, event.anchor))
            elif kind is events.MappingEndEvent or kind is events.SequenceEndEvent:
                self.close(event.end_mark.index + self.shift)
            elif kind is events.AliasEvent:
                self.attach(self.alias(event), None)
            elif kind is events.DocumentEndEvent:
                self.anchors.clear()
        return [root for root in self.roots if root.data is not None]

    def scalar(self, event: Any) -> Scalar:
        start, end = event.start_mark.index + self.shift, event.end_mark.index + self.shift
        text, style = event.value, event.style or ""
        plain, kind = not style, ""
        if event.anchor or event.ctag:
            if properties := _PROPERTIES.match(self.source.text, start, end):
                start = properties.end()
            plain = plain and not str(event.tag).endswith("str")
            kind = _CORE_TAGS.get(str(event.tag), "")
        if style == '"' and _SURROGATE.search(text):
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        elif style == ">":
            text = text.replace("\a", "")  # The pure parser marks each fold with a bell.
        try:
            data = tagged(text, kind) if kind else typed(text) if plain else text
        except ValueError:
            detail = Message('not valid YAML: "{text}" cannot be read as !!{kind}', text=text, kind=kind)
            raise Blocked(Cause.MALFORMED, detail, self.source.locate(start, end)) from None
        return YamlScalar(self.source, start, end, text, data)

    def close(self, end: int) -> None:
        done = self.stack.pop()
        done.node.end = end
        if isinstance(done.node, Mapping):
            for merged in done.merged:
                for name, value in merged.values.items():
                    if name not in done.node.values:
                        done.node.add(merged.keys[name], value)
        self.attach(done.node, done.anchor)

    def alias(self, event: Any) -> Node:
        here = self.source.locate(event.start_mark.index + self.shift, event.end_mark.index + self.shift)
        target = self.anchors.get(event.anchor)
        if target is None:
            raise Blocked(
                Cause.MALFORMED,
                Message("the alias *{anchor} has no finished anchor above it", anchor=event.anchor),
                here,
            )
        level, depth = [target], 0
        while level:
            self.copied += len(level)
            self.copied_text += sum(map(_own_text, level))
            level, depth = [child for node in level for child in node.children], depth + 1
        if self.copied > limits.ALIAS_NODES:
            raise Blocked(
                Cause.TOO_LARGE, Message("aliases expand to more than {most:,} values", most=limits.ALIAS_NODES), here
            )
        if self.copied_text > limits.FILE_BYTES:
            raise Blocked(
                Cause.TOO_LARGE,
                Message("aliases expand to more than {most:,} characters", most=limits.FILE_BYTES),
                here,
            )
        self.check_depth(target, depth)
        return target.copy()

    def check_depth(self, node: Node, depth: int) -> None:
        if len(self.stack) + depth > limits.DEPTH:
            raise Blocked(
                Cause.TOO_LARGE, Message("nested more than {most} levels deep", most=limits.DEPTH), node.location
            )

    def attach(self, node: Node, anchor: str | None) -> None:
        self.values += 1
        if self.values > limits.VALUES:
            raise too_many(place_in(self.source, node.start))
        if anchor:
            self.anchors[anchor] = node
        if not self.stack:
            self.roots.append(node)
            return
        top = self.stack[-1]
        if isinstance(top.node, Sequence):
            top.node.add(node)
        elif top.key is None:
            top.key = self.key(top.node, node)
        else:
            key, top.key = top.key, None
            if key.text == "<<" and self.source.text[key.start] == "<":
                top.merged += self.mappings_to_merge(node)
            else:
                top.node.add(key, node)

    def key(self, mapping: Mapping, node: Node) -> Scalar:
        if not isinstance(node, Scalar):
            detail = Message(
                "a {noun} stands as a key. If it is text such as {{{{name}}}}, put it in quotes.", noun=node.noun
            )
            raise Blocked(Cause.MALFORMED, detail, node.location)
        if node.name in mapping.keys:
            raise repeated_key(mapping.keys[node.name], node)
        return node

    def mappings_to_merge(self, node: Node) -> list[Mapping]:
        items = node.items if isinstance(node, Sequence) else [node]
        mappings = [item for item in items if isinstance(item, Mapping)]
        if len(mappings) != len(items):
            raise Blocked(Cause.MALFORMED, Message("<< takes a mapping or a list of mappings"), node.location)
        return mappings


def _own_text(node: Node) -> int:
    if isinstance(node, Mapping):
        return sum(map(len, node.keys))
    return len(node.text) if isinstance(node, Scalar) else 0
