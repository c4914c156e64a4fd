"""The released commands, flags, environment variables, entry points and Python names."""

import json
import os
import pty
import re
import subprocess
import sys
import tomllib
from importlib.metadata import entry_points
from xml.etree import ElementTree

import pytest
import yaml

import workbench
from tests.driving import running
from tests.release import interface, stored
from tests.release.stored import restore
from tests.support import REPOSITORY, Sandbox, cli

RELEASED = stored.recorded_json("interface.json")


def run(project, *arguments, **environment):
    command = [sys.executable, "-m", "workbench", *arguments]
    environment = {**os.environ, **environment}
    return subprocess.run(command, cwd=project.root, env=environment, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("command", RELEASED["commands"])
def test_a_command_takes_what_it_took_and_requires_no_more(command):
    released, now = RELEASED["commands"][command], interface.commands()[command]
    for name, old in released.items():
        new = now[name]
        assert new["values"] == old["values"] or (name.startswith("argument") and new["values"] == -1), name
        assert new["repeats"] or not old["repeats"], name
        assert not new["choices"] or (old["choices"] and set(old["choices"]) <= set(new["choices"])), name
    assert required(now.items()) <= required(released.items())


def required(parameters):
    return {name for name, parameter in parameters if parameter["required"]}


@pytest.mark.parametrize("name", RELEASED["python"])
def test_a_python_name_takes_what_it_took_and_requires_no_more(name):
    released, now = RELEASED["python"][name], interface.python_names()[name]
    by_position = [one["name"] for one in released if one["kind"] == "POSITIONAL_OR_KEYWORD"]
    assert [one["name"] for one in now if one["kind"] == "POSITIONAL_OR_KEYWORD"][: len(by_position)] == by_position
    assert {one["name"] for one in released} <= {one["name"] for one in now}
    assert required((one["name"], one) for one in now) <= required((one["name"], one) for one in released)


def test_a_report_has_its_attributes(project):
    report = workbench.check(restore(project, "notes").root, subjects="project", gates=["gentle", "syntax"])
    assert isinstance(report, workbench.Report)
    assert (report.verdict, report.exit_code, list(report.near_misses)) == (workbench.Verdict.FAIL, 1, [])
    assert report.summary == {"PASS": 1, "FAIL": 1, "BLOCKED": 0, "UNPROVEN": 0}
    assert report.to_json()["notices"] == list(report.notices)
    result = report.results[0]
    assert isinstance(result, workbench.Result)
    assert (result.subject, result.gate, result.kind, result.title) == ("project", "gentle", "forbid", "")
    assert result.verdict is workbench.Verdict.FAIL
    assert result.to_json()["reason"] == result.outcome.reason
    (finding,) = result.outcome.findings
    assert (finding.location[:5], "빨리 회복" in finding.message) == (("story.md", 3, 1, 3, 6), True)


def test_verdicts_errors_and_the_version_keep_their_names(project):
    names = ["PASS", "FAIL", "BLOCKED", "UNPROVEN"]
    assert [workbench.Verdict[name].value for name in names] == names
    assert issubclass(workbench.ConfigError, workbench.WorkbenchError)
    with pytest.raises(workbench.ConfigError):
        workbench.check(project.write({"workbench.yml": "version: 1\ngatez: []\n"}).root)
    assert workbench.__version__ in cli("--version").out


def test_a_plug_in_written_for_the_release_checks_and_proves(project):
    restore(project, "plug-in")
    assert run(project, "check", PYTHONPATH="site").returncode == 0
    proofs = json.loads(run(project, "prove", "--format", "json", PYTHONPATH="site").stdout)["results"]
    assert [result["proof"] for result in proofs] == ["killed", "unsupported"]
    project.edit("labels.yml", "Save", "Save it all")
    results = json.loads(run(project, "check", "--format", "json", PYTHONPATH="site").stdout)["results"]
    assert [[finding["message"] for finding in result["findings"]] for result in results] == [
        ["too long for labels"],
        ["'Save it all' is not one word"],
    ]
    assert results[0]["limit"] == "Length is counted in characters."


def test_the_script_and_the_pre_commit_hook_keep_their_names():
    assert "workbench" in tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]["scripts"]
    assert callable(entry_points(group="console_scripts")["workbench"].load())
    assert "workbench" in [hook["id"] for hook in yaml.safe_load((REPOSITORY / ".pre-commit-hooks.yaml").read_text())]


@pytest.mark.parametrize(
    "line",
    ["check --no-such-flag", "check --gate absent", "check --config absent.yml", "diff --against absent", "open"],
)
def test_bad_usage_exits_with_2(project, line):
    assert restore(project, "notes").cli(*line.split()).code == 2


def test_an_interrupt_exits_with_130(project):
    restore(project, "plug-in").edit("site/short_labels.py", "findings = [", "signal.raise_signal(2); findings = [")
    project.edit("site/short_labels.py", "from workbench", "import signal\nfrom workbench")
    assert run(project, "check", PYTHONPATH="site").returncode == 130


def test_the_ci_formats_name_the_finding_and_keep_the_exit_code(project):
    restore(project, "notes")
    runs = {name: project.cli("check", "--format", name) for name in ("sarif", "junit", "github", "markdown")}
    assert {one.code for one in runs.values()} == {1}
    (result,) = runs["sarif"].json["runs"][0]["results"]
    assert (result["ruleId"], result["level"]) == ("gentle", "error")
    assert stored.recorded_json("answers/note.json")["json"]["notes"][0]["finding"] in json.dumps(result)
    assert len(ElementTree.fromstring(runs["junit"].out).findall(".//testcase/failure")) == 1
    assert re.search(r"^::error .*file=story.md,line=3,", runs["github"].out, re.MULTILINE)
    assert "story.md" in runs["markdown"].out


def test_init_demo_and_schema_write_what_check_and_editors_read(project, tmp_path):
    assert project.write({"tokens.txt": "hurry\n", "a.md": "Do hurry.\n"}).cli("init").code == 0
    assert project.cli("check").code == 1
    assert cli("demo", "design-halt", "--to", tmp_path / "demo").code == 0
    assert Sandbox(tmp_path / "demo").cli("check").code == 14
    assert "gates" in cli("schema").json["properties"]


def test_xdg_state_home_moves_the_state(project, tmp_path):
    assert run(restore(project, "halt"), "check", XDG_STATE_HOME=str(tmp_path / "state")).returncode == 14
    assert Sandbox(tmp_path / "state/workbench").snapshot()


@pytest.mark.parametrize(("variable", "host"), [("CODEX_HOME", "codex"), ("CLAUDE_CONFIG_DIR", "claude")])
def test_a_variable_moves_the_settings_of_an_agent(tmp_path, monkeypatch, variable, host):
    monkeypatch.setenv(variable, str(tmp_path))
    assert cli("hook", "install", host).code == 0
    assert [f"hook {host}" in path.read_text() for path in tmp_path.iterdir()] == [True]


@pytest.mark.parametrize("debug", ["1", ""])
def test_workbench_debug_shows_a_traceback(project, debug):
    broken = "import os, runpy; os.mkdir = None; runpy.run_module('workbench', run_name='__main__')"
    command = [sys.executable, "-B", "-c", broken, "demo", "--to", project.root / "demo"]
    done = subprocess.run(command, env={**os.environ, "WORKBENCH_DEBUG": debug}, capture_output=True, check=False)
    assert (done.returncode != 0, b"Traceback" in done.stderr) == (True, bool(debug))


@pytest.mark.parametrize("no_color", ["1", ""])
def test_no_color_turns_colour_off(project, no_color):
    screen, terminal = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": no_color}
    command = [sys.executable, "-m", "workbench", "check", "-q"]
    subprocess.run(command, cwd=restore(project, "notes").root, env=environment, stdout=terminal, check=False)
    os.close(terminal)  # Otherwise the read would wait for ever if nothing was printed.
    shown = os.read(screen, 4096)
    os.close(screen)
    assert (b"FAIL" in shown, b"\x1b[" in shown) == (True, not no_color)


def test_workbench_replay_url_is_given_to_a_replay_layer(project):
    client = "import os, urllib.request as r; r.urlopen(os.environ['WORKBENCH_REPLAY_URL'] + '/greeting')"
    layer = {"id": "calls", "replay": "capture.yml", "command": [sys.executable, "-c", client]}
    restore(project, "loop").edit("workbench.yml", "{id: same, gate: gentle}", json.dumps(layer))
    project.write({"capture.yml": "exchanges: [{request: {method: GET, path: /greeting}, response: {status: 200}}]"})
    assert project.cli("loop", "run").code == 0


@pytest.mark.parametrize("variable", ["VISUAL", "EDITOR"])
async def test_a_variable_names_the_editor(project, tmp_path, monkeypatch, variable):
    opened = tmp_path / "opened"
    monkeypatch.setenv("EDITOR", "false")
    monkeypatch.setenv(variable, f"sh -c 'touch {opened}'")
    async with running(restore(project, "halt")) as driver:
        await driver.sees("design.md:11")
        await driver.press("e")
        await driver.until(opened.exists)
