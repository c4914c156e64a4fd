"""Weakenings that only some gate kinds have, each with a harmless twin."""

import pytest

from tests.designs import KOREAN
from tests.gates.scenarios import SCENARIOS

ROW = "| 진입 | 우편함 화면 | 정상 | 로비에서 우편함이 열리는지 |\n"
OTHER_ROW = ROW.replace("열리는지", "닫히는지")


def pins(project):
    gate = "{id: g, kind: pinned, values: {files: pins.yml}, in: {files: a.yml}}"
    project.write(
        {"workbench.yml": f"version: 1\ngates: [{gate}]", "pins.yml": "a: 1\nb: 2\n", "a.yml": "a: 1\nb: 2\n"}
    )


def results(project):
    SCENARIOS["coverage"].build(project, results={"files": "r.xml"}, title="Old")
    project.write({"r.xml": '<testsuite><testcase name="1"/></testsuite>'})


def design(project):
    gate = "{id: g, kind: design, in: {files: d.md}}"
    project.write({"workbench.yml": f"version: 1\ngates: [{gate}]", "d.md": KOREAN.replace(ROW, ROW + OTHER_ROW)})


@pytest.mark.parametrize(
    ("kind", "build", "name", "weakening", "twin"),
    [
        ("pin-removed", pins, "pins.yml", ("b: 2\n", ""), ("a: 1\nb: 2\n", "{b: 2, a: 1}")),
        ("input-removed", results, "workbench.yml", ("  results:\n    files: r.xml\n", ""), ("Old", "New")),
        ("less-checked", design, "d.md", (OTHER_ROW, ""), (ROW + OTHER_ROW, OTHER_ROW + ROW)),
    ],
)
def test_a_weakening_exits_1_and_its_twin_0(project, kind, build, name, weakening, twin):
    build(project)
    project.commit()
    assert project.edit(name, *twin).cli("diff").code == 0
    project.git("checkout", ".")
    run = project.edit(name, *weakening).cli("diff", "--format", "json")
    assert run.code == 1
    assert kind in [change["kind"] for change in run.json["changes"]]


@pytest.mark.parametrize(
    ("edits", "code"),
    [
        ({"c/b.yml": "a: {text: hi}\nb: {text: hi}\nnote: {text: hurry}\n"}, 1),
        ({"c/b.yml": "a: {text: hi}\nb: {txt: hurry}\nnote: {text: hi}\n"}, 1),
        ({"c/b.yml": None, "c/old.yml": "text: hurry\n", "c/new.yml": "a: {text: x}\nb: {text: y}\n"}, 1),
        ({"c/b.yml": "a: {text: hi}\nb: {text: rest}\nnote: {text: hi}\n"}, 0),
    ],
)
def test_a_finding_that_only_moved_out_of_sight_is_not_fixed(project, tmp_path, edits, code):
    text = '{files: "c/*", exclude: "c/old*", select: "$..text"}'
    gate = f'{{id: g, kind: forbid, tokens: {{files: t.txt}}, in: {text}, skip: ["$.note"]}}'
    project.write({"workbench.yml": f"version: 1\ngates: [{gate}]", "t.txt": "hurry"})
    project.write({"c/b.yml": "a: {text: hi}\nb: {text: hurry}\nnote: {text: hi}\n"}).commit()
    report = tmp_path / "report.json"
    report.write_text(project.cli("check", "--format", "json").out)
    project.write(edits)
    assert [project.cli("diff", "--against", against).code for against in ("HEAD", report)] == [code, code]
