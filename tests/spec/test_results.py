"""How results, in reports and in sheets, decide a coverage gate."""

import re
from datetime import datetime

import pytest

from workbench.model import Verdict

PASS, FAIL, UNPROVEN, BLOCKED = Verdict.PASS, Verdict.FAIL, Verdict.UNPROVEN, Verdict.BLOCKED
CASES = "ID,Title,Rules\nTC-1,Locks,R-1.1\n"


def frozen(project, cases, results=None, options=""):
    """`cases` and `results` are files by name."""
    reported = f", results: {{files: {list(results)}}}" if results else ""
    inputs = f"spec: {{files: spec.md}}, rules: {{files: lock.json}}, cases: {{files: {list(cases)}}}{reported}"
    config = f"version: 1\ngates: [{{id: g, kind: coverage, {inputs}{options}}}]"
    project.write({"workbench.yml": config, "spec.md": "# A\n- It locks after five tries.\n"} | cases | (results or {}))
    assert project.cli("freeze").code == 0
    return project


def report(*testcases, attributes=""):
    return {"r.xml": f"<testsuite {attributes}>{''.join(testcases)}</testsuite>"}


@pytest.mark.parametrize(
    ("labels", "cells", "verdict"),
    [
        ("결과", "성공", PASS),
        ("결과", "FAIL", FAIL),
        ("결과", "미실행", UNPROVEN),
        ("결과", "", UNPROVEN),
        ("결과", "X", FAIL),
        ("결과", "Fail → Pass", PASS),
        ("Test Result", "Failed (BUG-12)", FAIL),
        ("결과", "Not Pass", FAIL),
        ("결과", "🔴", FAIL),
        ("결과", "🟢", PASS),
        ("결과", "Android Fail / iOS Pass", FAIL),
        ("결과", "Pass / iOS: Fail", FAIL),
        ("결과", "Pass / iOS 미실행", UNPROVEN),
        *(("결과", cell, UNPROVEN) for cell in ("통과 못함", "조건부 통과", "Pass?", "~~Pass~~", "⬜", "보류", "N/A")),
        ("결과", "Pass (Chrome) / Fail (Safari)", FAIL),
        *(
            ("결과", cell, UNPROVEN)
            for cell in ("통과 (iOS 실패)", "PASS (skipped)", "✅ (not run yet)", "Pass (partial)")
        ),
        *(
            ("결과", cell, PASS)
            for cell in ("Pass (0 failed)", "통과 (실패 안내 확인)", "PASS (3 skipped)", "Pass (went ok)")
        ),
        ("Status", "Failing", FAIL),
        ("정상,오류", ",O", FAIL),
        ("정상,오류", "O,", PASS),
        ("Pass,Fail", ",", UNPROVEN),
        ("O/X", "", UNPROVEN),
        ("Actual Result,Status", ",", UNPROVEN),
        ("결과", "Fail → DEF-03", FAIL),
        ("결과", "Fail → Retest", UNPROVEN),
        ("테스트 결과,조치 결과", "테스트 성공,확인 완료 성공", PASS),
        ("Android,iOS", "✅,❌", FAIL),
        ("Android,iOS", "O,X", FAIL),
        ("Android,iOS", "O,O", PASS),
        ("Final Case Result", "Fail", FAIL),
        ("결과", "FALSE", FAIL),
        ("결과", "TRUE", PASS),
        ("Expected Result,Result", "It locks,", UNPROVEN),
        ("Result", "", UNPROVEN),
        ("Action,Result", "Log in,", PASS),
        *((label, "", UNPROVEN) for label in ("실제 결과", "Actual Result", "Status", "상태", "iOS", "서버 결과")),
        ("Status (Pass/Fail)", "", UNPROVEN),
        ("Actual Result", "Error message is shown", PASS),
        ("Expected Result,Order status,Notes", ",,", PASS),
        ("Android,iOS", "Pass,", UNPROVEN),
        ("PC 결과,모바일 결과", "Pass,", UNPROVEN),
        ("Result,Retest Result,Actual Result,진행 상태", "Pass,,,", PASS),
        ("결과 (Pass/Fail)", "", UNPROVEN),
        ("Status", "🔴", FAIL),
        ("Status", "not_run", UNPROVEN),
        ("상태", "미구현", UNPROVEN),
        ("실제 결과,Pass/Fail", "실패 (401),Pass", PASS),
        ("실제 결과", "실패 (401)", FAIL),
        ("PC 결과,모바일 결과", "N/A,해당 없음", UNPROVEN),
        ("판정 태그 확인", "빨간색 불합격 표시", PASS),
        ("O/X", "X", FAIL),
        ("O/X", "O", PASS),
        ("통과 여부", "Y", PASS),
        ("통과 여부", "N", FAIL),
        ("합격 여부", "아니오", FAIL),
        ("Passed", "FALSE", FAIL),
        ("Passed", "", UNPROVEN),
        ("Status", "✅ Pass", PASS),
        ("Status", "❌", FAIL),
        ("Status", "Not Run", UNPROVEN),
        *(("Status", cell, UNPROVEN) for cell in ("TODO", "To Do", "⏳ Pending", "Not yet run", "WIP (Kim)", "⬜")),
        *(
            (label, "보류", UNPROVEN)
            for label in ("상태", "진행 상태", "수행 여부", "Test Status", "Android 14", "1차 상태")
        ),
        ("Order status,Assignee", "Pending,TBD", PASS),
        ("Status", "Approved", PASS),
        ("Status", "Deprecated", FAIL),
        ("Tags", "deleted", PASS),
        ("Tags", "smoke; deprecated", FAIL),
        ("Active", "FALSE", FAIL),
        ("Expected Result,유형", "실패,실패", PASS),
        ("Result", "An error is shown", PASS),
        ("PC,모바일", "Pass,Fail", FAIL),
        ("PC 결과,모바일 결과", "Pass,N/T", UNPROVEN),
        ("PC 결과,모바일 결과", "Pass,N/A", PASS),
        ("Android 13,Android 14", "Fail,Pass", FAIL),
        ("1차 결과,2차 결과", "Fail,Pass", PASS),
        ("2차 결과,1차 결과", "Fail,Pass", FAIL),
        ("1차 결과,2차 결과", "Pass,", PASS),
        ("Build 9,Build 10", "Pass,Blocked", UNPROVEN),
    ],
)
def test_the_case_sheet_s_own_columns_decide(project, labels, cells, verdict):
    sheet = f"ID,Title,Rules,{labels}\nTC-1,Locks,R-1.1,{cells}\n"
    assert frozen(project, {"c.csv": sheet}).outcome().verdict is verdict


def test_an_unrun_case_is_not_hidden_by_one_that_passed(project):
    sheet = "ID,Title,Rules,결과\nTC-1,Locks,R-1.1,Pass\nTC-2,Opens,R-1.1,확인중\n"
    [doubt] = frozen(project, {"c.csv": sheet}).outcome().findings
    assert (doubt.location.line, doubt.message) == (
        3,
        'the case "TC-2" of R-1.1 has not passed: its result is "확인중"',
    )


def test_a_case_that_does_not_apply_casts_no_doubt_on_one_that_passed(project):
    sheet = "ID,Title,Rules,결과\nTC-1,Locks,R-1.1,Pass\nTC-2,Opens,R-1.1,N/A\n"
    assert frozen(project, {"c.csv": sheet}).outcome().verdict is PASS


@pytest.mark.parametrize(
    ("fields", "verdict"),
    [("passed: false", FAIL), ("passed: true", PASS), ("result: {android: pass, ios: fail}", FAIL)],
)
def test_a_case_in_yaml_may_hold_its_results(project, fields, verdict):
    cases = {"c.yml": f"- {{id: TC-1, title: Locks, rules: [R-1.1], {fields}}}"}
    assert frozen(project, cases).outcome().verdict is verdict


def test_the_configuration_can_say_that_no_column_holds_results(project):
    sheet = "ID,Title,Rules,결과\nTC-1,A wrong code,R-1.1,실패\n"
    assert frozen(project, {"c.csv": sheet}, options=", columns: {results: none}").outcome().verdict is PASS


@pytest.mark.parametrize(
    ("sheet", "verdict"),
    [
        ("Run 12\n\nID;Result\nTC-1;Pass\n", PASS),
        ("ID,Result\nTC-1,실패\n", FAIL),
        ("ID,Result\nTC-2,Pass\n", UNPROVEN),
        ("ID,Result\nTC-1,Pass\nTC-2,Fail\n", UNPROVEN),
        ("ID,Result\nTC-1,Fail\nTC-1,Pass\n", FAIL),
        ("ID,Title,Build,Result\nTC-1,Locks,1.10,Pass\nTC-1,Locks,1.9,Fail\n", PASS),
        ("ID,Date,Result\nTC-1,2026. 3. 2.,Fail\nTC-1,2026년 3월 10일,Pass\n", PASS),
        ("ID,Platform,Build,Result\nTC-1,iOS,1,Fail\nTC-1,Android,2,Pass\n", FAIL),
        ("ID,Platform,Build,Result\nTC-1,iOS,1,Fail\nTC-1,IOS.,2,Pass\n", PASS),
        ("ID,Title,Case ID,Status\nT7,Locks,TC-1,Passed\n", PASS),
        ("ID,Title\nTC-1,Locks\n", BLOCKED),
    ],
)
def test_a_sheet_can_be_the_results(project, sheet, verdict):
    assert frozen(project, {"c.csv": CASES}, {"r.csv": sheet}).outcome().verdict is verdict


@pytest.mark.parametrize(("result", "verdict"), [("Pass", PASS), ("Fail", FAIL)])
def test_a_result_whose_id_has_other_zeros_counts_and_says_so(project, result, verdict):
    outcome = frozen(project, {"c.csv": CASES}, {"r.csv": f"ID,Result\nTC-001,{result}\n"}).outcome()
    assert (outcome.verdict, outcome.advice[0].message[:16]) == (verdict, "1 result matched")


def test_a_second_spelling_in_one_sheet_of_results_mends_no_failure(project):
    sheet = "ID,Result,Build\nTC-1,Fail,1\nTC-001,Pass,2\n"
    outcome = frozen(project, {"c.csv": CASES}, {"r.csv": sheet}).outcome()
    assert outcome.verdict is FAIL
    assert 'There is a case "TC-1": if that is meant, write it with the same zeros.' in outcome.findings[1].message


@pytest.mark.parametrize(
    "results",
    [
        report('<testcase name="x" time="0.1"/><testcase name="TC-1 later" time="0"/>', attributes='tests="1"'),
        report('<testcase name="TC-1"><properties><property name="fail" value=""/></properties></testcase>'),
    ],
)
def test_a_todo_or_an_expected_failure_that_is_reported_as_a_pass_proves_nothing(project, results):
    assert frozen(project, {"c.csv": CASES}, results).outcome().verdict is UNPROVEN


def test_a_run_that_fits_two_ids_is_a_run_of_neither(project):
    cases = {"c.csv": CASES + "tc-1,Opens,\n"}
    assert frozen(project, cases, report('<testcase name="test_tc_1"/>')).outcome().verdict is UNPROVEN


PYTHON = {"tests/test_a.py": "class TestA:\n    def test_b(self, n): ...  # covers: R-1.1\n", "tests/conftest.py": "x"}
JAVA = {"A.java": 'package p;\nclass A { @Nested class B { @Test @Tag("R-1.1") void c() {} } }'}
JAVASCRIPT = {"web/a.test.ts": "describe('g', () => { it('R-1.1 locks', () => {}) })"}


@pytest.mark.parametrize(
    ("code", "classname", "name", "verdict"),
    [
        (PYTHON, "tests.test_a.TestA", "test_b[1]", PASS),
        (PYTHON, "tests.test_other.TestA", "test_b", UNPROVEN),
        (JAVA, "p.A$B", "c()", PASS),
        (JAVA, "q.A$B", "c()", UNPROVEN),
        (JAVASCRIPT, "g R-1.1 locks", "g R-1.1 locks", PASS),
        (JAVASCRIPT, "a.test.ts", "g › R-1.1 locks", PASS),
        (JAVASCRIPT, "b.test.ts", "g > R-1.1 locks", UNPROVEN),
    ],
)
def test_a_test_in_code_is_found_by_what_its_runner_calls_it(project, code, classname, name, verdict):
    results = report(f'<testcase classname="{classname}" name="{name}"/>')
    assert frozen(project, code, results).outcome().verdict is verdict


@pytest.mark.parametrize("code", [PYTHON, JAVA, JAVASCRIPT, {"test_a.py": "def test_R_1_1(): ..."}])
def test_prove_unlinks_a_test_in_code(project, code):
    assert frozen(project, code).cli("prove").code == 0


@pytest.mark.parametrize(
    ("results", "verdict"),
    [
        (report('<testcase name="TC-1"/>', attributes='timestamp="2019-01-01T00:00:00"'), UNPROVEN),
        (report('<testcase name="TC-1"/>', attributes='timestamp="2999-01-01T00:00:00+09:00"'), PASS),
        ({"r.csv": "ID,결과,수행일\nTC-1,Pass,19.01.31\n"}, UNPROVEN),
        ({"r.csv": "ID,Result,Date\nTC-1,Pass,31/01/2019\n"}, UNPROVEN),
        ({"r.csv": "ID,Result,Date\nTC-1,Pass,2999-01-01\n"}, PASS),
        ({"r.csv": "ID,1차 결과,2차 결과 (2999-01-01)\nTC-1,Pass,Pass\n"}, PASS),
        (report('<testcase name="TC-1"/>'), UNPROVEN),
        ({"r.csv": "ID,Result\nTC-1,Pass\n"}, UNPROVEN),
        ({"r.csv": "ID,OS,Result,Date\nTC-1,iOS,Pass,2999-01-01\nTC-1,Android,Pass,\n"}, UNPROVEN),
    ],
)
def test_a_result_older_than_its_rule_s_rewording_is_unproven(project, results, verdict):
    assert frozen(project, {"c.csv": CASES}, results).outcome().verdict is PASS
    project.edit("spec.md", "five", "three").cli("freeze")
    project.cli("freeze", "--confirm-all")
    assert project.outcome().verdict is verdict
    assert ("(passed)" in project.cli("grid").out) is (verdict is PASS)


@pytest.mark.parametrize(
    ("date", "verdict"), [("2026-03-02", UNPROVEN), ("2026-03-02 13:00", PASS), ("2026-03-03", PASS)]
)
def test_a_result_of_the_day_of_the_rewording_needs_its_time(project, date, verdict):
    frozen(project, {"c.csv": CASES}, {"r.csv": f"ID,Result,Date\nTC-1,Pass,{date}\n"})
    project.edit("spec.md", "five", "three").cli("freeze")
    project.cli("freeze", "--confirm-all")
    [written] = re.findall(r'"reworded_at": "(.*?)"', (project.root / "lock.json").read_text())
    project.edit("lock.json", written, datetime(2026, 3, 2, 12).astimezone().isoformat())
    assert project.outcome().verdict is verdict


@pytest.mark.parametrize(
    ("before", "after", "verdict"),
    [
        ("1차 결과,2차 결과\nTC-1,Pass,", "1차 결과,2차 결과\nTC-1,Pass,Pass", PASS),
        ("1차 결과,2차 결과\nTC-1,Pass,", "1차 결과,2차 결과\nTC-1,Pass,", UNPROVEN),
        ("Build,Result\nTC-1,1.9,Pass", "Build,Result\nTC-1,1.10,Pass", PASS),
        ("Build,Result\nTC-1,1.9,Pass", "Build,Result\nTC-1,1.9.0,Pass", UNPROVEN),
        ("Build,Result\nTC-1,1.9,Pass", "Build,Result,Date\nTC-1,1.10,Pass,2019-01-01", UNPROVEN),
        ("결과\nTC-1,Pass", "1차 결과\nTC-1,Pass", UNPROVEN),
    ],
)
def test_a_build_that_had_no_result_at_the_rewording_is_newer(project, before, after, verdict):
    frozen(project, {"c.csv": CASES}, {"r.csv": f"ID,{before}\n"})
    project.edit("spec.md", "five", "three").cli("freeze")
    project.cli("freeze", "--confirm-all")
    project.write({"r.csv": f"ID,{after}\n"}).cli("freeze")
    assert project.outcome().verdict is verdict


CARD = "### Info\n|Field|Value|\n|-|-|\n|Test Case ID|TC-1|\n|Title|Locks|\n|Requirement|R-1.1|\n"
HEADED = "## TC-1 Locks\nRequirement: R-1.1\n"


@pytest.mark.parametrize("label", ["### Status", "**Status**"])
@pytest.mark.parametrize("start", [CARD, HEADED])
@pytest.mark.parametrize(
    ("step", "status", "verdict"), [("Pass", "Pass", PASS), ("Pass", "Fail", FAIL), ("Fail", "Pass", FAIL)]
)
def test_a_markdown_case_has_the_steps_and_the_status_under_its_subheadings(
    project, label, start, step, status, verdict
):
    steps = f"|Step No|Action|Result|\n|-|-|-|\n|1|Try four times|Pass|\n|2|Try again|{step}|\n"
    outcome = frozen(project, {"c.md": f"{start}\n### Steps\n{steps}\n{label}\n{status}\n"}).outcome()
    assert (outcome.verdict, outcome.checked["cases"]) == (verdict, 1)


@pytest.mark.parametrize(
    "typed",
    [
        "TC-1: Locks\n#### Status\n**FAIL ❌**\n#### Links",
        "TC-1: Locks ❌ FAIL\n",
        "TC-1: Locks\n\n**Priority**: P0 | **Result**: **FAIL**\n",
    ],
)
def test_a_failure_in_a_section_s_heading_or_line_of_fields_counts(project, typed):
    [finding] = frozen(project, {"c.md": f"### {typed}\n**Rules**: R-1.1\n"}).outcome().findings
    assert finding.message == 'the case "TC-1" failed'


def test_a_rule_whose_cases_have_no_result_is_named_where_others_have(project):
    cases = {"a.csv": CASES, "b.csv": "ID,Title,Result\nTC-2,Opens,Pass\n"}
    [advice] = frozen(project, cases).outcome().advice
    assert advice.message == "other cases have results, but those of R-1.1 have none"


def test_a_report_of_a_run_among_the_cases_is_told_where_to_go(project):
    [finding] = frozen(project, {"a.csv": CASES, "run.csv": "ID,Result\nTC-1,Pass\n"}).outcome().findings
    assert "`results`" in finding.why


@pytest.mark.parametrize(
    ("name", "text", "verdict"),
    [
        ("c.csv", "ID,Title,Rules,Check,Verdict\nTC-1,Locks,R-1.1,At five,Pass\n,,,At six,FAIL\n", FAIL),
        ("c.csv", "ID,Title,Rules,Check,Verdict\nTC-1,Locks,R-1.1,At five,Pass\n,,,0,FAIL\n", PASS),
        ("c.csv", "ID,Title,Rules,Steps,Note\nTC-1,Locks,R-1.1,Try,\n,,,Again\n,,,And again\n", PASS),
        ("c.md", "|ID|Title|Rules|\n|-|-|-|\n|TC-1|Locks|R-1.1|\n\n|ID|결과|\n|-|-|\n|TC-1|Pass|", PASS),
        ("c.md", "|ID|Title|Rules|\n|-|-|-|\n|TC-1|Locks|R-1.1|\n\n|ID|결과|\n|-|-|\n|TC-1||", UNPROVEN),
        ("c.md", "# Test Case: TC-8 — Locks\n**Rules**: R-1.1", PASS),
        ("c.csv", "ID,Title,Rules,Steps,Note\nTC-1,Locks,R-1.1,Try,\nTC-2,Opens,Try,\nTC-3,Shuts,Try,\n", BLOCKED),
        ("c.md", "# TC001: Locks\n**Rules**: R-1.1", PASS),
    ],
)
def test_further_rows_and_tables_belong_to_their_case(project, name, text, verdict):
    assert frozen(project, {name: text}).outcome().verdict is verdict


def test_a_trace_s_cycles_are_no_cases(project):
    trace = "Requirement,Test Cases,Test Cycle ID,Status,Retest Status\nR-1.1,TC-1,CYCLE-3,Pass,Not required\n"
    assert frozen(project, {"c.csv": CASES, "t.csv": trace}).outcome().verdict is PASS


@pytest.mark.parametrize(
    ("rows", "says"),
    [
        ("1,Rings,,Pass\n2,Shuts,,Fail", 'the case "2 (2)" failed'),
        ("1,Rings,,Pass\n3,Shuts,,Pass", 'the case id "1" is already used in c.csv'),
    ],
)
def test_numbers_may_begin_again_but_one_repeat_is_a_slip(project, rows, says):
    sheet = f"No,Title,Rules,결과\n1,Locks,R-1.1,Pass\n2,Opens,,Pass\n{rows}\n"
    assert [finding.message for finding in frozen(project, {"c.csv": sheet}).outcome().findings] == [says]


def test_a_case_is_not_run_while_nothing_is_written_of_what_happened(project):
    sheet = "ID,Title,Rules,Actual Result\nTC-1,Locks,R-1.1,It locked\nTC-2,Opens,R-1.1,\n"
    [doubt] = frozen(project, {"c.csv": sheet}).outcome().findings
    assert doubt.message == 'the case "TC-2" of R-1.1 has no result'


@pytest.mark.parametrize("label", ["실제 결과", "Status"])
def test_a_report_fills_in_for_a_blank_column(project, label):
    cases = {"c.csv": f"ID,Title,Rules,{label}\nTC-1,Locks,R-1.1,\n"}
    assert frozen(project, cases, report('<testcase name="TC-1"/>')).outcome().verdict is PASS


@pytest.mark.parametrize(
    ("upper", "lower", "cells", "verdict"),
    [
        ("결과,", "Galaxy S21,Pixel", "Pass,", UNPROVEN),
        ("결과,", "Galaxy S21,Pixel", "O,O", PASS),
        ("결과,", "Galaxy S21,Pixel", "O,X", FAIL),
        ("결과,", "1차,2차", "Fail,Pass", PASS),
        ("Result,", "Pass,Fail", ",O", FAIL),
        ("Result,", "Pass,Fail", "O,", PASS),
        ("Result,", "Expected,Actual", "Fail,", UNPROVEN),
        ("Result,,", "iOS,Tester,Date", "Pass,,", PASS),
        ("Environment,", "Android,iOS", ",", UNPROVEN),
        ("Android,,iOS,", "결과,비고,결과,비고", "Pass,,,", UNPROVEN),
        ("Android,,iOS,", "Pass,Fail,Pass,Fail", "O,,,", UNPROVEN),
        ("Android,,iOS,", "Pass,Fail,Pass,Fail", "O,,O,", PASS),
    ],
)
def test_both_rows_of_a_header_name_the_result_columns(project, upper, lower, cells, verdict):
    sheet = f"ID,Title,Rules,{upper}\n,,,{lower}\nTC-1,Locks,R-1.1,{cells}\n"
    assert frozen(project, {"c.csv": sheet}).outcome().verdict is verdict


@pytest.mark.parametrize(("above", "verdict"), [("Case,,,Result,", UNPROVEN), (",,,Test results,", PASS)])
def test_a_row_of_groups_above_the_header_names_result_columns_and_a_title_does_not(project, above, verdict):
    sheet = f"{above}\nID,Title,Rules,Galaxy,Pixel\nTC-1,Locks,R-1.1,Pass,\n"
    assert frozen(project, {"c.csv": sheet}).outcome().verdict is verdict


def test_the_lower_row_of_a_header_may_repeat_the_upper(project):
    sheet = "ID,Title,Rules,Result,\nID,Title,Rules,Galaxy,Pixel\nTC-1,Locks,R-1.1,Pass,\n"
    [doubt] = frozen(project, {"c.csv": sheet}).outcome().findings
    assert doubt.message == 'the case "TC-1" of R-1.1 has no result on "pixel"'
