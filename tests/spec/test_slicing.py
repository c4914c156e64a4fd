import json
import unicodedata

import pytest

from tests.support import cli
from workbench.sources.source import Source
from workbench.spec.slicing import slice_spec


def cut(text):
    return slice_spec(Source("spec.md", text))


def texts(text):
    return [rule.text for rule in cut(text).rules]


def test_sections_and_rules_are_numbered_in_order():
    slices = cut("Before.\n\n# One\n\n## **강화**\n\n- a\n- 거래 불가\n")
    assert [(s.id, s.heading, s.level) for s in slices.sections] == [
        ("R-0", "", 0),
        ("R-1", "One", 1),
        ("R-2", "강화", 2),
    ]
    assert [(r.id, r.normative) for r in slices.rules] == [("R-0.1", False), ("R-2.1", False), ("R-2.2", True)]


def test_a_list_item_keeps_its_wrapped_lines_and_its_parents():
    rule = cut("> - top\n>   - mid\n>     1. One. And\n>        two.\n").rules[-1]
    assert (rule.text, rule.context, rule.origin, rule.line, rule.end_line) == (
        "One. And two.",
        "top > mid",
        "list",
        3,
        4,
    )


def test_prose_is_a_rule_a_sentence_with_its_own_lines():
    rules = cut("It MUST stop, e.g. at\n1.5 s. It logs.\n저장해야 한다.\n").rules
    assert [(r.text, r.normative, r.line, r.end_line) for r in rules] == [
        ("It MUST stop, e.g. at 1.5 s.", True, 1, 2),
        ("It logs.", False, 2, 2),
        ("저장해야 한다.", True, 3, 3),
    ]


def test_cells_with_sentences_or_lists_have_the_row_as_context():
    rules = cut("|id|what|\n|-|-|\n|7|It opens up. It then shuts.|\n|8|<ul><li>a<ul><li>b</li></ul></li></ul>|\n").rules
    assert [(r.text, r.context, r.origin) for r in rules] == [
        ("It opens up.", "id: 7 > what", "table"),
        ("It then shuts.", "id: 7 > what", "table"),
        ("a", "id: 8 > what", "list"),
        ("b", "id: 8 > what > a", "list"),
    ]


def test_rewrapping_emphasis_and_decomposed_hangul_change_no_text():
    marked = unicodedata.normalize("NFD", "**강화(+1)**는  _항상_\n`성공`한다. Done\nhere.")
    assert texts(marked) == texts("강화(+1)는 항상 성공한다. Done here.") == ["강화(+1)는 항상 성공한다.", "Done here."]


SPANS = """<table><tr><th rowspan=2>k<th colspan=2>v</tr>
<tr><th>a<th>b</tr>

<tr><td rowspan=2>x<td>1<td>2</tr>
<tr><td colspan=2>3</tr></table> after"""
LOG = "# Change history\n|Date|Change|\n|-|-|\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("|단계|거래|\n|-|-|\n|1|O|\n|2|X|", ["단계: 1 · 거래: O", "단계: 2 · 거래: X"]),
        (SPANS, ["k: x · v / a: 1 · v / b: 2", "k: x · v / a, v / b: 3", "after"]),
        ("|a|b|\n|-|-|\n|1|2|extra|", ["a: 1 · b: 2 · extra"]),
        ("|sword|100|\n|-|-|\n|bow|200|", ["sword · 100", "bow · 200"]),
        ("|a|b|\n|c|d|", ["a · b", "c · d"]),
        ("|a|b|\n|-|-|", ["a · b"]),
        ("|a|b|\n|-|-|\n|go home on success|It is done.|", ["It is done.", "a: go home on success"]),
        ("<table><caption>cap</caption><tr><td>a</td>lost<td>b</table>", ["cap", "a · b", "lost"]),
        ("|Date|Event|\n|-|-|\n|2024-01-01|opens|", ["Date: 2024-01-01 · Event: opens"]),
        (
            "# History\n- Keep 30 days\n- 2024-01-01 이전 기록은 삭제한다",
            ["Keep 30 days", "2024-01-01 이전 기록은 삭제한다"],
        ),
        ("<!-- a\n\nb --> kept", ["kept"]),
        ("<!-- open\n\n- kept", ["<!-- open", "kept"]),
        ("```\n\n- kept", ["```", "kept"]),
        ("![alt](a.png) kept", ["kept"]),
        ("# Retry\n- [At most 3 tries](#retry)\n- [Retry](#retry) twice", ["At most 3 tries", "Retry twice"]),
        ("[주의]: 거래불가", ["[주의]: 거래불가"]),
        ("---\nNo trading.\n\n---\n", ["No trading."]),
        ("---\nLimit: 3 tries\n\n---\n", ["Limit: 3 tries"]),
        ("No trading at night.\n---\n", ["No trading at night."]),
        ("GET /v2/<name> gives 2*3*4, ~~not 5~~", ["GET /v2/<name> gives 2*3*4, ~~not 5~~"]),
        ("<h2>one\ntwo</h2>", ["one two"]),
        ("Intro\n\n    - indented", ["Intro", "indented"]),
        ("<details>\n- a\n- b\n\n</details>", ["a", "b"]),
    ],
)
def test_text_in_doubt_is_a_rule(text, expected):
    assert texts(text) == expected


@pytest.mark.parametrize(
    ("text", "reason", "lines", "rules"),
    [
        ("```\n# no\n- nor this\n```", "code", (1, 4), 0),
        ("<pre>\n\n- no rule\n</pre>", "code", (1, 4), 0),
        ("---\ntitle: x\n---\n", "front-matter", (1, 3), 0),
        ("<!-- a\n\nb -->", "comment", (1, 3), 0),
        ("![a](b.png)", "image", (1, 1), 0),
        ("- [1. Use](#use)\n# Use", "toc", (1, 1), 0),
        ("[a]: https://example.invalid", "link-definition", (1, 1), 0),
        ("|a|b|\n|-|-|\n|1|2|", "header-row", (1, 1), 1),
        ("|a|b|\n|-|-|\n|1|2|\n|a|b|", "repeated-header", (4, 4), 1),
        ("|a|b|\n|-|-|\n| |-|", "empty-row", (3, 3), 0),
        (LOG + "|2024-01-01|First draft|", "history", (4, 4), 0),
        ("# 변경 이력\n- v1.1 오타 수정", "history", (2, 2), 0),
        ("<div>", "markup", (1, 1), 0),
    ],
)
def test_what_is_skipped_has_its_reason(text, reason, lines, rules):
    slices = cut(text)
    assert [(s.line, s.end_line) for s in slices.skipped if s.reason == reason] == [lines]
    assert len(slices.rules) == rules


@pytest.mark.parametrize(
    "text",
    [
        "# It MUST",
        "|a|MUST|\n|-|-|\n|1|2|",
        LOG + "|2024-01-01|MUST log|",
        "|a|b|\n|-|-|\n|MUST|It is so.|",
        "<!-- MUST -->",
        "![MUST](a.png)",
        '[a](b "it MUST")',
        "---\ntitle: MUST\n---",
        "# Contents\n- [MUST](#a)",
    ],
)
def test_must_outside_code_is_in_a_normative_rule(text):
    assert any(rule.normative and "MUST" in rule.text for rule in cut(text).rules)


def test_deep_nesting_loses_no_text():
    deep = "".join(f"{'  ' * n}- w{n}\n" for n in range(200)) + "\n" + ">" * 500 + " quoted\n\nlast"
    assert texts(deep) == [*(f"w{n}" for n in range(200)), "quoted", "last"]


def test_the_command_shows_rules_and_counts_what_is_skipped(tmp_path):
    spec = tmp_path / "spec.md"
    spec.write_bytes("# 강화\r\n- 거래 불가\r\n```\r\nx\r\n```\r\n".encode("cp949"))
    code, out, _ = cli("slice", spec)
    assert code == 0
    assert "R-1.1 ! 거래 불가  (line 2)" in out
    assert "Skipped: code 3 lines" in out
    assert json.loads(cli("slice", spec, "--format", "json")[1])["rules"][0]["from"] == "list"


@pytest.mark.parametrize(
    ("data", "options", "code", "said"),
    [
        (b"# Only a heading", [], 3, "no rule"),
        (b"caf\xe9 ouvert", [], 3, "--encoding"),
        (b"caf\xe9 ouvert", ["--encoding", "cp1252"], 0, "café"),
        (b"text", ["--encoding", "rot13"], 2, "not a text encoding"),
    ],
)
def test_the_command_names_the_cause_of_unusable_input(tmp_path, data, options, code, said):
    (tmp_path / "spec.md").write_bytes(data)
    actual, out, err = cli("slice", tmp_path / "spec.md", *options)
    assert actual == code
    assert said in out + err


def test_a_line_of_wide_spaces_moves_no_rule():
    assert [(rule.text, rule.line) for rule in cut("\u3000\nkept").rules] == [("kept", 2)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("□ 구매\n ○ 인증\n  ※ 예외\n① 신청\n가. 접수", ["구매", "인증", "예외", "신청", "접수"]),
        ("- a\n-\u00a0b\n\u3000- c", ["a", "b", "c"]),
        ("○○회사의 규정", ["○○회사의 규정"]),
        ("|a|b|\n|-|-|\n|x|○ 가능|", ["a: x · b: ○ 가능"]),
        ("!!! note\n    It opens at 9\n\n    - slowly\n\nAfter", ["It opens at 9", "slowly", "After"]),
        (":::tip\nIt opens\n:::\n", ["It opens"]),
        ("```{note}\nIt opens\n```\n", ["It opens"]),
        ("```\nIt MUST open\n야간 출입 불가\nassert must_open(x)\n```", ["It MUST open", "야간 출입 불가"]),
        ("# Door\n## At most 3 tries\n## Lid\n### Small\n- It opens", ["At most 3 tries", "It opens"]),
        ("# Door\nAuthor: Kim\nDate: 2024-01-01\n\n**Goals:**\n\n- It opens", ["It opens"]),
        ("## 문서 정보\n|항목|내용|\n|-|-|\n|작성일|2024-01-01|\n|보관|지워야 한다|", ["지워야 한다"]),
        ("Status: 200\n\nLast words:", ["Status: 200", "Last words:"]),
    ],
)
def test_the_denominator_has_every_rule_and_no_labels_or_metadata(text, expected):
    assert texts(text) == expected
