"""Where ids begin again, a result, a section or a link reaches only the case that it is about."""

import pytest

SPEC = "# Door\n- FR-1 It locks.\n- FR-2 It opens.\n"
INPUTS = r"spec: {files: spec.md}, cases: {files: cases.md}, rules: {files: lock.json}, own_ids: 'FR-\d+'"


def table(heading, labels, *rows):
    lines = (labels, "|".join("-" for _ in labels.split("|")), *rows)
    return f"## {heading}\n" + "".join(f"|{line}|\n" for line in lines) + "\n"


def results(heading, *cells):
    return table(heading, "ID|Result", *(f"TC-{index % 2 + 1}|{cell}" for index, cell in enumerate(cells)))


LOCK = table("Lock", "ID|Title|Rules", "TC-1|Locks|FR-1", "TC-2|Stays locked|FR-1")
OPEN = table("Open", "ID|Title|Rules", "TC-1|Opens|FR-2", "TC-2|Stays open|FR-2")


def outcome(project, cases, **inputs):
    more = "".join(f", {name}: {{files: {name}.csv}}" for name in inputs)
    config = f"version: 2\ngates: [{{id: g, kind: coverage, {INPUTS}{more}}}]"
    files = {f"{name}.csv": text for name, text in inputs.items()}
    project.write({"workbench.yml": config, "spec.md": SPEC, "cases.md": cases} | files).cli("freeze")
    return project.outcome()


def statuses(found):
    return [found.detail.results.status(index) for index in range(len(found.detail.cases))]


def test_a_result_that_fits_two_cases_blocks(project):
    [missing] = outcome(project, LOCK + OPEN + results("Results", "Pass", "Pass")).missing
    assert (missing.location.line, "not known whose row" in missing.detail) == (16, True)


@pytest.mark.parametrize(
    ("cases", "expected"),
    [
        (LOCK + OPEN + results("Open results", "Pass", "Fail"), "linked linked passed failed"),
        (LOCK + OPEN + results("Lock results", "Pass", "Fail"), "passed failed linked linked"),
        (LOCK + OPEN + table("Run", "ID|Area|Result", "TC-1|Open|Pass"), "linked linked passed linked"),
        (LOCK + OPEN + results("Run", "Pass", "Pass", "Pass", "Fail"), "passed passed passed failed"),
        (LOCK + results("Run", "Fail") + OPEN + results("Run", "Pass", "Pass"), "failed linked passed passed"),
        (LOCK + OPEN + "### TC-1: Opens\nStatus: Pass\n", "linked linked passed linked"),
        (LOCK + "### TC-1\nStatus: Pass\n" + OPEN + "### TC-1\nStatus: Fail\n", "passed linked failed linked"),
    ],
)
def test_a_name_or_the_order_tells_whose_result_it_is(project, cases, expected):
    assert statuses(outcome(project, cases)) == expected.split()


def test_a_section_that_fits_two_cases_blocks(project):
    [missing] = outcome(project, LOCK + OPEN + "### TC-1\nStatus: Pass\n").missing
    assert "not known whose section" in missing.detail


@pytest.mark.parametrize(
    "inputs", [{"results": "ID,Result\nTC-1,Pass\n"}, {"links": "Requirement,Test cases\nFR-2,TC-1\n"}]
)
def test_a_shared_id_in_another_file_is_in_doubt(project, inputs):
    found = outcome(project, LOCK + OPEN, **inputs)
    assert found.verdict == "UNPROVEN"
    assert found.findings[0].message.startswith('"TC-1" may also mean "TC-1 (Open)"')


def test_a_file_that_tells_the_series_apart_is_in_no_doubt(project):
    assert outcome(project, LOCK + OPEN, results="ID,Result\nTC-1,Pass\nTC-1 (Open),Pass\n").verdict == "PASS"


def test_ids_may_begin_again_from_those_of_a_later_table(project):
    first = table("Bell", "ID|Title|Rules", "B-1|Rings|", "B-2|Stops|")
    ids = [case.id for case in outcome(project, first + LOCK + OPEN).detail.cases]
    assert ids == ["B-1", "B-2", "TC-1", "TC-2", "TC-1 (Open)", "TC-2 (Open)"]
