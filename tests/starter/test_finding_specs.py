"""`init` pairs a spec with its cases."""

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


def test_spec_beside_unrelated_tests_gets_no_gate(project):
    project.write({"spec.md": SPEC, "tests/test_a.py": "def test_a():\n    pass\n"}).cli("init")
    assert "coverage" not in project.read("workbench.yml")


def test_lock_is_not_searched_as_content(project):
    project.write({"spec.md": SPEC, "cases.csv": SHEET, "ko.json": '["a"]'}).cli("init", "--forbid", "password")
    assert project.cli("freeze").code == 0
    assert [finding.location.path for finding in project.outcome("forbidden").findings] == ["spec.md"]


def test_series_that_the_cases_name_with_more_zeros_is_the_one_proposed(project):
    spec = SPEC + "- UC-01 A guest signs in.\n- UC-02 A guest signs out.\n"
    project.write({"design.md": spec, "cases.csv": SHEET.replace("BR-01", "BR-001")}).cli("init")
    assert r"own_ids: 'BR-\d+'" in project.read("workbench.yml")
