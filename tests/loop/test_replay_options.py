"""How closely a replay layer holds a client to its capture."""

import json

import pytest

from tests.loop.support import PYTHON

CLIENT = """
import json, sys, urllib.request as r
for body in json.load(open(sys.argv[1])):
    r.build_opener(r.ProxyHandler({})).open(sys.argv[2] + '/save', json.dumps(body).encode())
"""
ROW = {"rows": [{"status": "U", "id": 7}]}


def replayed(loop, capture, sent, name="a.yml", **options):
    loop.project.write({"client.py": CLIENT, name: json.dumps(capture)})
    layer = {"id": "replay", "replay": name, "command": [*PYTHON, "client.py", "${output}", "${url}"], **options}
    return loop.configure(layer, attempts=1).answers(json.dumps(sent))()[1][0][0]


@pytest.mark.parametrize(
    ("options", "captured", "sent", "verdict"),
    [
        ({"pin": "$..status"}, [ROW], [{"rows": [{"status": "U", "id": 8}]}], "PASS"),
        ({"pin": "$..status"}, [ROW], [{"rows": [{"status": "D", "id": 7}]}], "FAIL"),
        ({"pin": "$..status"}, [ROW], [{"rows": ROW["rows"] * 2}], "FAIL"),
        ({"pin": "$"}, [ROW], [ROW], "PASS"),
        ({"pin": "$..staus"}, [ROW], [ROW], "BLOCKED"),
        ({"once": True}, [ROW], [ROW, ROW], "FAIL"),
        ({"once": True}, [ROW, ROW], [ROW, ROW], "PASS"),
        ({"allow": "nulls"}, [{"a": None, "b": 1}], [{"a": "", "b": None}], "PASS"),
        ({"allow": "nulls"}, [{"a": None}], [{}], "FAIL"),
        ({"allow": "nulls"}, [ROW], [{"rows": None}], "FAIL"),
        ({"allow": "empty_lists"}, [ROW], [{"rows": []}], "PASS"),
        ({"allow": "empty_lists"}, [ROW], [{"rows": [{"id": 7}]}], "FAIL"),
    ],
)
def test_options_tighten_or_loosen_the_match(loop, options, captured, sent, verdict):
    capture = [{"request": {"method": "POST", "path": "/save", "json": body}} for body in captured]
    assert replayed(loop, capture, sent, **options) == verdict


@pytest.mark.parametrize(
    ("response", "verdict"),
    [
        ({"status": 200, "content": {"size": 512}}, "BLOCKED"),
        ({"status": 200, "content": {"size": 512, "text": ""}}, "BLOCKED"),
        ({"status": 200, "content": {"size": -1}}, "BLOCKED"),
        ({"status": 200, "content": {"size": 0}, "bodySize": 40}, "BLOCKED"),
        ({"status": 200, "content": {"size": 0}, "bodySize": 0}, "PASS"),
        ({"status": 204, "content": {"size": -1}}, "PASS"),
    ],
)
def test_a_har_without_a_body_that_the_response_had_is_a_missing_input(loop, response, verdict):
    request = {"method": "POST", "url": "http://shop.test/save", "postData": {"text": "{}"}}
    assert replayed(loop, {"log": {"entries": [{"request": request, "response": response}]}}, [{}], "a.har") == verdict
