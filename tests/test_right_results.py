"""Inputs on which content linters commonly go wrong, each through a whole project."""

import codecs
import unicodedata

import pytest

from tests.support import causes, places
from workbench.model import Cause, Verdict

TOKEN = "빨리 회복"
KOREAN = r"""
      exempt:
        - followed_by: '[가-힣]{0,3}지\s?(?:않|못)[가-힣]{0,3}도'
        - {tokens: [덕분에], preceded_by: '(?:하나님|주님)(?:의)?\s?(?:은혜)?\s?'}"""
CONFIG = """\
version: 1
inputs:
  text: {{files: "{files}"{extra}}}
  tokens: {{files: tokens.yml, select: "$.forbidden[*]"}}
gates:
  - id: G6
    kind: forbid
    tokens: tokens
    in: text
    skip: ["$..footer"]
    keep_keys: ["*_ko"]
    skip_keys: [notes]
    match: {match}
  - {{id: G5, kind: subset, items: tokens, of: tokens}}
"""


def nfd(text):
    return unicodedata.normalize("NFD", text)


@pytest.fixture
def scan(project):
    def run(content, name="a.yml", tokens=f"forbidden: [{TOKEN}, 덕분에]", match=KOREAN, files=None, extra=""):
        config = CONFIG.format(files=files or name, match=match, extra=extra)
        data = content if isinstance(content, bytes) else content.encode()
        return project.write({"workbench.yml": config, "tokens.yml": tokens, name: data}).outcome("G6")

    return run


def assert_fails_at(outcome, *where):
    assert (outcome.verdict, [place.partition(":")[2] for place in places(outcome)]) == (Verdict.FAIL, list(where))


def assert_blocked(outcome, cause):
    assert (outcome.verdict, causes(outcome), outcome.claim) == (Verdict.BLOCKED, [cause], "")


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("빨리 회복하지 않아도 됩니다", 4),
        ("빨리 회복되지 못해도 괜찮아요", 4),
        ("빨리 회복하지않아도", 4),
        (nfd("빨리 회복하지 않아도"), 4),
        ("꼭 **빨리 회복**하지 않아도", 8),
        ("주님 덕분에", 7),
        ("하나님의 은혜 덕분에", 12),
    ],
)
def test_exempt_match_passes_and_is_listed(scan, text, column):
    outcome = scan(f"x: {text}")
    assert outcome.verdict is Verdict.PASS
    assert [str(finding.location) for finding in outcome.exempted] == [f"a.yml:1:{column}"]


@pytest.mark.parametrize(
    ("content", "where"),
    [
        ("x: 빨리 회복하지 않으면 안 됩니다", "1:4"),
        ("x: 빨리 회복하지 않아도 되지만 빨리 회복하세요", "1:20"),
        ("- 빨리 회복\n- 하지 않아도", "1:3"),
        ("x: |\n  빨리 회복하지\n\n  않아도", "2:3"),
        ("x: 주님 빨리 회복하세요", "1:7"),
        ("x: 주님 그리고 고난 덕분에", "1:14"),
    ],
)
def test_exemption_frees_nothing_else(scan, content, where):
    assert_fails_at(scan(content), where)


@pytest.mark.parametrize(
    ("content", "where"),
    [
        ("notes: [{text: 빨리 회복}]", "1:16"),
        ("notes:\n  text: 빨리 회복", "2:9"),
        ("notes: [빨리 회복]\nx: 빨리 회복", "2:4"),
        ("footer: {a: 빨리 회복, a_ko: 빨리 회복}", "1:26"),
    ],
)
def test_skipping_a_key_leaves_the_text_below_it_checked(scan, content, where):
    assert_fails_at(scan(content), where)


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (nfd(TOKEN), "NFD"),
        *((f"빨{char}리 회복", f"{ord(char):04X}") for char in "\u200b\xad\ufeff\u200d\u2060"),
        *((f"빨리{char}회복", f"{ord(char):04X}") for char in "\xa0\u3000\u2009\u3164"),
    ],
)
@pytest.mark.parametrize(
    ("name", "form"), [("a.yml", "x: {}"), ("a.json", '[ "{}"]'), ("a.md", "ok {}"), ("a.txt", "ok {}")]
)
def test_hidden_character_is_seen_through_and_shown(scan, written, shown, name, form):
    outcome = scan(form.format(written), name)
    assert_fails_at(outcome, "1:4")
    assert shown in outcome.findings[0].message.upper()
    assert outcome.findings[0].location.end_column == 4 + len(written)


@pytest.mark.parametrize("token", [nfd(TOKEN), "빨\u200b리 회복", "빨리\xa0회복", " 빨리  회복 "])
def test_token_is_folded_like_the_text(scan, token):
    assert_fails_at(scan(f"x: {TOKEN}", tokens=f'forbidden: ["{token}"]'), "1:4")


@pytest.mark.parametrize(
    ("content", "where"),
    [
        ("x: |\n  ok\n  빨리\n  회복하세요", "3:3"),
        ("x: >-\n  ok\n  빨리\n  회복하세요", "3:3"),
        ("x: |+ # 빨리\n    빨래\n    빨리 회복\n", "3:5"),
        ("x: ok\n  빨리\n  회복", "2:3"),
        ("x: 'it''s\n  빨리 회복'", "2:3"),
        ('x: "\\t\\"\\uBE68리 회복"', "1:9"),
        ('x: "ok\\\n  \\ 빨리 회복"', "2:5"),
        ("x: &a !!str 빨리 회복", "1:13"),
        ("# 빨리 회복\nx: 빨리 회복", "2:4"),
        ("x: 빨리 회복 # 빨리 회복", "1:4"),
        ("- 빨리 회복하세요: 화자", "1:3"),
        ("x: {빨리 회복, y: z}", "1:5"),
    ],
)
def test_one_finding_stands_at_the_first_character_of_the_match(scan, content, where):
    assert_fails_at(scan(content), where)


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_columns_count_characters_whatever_the_line_ends(scan, mark, end):
    assert_fails_at(scan(f'{mark}x: "😀 빨리 회복"{end}y: "😀😀 빨리 회복"{end}'), "1:7", "2:8")


@pytest.mark.parametrize(
    ("content", "where"),
    [
        ("footer: {a: &t 빨리 회복}\nx: *t", "1:16"),
        ("footer: &t {a: 빨리 회복}\nx: {<<: *t}", "1:16"),
        ("footer: &t {a: 빨리 회복}\nx: {<<: [{b: c}, *t]}", "1:16"),
        ("notes: &t [빨리 회복]\nx: *t", "1:12"),
    ],
)
def test_skipped_anchor_is_checked_where_it_is_rendered(scan, content, where):
    assert_fails_at(scan(content), where)


def test_every_yaml_document_is_checked(scan):
    assert_fails_at(scan("x: 빨리 회복\n---\nx: 빨리 회복\n---\n"), "1:4", "3:4")
    outcome = scan("---\nx: a\n...\n---\nx: b\n---\n")
    assert (outcome.verdict, outcome.checked["values"]) == (Verdict.PASS, 2)


@pytest.mark.parametrize(
    "files",
    [
        {"content": "x: 빨리 회복\ny: b\nx: ok"},
        {"content": "x: 빨리 회복\ny: b\n'x': ok"},
        {"content": '{"x": "빨리 회복",\n\n"x": "ok"}', "name": "a.json"},
        {"content": "x: ok", "tokens": "forbidden: [ok]\n\nforbidden: [b]"},
    ],
)
def test_repeated_key_blocks_and_names_both_lines(scan, files):
    outcome = scan(**files)
    assert_blocked(outcome, Cause.MALFORMED)
    assert "line 1 and line 3" in outcome.reason


@pytest.mark.parametrize("opening", ['"', "'", "[", "{"])
def test_unclosed_quote_or_bracket_blocks_at_its_line(scan, opening):
    outcome = scan(f"a: b\nx: {opening}빨리 회복\ny: z\nw: v\n")
    assert_blocked(outcome, Cause.MALFORMED)
    assert str(outcome.missing[0].location) == "a.yml:2:4"


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
        (b"", "cp949"),
    ],
)
def test_other_encodings_read_like_utf8(scan, mark, encoding):
    assert_fails_at(scan(mark + "a: 가\r\nx: 꼭 빨리 회복".encode(encoding)), "2:6")


@pytest.mark.parametrize("data", [b"x: \xff\xfe\xfa", "x: café".encode("latin-1"), "x: ok".encode("utf-16-le")])
def test_undecodable_bytes_block_and_name_the_encoding_key(scan, data):
    outcome = scan(data)
    assert_blocked(outcome, Cause.UNREADABLE)
    assert "a.yml" in outcome.reason
    assert "`encoding:`" in outcome.reason


def test_encoding_key_makes_the_file_readable(scan):
    assert_fails_at(
        scan("x: un café".encode("latin-1"), tokens="forbidden: [café]", extra=", encoding: latin-1"), "1:7"
    )


@pytest.mark.parametrize(
    ("content", "where"),
    [
        ("**빨리** 회복", "1:3"),
        ("_빨리_ `회복`", "1:2"),
        ("[빨리](target) 회복", "1:2"),
        ("빨리<br>회복", "1:1"),
        ("&amp; 빨리&nbsp;회복", "1:7"),
        ("빨리 <!-- c -->회복", "1:1"),
        ("- 빨리\n  회복", "1:3"),
        ("> 빨리\n> 회복", "1:3"),
        ("> 1. 빨리\\\n>    회복", "1:6"),
        ("```\n빨리 회복\n```", "2:1"),
        ("<div>\n<b>빨리</b> 회복\n</div>", "2:4"),
        ("---\ntitle: 빨리 회복\n---\n", "2:8"),
    ],
)
def test_markdown_markup_hides_nothing(scan, content, where):
    assert_fails_at(scan(content, "a.md"), where)


@pytest.mark.parametrize(
    "content",
    ["빨리\n\n회복", "빨리\n \t\n회복", "- 빨리\n- 회복", "# 빨리\n회복", "> 빨리\n>\n> 회복", "|빨리|회복|\n|-|-|"],
)
def test_markdown_phrase_never_crosses_a_block(scan, content):
    outcome = scan(content, "a.md")
    assert (outcome.verdict, outcome.checked["values"]) == (Verdict.PASS, 2)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"content": "x: ok", "files": "scenes/*.yml"}, Cause.NO_FILE),
        ({"content": "x: ok", "tokens": "forbidden: []"}, Cause.EMPTY),
        ({"content": "x: ok", "tokens": "forbidden:"}, Cause.EMPTY),
        ({"content": "notes: ok\nfooter: {a: b}"}, Cause.EMPTY),
        ({"content": "# a comment"}, Cause.EMPTY),
        ({"content": "<!-- a comment -->", "name": "a.md"}, Cause.EMPTY),
    ],
)
def test_nothing_to_check_blocks(scan, files, cause):
    assert_blocked(scan(**files), cause)


@pytest.mark.parametrize("stray", ["scene6.yaml", "Scene6.yml", "scene6.YML"])
def test_near_miss_is_reported_and_leaves_the_verdict(project, scan, stray):
    project.write({f"c/{stray}": f"x: {TOKEN}"})
    outcome = scan("x: ok", "c/scene1.yml", files="c/scene*.yml")
    assert outcome.verdict is Verdict.PASS
    assert [finding.location.path for finding in outcome.near_misses] == [f"c/{stray}"]
    assert f"c/{stray}" in project.cli("check").out


@pytest.mark.parametrize("tokens", ['[a, ""]', '[a, "  "]', "[a, null]", "[a, ~]", '[a, "\\u200b"]', "\n- a\n-", "a"])
def test_blank_token_or_scalar_list_blocks_and_enforces_nothing(project, scan, tokens):
    assert_blocked(scan("x: ok", tokens=f"forbidden: {tokens}"), Cause.MALFORMED)
    assert project.outcome("G5").verdict is Verdict.BLOCKED


@pytest.mark.parametrize(
    ("token", "retyped"), [("no", "false"), ("007", "7"), ("1.10", "1.1"), ("TRUE", "True"), ("0x1F", "31")]
)
def test_unquoted_token_is_matched_as_typed(scan, token, retyped):
    assert_fails_at(scan(f"a: '{retyped}'\nb: {token}", tokens=f"forbidden: [{token}]"), "2:4")


@pytest.mark.parametrize(("text", "where"), [("İ HURRY", "1:3"), ("ßß Hurry", "1:4"), ("ﬃ hurry", "1:3")])
def test_ignoring_case_keeps_the_column(scan, text, where):
    assert_fails_at(scan(text, "a.txt", "forbidden: [hurry]", "{ignore_case: true}"), where)


def test_whole_words_needs_a_boundary_only_at_a_word_character(scan):
    options = ("a.txt", "forbidden: [hurry!, redline]", "{whole_words: true, ignore_case: true}")
    assert_fails_at(scan("Do hurry! Now", *options), "1:4")
    assert_fails_at(scan("Do hurry!Now (redline)", *options), "1:4", "1:15")
    assert scan("coloredLine redlines unhurry!", *options).verdict is Verdict.PASS


@pytest.mark.parametrize("typed", ["g6", "G66"])
def test_unknown_gate_is_a_usage_error_with_a_suggestion(project, scan, typed):
    scan("x: ok")
    run = project.cli("check", "--gate", typed)
    assert run.code == 2
    assert '"G6"' in run.err
