import sys
import unicodedata

import pytest

from tests.gates.scenarios import PAGE, SCENARIOS, config
from tests.support import causes, places
from workbench.engine.project import Project
from workbench.gates.kinds.forbid import Forbid
from workbench.model import WorkbenchError
from workbench.review import why

FORBID = SCENARIOS["forbid"]
WORDS = {"id": "words", "kind": "forbid", **FORBID.gate}
SYNTAX = {"id": "syntax", "kind": "parses", "in": "pages"}


def with_gates(project, *gates, **sections):
    return FORBID.build(project).write({"workbench.yml": config(list(gates), inputs=FORBID.inputs, **sections)})


def reading(project, files, **options):
    gate = {"id": "g", "kind": "pattern", "pattern": "x", "in": {"files": files, **options}}
    return project.write({"workbench.yml": config([gate])})


@pytest.mark.parametrize("check", [lambda _: 1 / 0, lambda _: None, lambda _: sys.exit(0)])
def test_a_gate_that_crashes_is_blocked_and_the_others_go_on(project, monkeypatch, check):
    monkeypatch.setattr(Forbid, "check", check)
    words, syntax = with_gates(project, WORDS, SYNTAX).check().results
    assert (words.verdict, causes(words.outcome), syntax.verdict) == ("BLOCKED", ["crashed"], "PASS")


def test_after_halts_a_gate_and_brings_its_prerequisite_into_a_selection(project):
    with_gates(project, {**SYNTAX, "after": "words"}, WORDS)
    assert [(r.gate, r.verdict) for r in project.check(gates=["syntax"]).results] == [
        ("syntax", "PASS"),
        ("words", "PASS"),
    ]
    assert causes(project.write(FORBID.failing).outcome("syntax")) == ["halted"]


def test_an_unknown_gate_or_input_gets_the_nearest_name(project):
    with_gates(project, {**SYNTAX, "in": "page"})
    assert [(gap.cause, gap.near) for gap in project.outcome().missing] == [("undeclared", ("pages",))]
    with pytest.raises(WorkbenchError, match='Did you mean "syntax"'):
        project.check(gates=["SYNTAX"])


def test_a_deferred_gate_is_blocked_and_can_be_previewed(project):
    engine = FORBID.build(project, "FAIL", defer={"reason": "Not written yet"}).engine()
    (group,) = why.missing_inputs(engine.run().results)
    assert (group.missing.cause, group.missing.detail) == ("deferred", "Not written yet")
    assert [places(outcome) for _, outcome in why.previews(engine, group)] == [FORBID.places]
    assert engine.run().verdict == "BLOCKED"


@pytest.mark.parametrize(
    ("subject", "verdict", "why"),
    [
        ("pages: [a]", "PASS", []),
        ("pages: [a]\nsize: 2", "FAIL", []),
        ("pages: [a]\nsize: many", "BLOCKED", ["malformed"]),
        ("pages: [a]\nold: true", "BLOCKED", ["deferred"]),
        ("pages: [a, b]", "BLOCKED", ["no-file"]),
        ("pages: ['*']", "BLOCKED", ["no-file"]),
        ("pages: ['${subject.b}']\nb: a", "BLOCKED", ["no-file"]),
        ("pages: a", "BLOCKED", ["malformed"]),
        ("pages: []", "BLOCKED", ["empty"]),
        ("page: [a]", "BLOCKED", ["no-key"]),
        ("", "BLOCKED", ["empty"]),
    ],
)
def test_references_take_values_from_the_subject_literally(project, subject, verdict, why):
    gate = {
        "id": "g",
        "defer": {"when": "@.old == true", "reason": "${subject.name} is old"},
        "kind": "count",
        "in": {"files": "pages/${subject.pages[*]}.yml"},
        "of": "files",
        "equals": "${subject.size:-1}",
    }
    outcome = with_gates(project, gate, subjects={"files": "who/*.yml"}).write({"who/s.yml": subject}).outcome()
    assert (outcome.verdict, causes(outcome)) == (verdict, why)


def test_without_a_subject_file_the_gates_are_blocked(project):
    report = with_gates(project, SYNTAX, subjects={"files": "who/*.yml"}).write({"who/s.yaml": "a: b"}).check()
    assert [causes(result.outcome) for result in report.results] == [["no-file"]]
    assert [near.location.path for near in report.near_misses] == ["who/s.yaml"]


NFD = unicodedata.normalize("NFD", "d/글.md")


@pytest.mark.parametrize(
    ("files", "exclude", "read"),
    [
        ("d/s?.txt", None, ["d/s1.txt"]),
        ("d/**/*.txt", None, ["d/e/s2.txt", "d/s1.txt", "d/s10.txt"]),
        ("d/**/*.txt", "d/e", ["d/s1.txt", "d/s10.txt"]),
        ("./d/{s1,e/s2}.txt", None, ["d/e/s2.txt", "d/s1.txt"]),
        ("d/글.md", None, [NFD]),
    ],
)
def test_globs_choose_the_files(project, files, exclude, read):
    project.write(dict.fromkeys(["d/s1.txt", "d/s10.txt", "d/e/s2.txt", "d/.hidden/s3.txt", NFD], "x"))
    outcome = reading(project, files, **({"exclude": exclude} if exclude else {})).outcome()
    assert [finding.location.path for finding in outcome.findings] == read


@pytest.mark.parametrize("files", ["../beside/a.txt", "../beside/*.txt", "link/a.txt", "link.txt"])
def test_a_path_outside_the_root_blocks_unless_allowed(project, files):
    reading(project, files).write({"../beside/a.txt": "fine"})
    (project.root / "link").symlink_to("../beside")
    (project.root / "link.txt").symlink_to("../beside/a.txt")
    assert causes(project.outcome()) == ["outside-root"]
    assert Project.find(project.root, allow_outside=True).engine().run().verdict == "PASS"


def history(project):
    engine = project.engine()
    (task,) = engine.tasks().values()
    return why.history(project.root, engine.config, task, engine.result(task).outcome.missing[0])


@pytest.mark.parametrize("loss", [FORBID.blocking, {"tokens.yml": None}, {PAGE: None}, {PAGE: '"'}])
def test_history_names_the_last_commit_that_had_the_input(project, loss):
    FORBID.build(project).commit("Begin")
    last = project.write({"other.txt": "a"}).commit("Unrelated")
    assert history(project.write(loss)).endswith('"Unrelated"). The change since is not committed.')
    project.commit("Lose it")
    project.commit("Later")
    before = project.snapshot()
    assert history(project).startswith(f"Last present in commit {last[:7]} ")
    assert "not committed" not in history(project)
    assert project.snapshot() == before


def test_history_says_when_there_is_none(project):
    assert "not in a git repository" in history(FORBID.build(project, "BLOCKED"))
    project.commit()
    assert history(project) == "Never present in this file's git history."
