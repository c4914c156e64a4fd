"""A spec's own id may be written with other zeros, letter case or dashes, where that can mean one rule only."""

import pytest

SPEC = "# Door\n- BR-01 It opens.\n- BR-02 It shuts.\n"
INPUTS = "spec: {files: spec.md}, cases: {files: cases.csv}, rules: {files: lock.json}"


def frozen(project, first, second="BR-02", spec=SPEC, options=r"own_ids: 'BR-\d+'"):
    sheet = f"ID,Title,Rules\nTC-1,Opens,{first}\nTC-2,Shuts,{second}\n"
    config = f"version: 2\ngates: [{{id: g, kind: coverage, {INPUTS}, {options}}}]"
    project.write({"workbench.yml": config, "spec.md": spec, "cases.csv": sheet}).cli("freeze")
    return project


def said(outcome):
    return " ".join(finding.message for finding in outcome.findings)


@pytest.mark.parametrize("typed", ["BR-001", "BR-1", "br-01", "BR_01", "BR01", "BR 01", "BR–01", "ＢＲ-01"])
def test_another_spelling_links_and_the_result_says_so(project, typed):
    assert frozen(project, typed).outcome().verdict == "PASS"
    remark = f'1 link matched despite other zeros, letter case or dashes, such as "{typed}" for BR-01'
    assert remark in project.cli("check").out


@pytest.mark.parametrize(
    "typed", ["BR-010", "BR001", "BR-0.1", "BR-1.1", "NBR-01", "~~BR-001~~", "~~BR 01~~", "BR-01a"]
)
def test_another_id_is_no_link(project, typed):
    assert frozen(project, typed).outcome().checked["covered"] == 1


def test_a_link_that_is_also_written_exactly_needs_no_remark(project):
    assert frozen(project, "BR-001 BR-01").outcome().advice == ()


@pytest.mark.parametrize("typed", ["BR-1", "BR-002"])
def test_a_series_with_two_spellings_of_one_number_stays_exact(project, typed):
    outcome = frozen(project, "BR-001", typed, SPEC + "- BR-001 It rings.\n").outcome()
    assert outcome.checked["covered"] == 1
    assert "BR-01 and BR-001 are different ids, so write it exactly." in said(outcome)


def test_the_id_of_a_removed_rule_is_taken_for_no_other(project):
    frozen(project, "BR-001", spec=SPEC + "- BR-001 It rings.\n").write({"spec.md": SPEC}).cli("freeze")
    assert (project.outcome().checked["covered"], "the removed rule BR-001" in said(project.outcome())) == (1, True)


def test_our_own_ids_stay_exact(project):
    outcome = frozen(project, "BR-01 R-1.01", spec=SPEC + "- It must lock.\n").outcome()
    assert (outcome.checked["uncovered"], "the unknown rule R-1.01" in said(outcome)) == (1, True)


def test_commands_record_the_id_as_the_spec_has_it(project):
    assert "Linked BR-01 to TC-1." in frozen(project, "").cli("link", "br-001", "tc-01").out
    assert project.outcome().verdict == "PASS"
    assert "Unlinked BR-01 from TC-1." in project.cli("unlink", "BR-1", "TC-1").out
    assert "Excluded BR-01" in project.cli("exclude", "BR-1", "--reason", "duplicate").out
    assert "exclusion of BR-01" in project.cli("exclude", "BR-001", "--undo").out


def test_unlink_points_to_the_sheet_that_has_the_other_spelling(project):
    assert "written at cases.csv:2" in frozen(project, "BR-001").cli("unlink", "BR-001", "TC-1").err


def test_diff_asks_about_a_new_link_and_not_about_a_new_spelling(project):
    frozen(project, "BR-01").commit()
    out = project.edit("cases.csv", "BR-01", "BR-001").edit("cases.csv", "BR-02", "BR-2 BR-1").cli("diff").out
    assert ('"TC-2" now names BR-01.' in out, '"TC-1" now names' in out) == (True, False)


def test_the_report_to_sign_has_the_remark_and_the_spelling(project):
    frozen(project, "BR-001").cli("grid", "--output", project.root / "report.html")
    assert all(text in project.read("report.html") for text in ("1 link matched despite", ", as BR-001"))


def test_prove_unlinks_the_other_spelling(project):
    assert frozen(project, "br_001").cli("prove").code == 0


@pytest.mark.parametrize("typed", ["ADMIN-BR-01", "admin-BR-01", "관리자-BR-01", "APP2_BR-01", "TC-ADMIN-BR-01"])
def test_an_id_with_a_prefix_of_its_own_is_no_link(project, typed):
    assert frozen(project, typed).outcome().checked["covered"] == 1


@pytest.mark.parametrize("typed", ["TC-BR-01", "TC01_BR-01", "TC-7-BR-01", "REQ_BR-01", "test_door_BR-01", "req:BR-01"])
def test_a_name_that_is_made_from_an_id_links_it(project, typed):
    assert frozen(project, typed).outcome().checked["covered"] == 2


def test_a_prefix_sets_our_own_ids_apart_too(project):
    assert frozen(project, "ADMIN-R-1.1", "TC-R-1.2", "# A\n- Opens.\n- Shuts.\n", "").outcome().checked["covered"] == 1
