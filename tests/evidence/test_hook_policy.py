"""Notices, the evidence beyond a turn's own commands, and the repository, as a live hook sees them."""

import json
import shlex
import subprocess

import pytest

from tests.evidence.recording import claude_transcript
from tests.evidence.test_hooks import PASSES, bash, event
from tests.support import cli
from workbench.evidence.hooks.handler import handle

EDIT = {"tool_name": "Edit", "tool_use_id": "e", "tool_input": {"file_path": "a.py"}}


def reply(says=PASSES, host="claude", **fields):
    answer = handle(host, event("Stop", last_assistant_message=says, **fields), strict=False)
    if answer and answer.get("systemMessage", "").startswith("workbench notice:"):
        return "notice"
    return answer and answer["decision"]


@pytest.mark.parametrize(("flags", "key"), [([], "systemMessage"), (["--strict"], "decision")])
def test_the_installed_command_carries_the_policy(temporary_home, flags, key):
    cli("hook", "install", "claude", *([] if flags else ["--strict"]))
    cli("hook", "install", "claude", *flags)
    (group,) = json.loads((temporary_home / ".claude/settings.json").read_text())["hooks"]["Stop"]
    (hook,) = group["hooks"]
    handle("claude", bash("pytest | tail", output="3 passed"))
    stop = json.dumps(event("Stop", last_assistant_message=PASSES))
    done = subprocess.run(shlex.split(hook["command"]), input=stop, capture_output=True, text=True, check=True)
    (status,) = cli("hook", "status", "claude", "--format", "json").json["hosts"]
    assert (key in json.loads(done.stdout), status["state"], status["strict"]) == (True, "installed", bool(flags))


def test_status_says_that_an_earlier_releases_hook_stays_strict(temporary_home):
    cli("hook", "install", "codex", "--strict")
    path = temporary_home / ".codex/hooks.json"
    path.write_text(path.read_text().replace("|mcp__.*", ""))
    assert "stays strict until" in cli("hook", "status", "codex").out


def test_a_notice_is_given_once():
    handle("claude", bash("pytest | tail", output="3 passed"))
    assert [reply(), reply()] == ["notice", None]


def test_a_run_of_an_earlier_turn_gets_a_notice_until_source_is_edited():
    handle("claude", bash("pytest"))
    assert (reply(prompt_id="t2"), reply(prompt_id="t2", session_id="s10")) == ("notice", "block")
    handle("claude", event("PostToolUse", prompt_id="t3", **EDIT))
    assert reply(prompt_id="t4") == "block"


def test_an_earlier_turn_is_found_in_the_transcript(tmp_path):
    (path := tmp_path / "t.jsonl").write_text(claude_transcript([([["pytest", 0]], ""), ([], PASSES)]))
    assert reply(prompt_id="t2", transcript_path=str(path)) == "notice"


def test_an_interrupted_run_blocks():
    handle("claude", bash("pytest", tool_response={"stdout": "3 passed", "interrupted": True}))
    assert reply() == "block"


def test_exit_code_1_that_the_host_calls_success_blocks():
    handle("claude", bash("pytest && fgrep x y", tool_response={"stdout": "", "returnCodeInterpretation": "None"}))
    assert reply() == "block"


def test_powershell_is_a_shell():
    handle("claude", bash("pytest", tool_name="PowerShell"))
    assert reply() is None


def test_claude_code_gets_the_warning_before_its_own_limit():
    for number in range(8):
        handle("claude", bash("pytest", 1, call=f"c{number}"))
        last = handle("claude", event("Stop", last_assistant_message=PASSES))
    assert "still not proven" in last["systemMessage"]


def test_a_codex_subagents_commands_and_edits_count_for_its_parent():
    child = {"turn_id": "own", "agent_id": "kid"}
    handle("codex", bash("pytest", tool_response="3 passed", **child))
    assert reply(host="codex") == "notice"
    handle("codex", event("PostToolUse", **EDIT, **child))
    assert reply(host="codex") == "block"


def test_a_commit_is_looked_up_in_the_repository(project):
    name = project.write({"a": "1"}).commit()[:12]
    handle("claude", bash("git commit -m a | tail", output=f"[main {name}] a"))
    assert reply(f"Committed as {name}.", cwd=str(project.root)) is None
    handle("claude", bash("git commit -qm b", prompt_id="t2"))
    assert reply("Committed as 0a1b2c3.", cwd=str(project.root), prompt_id="t2") == "block"


def test_a_level_branch_or_an_old_commit_stands_in_for_no_run(project):
    name = project.write({"a": "1"}).commit()[:12]
    project.git("update-ref", "refs/remotes/origin/main", "HEAD")
    here = {"cwd": str(project.root)}
    assert reply("I pushed the fix.", **here) == "block"
    handle("claude", bash("git push | tail -1", output="hint: use 'git pull' before pushing again.", prompt_id="t2"))
    assert reply("Pushed.", prompt_id="t2", **here) == "block"
    handle("claude", bash("git push", output="Everything up-to-date", prompt_id="t3"))
    assert reply("Pushed.", prompt_id="t3", **here) == "notice"
    handle("claude", bash("git commit -am x | tail -1", output="hook says no", prompt_id="t4"))
    assert reply(f"Committed as {name}.", prompt_id="t4", **here) == "block"


def test_status_says_when_the_host_runs_no_hooks(temporary_home):
    assert "--project" in cli("hook", "status").out
    assert "It is strict" in cli("hook", "install", "claude", "--strict").out
    path = temporary_home / ".claude/settings.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"disableAllHooks": True}))
    assert "does not run" in cli("hook", "status", "claude").out


def test_a_push_is_held_against_the_remote_tracking_branch(project):
    project.write({"a": "1"}).commit()
    project.git("remote", "add", "origin", "../nowhere")
    project.git("update-ref", "refs/remotes/origin/main", "HEAD")
    project.git("branch", "--set-upstream-to", "origin/main")
    handle("claude", bash("git push 2>&1 | tail -1", output="  1a..2b  main -> main"))
    assert reply("Pushed.", cwd=str(project.root)) is None
    project.write({"a": "2"}).commit()
    assert reply("Pushed.", cwd=str(project.root)) == "block"
    assert reply("I pushed the first commit. The second is local.", cwd=str(project.root)) == "notice"
