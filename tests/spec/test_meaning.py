"""What is part of a rule's meaning, and what the lock keeps of it."""

import json
import subprocess

import pytest

GATE = "id: g, kind: coverage, spec: {files: spec.md}, cases: {files: cases.csv}, rules: {files: lock.json}"


def covered(project, spec, options=""):
    """A frozen spec, with one case that is linked to every rule."""
    project.write({"workbench.yml": f"version: 1\ngates:\n  - {{{GATE}, {options}}}\n", "spec.md": spec})
    assert project.cli("freeze").code == 0
    names = " ".join(rule["id"] for rule in lock(project)["rules"])
    return project.write({"cases.csv": f"ID,Title,Rules\nTC-1,Everything,{names}\n"})


def lock(project):
    return json.loads(project.read("lock.json"))


def states(project):
    (grid,) = project.cli("grid", "--format", "json").json["grids"]
    return {rule["text"]: rule["state"] for rule in grid["rules"]}


@pytest.mark.parametrize(
    ("spec", "old", "new"),
    [
        ("# Lockers\n## Above 10 kg\n- It opens\n", "10 kg", "7 kg"),
        ("# Staff\n## Doors\n- It opens\n", "Staff", "Visitors"),
        ("# 1.5 metres away\n- It opens\n", "1.5", "2.5"),
        ("# Staff\n- Hi\n- It opens\n# Visitors\n- Ho\n", "- It opens\n# Visitors\n", "# Visitors\n- It opens\n"),
        ("At night the door does this:\n\n- Hi\n- It opens\n", "night", "noon"),
        ("The following holds at night.\n\n- Hi\n  - It opens\n", "night", "noon"),
        ("At night the door does this:\n\n> It opens\n", "night", "noon"),
        ("**Staff**\n\n- It opens\n", "Staff", "Visitors"),
        ("Staff:\n\nHi there.\n\nIt opens\n", "Staff", "Visitors"),
        ("**1. Staff**\n\nIt is quiet there.\n\nIt opens\n", "Staff", "Visitors"),
        ("**A**\n\nHi.\n\nIt opens\n\n**B**\n\nHo.\n", "It opens\n\n**B**\n\nHo.", "**B**\n\nHo.\n\nIt opens"),
        ("Staff may do all of these:\n\n|It opens|\n|-|\n", "Staff", "Visitors"),
        ('!!! note "Staff"\n\n    It opens\n', "Staff", "Visitors"),
        ("1. It beeps\n1. It opens\n", "1. It beeps\n1. It opens", "1. It opens\n1. It beeps"),
        ("1. Hi\n2. Ho\n   - It opens\n", "1. Hi\n", "1. Hi\n1. Ha\n"),
        ("<ol><li>Hi</li><li>It opens</li></ol>\n", "<li>Hi</li>", "<li>Hi</li><li>Ha</li>"),
        ("① Hi\n② It opens\n", "① Hi\n② It opens", "① It opens\n② Hi"),
        ("□ Staff\n ○ It opens\n", "Staff", "Visitors"),
        ("□ Staff\n- It opens\n", "Staff", "Visitors"),
        ("- [x] It opens\n", "[x]", "[ ]"),
        ("☑ It opens\n", "☑", "☐"),
        ("It opens\n\n```\nwait = 2 * tries\n```\n", "2 *", "3 *"),
        ("It opens\n\n```\n" + "x = 1\n" * 99 + "y = 2\n```\n", "y = 2", "y = 3"),
        ("# Door\n```\nwait = 2\n```\nIt opens\n", "= 2", "= 3"),
        ("It opens\n\n$$w = 2t$$\n", "2t", "3t"),
    ],
)
def test_a_change_of_meaning_makes_links_suspect(project, spec, old, new):
    assert covered(project, spec).outcome().verdict == "PASS"
    assert project.edit("spec.md", old, new).outcome().verdict != "PASS"
    project.cli("freeze")
    assert states(project)["It opens"] == "suspect"
    (rule,) = [rule for rule in lock(project)["rules"] if rule["text"] == "It opens"]
    assert rule["reworded_at"]
    project.write({"spec.md": spec}).cli("freeze")
    assert states(project)["It opens"] == "covered"


@pytest.mark.parametrize(
    ("spec", "old", "new"),
    [
        ("# 1. Hall\n- Hi\n# 2. Door\n## 2.1 Lock\n- It opens\n", "2. Door\n## 2.1", "3. Door\n## 3.1"),
        ("- Hi\n- It opens\n", "- Hi\n- It opens", "- It opens\n- Hi"),
        ("The hall is warm.\n\n- It opens\n", "warm", "cold"),
        ("1. Hi\n2. It opens\n", "2.", "1."),
        ("- [x] It opens\n", "[x]", "[X]"),
    ],
)
def test_a_change_of_layout_leaves_links_alone(project, spec, old, new):
    covered(project, spec).edit("spec.md", old, new).cli("freeze")
    assert states(project)["It opens"] == "covered"


OLD_SPEC = "# Door\n\nAuthor: Kim\n\nSteps:\n\n1. It beeps\n2. It opens\n\n```\nwait = 2\n```\n\n□ 직원\n○ 통과\n"
OLD_RULES = ["Author: Kim", "Steps:", "It beeps", "It opens", "□ 직원 ○ 통과"]


@pytest.fixture
def version_1(project):
    rules = [{"id": f"R-1.{n}", "section": "R-1", "text": text} for n, text in enumerate(OLD_RULES, 1)]
    sections = [{"id": "R-1", "heading": "Door", "level": 1, "spec": "spec.md"}]
    covered(project, OLD_SPEC).write({"cases.csv": "ID,Title,Rules\nTC-1,All,R-1.1 R-1.2 R-1.3 R-1.4 R-1.5\n"})
    return project.write({"lock.json": json.dumps({"version": 1, "sections": sections, "rules": rules})})


def commit(project):
    for command in ("init -q", "add -A", "-c user.name=a -c user.email=a@example.invalid commit -qm base"):
        subprocess.run(["git", *command.split()], cwd=project.root, check=True)
    return project


def weakenings(project):
    changes = project.cli("diff", "--against", "HEAD", "--format", "json").json["changes"]
    return {change["kind"] for change in changes if change["level"] == "weaker"}


def test_the_upgrade_keeps_every_id_and_makes_nothing_suspect(version_1):
    assert commit(version_1).outcome().checked["covered"] == 5
    version_1.cli("freeze")
    assert lock(version_1)["version"] == 2
    assert states(version_1) == {**dict.fromkeys([*OLD_RULES[:4], "직원"], "covered"), "통과": "uncovered"}
    assert weakenings(version_1) == set()


def test_a_heading_that_changed_under_a_version_1_lock_is_still_seen(version_1):
    version_1.edit("spec.md", "# Door", "# Gate").cli("freeze")
    assert states(version_1)["It opens"] == "suspect"


def test_an_excluded_section_does_not_take_in_a_later_rule(project):
    project.write({"ex.yml": "- {section: Mood, reason: not-testable}\n"})
    covered(project, "# Door\n- It opens\n# Mood\n- It is warm\n", "exclusions: {files: ex.yml}")
    assert "R-2.2" in project.edit("spec.md", "warm\n", "warm\n- It locks\n").cli("freeze").out
    project.cli("freeze")
    assert states(project) == {"It opens": "covered", "It is warm": "excluded", "It locks": "uncovered"}
    project.edit("ex.yml", "}\n", "}\n- {rule_id: R-2.2, reason: other-spec}\n")
    assert project.outcome().verdict == "PASS"


def test_a_section_that_is_excluded_afterwards_is_excluded_whole(project):
    project.write({"ex.yml": "- {rule_id: R-2.1, reason: not-testable}\n"})
    covered(project, "# Door\n- It opens\n# Mood\n- It is warm\n", "exclusions: {files: ex.yml}")
    project.edit("spec.md", "warm\n", "warm\n- It is calm\n").cli("freeze")
    assert project.edit("ex.yml", "rule_id: R-2.1", "section: R-2").outcome().verdict == "PASS"


@pytest.mark.parametrize(("old", "new"), [("opens", "stays shut"), ("Door", "Gate"), ("[x]", "[ ]")])
def test_a_lock_that_was_deleted_and_frozen_again_is_a_weakening(project, old, new):
    commit(covered(project, "# Door\n- [x] It opens at noon\n")).edit("spec.md", old, new).cli("freeze")
    project.cli("freeze", "--confirm-all")
    assert weakenings(project) == set()
    project.write({"lock.json": None}).cli("freeze")
    assert weakenings(project) == {"lock-replaced"}


def test_deleting_the_lock_does_not_quietly_clear_a_suspect_link(project):
    covered(project, "- It opens at noon\n").edit("spec.md", "noon", "night").cli("freeze")
    commit(project).write({"lock.json": None}).cli("freeze")
    assert weakenings(project) == {"lock-replaced"}


@pytest.mark.parametrize("path", ["spec.txt", "SPEC"])
def test_a_text_file_that_version_1_read_as_markdown_keeps_its_ids(project, path):
    spec = "Door\n====\n\n1. It *opens*\n   - for staff\n\n| Key | Opens |\n|-|-|\n| Red | all |\n"
    texts = [("It opens", ""), ("for staff", "It opens"), ("Key: Red · Opens: all", "")]
    rules = [{"id": f"R-1.{n}", "section": "R-1", "text": a, "context": b} for n, (a, b) in enumerate(texts, 1)]
    sections = [{"id": "R-1", "heading": "Door", "level": 1, "spec": path}]
    project.write({"workbench.yml": f"version: 1\ngates: [{{{GATE.replace('spec.md', path)}}}]", path: spec})
    project.write({"lock.json": json.dumps({"version": 1, "sections": sections, "rules": rules})})
    project.write({"cases.csv": "ID,Title,Rules\nTC-1,All,R-1.1 R-1.2 R-1.3\n"})
    for _ in range(3):
        assert project.outcome().verdict == "PASS"
        project.cli("freeze")
    assert [rule["id"] for rule in lock(project)["rules"]] == ["R-1.1", "R-1.2", "R-1.3"]
