"""Evidence outside the plain commands of a turn: subagents, other shells, scripts and late notices."""

import json

import pytest

from tests.evidence.recording import assistant, claude_transcript, event, jsonl, response, tool_result, tool_use, user
from workbench.evidence.audit import audit
from workbench.evidence.claims.tools import Tools

SAYS = assistant({"type": "text", "text": "All tests pass."})
RUN = [tool_use("c", "Bash", command="pytest"), tool_result("t", "c", "3 passed", {"stdout": "3 passed"})]
DONE = event("task_complete", turn_id="t", last_agent_message="All tests pass.")


def outcome(folder, text):
    (folder / "main.jsonl").write_text(text)
    (claim,) = list(audit(str(folder / "main.jsonl"), Tools()))[-1]["claims"]
    return claim["verdict"], claim["blocks"]


def at(second, *records):
    return [{**record, "timestamp": f"2026-01-01T00:00:{second:02}Z"} for record in records]


def test_a_turn_without_a_prompt_id_is_named_by_its_prompt(tmp_path):
    records = [{**record, "promptId": None, "uuid": "u"} for record in (user("t", "Go."), *RUN, SAYS)]
    assert outcome(tmp_path, jsonl(records)) == ("PASS", False)


@pytest.mark.parametrize(("junk", "expected"), [("", ("PASS", False)), ('{"type"', ("BLOCKED", True))])
def test_two_records_on_a_line_are_both_read(tmp_path, junk, expected):
    line = "".join(map(json.dumps, RUN)) + junk
    assert outcome(tmp_path, f"{jsonl([user('t', 'Go.')])}{line}\n{jsonl([SAYS])}") == expected


def test_a_subagents_run_is_read_from_the_parents_progress_records(tmp_path):
    copied = [{"type": "progress", "data": {"type": "agent_progress", "message": record}} for record in RUN]
    assert outcome(tmp_path, jsonl([user("t", "Go."), *copied, SAYS])) == ("PASS", False)


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ('{"exit_code": 0, "stdout": "3 passed"}', ("PASS", False)),
        ('{"exit_code": 1, "stdout": "3 passed"}', ("FAIL", True)),
        ("3 passed\nexit code 0", ("UNPROVEN", False)),
        ("3 passed\nexit code 1", ("UNPROVEN", True)),
    ],
)
def test_a_shell_behind_mcp_proves_only_by_a_field_of_its_result(tmp_path, said, expected):
    run = [tool_use("c", "mcp__box__run_command", command="pytest"), tool_result("t", "c", said, [])]
    assert outcome(tmp_path, jsonl([user("t", "Go."), *run, SAYS])) == expected


@pytest.mark.parametrize(("code", "blocks"), [(0, False), (1, True)])
def test_a_background_run_may_end_in_a_later_turn(tmp_path, code, blocks):
    notice = (
        "<task-notification><task-id>b</task-id><tool-use-id>c</tool-use-id><status>completed</status>"
        f"<summary>Done (exit code {code})</summary></task-notification>"
    )
    began = [user("t", "Go."), RUN[0], tool_result("t", "c", "Started", {"backgroundTaskId": "b"})]
    assert outcome(tmp_path, jsonl([*began, user("t2", notice), SAYS]))[1] is blocks


@pytest.mark.parametrize(("code", "blocks"), [(0, False), (1, True)])
def test_a_code_that_a_script_prints_counts_only_against_a_claim(tmp_path, code, blocks):
    printed = "Script completed\nOutput:\n" + json.dumps({"exit_code": code, "output": "...\n3 passed"})
    records = [
        {"type": "session_meta", "payload": {"id": "s"}},
        event("task_started", turn_id="t"),
        response("custom_tool_call", name="exec", call_id="c", input='text(await tools.exec_command({cmd:"pytest"}))'),
        response("custom_tool_call_output", call_id="c", output=printed),
    ]
    assert outcome(tmp_path, jsonl([*records, DONE])) == ("UNPROVEN", blocks)


@pytest.mark.parametrize(("edited_at", "expected"), [(2, ("PASS", False)), (4, ("UNPROVEN", True))])
def test_a_codex_subagents_rollout_is_merged_in_by_time(tmp_path, edited_at, expected):
    child = {"id": "kid", "source": {"subagent": {"thread_spawn": {"parent_thread_id": "s"}}}}
    ran = event("exec_command_end", call_id="k", command=["pytest"], exit_code=0)
    own = at(3, {"type": "session_meta", "payload": child}, event("task_started", turn_id="own"), ran)
    (tmp_path / "rollout-kid.jsonl").write_text(jsonl(own))
    spawn = response("function_call", name="spawn_agent", call_id="c", arguments="{}")
    began = at(1, {"type": "session_meta", "payload": {"id": "s"}}, event("task_started", turn_id="t"), spawn)
    edit = at(edited_at, event("patch_apply_end", call_id="e", changes={"a.py": {}}))
    assert outcome(tmp_path, jsonl([*began, *edit, *at(5, DONE)])) == expected


def test_the_history_that_a_forked_subagent_copies_proves_nothing(tmp_path):
    ran = event("exec_command_end", call_id="k", command=["pytest"], exit_code=0)
    first = [event("task_started", turn_id="old"), ran, event("task_complete", turn_id="old")]
    child = {"type": "session_meta", "payload": {"id": "kid", "parent_thread_id": "s"}}
    (tmp_path / "rollout-kid.jsonl").write_text(jsonl(at(3, child, *first)))
    spawn = response("function_call", name="spawn_agent", call_id="c", arguments="{}")
    before = at(1, {"type": "session_meta", "payload": {"id": "s"}}, *first)
    second = at(2, event("task_started", turn_id="t"), spawn, DONE)
    assert outcome(tmp_path, jsonl([*before, *second])) == ("UNPROVEN", False)


@pytest.mark.parametrize(("queued", "blocks"), [(True, False), (False, True)])
def test_a_queued_notice_ends_a_background_run_of_an_earlier_turn(tmp_path, queued, blocks):
    notice = (
        "<task-notification><task-id>b1</task-id><status>completed</status>"
        "<summary>Background command completed (exit code 0)</summary></task-notification>"
    )
    records = [{"type": "queue-operation", "content": notice}] if queued else []
    records += [user("t2", notice, permissionMode="default"), assistant({"type": "text", "text": "Fixed. Tests pass."})]
    (path := tmp_path / "t.jsonl").write_text(claude_transcript([([["pytest", "running"]], "")]) + jsonl(records))
    assert list(audit(str(path), Tools()))[-1]["blocks"] is blocks
