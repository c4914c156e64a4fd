"""Ways in which a violation could slip by without a word."""

import unicodedata

import pytest

from tests.designs import KOREAN
from tests.support import places
from workbench.model import ConfigError
from workbench.reports.escaping import markdown


def nfd(text):
    return unicodedata.normalize("NFD", text)


def outcome(project, gate, files):
    return project.write({"workbench.yml": f"version: 1\ngates:\n  - {{id: g, {gate}}}\n", **files}).outcome()


def forbid(project, token, name, text, options=""):
    gate = f"kind: forbid, tokens: {{files: t.txt}}, in: {{files: {name}}}, {options}"
    return outcome(project, gate, {"t.txt": token, name: text})


@pytest.mark.parametrize(
    ("token", "name", "text", "column"),
    [
        ("f**k", "a.md", "f**k and f**k", 1),
        ("__init__", "a.md", "see __init__", 5),
        ("act now", "a.mdx", '<Button label="act now" />', 16),
        ("act now", "a.md", 'x <img alt="act now"> y', 13),
        ("act now", "a.md", '[x](y "act now")', 8),
        ("act now", "a.html", "<p>act&nbsp;now</p>", 4),
        ("지금 결제", "a.yml", 'a: "[지금](x) 결제"', 6),
    ],
)
def test_text_that_a_reader_sees_is_searched(project, token, name, text, column):
    assert places(forbid(project, token, name, text))[0] == f"{name}:1:{column}"


def test_a_marker_inside_a_longer_word_exempts_nothing(project):
    assert forbid(project, "act now", "a.txt", "BOOK it, act now", "marker: OK").verdict == "FAIL"


def test_a_korean_particle_does_not_hide_a_whole_word(project):
    assert forbid(project, "act now", "a.txt", "act now를", "match: {whole_words: true}").verdict == "FAIL"


@pytest.mark.parametrize(
    ("pattern", "text", "place"),
    [
        (r"\t", "a\tb", "1:2"),
        (" +$", "ab  ", "1:3"),
        ("^TODO", "one\nTODO two", "2:1"),
        (r"\u200b", "a\u200bb", "1:2"),
        ("(?=TODO)", "a TODO", "1:3"),
    ],
)
def test_a_pattern_also_sees_the_text_as_typed(project, pattern, text, place):
    found = outcome(project, f"kind: pattern, pattern: '{pattern}', in: {{files: a.txt}}", {"a.txt": text.encode()})
    assert places(found) == [f"a.txt:{place}"]


def test_a_word_boundary_that_yaml_turned_into_a_backspace_is_refused(project):
    with pytest.raises(ConfigError, match="single quotes"):
        outcome(project, r'kind: pattern, pattern: "\bTODO", in: {files: a.txt}', {})


def test_a_numbered_file_comes_after_the_one_without_a_number(project):
    gate = 'kind: require, files: last, select: "$.h", in: {files: "a*.yml"}'
    assert places(outcome(project, gate, {"a.yml": "h: 1", "a2.yml": "# todo"})) == ["a2.yml:1:1"]


@pytest.mark.parametrize(("text", "column"), [("", 1), ("[NaN]", 2)])
def test_what_is_not_json_does_not_parse(project, text, column):
    found = outcome(project, 'kind: parses, in: {files: "*.json"}', {"a.json": "[1]", "b.json": text})
    assert places(found) == [f"b.json:1:{column}"]


def test_schemas_and_selectors_read_korean_in_either_form(project):
    gate = """kind: schema, in: {files: a.yml, select: "$..본문[?@.상태 == '공개']"}, """
    gate += "schema: {properties: {제목: {maxLength: 1}}}"
    assert outcome(project, gate, {"a.yml": nfd("본문: [{상태: 공개, 제목: abc}]")}).verdict == "FAIL"


@pytest.mark.parametrize("tokens", [{"t1.yml": "- 지금\n  - zz\n"}, {"t1.yml": "- zz\n", "t2.yml": ""}])
def test_a_token_lost_to_a_slip_blocks_the_gate(project, tokens):
    gate = 'kind: forbid, tokens: {files: "t*.yml"}, in: {files: a.txt}'
    assert outcome(project, gate, {"a.txt": "지금", **tokens}).verdict == "BLOCKED"


def test_entries_that_a_path_passes_over_are_counted(project):
    gate = 'kind: pattern, pattern: now, in: {files: a.yml, select: "$.s[*].text"}'
    found = outcome(project, gate, {"a.yml": "s: [{text: ok}, {txet: now}]"})
    assert found.skipped == {"entries without $.s[*].text": 1}


def test_repeats_do_not_meet_a_minimum(project):
    gate = "kind: forbid, tokens: {files: t.txt, at_least: 3}, in: {files: a.txt}"
    assert outcome(project, gate, {"t.txt": "z\nz\nz\n", "a.txt": "ok"}).missing[0].cause == "too-few"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("들어오는지", "들어오는지 → 부정-2: 막히는지"),
        ("로비에서 우편함이 열리는지", "-"),
        ("로비에서 우편함이 열리는지", "<br>"),
    ],
)
def test_a_design_cannot_hide_a_leaf_or_an_empty_check(project, old, new):
    gate = "kind: design, in: {files: design.md}"
    assert outcome(project, gate, {"design.md": KOREAN}).verdict == "PASS"
    assert project.edit("design.md", old, new).outcome().halts


def test_markdown_output_makes_no_emoji_or_issue_link():
    assert markdown(":smile: GH-1 a.yml:3:4") == ":<!---->smile: GH<!---->-1 a.yml:3:4"
