"""The tutorial's commands print what it shows."""

import os
import re
import shlex
import subprocess

from tests.support import REPOSITORY, cli

TUTORIAL = REPOSITORY / "docs/tutorial.md"
STEP = re.compile(r"^\$ (.*)\n((?:(?!\$ |```).*\n)*)", re.MULTILINE)


def run(command):
    """The exit code and the output."""
    program, *arguments = shlex.split(command)
    if program == "workbench":
        done = cli(*arguments)
        return done.code, done.out + done.err
    if program == "cd":
        os.chdir(*arguments)
        return 0, ""
    done = subprocess.run([program, *arguments], capture_output=True, text=True, check=True)
    return 0, done.stdout


def test_tutorial_goes_from_fail_to_pass_to_blocked_with_the_output_shown(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    verdicts = []
    for command, shown in STEP.findall(TUTORIAL.read_text(encoding="utf-8")):
        code, out = run(command)
        assert out == shown, command
        verdicts += [code] if command.startswith("workbench check") else []
    assert verdicts == [1, 0, 3, 1]
