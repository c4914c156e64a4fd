"""JSON. The standard library judges the syntax; a second pass over its tokens adds the places."""

import json
import re
import sys
from collections.abc import Sequence as Listing
from typing import Any, ClassVar

from workbench.model import Blocked, Cause
from workbench.model.message import Message
from workbench.sources import limits
from workbench.sources.building import TextBuilder
from workbench.sources.edits import REMOVE, Changes
from workbench.sources.escapes import letters_escaped
from workbench.sources.formats.base import Format
from workbench.sources.nodes import Mapping, Node, Scalar, Sequence
from workbench.sources.places import Places
from workbench.sources.sizes import check_count, first_too_deep
from workbench.sources.source import Source

_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[\[\]{}]|[^\s,:\[\]{}"]+')
JSON_VALUE = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?|[\[{]|[^\s,:\[\]{}"]+')
_ESCAPE = re.compile(r"\\(?:u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|u\w{4}|.)")
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_TOO_DEEP = Message("nested more than {most} levels deep", most=limits.DEPTH)


class JsonFormat(Format):
    suffixes: ClassVar[tuple[str, ...]] = ("json",)
    may_be_blank = False
    searches_keys = True  # In YAML, `- some prose: more` is a key.
    case_layout = "mappings"
    quote = '"'

    def read(self, source: Source) -> list[Node]:
        return read_json(source)

    def escape(self, text: str, value: Node) -> str:
        """Letters outside ASCII are escaped, as most programs write them."""
        return letters_escaped(self.write(text, value)[1:-1])

    def write(self, data: Any, node: Node) -> str:
        return _UNPRINTABLE.sub(lambda char: f"\\u{ord(char[0]):04x}", json.dumps(data, ensure_ascii=False))

    def edit(self, source: Source, roots: Listing[Node], changes: Changes) -> str | bytes:
        """Each tree written out afresh on one line, so that no comma or indentation is left wrong."""
        if any(node.is_slice for node in changes):
            return super().edit(source, roots, changes)
        trees = (self.rewritten(root, changes) for root in roots if changes.get(root) is not REMOVE)
        return "\n---\n".join(trees) + "\n"

    def rewritten(self, node: Node, changes: Changes) -> str:
        if node in changes:
            return self.write(changes[node], node)
        if isinstance(node, Scalar):
            return self.write(node.text, node) if isinstance(node.data, str) else node.text or "null"
        kept = {one.key: self.rewritten(one, changes) for one in node.children if changes.get(one) is not REMOVE}
        if isinstance(node, Mapping):
            return "{" + ", ".join(f"{self.write(key, node)}: {text}" for key, text in kept.items()) + "}"
        return "[" + ", ".join(kept.values()) + "]"


class _String(Scalar):
    __slots__ = ()

    def trace(self) -> Places:
        text = TextBuilder(self.source)
        text.unescape(self.start + 1, self.end - 1, _ESCAPE, lambda escape: json.loads(f'"{escape[0]}"'))
        return text.places


def parse_json(source: Source, start: int = 0, end: int | None = None) -> object:
    """The plain value of the file or of a range of it, for records that need no places."""
    try:
        return json.loads(source.text[start:end], parse_constant=_refuse_constant)
    except json.JSONDecodeError as error:
        at = source.locate(start + error.pos, start + error.pos)
        raise Blocked(Cause.MALFORMED, Message("not valid JSON: {error}", error=error.msg), at) from None
    except RecursionError:
        raise Blocked(Cause.TOO_LARGE, _TOO_DEEP, first_too_deep(source, _TOKEN.finditer(source.text, start))) from None
    except ValueError as error:
        offset = next((token.start() for token in _TOKEN.finditer(source.text, start) if _is_refused(token[0])), start)
        at = source.locate(offset, offset)
        raise Blocked(Cause.MALFORMED, Message("not valid JSON: {error}", error=error), at) from None


def _is_refused(token: str) -> bool:
    """Whether it is a number that JSON lacks, or that is too long for Python."""
    number = token.removeprefix("-")
    return number in ("NaN", "Infinity") or (number.isdigit() and len(number) > sys.get_int_max_str_digits())


def _refuse_constant(name: str) -> None:
    raise ValueError(Message("{name} is not a JSON value", name=name))


def read_json(source: Source) -> list[Node]:
    """The root of the document, or nothing for a blank file."""
    if not source.text.strip():
        return []
    check_count(source, JSON_VALUE, Message("values"))
    parse_json(source)
    root = json_tree(source, 0, len(source.text))
    return [] if root.data is None else [root]


def json_tree(source: Source, start: int, end: int) -> Node:
    """The value in a range that `parse_json` has accepted."""
    top = Sequence(source, start, end)
    stack: list[Mapping | Sequence] = [top]
    key: Scalar | None = None
    for token in _TOKEN.finditer(source.text, start, end):
        if token[0] in ("]", "}"):
            stack.pop().end = token.end()
            continue
        node, parent = _node(source, token), stack[-1]
        if isinstance(parent, Sequence):
            parent.add(node)
        elif key is not None:
            parent.add(key, node)
            key = None
        elif isinstance(node, Scalar):
            if node.name in parent.keys:
                raise repeated_key(parent.keys[node.name], node)
            key = node
        if isinstance(node, Mapping | Sequence):
            if len(stack) > limits.DEPTH:
                raise Blocked(Cause.TOO_LARGE, _TOO_DEEP, node.location)
            stack.append(node)
    root = top.items[0]
    root.parent = root.key = None
    return root


def _node(source: Source, token: re.Match[str]) -> Node:
    raw = token[0]
    if raw in ("{", "["):
        return (Mapping if raw == "{" else Sequence)(source, *token.span())
    if raw[0] != '"':
        return Scalar(source, *token.span(), raw, json.loads(raw))
    text = raw[1:-1]
    if "\\" in text:
        text = json.loads(raw).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return _String(source, *token.span(), text, text)


def repeated_key(first: Scalar, second: Scalar) -> Blocked:
    detail = Message(
        'the key "{key}" is repeated, on line {first} and line {second}, so one value hides the other. Keep one.',
        key=second.text,
        first=first.location.line,
        second=second.location.line,
    )
    return Blocked(Cause.MALFORMED, detail, second.location)
