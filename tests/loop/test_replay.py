"""Fixture replay answers what was captured and records every departure from it."""

import json
from http.client import HTTPConnection

import pytest

from workbench.loop.replay.captures import read_exchanges
from workbench.loop.replay.server import Replay
from workbench.model import Blocked
from workbench.sources.source import Source

ORDER = """
exchanges:
  - request: {method: post, path: "/orders?dry=1", json: {id: 1, lines: [{sku: a, gift: true}]}}
    response: {status: 201, json: {ok: true}}
"""
GOOD = {"id": 2.5, "lines": [{"sku": "x", "gift": False}] * 2}
FORM = {"Content-Type": "application/x-www-form-urlencoded"}


def replay(text, path="capture.yml"):
    return Replay(read_exchanges(Source(path, text)))


def har(request, **response):
    return json.dumps({"log": {"entries": [{"request": request, "response": {"status": 200, **response}}]}})


def send(server, method, path, body=None, headers=None):
    connection = HTTPConnection(server.url.removeprefix("http://"), timeout=5)
    connection.request(method, path, json.dumps(body) if isinstance(body, dict) else body, headers or {})
    response = connection.getresponse()
    answer = response.status, response.read(), response.headers
    connection.close()
    return answer


@pytest.mark.parametrize("chunked", [False, True])
def test_other_values_of_the_same_shape_get_the_captured_response(chunked):
    with replay(ORDER) as server:
        body = iter([json.dumps(GOOD).encode()]) if chunked else GOOD
        assert send(server, "POST", "/orders?dry=0", body)[:2] == (201, b'{"ok": true}')
    assert server.problems() == []


@pytest.mark.parametrize(
    ("method", "path", "body", "difference"),
    [
        ("PURGE", "/orders?dry=1", GOOD, "method: expected POST, got PURGE"),
        ("POST", "/orders/?dry=1", GOOD, "path: expected /orders, got /orders/"),
        ("POST", "/orders", GOOD, 'query: missing key "dry"'),
        ("POST", "/orders?dry&x=", GOOD, 'query: unexpected key "x"'),
        ("POST", "/orders?dry", None, "body: expected a JSON body, got no body"),
        ("POST", "/orders?dry", GOOD | {"id": True}, "body $.id: expected a number, got a boolean"),
        ("POST", "/orders?dry", GOOD | {"x": 1}, 'body $: unexpected key "x"'),
        ("POST", "/orders?dry", GOOD | {"lines": [{"sku": "a"}]}, 'body $.lines[*]: missing key "gift"'),
        (
            "POST",
            "/orders?dry",
            GOOD | {"lines": []},
            "body $.lines: expected an array with elements, got an empty one",
        ),
    ],
)
def test_a_broken_request_is_a_problem_even_when_a_right_one_follows(method, path, body, difference):
    with replay(ORDER) as server:
        status, answer, _ = send(server, method, path, body)
        assert send(server, "POST", "/orders?dry=1", GOOD)[0] == 201
    assert (status, json.loads(answer)["differences"]) == (400, [difference])
    (problem,) = server.problems()
    assert problem.endswith(difference)


def test_no_request_is_a_problem():
    with replay(ORDER) as server:
        pass
    assert server.problems()[0] == "the client made no request at all"


def test_a_repeat_does_not_stand_in_for_another_exchange():
    with replay("[{request: {method: GET, path: '/a?p=1'}}, {request: {method: GET, path: '/a?p=2'}}]") as server:
        assert [send(server, "GET", "/a?p=1")[0] for _ in range(2)] == [200, 200]
    assert server.problems() == ["GET /a was captured (exchange 2) but never requested"]


def test_like_exchanges_answer_in_order():
    text = "".join(f"- {{request: {{method: GET, path: /job}}, response: {{body: {s}}}}}\n" for s in ("busy", "done"))
    with replay(text) as server:
        assert [send(server, "GET", "/job")[1] for _ in range(3)] == [b"busy", b"done", b"done"]


def test_har_forms_base64_and_redirects_stay_on_the_loopback():
    request = {"method": "POST", "url": "https://shop.invalid/in", "postData": {"params": [{"name": "user"}]}}
    headers = [{"name": "Location", "value": "https://shop.invalid/home"}, {"name": "Content-Encoding", "value": "br"}]
    text = har(request, status=302, headers=headers, content={"text": "aGk=", "encoding": "base64"})
    with replay(text, "a.har") as server:
        status, body, got = send(server, "POST", "/in", "user=b", FORM)
        send(server, "POST", "/in", "name=secret", FORM)
    assert (status, body, got["Location"], got["Content-Encoding"]) == (302, b"hi", f"{server.url}/home", None)
    assert server.problems() == ['POST /in breaks the capture: form: missing key "user"; form: unexpected key "name"']


def test_any_other_body_need_only_be_present():
    with replay("- request: {method: PUT, path: /a, body: <a/>}") as server:
        assert [send(server, "PUT", "/a", body)[0] for body in ("<b/>", None)] == [200, 400]


@pytest.mark.parametrize(
    ("path", "text", "cause", "words"),
    [
        ("a.yml", "", "empty", "no exchanges"),
        ("a.yml", "exchanges:", "empty", "no exchanges"),
        ("a.har", '{"log": {"entries": []}}', "empty", "no exchanges"),
        ("a.har", "{", "malformed", "not valid JSON"),
        ("a.json", "[1]", "malformed", "must be a mapping"),
        ("a.har", har({"method": "GET", "url": "/"}, status=0), "malformed", "never finished"),
        ("a.har", har({"method": "PUT", "url": "/", "bodySize": 9}), "malformed", "had a body"),
        ("a.yml", "- request: {path: /a}", "malformed", 'no "method"'),
        ("a.yml", "- request: {method: GET., path: /a}", "malformed", "not an HTTP method"),
        ("a.yml", "- request: {method: GET, path: a}", "malformed", "must begin with /"),
        ("a.yml", "- request: {method: PUT, path: /a, jsno: {}}", "malformed", "jsno is not a known key"),
    ],
)
def test_unusable_captures_are_blocked(path, text, cause, words):
    with pytest.raises(Blocked, match=words) as raised:
        read_exchanges(Source(path, text))
    assert raised.value.cause == cause
