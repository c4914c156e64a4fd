import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.driving import running
from tests.evidence.recording import claude_transcript, codex_rollout
from tests.support import SAMPLES
from workbench.evidence.hooks import log
from workbench.evidence.hooks.handler import handle
from workbench.files.journal import Journal

PASSES = "All tests pass."
HOOK = [sys.executable, "-m", "workbench", "hook"]


def event(name, **fields):
    return {"hook_event_name": name, "session_id": "s1", "prompt_id": "t1", "turn_id": "t1", "cwd": "", **fields}


def bash(line, code=0, call="c1", output="", **fields):
    given = {"tool_name": "Bash", "tool_use_id": call, "tool_input": {"command": line}, **fields}
    if code:
        return event("PostToolUseFailure", error=f"Exit code {code}\n{output}", **given)
    return event("PostToolUse", **{"tool_response": {"stdout": output, "stderr": ""}, **given})


def recorded():
    records, _ = Journal(log.path_of("claude", "s1", "t1")).read()
    return records


def stop(host="claude", says=PASSES, **fields):
    return handle(host, event("Stop", last_assistant_message=says, **fields))


def test_new_evidence_unblocks():
    handle("claude", bash("pytest", 1, output="Exit code 0"))
    reply = stop()
    assert (reply["decision"], "exit code 1" in reply["reason"]) == ("block", True)
    handle("claude", bash("pytest", call="c2"))
    assert stop(stop_hook_active=True) is None
    assert stop(prompt_id="t2")["decision"] == "block"


def test_a_corrected_answer_unblocks():
    assert stop()["decision"] == "block"
    assert stop(says="I did not run the tests.") is None


def test_after_three_blocks_with_nothing_new_the_turn_ends_with_a_warning():
    for says in (PASSES, "Tests are green.", "테스트 통과"):
        handle("claude", bash("ls"))
        assert stop(says=says)["decision"] == "block"
    reply = stop()
    assert (list(reply), "still not proven" in reply["systemMessage"]) == (["systemMessage"], True)
    last = recorded()[-1]
    assert (last["blocked"], last["claims"][0]["verdict"]) == (False, "FAIL")


def test_an_edit_after_the_run_blocks():
    handle("claude", bash("pytest"))
    handle("claude", event("PostToolUse", tool_name="Edit", tool_use_id="e", tool_input={"file_path": "/p/a.py"}))
    assert "UNPROVEN" in stop()["reason"]


@pytest.mark.parametrize("missing", ["session_id", "prompt_id"])
def test_a_missing_id_is_blocked(missing):
    handle("claude", bash("pytest", **{missing: None}))
    assert "BLOCKED" in stop(**{missing: None})["reason"]


@pytest.mark.parametrize(("ran", "said"), [([["pytest", 0]], None), ([["pytest", 1]], "FAIL"), ([], "UNPROVEN")])
def test_codex_exit_codes_come_only_from_the_transcript(tmp_path, ran, said):
    (transcript := tmp_path / "t.jsonl").write_text(codex_rollout([(ran, PASSES)]))
    handle("codex", bash("pytest", tool_response="Process exited with code 0\n3 passed"))
    reply = stop("codex", transcript_path=str(transcript))
    assert (reply and reply["reason"].split("- ")[1].split(":")[0]) == said


def test_a_transcript_that_lags_does_not_hide_a_later_failure(tmp_path):
    (transcript := tmp_path / "t.jsonl").write_text(claude_transcript([([["pytest", 0]], "")]))
    handle("claude", bash("pytest", call="t1-c1"))
    handle("claude", bash("pytest", 1, call="t1-c2"))
    assert "FAIL" in stop(transcript_path=str(transcript))["reason"]


def test_a_projects_own_command_counts(project):
    project.write({"workbench.yml": "version: 1\nevidence: {commands: {tests: [./ci]}}\n", "sub/x": ""})
    handle("claude", bash("./ci"))
    assert [stop(cwd=str(project.root / "sub")) for _ in range(2)] == [None, None]


def test_state_is_private_redacted_and_pruned():
    secret = "ghp_" + "a1B2" * 9
    handle("claude", bash(f"TOKEN={secret} pytest", output=secret, session_id="../../old"))
    (old,) = Path(log.folder()).iterdir()
    assert secret not in old.read_text()
    assert (old.stat().st_mode & 0o777, old.parent.stat().st_mode & 0o777) == (0o600, 0o700)
    os.utime(old, (0, 0))
    stop()
    assert not old.exists()


def test_a_record_of_a_newer_version_blocks_and_is_left_untouched():
    handle("claude", bash("pytest"))
    (path := Path(log.path_of("claude", "s1", "t1"))).write_text('{"version": 2}\n')
    assert "BLOCKED" in stop()["reason"]
    assert path.read_text() == '{"version": 2}\n'


def test_recording_a_command_imports_nothing_slow():
    code = "import sys; from workbench.evidence.hooks.handler import serve; serve('claude'); print(*sys.modules)"
    event = json.dumps(bash("pytest"))
    imported = subprocess.run([sys.executable, "-c", code], input=event, capture_output=True, text=True, check=True)
    slow = {"pathlib", "dataclasses", "hashlib", "shutil", "subprocess", "tempfile", "workbench.model"}
    assert (len(recorded()), slow.intersection(imported.stdout.split())) == (1, set())


def test_parallel_hook_processes_lose_no_event():
    children = [subprocess.Popen([*HOOK, "claude"], stdin=subprocess.PIPE) for _ in range(16)]
    for number, child in enumerate(children):
        child.stdin.write(json.dumps(bash("pytest", call=f"c{number}", output="가" * 4000)).encode())
    for child in children:
        child.stdin.close()
    assert {child.wait() for child in children} == {0}
    assert len({record["command"][0] for record in recorded()}) == 16


def test_the_process_speaks_the_hosts_protocol():
    blocked = subprocess.run(
        [*HOOK, "codex"],
        input=json.dumps(event("Stop", last_assistant_message=PASSES)).encode(),
        capture_output=True,
        check=True,
    )
    assert set(json.loads(blocked.stdout)) == {"decision", "reason"}
    broken = subprocess.run([*HOOK, "codex"], input=b"{", capture_output=True, check=False)
    assert (broken.returncode, broken.stdout, b"Traceback" in broken.stderr) == (1, b"", False)


async def test_the_tab_follows_hooks_and_runs_a_contract_only_when_told(project):
    receipt = project.copy(SAMPLES / "evidence").root / ".completion-verifier/receipt.json"
    async with running(project, tab="evidence") as app:
        await app.sees("It has no receipt", "테스트 모두 통과했습니다")
        stop(says="Deployed to [/] production.", cwd=str(project.root))
        await app.sees("claude hook", "Deployed to [/] production.")
        await app.press("r")
        await app.sees("python3 -B -m unittest")
        await app.press("escape")
        assert not receipt.exists()
        await app.press("r", "enter")
        await app.sees("1 PASS", "as it is now", "Ran 2 tests")
        project.edit("prices.py", "100 -", "99 -")
        await app.sees("1 UNPROVEN", "is not of the work tree")
    written = json.loads(receipt.read_text())
    command, file = written["checks"]
    fields = {
        "schema_version gate verdict started_at finished_at working_directory": written,
        "contract git redaction_applied checks": written,
        "before after changed_during_run": written["git"],
        "commit tree dirty status_sha256": written["git"]["after"],
        "id type verdict reason evidence": command,
        "command command_sha256 started_at finished_at exit_code": command["evidence"],
        "timeout_seconds timed_out output_sha256": command["evidence"],
        "stdout stderr stdout_truncated stderr_truncated redaction_applied": command["evidence"],
        "path observed_at freshness size_bytes modified_at sha256 min_bytes": file["evidence"],
    }
    assert [name for names, holder in fields.items() for name in names.split() if name not in holder] == []
