import pytest

from tests.sources.documents import blocked, found, labels, place_of, seen


@pytest.mark.parametrize(
    "text",
    [
        "Rest\n====\n\nYou will :doc:`get over <recovery>` it.",
        "You `get\nover <https://example.org>`_ it",
        "=============\n get over it\n=============\n",
        "A\n=\n\nB\n-\n\nC\n=\n\nget over it\n~~~~~~~~~~~\n",
        "- a\n\n\t- b\tget *over* it",
        "get over_ it",
        "get ov\\ **e**\\ r it",
        "get |word| it\n\n.. |word| replace:: over",
        "get over\\ [#]_ it\n\n.. [#] A note.",
        "A [#]_\n\n.. [#] A note.\n.. [#]\n\n   get over it",
        ".. note:: Do get\n   over it",
        ".. tab-set::\n\n   .. tab-item:: One\n      :sync: a\n\n      get :term:`over` it",
        ".. figure:: a.png\n   :alt: get\n      over it",
        ".. toctree::\n\n   get over it <page>",
        ".. raw:: html\n\n   <p>get <q>over</q> it</p>",
        '.. csv-table::\n\n   a, "b ""c"" get :ref:`over <d>` it"',
        ".. code-block:: text\n   get over it",
        "Run::\n\n   get over it",
        "Run::\n\n> get over it",
        ">>> get over it",
        "Text\n\n   get over it\n   ###########\n\n   More",
        "get over it\n   A definition.",
        ":field: get\n   over it",
        "| a\n| get over\n  it",
        "-a  get over it",
        "Text\n\n   Quote.\n\n   -- get over it",
        "+------+----------+\n| 가나 | get over |\n| b    | it       |\n+------+----------+",
        "====  ========\nover  get over\n      it\n====  ========",
    ],
)
def test_a_phrase_that_a_page_shows_is_found_where_it_begins(project, text):
    assert found(project, "a.rst", text) == [place_of(text, "get")]


@pytest.mark.parametrize(
    "text",
    ["Hi\n\n.. get over it", "Hi\n\n..\n   .. note:: get over it", ".. _get over it:\n\nHi", ":ref:`a <get over it>`"],
)
def test_comments_and_targets_are_not_searched(project, text):
    assert found(project, "a.rst", text) == []


@pytest.mark.parametrize(
    "text",
    [
        "`여기 <https://example.org>`__를 보세요",
        "저:doc:`여기 <page>`를 보세요",
        "``여기``를 보세요",
        "**여기**\\ 를 보세요",
    ],
)
def test_markup_that_touches_a_korean_letter_is_seen_through(text):
    assert [one.removeprefix("저") for one in seen("rst", text)] == ["여기를 보세요"]


def test_a_link_with_no_title_shows_its_target():
    assert seen("rst", "See `<https://example.org>`_.") == ["See https://example.org."]


def test_code_keys_and_urls_are_no_prose():
    blocks = ["word", "``word``", ":func:`word`", ":doc:`word`", ".. image:: word.png", ".. code:: c\n\n   word"]
    assert labels("rst", "\n\n".join(blocks), "word") == ["", "code", "code", "keys", "URLs", "code"]


def test_no_file_is_included(tmp_path):
    (other := tmp_path / "other.txt").write_text("secret")
    text = f".. include:: {other}\n.. raw:: html\n   :file: {other}\n.. csv-table::\n   :file: {other}\n"
    assert seen("rst", text) == [str(other), "html", str(other), str(other)]


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        ("Hi\n\n+---+\n| get over it |\n+---+\n", "malformed", 4),
        ("Hi\n\n" + "*a " * 5000, "too-large", 3),
        ("Hi\n\n" + "- " * 2000 + "a", "too-large", 1),
        ("a\n" * 50_001, "too-large", 50_001),
    ],
    ids=["table", "marks", "depth", "lines"],
)
def test_a_file_that_cannot_be_read_whole_blocks_at_a_line(project, text, cause, line):
    assert blocked(project, "a.rst", text) == (cause, line)
