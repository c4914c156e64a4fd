"""Word lists as people keep them, in every command that takes one."""

import io
import json

import pytest
from xlsxwriter import Workbook

from workbench.gates.word_lists.entries import is_slashed_regex
from workbench.model import Verdict

TEXT = "Add it to the whitelist.\n"
CONFIG = "version: 2\ninputs:\n  terms: %s\ngates:\n- {id: g, kind: forbid, tokens: terms, in: {files: a.md}%s}\n"
VALE = "extends: substitution\nmessage: Say %s, not %s.\nswap:\n  white ?list: allowlist\n"
PRH = "version: 1\nrules:\n- expected: allowlist\n  pattern: /WHITE ?list/i\n  prh: plain\n"


def workbook(*rows):
    saved = io.BytesIO()
    with Workbook(saved, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return saved.getvalue()


def with_list(project, name, content, options="", text=TEXT, gate=""):
    config = CONFIG % (f"{{files: {name}{options}}}", gate)
    return project.write({"workbench.yml": config, name: content, "a.md": text})


def with_values(project, values, text=TEXT, gate=""):
    return project.write({"workbench.yml": CONFIG % (f"{{values: {values}}}", gate), "a.md": text})


LISTS = [
    ("t.txt", "# Terms\nwhitelist  # plain\n", "", "", "plain"),
    ("t.txt", "- whitelist -> allowlist // plain\n", "", "allowlist", "plain"),
    ("t.txt", '"whitelist"\n', "", "", ""),
    ("t.txt", "/white ?list/ → allowlist\n", "", "allowlist", ""),
    ("t.md", "# Banned\n\nAvoid: these, always.\n\n1. `whitelist` — plain\n", "", "", "plain"),
    ("t.md", "| Avoid | Use instead |\n|---|---|\n| `whitelist` | allowlist |\n", "", "allowlist", ""),
    ("t.csv", "whitelist\nbad\n", "", "", ""),
    ("t.csv", "bad,\nwhitelist,\n", "", "", ""),
    ("t.csv", "Term;Avoid;Notes\nallowlist;graylist / whitelist;plain\n", "", "allowlist", "plain"),
    ("t.csv", "ko,use\nwhitelist,allowlist\n", ", select: '$[*].ko'", "allowlist", ""),
    ("t.csv", 'term,Suggested Replacements\n"graylist, whitelist",allow\n', "", "allow", ""),
    ("t.md", "| ❌ Avoid | Why |\n|-|-|\n| graylist/whitelist (noun) | plain |\n", "", "", "plain"),
    ("t.csv", "regex,why\nwhite ?list,plain\n", "", "", "plain"),
    (
        "t.xlsx",
        workbook(["금칙어"], [], ["번호", "금칙어", "대체어", "사유"], [1, "whitelist", "허용", "뜻"]),
        "",
        "허용",
        "뜻",
    ),
    ("t.yml", "- {pattern: '(white) ?list', use: not $1}\n", "", "not white", ""),
    ("t.yml", VALE, ", format: vale", "allowlist", "Say allowlist, not whitelist."),
    ("t.yml", "extends: existence\nignorecase: true\ntokens: [WHITE ?list]\n", ", format: vale", "", ""),
    ("reject.txt", "# no\n[Ww]hite ?list\n", ", format: vale", "", ""),
    ("accept.txt", "WhiteList\nAdd\n", ", format: vale", "WhiteList", ""),
    ("t.yml", PRH, ", format: prh", "allowlist", "plain"),
    ("t.yml", "rules: [WhiteList, Add]\n", ", format: prh", "WhiteList", ""),
]
each_list = pytest.mark.parametrize(("name", "content", "options", "use", "why"), LISTS, ids=range(len(LISTS)))


@each_list
def test_a_list_finds_the_phrase_with_its_replacement_and_reason(project, name, content, options, use, why):
    [finding] = with_list(project, name, content, options).outcome().findings
    assert (str(finding.location), finding.use, finding.why) == ("a.md:1:15", use, why)
    assert finding.message == (f'Use "{use}", not "whitelist"' if use else '"whitelist" is forbidden here')


@each_list
def test_a_list_is_proved_tried_and_compared(project, name, content, options, use, why):
    with_list(project, name, content, options, text="Rest.\n").commit()
    assert project.cli("prove").code == 0
    assert '"caught": true' in project.cli("try", TEXT, "--format", "json").out
    assert project.cli("diff").code == 0
    project.write({"a.md": TEXT, "workbench.yml": CONFIG % ("{values: [other]}", "")})
    assert "hidden by this change" in project.cli("diff").out


@pytest.mark.parametrize(
    ("name", "content", "options", "line", "says"),
    [
        ("t.txt", "a\n[Ww]hitelist\n", "", 2, "looks like a regex"),
        ("t.yml", "- a\n- white ?list\n", "", 2, "looks like a regex"),
        ("t.txt", "a\nwhitelist,allowlist\n", "", 2, "row of a table"),
        ("t.txt", '["무조건", "지금 구매"]\n', "", 1, "one entry to a line"),
        ("t.txt", "[buy now, hurry]\n", "", 1, "one entry to a line"),
        ("t.txt", 'a\n"buy now",\n', "", 2, "one entry to a line"),
        ("t.txt", '"buy now", "hurry"\n', "", 1, "one entry to a line"),
        ("t.txt", "whitelist\tallowlist\n", "", 1, "row of a table"),
        ("t.txt", "whitelist #old\n", "", 1, "with a remark"),
        ("t.md", "- whitelist: an old word\n", "", 1, "with a remark"),
        ("t.csv", "en,ko\nwhitelist,허용\n", "", 1, "which column"),
        ("t.csv", "term,level\nwhitelist,maybe\n", "", 2, "neither error nor advice"),
        ("t.yml", "- a\n- {pattern: '('}\n", "", 2, "not a valid regex"),
        ("t.yml", "- {token: a, lvel: advice}\n", "", 1, 'Did you mean "level"'),
        ("t.yml", VALE, "", 1, "format: vale"),
        ("t.yml", VALE + "scope: heading\n", ", format: vale", 5, "cannot be honoured"),
        ("t.yml", "message: a\nextends: spelling\n", ", format: vale", 2, "cannot be honoured"),
        ("t.yml", PRH + "imports: [b.yml]\n", ", format: prh", 6, "imports b.yml"),
    ],
)
def test_what_cannot_be_read_as_meant_is_blocked_at_its_line(project, name, content, options, line, says):
    outcome = with_list(project, name, content, options).outcome()
    assert (outcome.verdict, outcome.missing[0].location.line) == (Verdict.BLOCKED, line)
    assert says in outcome.reason


@pytest.mark.parametrize(
    "phrase", ["C#", "#hashtag", "we are #1", "Any questions?", "f**k", "1,000 won", "[광고]", "C++"]
)
def test_a_phrase_with_punctuation_is_still_a_phrase(project, phrase):
    assert with_list(project, "t.txt", phrase, text=f"Say {phrase} now").outcome().verdict is Verdict.FAIL


@pytest.mark.parametrize(
    "cell",
    ["~에 있어서", "-에 있어서", "…에 있어서", "~에 대하여, ~에 있어서", "익일(翌日) 배송", "‘익일’", "금일·익일"],
)
def test_the_notation_of_a_korean_style_guide_is_read_in_a_cell(project, cell):
    outcome = with_list(project, "t.csv", f'금칙어,사유\n"{cell}",a\n', text="익일 배송에 있어서").outcome()
    assert [one.why for one in outcome.findings] == ["a"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.csv", "만약 ~라면"),
        ("t.csv", "~을(를) 통해"),
        ("t.txt", "~에 있어서"),
        ("t.txt", "○○에 있어서"),
        ("t.yml", "- 컨텐츠(contents)"),
        ("t.txt", "컨텐츠: 콘텐츠\n메세지: 메시지"),
        ("t.txt", "white list = allow list\nmaster = main"),
    ],
)
def test_notation_that_would_never_match_is_blocked(project, name, content):
    outcome = with_list(project, name, content).outcome()
    assert (outcome.verdict, outcome.missing[0].location.line) == (Verdict.BLOCKED, 1)


@pytest.mark.parametrize("line", ["을(를)", "(으)로", "안녕~", "3~5일", "파일(F)", '"~해요"', "status: draft"])
def test_a_phrase_that_only_resembles_notation_is_searched(project, line):
    assert with_list(project, "t.txt", line, text=f"가 {line} 나").outcome().verdict is Verdict.FAIL


DECORATED = [
    *("<b>whitelist</b>", "<code>whitelist</code>", "whitelist&nbsp;", "[whitelist](https://example.org)"),
    *("*whitelist*", "_whitelist_", "__whitelist__", "***whitelist***", "~~whitelist~~", "~~**whitelist**~~"),
    *("❌ whitelist", "❌ `whitelist`", "whitelist (X)", "'whitelist'", "「whitelist」", "the *whitelist*"),
]


@pytest.mark.parametrize("entry", DECORATED)
@pytest.mark.parametrize("layout", ["| avoid | use |\n|-|-|\n| {} | allowlist |\n", "# Words\n\n- {} -> allowlist\n"])
def test_what_a_style_guide_puts_around_a_phrase_is_no_part_of_it(project, layout, entry):
    outcome = with_list(project, "t.md", layout.format(entry)).outcome()
    assert [one.use for one in outcome.findings] == ["allowlist"]


@pytest.mark.parametrize(
    ("cell", "phrase"),
    [("`__init__`", "__init__"), ("f*ck *", "f*ck *"), ("a_b_c", "a_b_c"), ("❌", "❌"), ("<b>", "<b>")],
)
def test_marks_that_belong_to_a_phrase_stay(project, cell, phrase):
    outcome = with_list(project, "t.csv", f"avoid,use\n{cell},a\n", text=f"`{phrase}` init").outcome()
    assert [one.term for one in outcome.findings] == [phrase]


def test_a_cell_that_may_be_one_phrase_or_two_fails_whole_and_shows_its_parts(project):
    outcome = with_list(project, "t.csv", '"buy now, pay later"\n', text="buy now, pay later").outcome()
    assert (len(outcome.findings), len(outcome.advice)) == (1, 2)


def test_prh_imports_are_honoured_once_the_input_reads_them(project):
    project.write({"rules/b.yml": PRH})
    with_list(project, "prh.yml", "imports: [./rules/b.yml]\n", ", format: prh")
    project.edit("workbench.yml", "prh.yml", "[prh.yml, rules/b.yml]")
    assert project.outcome().verdict is Verdict.FAIL


def test_prh_spares_a_match_whose_group_is_filled(project):
    rules = "rules:\n- {expected: ウェア, pattern: /(日経)?ウエア/, regexpMustEmpty: $1}\n"
    outcome = with_list(project, "t.yml", rules, ", format: prh", text="日経ウエア\n\nこのウエア").outcome()
    assert [finding.location.line for finding in outcome.findings] == [3]


def test_advice_is_shown_everywhere_and_fails_nothing(project):
    with_values(project, "[hurry, {pattern: 'e-?mails?', use: email, why: Shorter., level: advice}]", "e-mail, email")
    run = project.cli("check", "--format", "json")
    [result] = run.json["results"]
    assert (run.code, result["read_as"], [one["use"] for one in result["advice"]]) == (0, {"markdown": 1}, ["email"])
    for format_ in ("text", "github", "junit", "markdown", "sarif"):
        assert "Why: Shorter" in project.cli("check", "--format", format_).out
    assert json.loads(project.cli("check", "--format", "sarif").out)["runs"][0]["results"][0]["level"] == "warning"


def test_a_gate_of_advice_alone_is_not_proved_until_it_fails_on_advice(project):
    assert with_values(project, "[{token: hurry, level: advice}]").cli("prove").code == 1
    assert with_values(project, "[{token: hurry, level: advice}]", gate=", fail_on: advice").cli("prove").code == 0


def test_an_error_stands_before_advice_for_the_same_phrase(project):
    assert with_values(project, "[whitelist, {token: whitelist, level: advice}]").outcome().verdict is Verdict.FAIL


@pytest.mark.parametrize("entry", ["token: hurry", "pattern: hur+y"])
def test_lowering_a_level_is_a_weakening_and_raising_it_is_not(project, entry):
    with_values(project, f"[{{{entry}}}]").commit()
    run = with_values(project, f"[{{{entry}, level: advice}}]").cli("diff")
    assert (run.code, "is now only advice" in run.out) == (1, True)
    project.commit()
    assert with_values(project, f"[{{{entry}, why: Rushes.}}, more]").cli("diff").code == 0


def test_other_kinds_take_entries_with_details(project):
    config = """
        version: 2
        inputs:
          terms: {values: [{pattern: 'hur+y'}, {token: rest, level: advice}]}
        gates:
        - {id: caught, kind: caught, tokens: terms, sentences: {values: [Do hurrry]}}
        - {id: advised, kind: caught, tokens: terms, sentences: {values: [Do rest]}}
        - {id: named, kind: mentions, names: terms, in: {files: a.md}}
        - {id: within, kind: subset, items: {values: [rest]}, of: terms}
        - {id: shown, kind: examples, examples: {values: [{pattern: 'hur+y', example: Do hurry}]}}
        - {id: kept, kind: enforced, rules: {values: [{id: calm, tokens: [{pattern: 'hur+y'}]}]}}
    """
    report = project.write({"workbench.yml": config, "a.md": "hurry, rest"}).check()
    assert [result.gate for result in report.results if result.verdict is not Verdict.PASS] == ["advised"]
    assert "survived " not in project.cli("prove").out.replace("0 survived", "")


def test_exemptions_and_markers_that_free_nothing_are_named(project):
    gate = ", marker: ok-here, match: {exempt: [{followed_by: ' home'}, {preceded_by: 'no '}]}"
    text = "no hurry\n\nhurry <!-- ok-here -->\n\nRest <!-- ok-here -->\n"
    report = with_values(project, "[hurry]", text, gate).check()
    assert report.idle_exemptions == ["the exemption followed by  home", "the marker ok-here at a.md:5"]
    assert "a.md:5" in report.notices[0]


def test_scope_prose_leaves_out_code_keys_and_urls_and_counts_them(project):
    config = CONFIG.replace("a.md", "'a.*'") % ("{values: [whitelist]}", ", scope: prose")
    text = "Run `x --whitelist`, see https://a.example/whitelist.\n\n    whitelist\n"
    project.write({"workbench.yml": config, "a.md": text, "a.json": '{"whitelist": "Allow"}'})
    assert project.outcome().skipped == {"matches in URLs": 1, "matches in code": 2, "matches in keys": 1}
    assert (project.cli("check").code, project.cli("prove").code) == (0, 0)
    assert project.write({"a.json": '{"a": "https://a.example whitelist"}'}).outcome().verdict is Verdict.FAIL


@pytest.mark.parametrize(
    ("text", "is_regex"), [(r"a\b", False), (r"usr\bin", False), (r"\bcat", True), (r"cat\b", True), (r"a\d", True)]
)
def test_a_backslash_between_letters_is_no_word_boundary(text, is_regex):
    assert is_slashed_regex(f"/{text}/") is is_regex


def test_a_bilingual_glossary_asks_for_a_column(project):
    glossary = "en,ko\nwhitelist,허용 목록\n"
    assert "a table with a column" in with_list(project, "t.csv", glossary).cli("why").out
    assert with_list(project, "t.csv", glossary, ', select: "$[*].en"').outcome().verdict is Verdict.FAIL


@pytest.mark.parametrize(
    ("name", "content", "verdict"),
    [
        ("t.txt", "gray list, whitelist, black list\n", Verdict.BLOCKED),
        ("t.txt", "whitelist (old term)\n", Verdict.BLOCKED),
        ("t.txt", "whitelist = allowlist\n", Verdict.BLOCKED),
        ("t.txt", "바보/멍청이\n", Verdict.BLOCKED),
        ("t.txt", "'whitelist'\n", Verdict.FAIL),
        ("t.txt", "① whitelist\n", Verdict.FAIL),
        ("t.csv", "금칙어,대체어,금칙어2\ngraylist,a,whitelist\n", Verdict.FAIL),
        ("t.csv", 'term,use\n"the graylist, the whitelist",a\n', Verdict.FAIL),
        ("t.csv", 'term,use\n"gray list, whitelist, blacklist",a\n', Verdict.FAIL),
    ],
)
def test_no_entry_is_searched_in_a_form_that_was_not_meant(project, name, content, verdict):
    assert with_list(project, name, content).outcome().verdict is verdict


def test_a_replacement_that_frees_what_a_pattern_caught_is_a_weakening(project):
    with_list(project, "t.txt", "/e-?mail/ -> email\n").commit()
    assert project.write({"t.txt": "/e-?mail/ -> e-mail\n"}).cli("diff").code == 1


@pytest.mark.parametrize(
    "table",
    [
        "| Term | Definition | Aliases to avoid |\n|-|-|-|\n| it | A list | graylist, whitelist |",
        "| 쓰는 말 | 쓰지 않는 말 |\n|-|-|\n| it | graylist · whitelist |\n| a | — |\n| b | — |",
        "| Term | When to avoid | Use |\n|-|-|-|\n| whitelist | Add | it |",
        "| Avoid | Use |\n|-|-|\n| graylist | a |\n\n| Use | Avoid |\n|-|-|\n| it | whitelist |",
    ],
)
def test_the_column_to_avoid_is_the_one_that_is_searched(project, table):
    [finding] = with_list(project, "t.md", table, text=f"— {TEXT}").outcome().findings
    assert finding.message == 'Use "it", not "whitelist"'


def test_the_advice_for_a_line_of_commas_works(project):
    [missing] = with_list(project, "t.txt", "aa, whitelist, bb").outcome().missing
    options = missing.detail.split("`")[-2]
    assert with_list(project, "t.txt", "aa, whitelist, bb", f", {options}").outcome().verdict is Verdict.FAIL
