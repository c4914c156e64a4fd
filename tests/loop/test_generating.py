import json
import sys
from pathlib import Path

import pytest

from workbench.config.loop import GeneratorOptions
from workbench.loop.generating.asking import generate

END = {"type": "result", "subtype": "success", "is_error": False}
RECONNECT = {"type": "error", "message": "Reconnecting... 1/5"}
QUOTING = 'def f():\n    """Use:\n```python\nf()\n```\n"""\n'
DOCUMENT = "# Title\n\n```sh\nls\n```\n\ntext\n\n```\nbare\n```\n\nend\n"


def stream(*events):
    return "".join(json.dumps(event) + "\n" for event in events)


def says(text, **more):
    return {"type": "assistant", "message": {"content": [{"type": "text", "text": text}]}, **more}


def item(kind, **more):
    return {"type": "item.completed", "item": {"type": kind, **more}}


def run(code, **options):
    return generate(GeneratorOptions(command=(sys.executable, "-Sc", code), **options), "ask", suffix=".py")


@pytest.fixture
def answering(tmp_path):
    def answer(*replies, suffix=".py", code=0):
        for number, reply in enumerate(replies):
            (tmp_path / f"reply{number}").write_bytes(reply.encode(errors="surrogateescape"))
        script = f'cd "$0"; n=$(ls | grep -c prompt); cat > prompt$n; cat reply$n; exit {code}'
        return generate(GeneratorOptions(command=("sh", "-c", script, str(tmp_path))), "ask", suffix=suffix)

    return answer


@pytest.mark.parametrize(
    ("replies", "file"),
    [
        (["a = 1\r\n\nb = 2"], "a = 1\r\n\nb = 2"),
        (["It's:\n```python\na = 1\n```\nand\n```py\nb = 2\n```\n```sh\nls\n```\nBye"], "a = 1\nb = 2\n"),
        ([QUOTING], QUOTING),
        ([f"```python\n{QUOTING}```"], QUOTING),
        (["```python\na = 1\nb = ", "2\n```"], "a = 1\nb = 2\n"),
        (["```python\na = 1\nb = ", "Continuing:\n```python\nb = 2\n```"], "a = 1\nb = 2\n"),
        (["```python\na = 1\nb = 2\n", "```\na = 1\nb = 2\nc = 3\n```"], "a = 1\nb = 2\nc = 3\n"),
        (["```python\na = 1\n", "```\nThat is all."], "a = 1\n"),
        (["```python\nf()\nf()\n", "f()\n```"], "f()\nf()\nf()\n"),
        ([stream(says("```python\na = 1\n"), says("```python\nb = 2\n```"), END)], "a = 1\nb = 2\n"),
        ([stream(says("a = "), END | {"stop_reason": "max_tokens"}), stream(says("1\n"), END)], "a = 1\n"),
        ([stream(says("a = ", aborted=True), END), stream(says("1\n"), END)], "a = 1\n"),
        ([stream(item("agent_message", text="a = ")), "1\n"], "a = 1\n"),
        ([stream(RECONNECT, item("agent_message", text="a = 1"), {"type": "turn.completed"})], "a = 1"),
    ],
)
def test_the_file_is_assembled(answering, replies, file):
    assert answering(*replies)[:3] == ("whole", file, "")


@pytest.mark.parametrize("wrapper", ["{}", "Here:\n```markdown\n{}```\nBye", "````md\n{}````", "```\n{}```\n"])
def test_fences_inside_markdown_survive(answering, wrapper):
    assert answering(wrapper.format(DOCUMENT), suffix=".md").text == DOCUMENT


def test_a_long_answer_arrives_whole_over_two_cuts(answering, tmp_path):
    file = "".join(f"value_{n} = 'é{n}'\n" for n in range(12_000))
    first = f"```python\n{file[:70_001]}"
    assert answering(first, f"```python\n{file[69_900:150_003]}", f"{file[150_003:]}```").text == file
    prompt = (tmp_path / "prompt1").read_text()
    assert prompt.startswith("ask")
    assert prompt.endswith(first)


def test_the_rest_is_asked_for_eight_times(answering, tmp_path):
    assert "still cut off" in answering(*(f"```python\na = {n}\n" for n in range(12))).problem
    assert len(list(tmp_path.glob("prompt*"))) == 9


@pytest.mark.parametrize("code", [0, 1])
@pytest.mark.parametrize(
    "event",
    [
        {"type": "system", "subtype": "init", "tools": ["Bash"]},
        {"type": "system", "subtype": "init", "mcp_servers": [{"name": "x"}]},
        {"type": "assistant", "message": {"content": [{"type": "tool_use", "name": "Read"}]}},
        item("command_execution"),
        item("something_new"),
    ],
)
def test_any_sign_of_tools_contaminates(answering, event, code):
    assert answering("notice\n" + stream(event, says("a = 1"), END), code=code)[:2] == ("contaminated", "")


@pytest.mark.parametrize(
    "reply",
    ["", " \n", "a = '\udcff'", "```sh\nls\n```", stream(says("a"), END | {"is_error": True}), stream(says(3), END)],
)
def test_an_unusable_answer_fails(answering, reply):
    assert answering(reply)[:2] == ("failed", "")


def test_a_program_that_goes_wrong_says_how():
    assert "exited with 1: broke" in run("print('a'); raise SystemExit('broke')").problem
    assert "timed out" in run("import time; time.sleep(9)", timeout_seconds=0.1).problem
    assert "16 MB" in run("print('a' * 2**24)").problem
    assert generate(GeneratorOptions(command=("./absent",)), "", suffix=".py").state == "blocked"


def test_the_folder_is_empty_and_removed(monkeypatch):
    monkeypatch.setenv("OLDPWD", str(Path.cwd()))
    code = "import os; assert not os.listdir() and 'OLDPWD' not in os.environ; print(os.environ['PWD'], end='')"
    answer = run(code)
    assert answer.state == "whole"
    assert not Path(answer.text).exists()


@pytest.mark.parametrize(
    ("preset", "flags", "reply"),
    [
        ("claude", "--tools  --strict-mcp-config", stream(says("a"), END)),
        ("codex", "--disable shell_tool", stream(item("agent_message", text="a"), {"type": "turn.completed"})),
    ],
)
def test_a_preset_turns_tools_off(tmp_path, monkeypatch, preset, flags, reply):
    (tmp_path / preset).write_text(f'#!/bin/sh\necho "$*" > "$0.arguments"\nprintf %s \'{reply}\'\n')
    (tmp_path / preset).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert generate(GeneratorOptions(preset=preset, model="m"), "ask", suffix=".py")[:3] == ("whole", "a", "")
    arguments = (tmp_path / f"{preset}.arguments").read_text()
    assert flags in arguments
    assert "--model m" in arguments
