import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.sources.places import ranges
from workbench.model import Blocked, Cause
from workbench.sources import limits
from workbench.sources.formats.yaml import read_yaml
from workbench.sources.nodes import Scalar
from workbench.sources.source import Source

both_parsers = pytest.mark.parametrize("pure", [False, True])
WORDS = st.lists(st.sampled_from(["a", "가", "😀", "é", "b\ufeffc", "it's", 'q"', "x\\y"]), min_size=1, max_size=4)
STYLES = [
    " ".join,
    "\n  ".join,
    lambda words: "&n !!str " + " ".join(words),
    lambda words: "'" + "\n\n  ".join(words).replace("'", "''") + "'",
    lambda words: json.dumps("\t".join(words)),
    lambda words: '"' + "\\\n  \\ ".join(json.dumps(word)[1:-1] for word in words) + '"',
    lambda words: '"' + " \n  \\t\\x20".join(json.dumps(word)[1:-1] for word in words) + '"',
    lambda words: "| # § a\n  " + "\n   ".join(words),
    lambda words: ">-\n  " + "\n\n  ".join(words),
    lambda words: ">+2\n  " + "\n  ".join(words),
]


def read(text, pure=False):
    return read_yaml(Source("a.yml", text), pure=pure)


def outline(roots):
    return [(n.path, n.data, n.start, isinstance(n, Scalar) and ranges(n)) for root in roots for n in root.walk()]


@given(st.lists(st.tuples(st.sampled_from(STYLES[:2] + STYLES[3:]), WORDS), min_size=1, max_size=4))
def test_both_parsers_give_the_same_tree_and_places(values):
    text = "# 주석 😀\n" + "".join(f"키{i}: {style(words)}\n" for i, (style, words) in enumerate(values))
    text += "z: &z [가, {나: 1}]\ny:\n- *z\n-\n---\n- 다\n"
    assert outline(read(text)) == outline(read(text, pure=True))


@given(st.sampled_from(STYLES), WORDS, WORDS, st.booleans())
def test_a_character_is_traced_to_where_it_was_typed_in_every_style(style, before, after, pure):
    text = f"가😀: 1\nx: {style([*before, '@', *after])}\n"
    scalar = read(text, pure)[0].get("x")
    assert ranges(scalar)[scalar.text.index("@")] == (text.index("@"), text.index("@") + 1)


@both_parsers
def test_values_are_typed_as_in_yaml_1_2_and_keep_their_text(pure):
    (root,) = read("[no, 007, 1.10, true, ~, '1', !!str 2, 2024-01-02]", pure)
    assert root.data == ["no", 7, 1.1, True, None, "1", "2", "2024-01-02"]
    assert [item.text for item in root.items[:3]] == ["no", "007", "1.10"]


@both_parsers
def test_leading_byte_order_mark_shifts_no_place(pure):
    assert ranges(read("\ufeffa: b", pure)[0].get("a")) == [(4, 5)]


@pytest.mark.parametrize("text", ["x: &n # c\x85  a", "x: | # c\u2028  a"])
def test_unicode_line_break_ends_a_comment_before_a_value(text):
    assert ranges(read(text)[0].get("x")) == [(len(text) - 1, len(text))]


@both_parsers
def test_own_keys_and_earlier_merges_win(pure):
    (root,) = read("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {<<: [*a, *b], x: 3}", pure)
    assert root.data["c"] == {"x": 3, "y": 1, "z": 2}
    assert [root.get(name).get("y").path for name in "ac"] == ["$.a.y", "$.c.y"]


@both_parsers
@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("a: 1\nb: *none", 2),
        ("a: &a [*a]", 1),
        ("a: &a 1\n---\nb: *a", 3),
        ("a: 1\nb: {{name}}", 2),
        ("a: 1\n<<: 2", 2),
        ("가: 나\nb: \x07", 2),
        ("a:\n\tb: 1", 2),
        ('a: "\\UFFFFFFFF"', 1),
        ("%YAML 1.9\n---\na: 1", 1),
    ],
)
def test_malformed_yaml_is_blocked_at_its_line(text, line, pure):
    with pytest.raises(Blocked) as caught:
        read(text, pure)
    assert (caught.value.cause, caught.value.location.line) == (Cause.MALFORMED, line)


def test_deep_nesting_and_multiplying_aliases_are_too_large(monkeypatch):
    monkeypatch.setattr(limits, "ALIAS_NODES", 1000)
    aliases = "a0: &a0 [x]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(30))
    for text in (aliases, "[" * 500 + "]" * 500):
        with pytest.raises(Blocked) as caught:
            read(text)
        assert caught.value.cause is Cause.TOO_LARGE


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("x: a # MARK", True),
        ("x: | # MARK\n  a", True),
        ("x: 'a # MARK'", False),
        ("x: |\n  a # MARK", False),
        ("{x: a, y: '# MARK'}", False),
        ("# MARK\nx: a", False),
    ],
)
def test_marker_counts_only_in_a_comment_on_the_first_line(text, marked):
    scalar = read(text)[0].get("x")
    assert scalar.marked("MARK", scalar.location) is marked


@both_parsers
def test_a_tag_gives_a_quoted_value_its_type(pure):
    (root,) = read("""[!!bool "false", !!bool yes, !!int "4", !!int 0x10, !!float 1, !!null "", !own "4"]""", pure)
    assert json.dumps(root.data) == '[false, true, 4, 16, 1.0, null, "4"]'


@both_parsers
def test_a_value_that_does_not_fit_its_tag_is_blocked_at_its_line(pure):
    with pytest.raises(Blocked) as caught:
        read("a: 1\nb: !!int four\n", pure)
    assert (caught.value.cause, caught.value.location.line) == (Cause.MALFORMED, 2)


@pytest.mark.parametrize(
    "text", ["a: b\t# c\n", "a:\tb\tc\t\n", "a: |\t# c\n  b\tc\n  \td\n", 'a: "b\\\tc\td"\t\n', "a: !!str\t1\n"]
)
def test_tabs_within_a_line_read_the_same_beside_what_only_the_pure_parser_takes(text):
    assert read(text + "z: [job-3:11]\n")[0].data == {**read(text)[0].data, "z": ["job-3:11"]}
