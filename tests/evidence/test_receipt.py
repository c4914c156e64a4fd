import json
from queue import SimpleQueue

import pytest

from workbench.engine.project import Project
from workbench.engine.session import Session
from workbench.evidence.contracts.contract import load_contract
from workbench.evidence.contracts.receipts import is_current
from workbench.evidence.contracts.running import verify

RECEIPT = ".completion-verifier/receipt.json"


def verified(project, script="true", output=None):
    check = {"id": "run", "type": "command", "command": ["sh", "-c", script], "timeout_seconds": 20}
    gate = {"id": "g", "kind": "receipt", "in": {"files": f"{output}/receipt.json" if output else RECEIPT}}
    project.write({"completion-verifier.yml": json.dumps({"version": 1, "gate": "done", "checks": [check]})})
    project.write({"workbench.yml": json.dumps({"version": 1, "gates": [gate]})})
    project.write({"src/deep/a.py": "one", ".gitignore": "*.log\n"})
    return verify(load_contract(project.root / "completion-verifier.yml"), output and project.root / output)


@pytest.mark.parametrize("with_git", [False, True])
@pytest.mark.parametrize(
    ("edit", "verdict"),
    [
        ({"src/deep/a.py": "two"}, "UNPROVEN"),
        ({"src/deep/a.py": None}, "UNPROVEN"),
        ({"new/b.py": ""}, "UNPROVEN"),
        ({"src/a.log": "x", "src/__pycache__/a.pyc": "x", ".workbench/notes": "x"}, "PASS"),
    ],
)
def test_only_a_change_of_source_makes_a_receipt_stale(project, with_git, edit, verdict):
    if with_git:
        project.write({"src/deep/a.py": "old"}).commit()
    receipt = verified(project)
    assert project.write(edit).outcome().verdict == verdict
    assert is_current(receipt, project.root / RECEIPT) == (verdict == "PASS")


def test_a_commit_changes_nothing_and_review_commands_work(project):
    verified(project)
    commit = project.commit()
    assert project.outcome().verdict == "PASS"
    assert [project.cli(name).code for name in ("diff", "prove")] == [0, 0]
    state = verified(project)["git"]["after"]
    assert (state["commit"], state["dirty"]) == (commit, False)


@pytest.mark.parametrize(("script", "verdict"), [("echo x >> src/deep/a.py", "UNPROVEN"), ("exit 1", "FAIL")])
def test_a_check_that_fails_or_edits_source_does_not_pass(project, script, verdict):
    verified(project, script)
    assert project.outcome().verdict == verdict


@pytest.mark.parametrize(("edit", "verdict"), [({"work_tree": None}, "UNPROVEN"), ({"schema_version": 2}, "BLOCKED")])
def test_a_receipt_of_another_version_does_not_pass(project, edit, verdict):
    assert project.write({RECEIPT: json.dumps(verified(project) | edit)}).outcome().verdict == verdict


def test_a_contract_that_git_ignores_could_be_swapped_so_it_proves_nothing(project):
    verified(project)
    project.write({".gitignore": "completion-verifier.yml\n"})
    receipt = verify(load_contract(project.root / "completion-verifier.yml"))
    assert (project.outcome().verdict, is_current(receipt, project.root / RECEIPT)) == ("UNPROVEN", False)


def test_an_output_folder_hides_no_source(project):
    verified(project, output="src")
    assert project.outcome().verdict == "PASS"
    assert project.write({"src/deep/a.py": "two"}).outcome().verdict == "UNPROVEN"


def test_no_program_of_the_repository_runs(project):
    project.write({".gitattributes": "* filter=mark\n", "src/deep/a.py": "old"}).commit()
    for key in ("filter.mark.clean", "core.fsmonitor"):
        project.git("config", key, "touch ran; cat")
    assert verified(project)["git"]["after"]["dirty"]
    assert (project.outcome().verdict, (project.root / "ran").exists()) == ("PASS", False)


def test_a_live_session_follows_the_tree(project):
    verified(project)
    snapshots = SimpleQueue()
    session = Session.on_disk(Project.find(project.root), snapshots.put)
    session.start()
    try:
        for text, verdict in (("one", "PASS"), ("two", "UNPROVEN"), ("one", "PASS")):
            project.write({"src/deep/a.py": text})
            while [result.verdict for result in snapshots.get(timeout=10).report.results] != [verdict]:
                pass
    finally:
        session.stop()


@pytest.mark.parametrize("quick", ["quick.yml", "sub/completion-verifier.yml"])
def test_a_quicker_contract_turns_the_gate_green_only_if_the_gate_names_it(project, quick):
    verified(project, "false")
    project.write({quick: (project.root / "completion-verifier.yml").read_text().replace("false", "true")})
    verdicts = []
    for option in ({}, {"contract": quick}):
        gate = {"id": "g", "kind": "receipt", "in": {"files": RECEIPT}, **option}
        project.write({"workbench.yml": json.dumps({"version": 1, "gates": [gate]})})
        verify(load_contract(project.root / quick), project.root / ".completion-verifier")
        verdicts.append(project.outcome().verdict)
    assert verdicts == ["BLOCKED", "PASS"]
