import pytest

from tests.sources.documents import blocked, found, labels, place_of, seen


@pytest.mark.parametrize(
    "text",
    [
        '!!! tip "Rest"\n\n    Many [get over][a] it.\n\n[a]: b',
        '=== "하나"\n\n    ???+ note\n        [get](a) over\n        it',
        "Term\n\n:   A meaning.\n\n    Do [get over] it.\n\n[get over]: a",
        "Term\n\n:   <!-- a --> Do get\n    over it.",
        "Do [get over]\n[a] it.\n\n[a]: b",
        "[Do]\n[get] over it.\n\n[do]: a\n[get]: b",
        '!!! warning inline "Do get over it"',
        '``` yaml title="get over it"\na\n```',
        "[get over]({{ site.url }}/a{% link b.md %}) it",
        '[get over]({{< ref "a b" >}}) it',
        "[get over][a] it\n\n[a]: {{ site.url }}/b",
        '---\n제목: "get\\x20over\n  it"\n---\nHi',
        "---\ntags:\n  - a\n  - >\n    get over\n    it\n---\nHi",
        "---\ntitle: Tip: get over it\n---\nHi",
        "---\nYou get over it\n---\n",
    ],
)
def test_a_phrase_that_a_site_shows_is_found_where_it_begins(project, text):
    assert found(project, "a.md", text) == [place_of(text, "get")]


@pytest.mark.parametrize(
    "text",
    [
        "---\n# get over it\na: b # get over it\n---\nHi",
        "Hi\n\n{% comment %}\n\nget over it\n{% endcomment %}",
        "!!! note\n\n    <!-- get over it -->",
    ],
)
def test_comments_are_not_searched(project, text):
    assert found(project, "a.md", text) == []


@pytest.mark.parametrize(
    ("tag", "shown"),
    [('<div markdown="1">', "Don't [go]"), ("<div markdown>", "Don't [go]"), ("<div>", r"Don\'t \[go\]")],
)
def test_a_backslash_escapes_only_in_html_that_holds_markdown(tag, shown):
    assert seen("markdown", tag + r"Don\'t \[go\]</div>") == [shown]


def test_a_definition_list_is_prose_and_code_that_looks_like_one_is_kept():
    assert labels("markdown", "Term\n\n:   One word.\n\n    Another word.", "word") == ["", ""]
    assert seen("markdown", "```\n:   a\n```\n\nb :   c") == [": a", "b : c"]


def test_front_matter_is_decoded_and_its_keys_are_no_prose():
    text = "---\nword: 'Don''t'\nlist:\n  - word\n---\nHi"
    assert seen("markdown", text) == ["word: 'Don't' list:", "word", "Hi"]
    assert labels("markdown", text, "word") == ["keys", ""]


def test_an_admonition_is_prose_and_an_example_of_one_is_code_as_typed():
    assert labels("markdown", "!!! note\n\n    word\n\n        word", "word") == ["", "code"]
    assert seen("markdown", '```\n!!! tip "가"\n[a]({{ b }})\n```') == ['!!! tip "가" [a]({{ b }})']


def test_front_matter_whose_escapes_cannot_be_read_blocks(project):
    assert blocked(project, "a.md", "---\na: b\ntitle: 'Don''t\n---\nHi") == ("malformed", 3)
