"""Traceability tables are read as links, or say why they are not."""

import openpyxl
import pytest

SPEC = "# Door\n- BR-1 It opens.\n- BR-2 It shuts.\n"
CASES = "ID,Title\nTC-1,Opens\nTC-2,Shuts\nTC-3,Slams\n"
BOTH = {"BR-1": ["TC-1"], "BR-2": ["TC-2"]}


def outcome_of(project, table, inputs="cases: {files: [cases.csv, rtm.csv]}"):
    gate = f"id: g, kind: coverage, spec: {{files: spec.md}}, rules: {{files: lock.json}}, {inputs}"
    config = f"version: 2\ngates: [{{{gate}, own_ids: 'BR-\\d+'}}]"
    project.write({"workbench.yml": config, "spec.md": SPEC, "cases.csv": CASES, "rtm.csv": table}).cli("freeze")
    return project.outcome()


def links(outcome):
    matrix = outcome.detail
    return {
        name: [matrix.cases[at].id for at in sorted(line.cases)] for name, line in matrix.lines.items() if line.cases
    }


@pytest.mark.parametrize("mark", ["x", "X", "O", "✓", "✔️", "●", "Y"])
def test_any_one_mark_is_a_link(project, mark):
    outcome = outcome_of(project, f"Requirement,TC-1,TC-2\nBR-1,{mark},\nBR-2,-,{mark}\n")
    assert (outcome.verdict, links(outcome), outcome.checked["cases"]) == ("PASS", BOTH, 3)


@pytest.mark.parametrize(
    "inputs", ["cases: {files: [cases.csv, rtm.csv]}", "cases: {files: cases.csv}, links: {files: rtm.csv}"]
)
@pytest.mark.parametrize(
    "table",
    [
        "Test case,BR-1,BR-2\nTC-1,x,\nTC-2,,x\n",
        "RTM,,,,\n,,,,\nID,Description,TC1 Opens,TC-02 Shuts,Count\nBR-1,Opens,x,,1\nBR-2,Shuts,,x,1\nTotal,,1,1,2\n",
        ",TC-1,TC-2\nBR-1 Opens,O,X\nBR-2 Shuts,X,O\n",
        "Requirement,Test Cases,Defect ID,Defect Status\nBR-1,TC-1,-,-\nBR-2,TC-2,-,-\n",
        "Requirement,Test Scenario ID,Test Case ID\nBR-1,TS-1,TC-1\nBR-2,TS-1,TC-2\n",
        "Req ID,Test Case ID\nBR-1,TC 1\nBR-2,TC 2\n",
        "Requirement;TC-1;TC-2\nBR-1;x;\nBR-2;;x\n",
        "Requirement,Test cases,Defects\nBR-1,TC-1,TC-3\nBR-2,~~TC-3~~ TC-2,\n",
        "No,요구사항 ID,설명,단위 테스트,E2E\n1,BR-1,열린다,TC-1,-\n2,BR-2,닫힌다,-,TC-2\n",
    ],
)
def test_each_layout_gives_the_same_links(project, table, inputs):
    outcome = outcome_of(project, table, inputs)
    assert (outcome.verdict, links(outcome), outcome.checked["cases"]) == ("PASS", BOTH, 3)


@pytest.mark.parametrize("cell", ["TC-1~3", "TC-1 ~ TC-3", "TC-1..TC-3", '"TC-1, 2, 3"', '"TC-1\nTC-2; TC-3"'])
def test_a_list_may_be_shortened(project, cell):
    assert links(outcome_of(project, f"Requirement,Tests\nBR-1,{cell}\n")) == {"BR-1": ["TC-1", "TC-2", "TC-3"]}


def test_a_sheet_of_cases_may_have_a_column_for_each_rule(project):
    sheet = "ID,Title,BR-1,BR-2,S23,A54\nTC-1,Opens,O,,,\nTC-2,Shuts,,O,,\n"
    assert links(outcome_of(project, sheet, "cases: {files: rtm.csv}")) == BOTH


def test_a_matrix_is_read_beside_the_cases_of_a_workbook_or_of_markdown(project):
    matrix, book = [["Requirement", "TC-1", "TC-2"], ["BR-1", "●", ""], ["BR-2", "", "●"]], openpyxl.Workbook()
    for sheet, rows in ((book.active, matrix), (book.create_sheet(), [row.split(",") for row in CASES.split()])):
        for row in rows:
            sheet.append(row)
    book.save(project.root / "qa.xlsx")
    project.write({"qa.md": "## TC-1 Opens\n## TC-2 Shuts\n# Matrix\n||TC-1|TC-2|\n|-|-|-|\n|BR-1|✓||\n|BR-2||✓|\n"})
    assert [links(outcome_of(project, "", f"cases: {{files: {name}}}")) for name in ("qa.xlsx", "qa.md")] == [
        BOTH,
        BOTH,
    ]


@pytest.mark.parametrize("marks", [("O", "X"), ("●", "○"), ("✓", "partly"), ("Pass", "Fail"), ("❌", "❌")])
def test_marks_that_may_mean_something_else_link_nothing_and_say_so(project, marks):
    outcome = outcome_of(project, "Requirement,TC-1,TC-2\nBR-1,{},\nBR-2,,{}\n".format(*marks))
    assert (links(outcome), "not plain which cells are links" in outcome.findings[0].message) == ({}, True)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("Requirement,UC-1,UC-2\nBR-1,x,\nBR-2,,x\n", 'no case has an id such as "UC-1"'),
        ("Requirement,1,2\nBR-1,x,\nBR-2,,x\n", 'no case has an id such as "1"'),
        ("Requirement,TC-1,TC-2\nFR-1,x,\nFR-2,,x\n", 'neither "FR-1" nor "TC-1" is a rule'),
    ],
)
def test_a_table_that_links_nothing_says_why(project, table, cause):
    outcome = outcome_of(project, table)
    assert (links(outcome), cause in outcome.advice[0].message) == ({}, True)


def test_a_case_that_only_the_table_names_covers_nothing(project):
    outcome = outcome_of(project, "Requirement,TC-1,TC-9\nBR-1,x,\nBR-2,,x\n")
    assert (list(links(outcome)), 'unknown case "TC-9"' in outcome.reason) == (["BR-1"], True)


@pytest.mark.parametrize(("result", "verdict"), [("Pass", "PASS"), ("Fail", "FAIL"), ("Not run", "UNPROVEN")])
def test_the_results_in_a_table_count(project, result, verdict):
    assert outcome_of(project, f"Requirement,Tests,Status\nBR-1,TC-1,Pass\nBR-2,TC-2,{result}\n").verdict == verdict


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("Requirement,Description,TC-1,TC-2\nBR-1,Opens,x,\nBR-2,Shuts,,\n", "does not hold them"),
        ("Requirement ID,Description,Test Case ID\nBR-1,Opens,TC-1\nBR-2,Shuts,\n", "does not hold them"),
        ("Requirement ID,Description,Status\nBR-1,Opens,Done\nBR-2,Shuts,Done\n", "may be the rule's"),
    ],
)
def test_a_list_of_rules_does_not_cover_itself(project, table, cause):
    outcome = outcome_of(project, table, "cases: {files: rtm.csv}")
    assert (outcome.verdict, cause in outcome.reason) == ("BLOCKED", True)


@pytest.mark.parametrize(
    "sheet",
    [
        "Requirement ID,Title,Priority\nBR-1,Push it,High\nBR-2,It shuts,Low\n",
        "ID,Title\nTC-1,BR-1 Push it\nBR-2,BR-2 It shuts.\n",
        "Requirement,Test case\nBR-1,Push it\nBR-2,N/A\n",
        "Requirement,Test case\nBR-1,Push it\nBR-2,Not covered\n",
    ],
)
def test_a_row_that_repeats_its_rule_or_says_that_there_is_no_case_covers_nothing(project, sheet):
    assert list(links(outcome_of(project, sheet, "cases: {files: rtm.csv}"))) == ["BR-1"]


def test_a_matrix_of_nothing_but_crosses_links_nothing(project):
    assert links(outcome_of(project, "Requirement,TC-1,TC-2\nBR-1,X,X\nBR-2,X,X\n")) == {}


def test_a_rule_that_the_table_calls_partly_covered_is_unproven(project):
    table = "Requirement,Tests,Coverage\nBR-1,TC-1,Covered\nBR-2,TC-2,Partly covered\n"
    assert outcome_of(project, table).verdict == "UNPROVEN"


def test_a_sheet_with_its_rules_first_and_a_case_a_row_holds_cases(project):
    sheet = "Requirement,Description,TC ID\nBR-1,Push it,TC-1\nBR-2,Pull it,TC-2\n"
    assert links(outcome_of(project, sheet, "cases: {files: rtm.csv}")) == BOTH


def test_a_table_of_rules_with_a_space_in_their_ids_holds_no_cases(project):
    outcome = outcome_of(project, "Req ID,Test Case ID\nReq 1.1,TC01 TC02\nReq 1.2,TC03\n")
    assert outcome.checked["cases"] == 3
