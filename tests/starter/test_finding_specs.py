"""`init` pairs a spec with its cases."""

import pytest

SPEC = "# Login\n\n- BR-01 An account locks after five failures.\n- BR-02 A password has twelve characters.\n"
SHEET = "ID,Title,Rules\nTC-1,Locks,BR-01\n"


def uncovered(project):
    assert (project.cli("init").code, project.cli("freeze").code) == (0, 0)
    results = (result for result in project.check().results if result.gate.startswith("covered"))
    return [[str(finding.location) for finding in result.outcome.findings] for result in results]


def test_spec_shows_its_own_ids_with_the_links_that_exist(project):
    assert uncovered(project.write({"기획서.md": SPEC, "테스트케이스.csv": SHEET})) == [["기획서.md:4:9"]]
    assert r"own_ids: 'BR-\d+'" in project.read("workbench.yml")


def test_tests_in_code_are_cases(project):
    test = "def test_length():\n    # covers: BR-02\n    pass\n"
    assert uncovered(project.write({"docs/requirements.md": SPEC, "tests/test_a.py": test})) == [
        ["docs/requirements.md:3:9"]
    ]


def test_each_folder_keeps_its_own_cases(project):
    project.write({"a/design.md": SPEC, "a/cases.csv": SHEET})
    project.write({"b/design.md": SPEC, "b/cases.csv": SHEET.replace("BR-01", "BR-02")})
    assert uncovered(project) == [["a/design.md:4:9"], ["b/design.md:3:9"]]


def test_sheets_under_the_folder_of_a_spec_are_its_cases_too(project):
    more = "ID,Title,Rules\nTC-2,Long,BR-02\n"
    assert uncovered(project.write({"a/spec.md": SPEC, "a/cases.csv": SHEET, "a/more/cases.csv": more})) == [[]]


def test_spec_beside_unrelated_tests_gets_no_gate(project):
    project.write({"spec.md": SPEC, "tests/test_a.py": "def test_a():\n    pass\n"}).cli("init")
    assert "kind: coverage" not in project.read("workbench.yml")


def test_lock_is_not_searched_as_content(project):
    project.write({"spec.md": SPEC, "cases.csv": SHEET, "ko.json": '["a"]'}).cli("init", "--forbid", "password")
    assert project.cli("freeze").code == 0
    assert [finding.location.path for finding in project.outcome("forbidden").findings] == ["spec.md"]


def test_every_series_is_in_the_denominator_whichever_the_cases_name(project):
    spec = SPEC + "- NBR-01 Signing in takes a second.\n"
    project.write({"design.md": spec, "cases.csv": SHEET.replace("BR-01", "BR-001")})
    assert uncovered(project) == [["design.md:4:9", "design.md:5:10"]]


@pytest.mark.parametrize(
    ("spec", "sheet"),
    [("LoginSRS.md", "LoginTestCases.csv"), ("RSD_v2.md", "UATSheet.csv"), ("login.md", "cases.csv")],
)
def test_spec_and_sheet_are_found_by_the_words_of_their_names_or_by_their_ids(project, spec, sheet):
    assert uncovered(project.write({spec: SPEC, sheet: SHEET})) == [[f"{spec}:4:9"]]


def test_design_beside_a_sheet_without_links_gets_a_gate_and_the_other_is_named(project):
    project.write({"design.md": "# A\n- It locks.\n", "a-ui-design.md": SPEC, "cases.csv": "ID,Title\nTC-1,Locks\n"})
    assert "a-ui-design.md: like a spec, but no case names its ids" in project.cli("init").out
    assert "Cases for the rules of design.md" in project.read("workbench.yml")


@pytest.mark.parametrize("sheet", ['ID,Title\nTC-1,"Locks\n', "Ticket,What\nTC-1,Locks\n"])
def test_sheet_that_cannot_be_read_gives_a_blocked_gate(project, sheet):
    project.write({"spec.md": SPEC, "cases.csv": sheet}).cli("init")
    assert project.cli("freeze").code == 0
    assert [missing.location.path for missing in project.outcome("covered").missing] == ["cases.csv"]


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"SRS.md": SPEC}, "SRS.md: like a spec, but no sheet"),
        ({"cases.csv": SHEET}, "cases.csv: cases, with no document"),
        ({"SRS.pdf": "x", "cases.csv": SHEET}, "SRS.pdf: like a spec or cases, but save it as"),
        ({"SRS.docx": "x", "cases.csv": SHEET}, "SRS.docx: like a spec, but "),
        ({"SRS.md": SPEC, "cases.csv": SHEET, "TestResults.csv": "ID,Result\n"}, "TestResults.csv: like results"),
    ],
)
def test_what_is_in_no_gate_is_named_with_the_reason(project, files, said):
    assert said in project.write(files).cli("init").out


def test_matrix_beside_the_sheet_gives_its_links(project):
    matrix = "Requirement,TC-1,TC-2\nBR-01,x,\nBR-02,,\n"
    project.write({"spec.md": SPEC, "cases.csv": "ID,Title\nTC-1,Locks\nTC-2,Other\n", "RTM.csv": matrix})
    assert uncovered(project) == [["spec.md:4:9"]]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("qa-round-2.csv", "ID,Title,Result\nTC-1,Locks,Pass\n"),
        ("tests/2026-03-01.csv", "ID,Result\nTC-1,Fail\n"),
        ("test-01.md", "# Test run 1\n\n| ID | Title | Result |\n|-|-|-|\n| TC-1 | It locks | Pass |\n"),
    ],
)
def test_the_report_of_a_run_is_no_sheet_of_cases(project, name, text):
    assert f"{name}: like results" in project.write({"spec.md": SPEC, "cases.csv": SHEET, name: text}).cli("init").out
    assert (project.cli("freeze").code, project.outcome("covered").checked["cases"]) == (0, 1)


@pytest.mark.parametrize(
    ("name", "text", "count"),
    [
        ("more-cases.csv", "ID,Title,Result\nTC-1,Opens,Pass\n", 2),
        ("test-plan.md", "| Risk | Description |\n|-|-|\n| R1 | The lab is shut |\n", 1),
        ("test-plan.md", "| ID | Description |\n|-|-|\n| TC-2 | Opens |\n", 2),
    ],
)
def test_a_second_file_is_a_sheet_if_it_has_cases_of_its_own(project, name, text, count):
    project.write({"spec.md": SPEC, "cases.csv": SHEET, name: text}).cli("init")
    assert (project.cli("freeze").code, project.outcome("covered").checked["cases"]) == (0, count)
