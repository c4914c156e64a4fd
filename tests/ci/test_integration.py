"""The workbench as other programs meet it: Python, plug-ins, shells and pre-commit."""

import json
import os
import re
import shlex
import subprocess
import sys
import zipfile

import click
import jsonschema_rs
import pytest
import yaml
from click.shell_completion import BashComplete

import workbench
from tests.support import REPOSITORY, SAMPLES
from workbench.cli.main import workbench as workbench_command

PAGE = (REPOSITORY / "docs/extending.md").read_text(encoding="utf-8")
API_EXAMPLE, PLUG_IN, *_ = re.findall(r"^```python\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)


def python(*arguments, cwd=None, **env):
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=cwd, env={**os.environ, **env}, capture_output=True, text=True, check=False)


def test_the_api_gives_the_report_of_the_command_and_writes_nothing(project):
    before = project.copy(SAMPLES / "design-halt").snapshot()
    report = workbench.check(project.root)
    assert project.snapshot() == before
    run = project.cli("check", "--format", "json")
    assert report.to_json() == {key: value for key, value in run.json.items() if key != "basis"}
    assert report.exit_code == run.code == 14


def test_the_api_takes_one_name_and_refuses_an_unknown_one():
    assert {result.gate for result in workbench.check(SAMPLES / "korean", gates="sentences").results} == {"sentences"}
    with pytest.raises(workbench.WorkbenchError, match="sentences"):
        workbench.check(SAMPLES / "korean", gates=["sentenses"])


def test_the_api_example_runs():
    run = python("-c", API_EXAMPLE, cwd=SAMPLES / "korean")
    assert (run.returncode, run.stderr) == (1, "")
    assert "FAIL 이별 no-pressure" in run.stdout


def test_importing_the_package_imports_nothing_else():
    code = "import sys; before = set(sys.modules); import workbench; print(*set(sys.modules) - before)"
    assert python("-c", code).stdout == "workbench\n"


def test_the_plug_in_example_works_when_installed_from_its_own_wheel(project, tmp_path_factory):
    folder = tmp_path_factory.mktemp("plug-in")
    wheel, site = folder / "short_entries-1-py3-none-any.whl", str(folder / "site")
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("short_entries.py", PLUG_IN)
        for name, text in {
            "METADATA": "Metadata-Version: 2.1\nName: short-entries\nVersion: 1\n",
            "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            "entry_points.txt": "[workbench.gates]\nshort = short_entries:Short\nbroken = short_entries:Gone\n",
            "RECORD": "",
        }.items():
            archive.writestr(f"short_entries-1.dist-info/{name}", text)
    installed = python("-m", "pip", "install", "--no-index", "--no-deps", "--target", site, wheel)
    assert installed.returncode == 0, installed.stderr

    def run(*arguments):
        return python("-m", "workbench", *arguments, cwd=project.root, PYTHONPATH=site)

    config = "version: 1\ngates: [{id: brief, kind: short, items: {files: labels.yml}, at_most: 5}]"
    project.write({"workbench.yml": config, "labels.yml": "- Save\n"})
    assert "Unknown kind" in project.cli("check").err
    assert run("check").returncode == 0
    proof = run("prove", "--format", "json")
    assert (proof.returncode, "FAIL at labels.yml:1:" in proof.stdout) == (0, True)
    schema = run("schema")
    assert "broken is left out" in schema.stderr
    assert jsonschema_rs.is_valid(json.loads(schema.stdout), yaml.safe_load(config))
    assert not jsonschema_rs.is_valid(json.loads(schema.stdout), yaml.safe_load(config.replace("at_most", "most")))
    for labels, code in (("- Save it all\n", 1), ("[]\n", 3)):
        project.write({"labels.yml": labels})
        assert run("check").returncode == code


@pytest.mark.parametrize(("line", "offered"), [("sch", "schema"), ("check --form", "--format"), ("demo ko", "korean")])
def test_the_shell_completes(line, offered):
    words = {"COMP_WORDS": f"workbench {line}", "COMP_CWORD": str(len(line.split()))}
    assert python("-m", "workbench", _WORKBENCH_COMPLETE="bash_complete", **words).stdout == f"plain,{offered}\n"


def path_parameters(command=workbench_command, words=()):
    """The words that lead up to each parameter that takes a path, and how that should complete."""
    for parameter in command.params:
        if isinstance(parameter, click.Argument) and parameter.name in ("spec", "transcript"):
            yield " ".join(words), "file"
        elif shown := re.search("FILE|DIR|REPORT", parameter.metavar or ""):
            yield from ((" ".join([*words, flag]), "dir" if shown[0] == "DIR" else "file") for flag in parameter.opts)
    if isinstance(command, click.Group):
        for name in command.list_commands(None):
            yield from path_parameters(command.get_command(None, name), (*words, name))


def test_every_path_completes_as_a_file_or_a_folder():
    shell = BashComplete(workbench_command, {}, "workbench", "_WORKBENCH_COMPLETE")
    wanted = dict(path_parameters())
    assert {"slice", "claims audit", "verify --contract", "diff --against", "loop run --root"} <= wanted.keys()
    offered = {line: [item.type for item in shell.get_completions(line.split(), "")] for line in wanted}
    assert offered == {line: [kind] for line, kind in wanted.items()}


@pytest.mark.parametrize(("line", "code"), [("", 2), ("check", 2), ("hook claude", 1)])
def test_native_windows_gets_one_line_that_names_wsl(line, code):
    windows = "import sys; sys.platform = 'win32'; sys.modules.update(fcntl=None, termios=None, click=None)"
    run = python("-c", f"{windows}; from workbench.__main__ import main; main()", *line.split())
    assert (run.returncode, run.stdout, len(run.stderr.splitlines()), "WSL" in run.stderr) == (code, "", 1, True)


def test_the_version_is_printed():
    run = python("-m", "workbench", "--version")
    assert (run.returncode, run.stdout) == (0, f"workbench, version {workbench.__version__}\n")


def test_the_pre_commit_hook_stops_a_blocked_commit(project):
    (hook,) = yaml.safe_load((REPOSITORY / ".pre-commit-hooks.yaml").read_text())
    project.write({"workbench.yml": "version: 1\ngates: [{id: a, kind: parses, in: {files: gone.yml}}]"})
    assert project.cli(*shlex.split(hook["entry"])[1:]).code == 3
