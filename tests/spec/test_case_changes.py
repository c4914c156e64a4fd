"""What `diff` says of a change to the cases' links and results."""

import pytest

from tests.spec.test_results import frozen, report

SHEET = "ID,Title,Rules,Note,Android,iOS,Status\nTC-1,Locks,R-1.1,,Pass,Pass,\nTC-2,Opens,R-1.1,,Pass,{},\n"


def changes(project):
    return {(one["level"], one["kind"]) for one in project.cli("diff", "--format", "json").json["changes"]}


@pytest.mark.parametrize(
    ("result", "old", "new", "kind"),
    [
        ("Fail", "Fail", "N/A", "result-dropped"),
        ("N/T", "N/T", "-", "result-dropped"),
        ("Fail", "iOS", "Expected", "result-dropped"),
        ("Pass", "iOS", "Expected", "result-dropped"),
        ("Fail", "Fail,", "Fail,Deprecated", "case-removed"),
        ("N/T", "Opens,R-1.1", "Opens,", "result-dropped"),
    ],
)
def test_a_result_that_is_put_out_of_sight_is_a_weakening(project, result, old, new, kind):
    frozen(project, {"c.csv": SHEET.format(result)}).commit()
    assert project.edit("c.csv", old, new).outcome().verdict == "PASS"
    assert changes(project) == {("weaker", kind)}


@pytest.mark.parametrize("testcase", ["", '<testcase name="TC-2"><skipped/></testcase>'])
def test_a_failed_test_that_no_longer_runs_is_a_weakening(project, testcase):
    cases = {"c.csv": "ID,Title,Rules\nTC-1,Locks,R-1.1\nTC-2,Opens,R-1.1\n"}
    frozen(project, cases, report('<testcase name="TC-1"/><testcase name="TC-2"><failure/></testcase>')).commit()
    assert project.write(report('<testcase name="TC-1"/>', testcase)).outcome().verdict == "PASS"
    assert changes(project) == {("weaker", "result-dropped")}


@pytest.mark.parametrize("result", ["Fail", "N/T"])
def test_a_case_that_now_passes_is_better(project, result):
    frozen(project, {"c.csv": SHEET.format(result)}).commit()
    assert {level for level, _ in changes(project.edit("c.csv", result, "Pass"))} == {"better"}


def test_a_link_that_is_written_into_the_sheet_is_asked_about(project):
    frozen(project, {"c.csv": "ID,Title,Rules\nTC-1,Locks,\n"}).commit()
    assert ("ask", "link-added") in changes(project.edit("c.csv", "Locks,", "Locks,R-1.1"))


def test_a_confirmation_in_the_lock_is_asked_about(project):
    frozen(project, {"c.csv": "ID,Title,Rules\nTC-1,Locks,R-1.1\n"}).commit()
    project.edit("spec.md", "five", "three").cli("freeze")
    project.cli("freeze", "--confirm-all")
    assert changes(project) == {("ask", "link-confirmed")}
