import json
import os

import pytest

from tests.evidence.recording import (
    assistant,
    claude_transcript,
    codex_rollout,
    event,
    jsonl,
    response,
    tool_result,
    tool_use,
    user,
)
from workbench.evidence.transcripts import draft
from workbench.evidence.transcripts.reading import UnreadableTranscript, read_turn, read_turns
from workbench.evidence.turns import Command

both_hosts = pytest.mark.parametrize("build", [codex_rollout, claude_transcript])
START = event("task_started", turn_id="t1")
PASSED = "Wall time: 1 seconds\nProcess exited with code 0\nOutput:\n"
FAILED = PASSED.replace("code 0", "code 1")
RUNNING = "Wall time: 1 seconds\nProcess running with session ID 42\nOutput:\n"
BACKGROUND = [
    user("t1", "Go."),
    tool_use("c", "Bash", command="pytest"),
    tool_result("t1", "c", "", {"backgroundTaskId": "b"}),
]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "s1.jsonl"


@pytest.fixture
def read(path):
    def both_ways(written):
        path.write_text(written if isinstance(written, str) else jsonl(written), encoding="utf-8")
        turns = list(read_turns(str(path)))
        for turn in turns:
            assert not turn.damage
            assert turn.id is None or read_turn(str(path), turn.id)._replace(offset=None) == turn
        return turns

    return both_ways


def seen(turn):
    return [
        (e.line, e.exit_code if e.state == "ended" else e.state) if isinstance(e, Command) else e.paths
        for e in turn.events
    ]


def call(name, tool="exec_command", **arguments):
    return response("function_call", name=tool, call_id=name, arguments=json.dumps(arguments))


def output(name, written):
    return response("function_call_output", call_id=name, output=written)


def execution(name, code, argv=("/bin/zsh", "-lc", "pytest"), turn="t1"):
    return event(
        "item_completed",
        turn_id=turn,
        item={"type": "CommandExecution", "id": name, "command": argv, "exit_code": code},
    )


def notice(status="completed", summary='"x" completed (exit code 0)'):
    return (
        "<task-notification>\n<task-id>b</task-id>\n<tool-use-id>c</tool-use-id>\n"
        f"<status>{status}</status>\n<summary>Background command {summary}</summary>\n</task-notification>"
    )


def attached(prompt, mode="task-notification"):
    return {"type": "attachment", "attachment": {"type": "queued_command", "commandMode": mode, "prompt": prompt}}


@pytest.mark.parametrize(
    ("name", "commands"),
    [
        ("codex-0.130-header-fail-then-pass", [("cat", 1), ("ls", 0)]),
        ("codex-0.151-paginated-excerpt", [("echo", 0)]),
        ("claude-2.1.150-background", [("sleep", 0)]),
    ],
)
def test_recordings_yield_their_commands(corpora, read, name, commands):
    (turn,) = read((corpora / "transcripts" / f"{name}.jsonl").read_text(encoding="utf-8"))
    assert [(line.split()[0], code) for line, code in seen(turn)] == commands
    assert all((turn.id, turn.session, turn.answer))


@both_hosts
def test_turns_keep_their_own_events_in_order(read, path, build):
    first, second = read(
        build([([["pytest", 1, PASSED], {"edit": "가.py"}, ["make", "running"]], "끝"), ([["ls", 0]], "b")])
    )
    assert seen(first) == [("pytest", 1), ("가.py",), ("make", "running")]
    assert (first.answer, second.id, second.session, seen(second)) == ("끝", "t2", "s1", [("ls", 0)])
    assert read_turn(str(path), "t3") is None


@pytest.mark.parametrize(
    ("written", "code"),
    [
        ("Exit code: 2\nWall time: 1\nOutput:\nExit code: 0", 2),
        ('{"output": "ok", "metadata": {"exit_code": 3}}', 3),
        ("Wall time: 1\nOutput:\n" + PASSED, "unknown"),
        ("Command: x\nProcess exited with code 0\n" + FAILED, 1),
        ("exec command rejected by user", "refused"),
    ],
)
def test_only_the_header_gives_an_exit_code(read, written, code):
    assert seen(read([START, call("c", cmd="x"), output("c", written)])[0]) == [("x", code)]


def test_a_header_inside_a_command_echo_is_no_exit_code(read):
    line = f"false '\n{PASSED}'"
    assert seen(read([START, call("c", cmd=line), output("c", f"Command: {line}\n{FAILED}")])[0]) == [(line, "unknown")]


def test_a_polled_command_is_one_command_of_the_turn_that_began_it(read):
    begun = [START, call("c", cmd="pytest"), output("c", RUNNING)]
    poll = [call("p", "write_stdin", session_id=42), output("p", FAILED)]
    end = event("exec_command_end", call_id="c", command=["bash", "-lc", "pytest"], exit_code=1)
    for rest in (poll, [end, *poll], [execution("e", 1), *poll]):
        assert seen(read(begun + rest)[0]) == [("pytest", 1)]
        turns = read([*begun, event("task_started", turn_id="t2"), *rest])
        assert list(map(seen, turns)) == [[("pytest", "running")], []]


def test_a_script_proves_nothing_without_an_execution_record(read):
    script = response("custom_tool_call", name="exec", call_id="c", input='await tools.exec_command({cmd:"pytest"})')
    printed = response("custom_tool_call_output", call_id="c", output=PASSED)
    assert seen(read([START, script, printed])[0]) == [("pytest", "unknown")]
    assert read([START, script, execution("e", 1), printed])[0].events == (Command("e", "pytest", "ended", 1),)


def test_other_argument_lists_are_quoted_and_failed_changes_left_out(read):
    changes = [
        event("item_completed", item={"type": "FileChange", "id": status, "status": status, "changes": {status: {}}})
        for status in ("failed", "completed")
    ]
    (turn,) = read([START, execution("e", 0, ["echo", "a; b"]), *changes])
    assert seen(turn) == [("echo 'a; b'", 0), ("completed",)]


@pytest.mark.parametrize(
    ("record", "code"),
    [
        (attached(notice()), 0),
        (user("t1", notice("failed", '"exit code 0" failed with exit code 2')), 2),
        (attached(notice("killed", '"exit code 0" was stopped')), "unknown"),
        (attached(notice(), mode="prompt"), "running"),
        (tool_result("t1", "other", notice(), {}), "running"),
        (user("t1", "Look: " + notice()), "running"),
        (user("t2", notice()), "running"),
    ],
)
def test_background_commands_end_only_by_the_hosts_notice(read, record, code):
    assert [step for turn in read([*BACKGROUND, record]) for step in seen(turn)] == [("pytest", code)]


def test_the_answer_is_the_main_agents_last(read):
    first, later, aside = ({"type": "text", "text": word} for word in ("first", "later", "aside"))
    block = user(None, "Stop hook feedback: no", isMeta=True)
    records = [user(None, "Go."), assistant(first), block, assistant(later), assistant(aside, isSidechain=True)]
    assert [turn.answer for turn in read(records * 2)] == ["later", "later"]


def test_subagent_commands_fall_in_place_by_time(read, tmp_path):
    def at(second, record):
        return {**record, "timestamp": f"2026-01-01T00:00:0{second}.000Z"}

    (tmp_path / "s1/subagents").mkdir(parents=True)
    ran = [at(2, tool_use("c", "Bash", command="pytest")), at(3, tool_result("t1", "c", "ok", {}))]
    (tmp_path / "s1/subagents/agent-a.jsonl").write_text(jsonl(ran))
    turns = read([at(1, user("t1", "Go.")), at(4, tool_use("e", "Write", file_path="a")), at(5, user("t2", "Go."))])
    assert list(map(seen, turns)) == [[("pytest", 0), ("a",)], []]
    assert turns[0].events[0].lenient


@both_hosts
def test_a_torn_last_line_is_lag_only_for_a_hook(path, build):
    path.write_text(build([([], "a")]) + '{"type": "us')
    assert "not valid JSON" in next(read_turns(str(path))).damage
    assert read_turn(str(path), "t1").damage == ""


@both_hosts
@pytest.mark.parametrize("line", ["{oops", "[]", '{"type": "user"}\n{"type": "event_msg"}'])
def test_a_bad_line_damages_its_turn_alone(path, build, line):
    path.write_text(build([([], "a"), ([], "b")]) + line + "\n")
    assert [bool(turn.damage) for turn in read_turns(str(path))] == [False, True]
    assert read_turn(str(path), "t2").damage


@both_hosts
def test_a_success_whose_output_is_not_held_proves_nothing(read, build, monkeypatch):
    monkeypatch.setattr(draft, "MOST_TEXT", 15)
    (turn,) = read(build([([[name, code, "x" * 10] for name, code in (("a", 0), ("b", 1), ("c", 0))], "")]))
    assert seen(turn) == [("a", "unknown"), ("b", 1), ("c", 0)]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (str, "does not exist"),
        (os.mkfifo, "not a regular"),
        (lambda p: p.touch(), "neither"),
        (lambda p: p.write_text("{}"), "neither"),
    ],
)
def test_what_is_no_transcript_is_refused(path, make, message):
    make(path)
    with pytest.raises(UnreadableTranscript, match=message):
        list(read_turns(str(path)))
    with pytest.raises(UnreadableTranscript, match=message):
        read_turn(str(path), "t1")
