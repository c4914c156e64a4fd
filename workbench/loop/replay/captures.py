"""Exchanges from a HAR or YAML file."""

import base64
import json
import re
from urllib.parse import urlsplit

from workbench.loop.replay.exchange import Body, Exchange, Request, Response, fields, plain_path
from workbench.model import Blocked, Cause, Location
from workbench.sources.formats.json import read_json
from workbench.sources.formats.yaml import read_yaml
from workbench.sources.nodes import Mapping, Node, Scalar, Sequence
from workbench.sources.source import Source

_TOKEN = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)


def read_exchanges(source: Source) -> list[Exchange]:
    """HAR for .har and .json, else YAML."""
    if source.path.lower().endswith((".har", ".json")):
        lists = [_need(_need(root, "log"), "entries") for root in read_json(source)]
        exchanges = [_from_har(entry) for entries in lists for entry in _items(entries)]
    else:
        roots = read_yaml(source)
        lists = [root if isinstance(root, Sequence) else _need(root, "exchanges") for root in roots]
        exchanges = [_from_yaml(entry) for entries in lists for entry in _items(entries)]
    if not exchanges:
        detail = "the capture holds no exchanges, so there is nothing to replay. Record at least one."
        raise Blocked(Cause.EMPTY, detail, Location(source.path))
    return exchanges


def _from_har(entry: Node) -> Exchange:
    request, response = _need(entry, "request"), _need(entry, "response")
    body = Body()
    if posted := _get(request, "postData"):
        media = _text(_get(posted, "mimeType"))
        if params := _pairs(_get(posted, "params")):
            body = Body("form", dict(params))
        if (text := _get(posted, "text")) and _text(text):
            body = _captured_body(text, media)
    if body.kind == "none" and (size := _get(request, "bodySize")) and _text(size).isdigit() and int(_text(size)):
        raise _malformed(size, "says that the request had a body, but postData does not hold it. Record it again")
    headers, data = _pairs(_get(response, "headers")), b""
    _require_recorded_body(request, response)
    if content := _get(response, "content"):
        data = _text(_get(content, "text")).encode()
        if _text(_get(content, "encoding")).lower() == "base64":
            try:
                data = base64.b64decode(b"".join(data.split()), validate=True)
            except ValueError:
                raise _malformed(content, "has text that is not valid base64") from None
        else:
            # HAR holds text already decoded, and it is served as UTF-8.
            headers = [(name, _as_utf8(value) if name.lower() == "content-type" else value) for name, value in headers]
        headers = _typed(headers, _text(_get(content, "mimeType")).partition(";")[0])
    sent = _request(request, _need(request, "url"), [], body)
    return Exchange(sent, _response(_need(response, "status"), headers, data))


def _require_recorded_body(request: Node, response: Node) -> None:
    """HAR leaves `text` out where a body was not recorded. To serve nothing in its place would fail a right client."""
    content, status = _get(response, "content"), _text(_need(response, "status"))
    text = content and _get(content, "text")
    needs_none = status in ("204", "205") or status.startswith("3") or _text(_get(request, "method")).upper() == "HEAD"
    if needs_none or _text(text):
        return
    size, sent = _text(content and _get(content, "size")), _text(_get(response, "bodySize"))
    is_unknown = text is None and (size.startswith("-") or sent.lstrip("0").isdigit())
    if is_unknown or size.lstrip("0").isdigit():
        detail = "had a body, but content.text does not hold it. Record it again, and save the HAR with its content"
        raise _malformed(response, detail)


def _from_yaml(entry: Node) -> Exchange:
    _only(entry, "name", "request", "response")
    request = _need(entry, "request")
    _only(request, "method", "path", "url", "query", "headers", "json", "form", "body")
    target = _one_of(request, "path", "url") or _need(request, "path")
    body = Body()
    if sent := _one_of(request, "json", "form", "body"):
        if sent.key == "form":
            body = Body("form", form) if (form := dict(_pairs(sent))) else Body()
        elif sent.key == "json" or not isinstance(sent, Scalar):
            body = Body("json", sent.data)
        else:
            named = {name.lower(): value for name, value in _pairs(_get(request, "headers"))}
            body = _captured_body(sent, named.get("content-type", ""))
    return Exchange(_request(request, target, _pairs(_get(request, "query")), body), _yaml_response(entry))


def _yaml_response(entry: Node) -> Response:
    response = _get(entry, "response")
    if response is None:
        return Response(200, (), b"")
    _only(response, "status", "headers", "json", "body")
    headers, content = _pairs(_get(response, "headers")), _one_of(response, "json", "body")
    if content and (content.key == "json" or not isinstance(content, Scalar)):
        headers, text = _typed(headers, "application/json"), json.dumps(content.data, ensure_ascii=False)
    else:
        text = _text(content)
    return _response(_get(response, "status"), headers, text.encode())


def _captured_body(node: Node, media: str) -> Body:
    body = Body.of(_text(node).encode(), media)
    if body.kind == "other" and media.partition(";")[0].strip().lower().endswith(("/json", "+json")):
        raise _malformed(node, "is declared as JSON but is not valid JSON, so its shape is unknown")
    return body


def _request(request: Node, target: Node, query: list[tuple[str, str]], body: Body) -> Request:
    method = _need(request, "method")
    if not re.fullmatch("[A-Za-z]+(-[A-Za-z]+)*", _text(method).strip()):
        raise _malformed(method, "is not an HTTP method")
    try:
        url = urlsplit(_text(target).strip())
    except ValueError:
        raise _malformed(target, "is not a valid URL") from None
    if not (url.scheme in ("http", "https") and url.netloc) and (url.scheme or not url.path.startswith("/")):
        raise _malformed(target, "must begin with /, http:// or https://")
    return Request(_text(method).strip().upper(), plain_path(url.path), fields(url.query) | dict(query), body)


def _response(status: Node | None, headers: list[tuple[str, str]], body: bytes) -> Response:
    if status and not re.fullmatch("[2-5][0-9][0-9]", _text(status).strip()):
        raise _malformed(status, "must be from 200 to 599. Remove the entry if its request never finished")
    # HTTP/2 captures list pseudo-headers such as :status, and some join repeated headers with line breaks.
    lines = ((name, line) for name, value in headers if _TOKEN.fullmatch(name) for line in value.splitlines())
    return Response(int(_text(status)) if status else 200, tuple(lines), body)


def _as_utf8(content_type: str) -> str:
    return re.sub(r"(?i)charset=[^;]*", "charset=utf-8", content_type)


def _typed(headers: list[tuple[str, str]], media: str) -> list[tuple[str, str]]:
    named = any(name.lower() == "content-type" for name, _ in headers)
    return headers if named or not media else [*headers, ("Content-Type", media)]


def _malformed(node: Node, detail: str) -> Blocked:
    return Blocked(Cause.MALFORMED, f"{node.path} {detail}.", node.key_location)


def _mapping(node: Node) -> Mapping:
    if not isinstance(node, Mapping):
        raise _malformed(node, f"must be a mapping, not a {node.noun}")
    return node


def _get(node: Node, key: str) -> Node | None:
    value = _mapping(node).get(key)
    return None if value is None or value.data is None else value


def _need(node: Node, key: str) -> Node:
    if key not in _mapping(node).values:
        raise _malformed(node, f'has no "{key}"')
    value = _mapping(node).values[key]
    if value.data is None and key not in ("entries", "exchanges"):
        raise _malformed(value, "has no value")
    return value


def _only(node: Node, *known: str) -> None:
    """A misspelt key would leave a part of the request unchecked."""
    for key, value in _mapping(node).values.items():
        if key not in known:
            raise _malformed(value, f"is not a known key. Use {', '.join(known)}")


def _one_of(node: Node, *keys: str) -> Node | None:
    given = [value for key in keys if (value := _get(node, key))]
    if len(given) > 1:
        raise _malformed(node, f"takes only one of {', '.join(keys)}")
    return given[0] if given else None


def _items(node: Node) -> list[Node]:
    if node.data is not None and not isinstance(node, Sequence):
        raise _malformed(node, f"must be a list, not a {node.noun}")
    return node.children


def _text(node: Node | None) -> str:
    if node is None or node.data is None:
        return ""
    if not isinstance(node, Scalar):
        raise _malformed(node, f"must be a single value, not a {node.noun}")
    return node.text


def _pairs(node: Node | None) -> list[tuple[str, str]]:
    """From a mapping, whose values may be lists, or from HAR's list of names and values."""
    if isinstance(node, Mapping):
        return [(key, _text(one)) for key, value in node.values.items() for one in value.children or [value]]
    return [(_text(_need(pair, "name")), _text(_get(pair, "value"))) for pair in _items(node)] if node else []
