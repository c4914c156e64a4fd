"""A request and its response, and how one request differs from another."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from email import message_from_bytes, policy
from typing import Any, Literal
from urllib.parse import parse_qsl, unquote

from workbench.files.globs import nfc
from workbench.model import Blocked
from workbench.sources.formats.json import parse_json, read_json
from workbench.sources.nodes import Node
from workbench.sources.selector import Selector
from workbench.sources.source import Source

FORM = "application/x-www-form-urlencoded"
_BODIES = {
    "none": "no body",
    "json": "a JSON body",
    "form": "a form body",
    "other": "a body that is not JSON or a form",
}
_TYPES = {dict: "an object", list: "an array", str: "a string", bool: "a boolean", type(None): "null"}


@dataclass(frozen=True)
class Body:
    kind: Literal["none", "json", "form", "other"] = "none"
    value: Any = None

    @staticmethod
    def of(data: bytes, content_type: str) -> "Body":
        """JSON is known by its content, since clients often leave their default content type on it."""
        if not data:
            return Body()
        text, media = data.decode("utf-8-sig", "replace"), content_type.partition(";")[0].strip().lower()
        if media == "multipart/form-data":
            message = message_from_bytes(f"Content-Type: {content_type}\r\n\r\n".encode() + data, policy=policy.HTTP)
            names = [part.get_param("name", "", "content-disposition") for part in message.iter_parts()]
            return Body("form", dict.fromkeys(map(str, names), "")) if names else Body("other", data)
        if "json" in media or text.lstrip().startswith(("{", "[")):
            try:
                return Body("json", parse_json(Source("body", text)))
            except Blocked:
                return Body("other", data)
        return Body("form", fields(text)) if media == FORM else Body("other", data)


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    query: dict[str, str]
    body: Body

    def __str__(self) -> str:
        return f"{self.method} {self.path}"


@dataclass(frozen=True)
class Response:
    status: int
    headers: tuple[tuple[str, str], ...]
    body: bytes


@dataclass(frozen=True)
class Exchange:
    request: Request
    response: Response


@dataclass(frozen=True)
class Strictness:
    """How closely requests must follow the capture."""

    pin: tuple[Selector, ...] = ()
    once: bool = False
    allow: tuple[str, ...] = ()


def fields(encoded: str) -> dict[str, str]:
    return dict(parse_qsl(encoded, keep_blank_values=True))


def plain_path(path: str) -> str:
    """Without escapes, but for that of a slash, which is no separator."""
    return "/".join(nfc(unquote(part)).replace("/", "%2F") for part in path.split("/")) or "/"


def differences(captured: Request, sent: Request, strictness: Strictness) -> list[str]:
    """Names, types and pinned values only: other values may be secrets, and these lines go into a prompt."""
    found = []
    if sent.method != captured.method:
        found.append(f"method: expected {captured.method}, got {sent.method}")
    if sent.path != captured.path:
        found.append(f"path: expected {captured.path}, got {sent.path}")
    found += _keys("query", captured.query, sent.query)
    for pin in strictness.pin:
        found += _unequal(pinned(captured, pin), pinned(sent, pin))
    if captured.body.kind == "other" and sent.body.kind != "none":
        return found
    if sent.body.kind != captured.body.kind:
        found.append(f"body: expected {_BODIES[captured.body.kind]}, got {_BODIES[sent.body.kind]}")
    elif captured.body.kind == "form":
        found += _keys("form", captured.body.value, sent.body.value)
    elif captured.body.kind == "json":
        found += _shape("$", captured.body.value, sent.body.value, strictness.allow)
    return list(dict.fromkeys(found))


def pinned(request: Request, pin: Selector) -> dict[str, Any]:
    """The values that a pin selects in the query and in the body, by their places."""
    parts = {"query": request.query, "body": request.body.value if request.body.kind in ("json", "form") else {}}
    nodes = ((place, node) for place, data in parts.items() for node in pin.find(_as_nodes(data)))
    return {nfc(f"{place} {node.path}"): node.data for place, node in nodes}


def _as_nodes(data: Any) -> list[Node]:
    return read_json(Source("request", json.dumps(data)))


def _unequal(captured: dict[str, Any], sent: dict[str, Any]) -> Iterator[str]:
    for place in captured | sent:
        if place not in captured or place not in sent or captured[place] != sent[place]:
            wanted, got = (_quoted(side[place]) if place in side else "nothing" for side in (captured, sent))
            yield f"{place}: expected {wanted}, got {got}"


def _quoted(key: object) -> str:
    return json.dumps(key, ensure_ascii=False)


def _type(value: Any) -> str:
    return _TYPES.get(type(value), "a number")


def _keys(place: str, captured: Iterable[str], sent: Iterable[str]) -> Iterator[str]:
    wanted, got = set(map(nfc, captured)), set(map(nfc, sent))
    yield from (f"{place}: missing key {_quoted(key)}" for key in sorted(wanted - got))
    yield from (f"{place}: unexpected key {_quoted(key)}" for key in sorted(got - wanted))


def _shape(path: str, captured: Any, sent: Any, allow: tuple[str, ...]) -> Iterator[str]:
    is_single = not isinstance(captured, dict | list)
    if "nulls" in allow and (captured is None or (sent is None and is_single)):
        return
    if _type(captured) != _type(sent):
        yield f"body {path}: expected {_type(captured)}, got {_type(sent)}"
    elif isinstance(captured, dict):
        yield from _keys(f"body {path}", captured, sent)
        got = {nfc(key): value for key, value in sent.items()}
        for key, value in captured.items():
            if nfc(key) in got:
                step = f".{key}" if key.isidentifier() else f"[{_quoted(key)}]"
                yield from _shape(path + step, value, got[nfc(key)], allow)
    elif isinstance(captured, list) and captured:
        if not sent and "empty_lists" not in allow:
            yield f"body {path}: expected an array with elements, got an empty one"
        for element in sent:
            yield from _nearest(f"{path}[*]", captured, element, allow)


def _nearest(path: str, captured: list[Any], sent: Any, allow: tuple[str, ...]) -> list[str]:
    """An element may have the shape of any captured one."""
    misses = []
    for element in captured:
        if not (found := list(_shape(path, element, sent, allow))):
            return []
        misses.append(found)
    return min(misses, key=len)
