import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.sources.places import ranges
from workbench.model import Blocked, Cause
from workbench.sources.document import Document
from workbench.sources.formats import BUILT_IN, format_named
from workbench.sources.source import Source

TEXT = st.text('a가😀 "\\/\n\t\b,:[{', max_size=6)
DATA = st.recursive(
    st.none() | st.booleans() | st.integers() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=8,
)
FRAGMENTS = [
    *"a가😀 \t\n\n\"'\\[]{},:#|>*_`-?!&%<1\x85\u2028\ufeff\x07",
    *("\n  ", ": ", "- ", "&a ", "*a", "<<: ", "!!str ", "---\n", "\\u", "\\ud83d", "\\x", "%YAML 1.1\n", "%TAG "),
    *("```yaml\n", "```\n", "<!--", "-->", "<div>", "<br>", "&amp;", "&#xD800;", "|-|-|\n", "[^1]", "## A\n", "> "),
]


def document(text, format):
    return Document(Source("a", text), format_named(format, ("ref", "text")))


def texts(text, format):
    return [passage.text for passage in document(text, format).passages]


def refusal(read, *arguments):
    with pytest.raises(Blocked) as caught:
        read(*arguments)
    return caught.value.cause, caught.value.location.line


def read_and_locate(text, format):
    """Every range of every passage, or none if the text is refused."""
    try:
        passages = document(text, format).passages
    except Blocked as error:
        return [error.location]
    return [passage.locate(at, at + 1) for passage in passages for at in range(len(passage.text))]


@pytest.mark.parametrize("format", [name for name in BUILT_IN if not format_named(name).is_binary])
@settings(max_examples=150)
@given(text=st.lists(st.sampled_from(FRAGMENTS), max_size=14).map("".join))
def test_any_text_is_read_or_blocked_with_places_inside_the_file(format, text):
    for at in read_and_locate(text, format):
        assert (1, 1) <= (at.line, at.column) <= (at.end_line, at.end_column)
        assert at.end_column <= len(text.split("\n")[at.end_line - 1]) + 1


@given(DATA, st.booleans(), st.sampled_from([None, 2, "\t"]))
def test_json_gives_the_standard_value_and_each_node_its_source(data, ascii, indent):
    text = json.dumps([data], ensure_ascii=ascii, indent=indent)
    (root,) = document(text, "json").roots
    assert root.data == [data]
    for node in root.walk():
        assert json.loads(text[node.start : node.end]) == node.data
        if isinstance(node.data, str):
            assert [json.loads(f'"{text[start:end]}"') for start, end in ranges(node)] == list(node.data)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('{"a": 1,\n b}', (Cause.MALFORMED, 2)),
        ("{}\n{}", (Cause.MALFORMED, 2)),
        ("9" * 5000, (Cause.MALFORMED, 1)),
        ("[" * 200 + "]" * 200, (Cause.TOO_LARGE, 1)),
    ],
    ids=["bare key", "two values", "huge number", "deep"],
)
def test_bad_json_is_blocked(text, expected):
    assert refusal(document, text, "json") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# a *b*\n\nc\nd", ["a *b*", "c d"]),
        ("[a](target) ![b](image) <!-- hidden -->c", ["a b c"]),
        ("|a|b|\n|-|-|\n|c|d|", ["a", "b", "c", "d"]),
        ("<table><tr><td>a</td><td>b &lt;</td></tr></table>", ["a", "b <"]),
        ("<!-- never closed\n\na", ["<!-- never closed\n\na"]),
        ("> `a\n> b`", ["a\nb"]),
    ],
)
def test_markdown_is_read_as_it_is_rendered(text, expected):
    assert texts(text, "markdown") == expected


def test_markdown_cell_beyond_the_header_is_still_read():
    assert "extra" in texts("|a|\n|-|\n|b|extra|", "markdown")[-1]


@given(st.lists(st.sampled_from(["가😀 ", "**b** ", "&amp; ", "\\* ", "`c` ", "\n", "\n\n", "\n> ", "\n- ", "\n# "])))
def test_markdown_character_is_traced_to_where_it_was_typed(before):
    text = "".join(before) + "x§y"
    passage = document(text, "markdown").passages[-1]
    at = passage.text.index("§")
    assert passage.locate(at, at + 1) == passage.source.locate(len(text) - 2, len(text) - 1)


def test_markdown_knows_its_code_and_urls():
    prose, block = document("가 `a` <https://b> [c](d) e\n\n    f", "markdown").passages
    labels = {char: prose.not_prose(prose.text.index(char), prose.text.index(char) + 1) for char in "가abce"}
    assert labels == {"가": "", "a": "code", "b": "URLs", "c": "", "e": ""}
    assert (prose.not_prose(0, 3), block.not_prose(0, 1)) == ("", "code")


def test_fenced_yaml_is_the_first_yaml_block_at_its_place():
    (root,) = document("가\n```sh\nls\n```\n```yaml\na: 나\n```\n```yaml\nb: 1\n```", "fenced-yaml").roots
    assert (root.data, str(root.get("a").location)) == ({"a": "나"}, "a:6:4")
    assert refusal(document, "text", "fenced-yaml") == (Cause.NO_KEY, 1)


@pytest.mark.parametrize("prefix", ["  ", "> ", "> > "])
def test_fenced_yaml_is_read_inside_a_quote_or_indented(prefix):
    text = "".join(f"{prefix}{line}\n" for line in ("```yaml", "a:", "  b: 나", "", "c: 1", "```"))
    (root,) = document(text, "fenced-yaml").roots
    assert root.data == {"a": {"b": "나"}, "c": 1}
    assert str(root.get("a").get("b").location) == f"a:3:{len(prefix) + 6}"


def test_text_is_paragraphs_and_lines_are_lines():
    assert texts("a\nb\n \nc\n", "text") == ["a\nb", "c"]
    assert texts("a\nb\n \nc\n", "lines") == document("a\nb\n \nc\n", "text").roots[0].data == ["a", "b", "c"]


def test_sections_join_repeats_and_give_the_last_column_the_rest():
    (root,) = document("intro\n## A\n1\tx\ty\n## B \n\n## A\n2\tz", "sections").roots
    assert root.data == {"A": [{"ref": "1", "text": "x\ty"}, {"ref": "2", "text": "z"}], "B": []}
    assert str(root.get("A").get(1).get("text").location) == "a:7:3"
    assert refusal(document, "## A\nno tab", "sections") == (Cause.MALFORMED, 2)
    assert refusal(document, "1\tx", "sections") == (Cause.MALFORMED, 1)
