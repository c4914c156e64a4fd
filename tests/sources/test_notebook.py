import json

import pytest

from tests.sources.documents import blocked, found, labels, place_of, with_gate


def notebook(kind, source, *outputs):
    return json.dumps({"cells": [{"cell_type": kind, "source": source, "outputs": outputs}]}, indent=1)


@pytest.mark.parametrize(
    "text",
    [
        notebook("markdown", ["쉼: get [over](a)\r\n", "it"]),
        notebook("raw", "get over it"),
        notebook("code", ["a = 1\n", "# get over it"]),
        notebook("code", [], {"text": ["get \x1b[31mover\x1b[0m it"]}),
        notebook("code", [], {"data": {"text/html": ["<td>get <q>over</q> it"], "image/png": "get over it"}}),
    ],
)
def test_a_phrase_in_a_cell_or_its_output_is_found_where_it_begins(project, text):
    assert found(project, "a.ipynb", text) == [place_of(text, "get")]


def test_code_is_no_prose():
    assert labels("notebook", notebook("code", "word", {"text": "word"}), "word") == ["code", "code"]


@pytest.mark.parametrize("gate", ["kind: require, containing: get over it", "kind: mentions, names: {files: t.txt}"])
@pytest.mark.parametrize(
    ("name", "shown", "comment"),
    [
        ("a.ipynb", notebook("code", "print('get over it')"), notebook("code", "a = 1  # get over it")),
        ("a.html", "<p>get over it", "<p>Hi {# get over it #} <!-- get over it -->"),
        ("a.mdx", "get over it", "Hi {/* get over it */}"),
        ("a.rst", "get over it", "Hi\n\n.. get over it"),
        ("a.vtt", "WEBVTT\n\n0:01.0 --> 0:02.0\nget over it", "WEBVTT\n\nNOTE get over it\n\n0:01.0 --> 0:02.0\nHi"),
    ],
)
def test_a_comment_meets_no_requirement(project, gate, name, shown, comment):
    assert [with_gate(project, name, text, gate).outcome().verdict for text in (shown, comment)] == ["PASS", "FAIL"]


@pytest.mark.parametrize(
    ("text", "line"), [('{"cells": [\n<<<<', 2), ('{"worksheets": []}', 1), (notebook("code", [1]), 6)]
)
def test_what_is_no_notebook_blocks_at_its_line(project, text, line):
    assert blocked(project, "a.ipynb", text) == ("malformed", line)
