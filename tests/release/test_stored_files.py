"""What the release stored opens whole, and takes effect."""

import json
import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
import yaml
from platformdirs import user_config_path

from tests.driving import running
from tests.release import stored
from tests.release.calls import PROJECTS
from tests.release.stored import restore
from tests.support import Sandbox, cli

PROGRAM = Path(sysconfig.get_path("scripts"), "workbench")


@pytest.fixture
def state(temporary_home):
    return Sandbox(temporary_home / ".local/state")


def verdicts(project, *selection):
    return [result["verdict"] for result in project.cli("check", "--format", "json", *selection).json["results"]]


def rule_states(project):
    (grid,) = project.cli("grid", "--format", "json").json["grids"]
    return {rule["id"]: rule["state"] for rule in grid["rules"]}


def test_a_lock_keeps_its_confirmed_and_its_suspect_links(project):
    states = rule_states(restore(project, "coverage"))
    assert states == {"R-1.1": "covered", "R-1.2": "covered", "R-1.3": "suspect", "R-1.4": "excluded"}
    assert project.cli("freeze", "--confirm", "R-1.3").code == 0
    assert verdicts(project) == ["PASS"]


def test_a_lock_that_is_written_again_loses_nothing_and_reuses_no_id(project):
    restore(project, "coverage").write({"spec.md": project.read("spec.md") + "- 선물에는 보낸 사람의 이름이 나온다\n"})
    (confirmation,) = json.loads(project.read("rules.lock.json"))["confirmations"]
    before = rule_states(project)
    assert project.cli("freeze").code == 0
    assert rule_states(project) == {**before, "R-1.6": "uncovered"}
    assert [key for key in ("by", "at") if confirmation[key] not in project.read("rules.lock.json")] == []


def test_notes_stay_beside_a_new_one_and_go_out_of_date_with_their_files(project):
    def outdated():
        return [note["outdated"] for note in project.cli("note", "--format", "json").json["notes"]]

    assert restore(project, "notes").cli("note", "phone", "Read again").code == 0
    assert outdated() == [False, False, True, False]
    project.edit("story.md", "하루", "이틀")
    assert outdated() == [True, False, True, False]


def test_a_receipt_passes_until_its_files_change(project):
    selection = ("--subject", "good", "--gate", "receipt")
    assert verdicts(restore(project, "kinds"), *selection) == ["PASS"]
    assert verdicts(project.edit("good/proof/greeting.txt", "hello", "hello again"), *selection) == ["UNPROVEN"]


@pytest.mark.parametrize("name", ["kinds", "options", "unproven"])
def test_a_report_shows_no_weakening_of_the_project_that_it_was_made_of(project, tmp_path, name):
    report = tmp_path / "report.json"
    report.write_text(json.dumps(stored.recorded_json(f"answers/check-{name}.json")["json"]))
    run = restore(project, "coverage" if name == "unproven" else name).cli("diff", "--against", report)
    assert run.code == 0, run.out + run.err


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ("at_most: 2", "at_most: 3", "threshold-lowered"),
        ('skip: ["$.rules"]', 'skip: ["$.rules", "$.title"]', "skip-widened"),
        ("  - {id: subset, kind: subset, items: tokens, of: runtime}\n", "", "gate-removed"),
    ],
)
def test_the_basis_of_a_report_shows_a_weakening(project, tmp_path, old, new, kind):
    report = tmp_path / "report.json"
    report.write_text(json.dumps(stored.recorded_json("answers/check-kinds.json")["json"]))
    run = restore(project, "kinds").edit("workbench.yml", old, new).cli("diff", "--against", report, "--format", "json")
    assert run.code == 1
    assert kind in [change["kind"] for change in run.json["changes"] if change["level"] == "weaker"]


def test_a_loop_record_spares_a_verified_item_until_its_prompt_changes(project):
    def first_item(command):
        return project.cli("loop", command, "--format", "json").json["items"][0]["verdict"]

    restore(project, "loop").edit("workbench.yml", '[grep, "^Dear"]', '["false"]')
    assert first_item("run") == "PASS"
    project.edit("prompt.md", "Copy", "Repeat")
    assert first_item("report") == "UNPROVEN"


@pytest.fixture
def halted(project, state):
    """A project that the release halted, and the folder with the record of that."""
    restore(project, "halt")
    return stored.copy_recorded("halts", Sandbox(state.root / stored.halts_folder(project.root)), project.root)


async def test_a_halt_and_its_send_back_are_in_the_review(project, halted):
    async with running(project.edit("design.md", "긴급", "세션")) as driver:
        await driver.sees("[-긴급-]{+세션+}", "1 of 3", "Reviewer", "리스크를 적어 주세요")


def test_a_halt_ends_at_a_pass(project, halted):
    assert project.cli("check").code == 14
    assert halted.snapshot()
    assert (
        project.edit("design.md", "긴급", "세션").edit("design.md", "수령 [PC", "수령 [HIGH] [PC").cli("check").code
        == 0
    )
    assert not halted.snapshot()


def stop(project, answer, command=(sys.executable, "-m", "workbench", "hook", "claude")):
    """The hook's decision on an answer that ends the recorded turn."""
    event = stored.claude_event(project.root, "Stop", last_assistant_message=answer)
    done = subprocess.run(command, input=event, capture_output=True, text=True, check=True)
    return json.loads(done.stdout or "{}")


@pytest.fixture
def turn(project, state):
    stored.copy_recorded("turns", Sandbox(state.root / "workbench/turns"), project.root)


def test_the_commands_of_a_recorded_turn_prove_one_claim_and_refute_another(project, turn):
    assert stop(project, "Lint passes.") == {}
    reply = stop(project, "All tests pass.")
    assert reply["decision"] == "block"
    assert "pytest test_prices.py" in reply["reason"]


def test_the_recorded_block_counts_as_the_first_of_three(project, turn):
    assert [stop(project, "All tests pass.").get("decision") for _ in range(3)] == ["block", "block", None]


async def test_a_recorded_turn_is_in_the_evidence_tab(project, turn):
    async with running(restore(project, "notes")) as driver:
        await driver.press("6")
        await driver.sees("All tests pass.")


@pytest.fixture
def installed(temporary_home, state):
    """A home in which the release installed its hooks, and was then upgraded in place."""
    home = Sandbox(temporary_home)
    for host, name in stored.SETTINGS_FILES.items():
        settings = stored.recorded_text(f"hooks/{host}.json").replace(stored.PROGRAM, shlex.quote(str(PROGRAM)))
        backup = {**stored.recorded_json(f"hooks/{host}-backup.json"), "installed": stored.digest(settings)}
        home.write({name: settings.encode()})
        state.write({stored.backup_file(home.root, host): json.dumps(backup)})
    return home


def test_an_installed_hook_is_found_and_still_blocks(project, installed, turn):
    hosts = cli("hook", "status", "--format", "json").json["hosts"]
    assert {host["host"] for host in hosts if host["state"] != "absent"} >= {"claude", "codex"}
    (hook,) = json.loads(installed.read(".claude/settings.json"))["hooks"]["Stop"][-1]["hooks"]
    assert stop(project, "All tests pass.", shlex.split(hook["command"]))["decision"] == "block"


@pytest.mark.parametrize("commands", [["uninstall"], ["install", "uninstall"]])
def test_uninstall_restores_the_settings_from_before_the_install(installed, commands):
    assert {cli("hook", command).code for command in commands} == {0}
    assert installed.read(".claude/settings.json") == stored.OWN_SETTINGS
    assert not (installed.root / ".codex/hooks.json").exists()


@pytest.fixture
def settings():
    """They give each released action a key, and choose a theme of the user's own."""
    return Sandbox(user_config_path("workbench")).copy(PROJECTS / "settings")


async def test_settings_remap_every_action_and_choose_a_theme(project, settings):
    colours = yaml.safe_load(settings.read("themes/paper.yml"))["colours"]
    async with running(restore(project, "notes")) as driver:
        await driver.press("w")
        await driver.sees("paused")
        assert "settings.yml" not in driver.text
        picture = driver.app.export_screenshot()
        assert [name for name in ("background", "text", "pass", "fail") if colours[name] not in picture] == []


async def test_an_action_that_was_gone_would_be_reported(project, settings):
    settings.edit("settings.yml", "fold_all:", "fold_everything:")
    async with running(restore(project, "notes")) as driver:
        await driver.sees("settings.yml", "fold_everything")
