"""Runs the release on `projects/`, and keeps what it writes and prints in `recorded/`.

    python -m tests.release.record BIN

BIN is the `bin` folder of a virtual environment with commit a035750 installed. Record again only to hold more of
that release, never to make a failing test pass.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.release import stored
from tests.release.calls import CALLS, PROJECTS, RECORDED
from tests.support import Sandbox

SEND_BACK = """
from workbench.engine.halts import SendBacks
from workbench.engine.project import Project
project = Project.find(".")
SendBacks(project).add(project.engine().run().results[0], "리스크를 적어 주세요")
"""


class Release:
    def __init__(self, programs, folder):
        self.programs = programs
        self.folder = folder
        self.home = Sandbox(folder / "home").write({".gitconfig": "[user]\nname = Reviewer\n"})
        self.state = self.home.root / ".local/state"

    def run(self, project, *arguments, program="workbench", stdin=""):
        environment = {"PATH": os.environ["PATH"], "HOME": str(self.home.root), "GIT_CONFIG_NOSYSTEM": "1"}
        command = [self.programs / program, *arguments]
        done = subprocess.run(
            command, cwd=project.root, env=environment, input=stdin, capture_output=True, text=True, check=False
        )
        assert done.returncode != 2, done.stderr
        return done

    def keep(self, name, text, project):
        text = text.replace(str(project.root), stored.ROOT).replace(str(self.programs / "workbench"), stored.PROGRAM)
        assert str(self.folder) not in text
        assert str(self.programs.parent) not in text
        Sandbox(RECORDED).write({name: text.encode()})


def kinds(release, project):
    for subject in ("good", "bad"):
        release.run(project, "freeze", "--subject", subject, "--gate", "coverage")
        release.run(project, "verify", "--contract", f"{subject}/proof/completion-verifier.yml")


def coverage(release, project):
    """Two rules are reworded and one of them is confirmed. A fifth rule is removed."""
    spec = project.read("spec.md")
    project.write({"spec.md": spec.replace("30일", "14일").replace("50개", "20개") + "- 읽은 우편은 회색이다\n"})
    release.run(project, "freeze")
    release.run(project.write({"spec.md": spec}), "freeze")
    release.run(project, "freeze", "--confirm", "R-1.1:TC-1")


def notes(release, project):
    """The last note is about a text that has changed since."""
    report = release.run(project, "check", "--format", "json").stdout
    fingerprint = json.loads(report)["results"][0]["findings"][0]["fingerprint"]
    release.run(project, "note", "gentle", "상담사와 합의함", "--finding", fingerprint)
    release.run(project, "note", "syntax", "Read twice")
    release.run(project.edit("help.md", "friend", "doctor"), "note", "phone", "Names no number")
    project.edit("help.md", "doctor", "friend").write({"report.json": report})


def halt(release, project):
    release.run(project, "check")
    release.run(project, "-c", SEND_BACK, program="python")
    (record,) = (release.state / stored.halts_folder(project.root)).iterdir()
    release.keep(f"halts/{record.name}", record.read_text(), project)


def loop(release, project):
    release.run(project, "loop", "run")


def hooks(release, project):
    """An install, and a turn with a passing lint, a failing test run and one blocked Stop."""
    release.home.write({stored.SETTINGS_FILES["claude"]: stored.OWN_SETTINGS.encode()})
    release.run(project, "hook", "install")
    for host, name in stored.SETTINGS_FILES.items():
        backup = (release.state / stored.backup_file(release.home.root, host)).read_text()
        assert json.loads(backup)["installed"] == stored.digest(release.home.read(name))
        release.keep(f"hooks/{host}.json", release.home.read(name), project)
        release.keep(f"hooks/{host}-backup.json", backup, project)
    edit = {"tool_name": "Edit", "tool_use_id": "c1", "tool_input": {"file_path": "prices.py"}}
    lint = {"tool_name": "Bash", "tool_use_id": "c2", "tool_input": {"command": "ruff check ."}}
    tests = {"tool_name": "Bash", "tool_use_id": "c3", "tool_input": {"command": "pytest test_prices.py"}}
    for event in (
        stored.claude_event(project.root, "PostToolUse", **edit),
        stored.claude_event(project.root, "PostToolUse", **lint, tool_response={"stdout": "All checks passed!"}),
        stored.claude_event(project.root, "PostToolUseFailure", **tests, error="Exit code 1\n1 failed"),
        stored.claude_event(project.root, "Stop", last_assistant_message="All tests pass."),
    ):
        release.run(project, "hook", "claude", stdin=event)
    (record,) = (release.state / "workbench/turns").iterdir()
    release.keep(f"turns/{record.name}", record.read_text(), project)


def record(release):
    shutil.rmtree(RECORDED, ignore_errors=True)
    for use in (kinds, coverage, notes, halt, loop):
        project = Sandbox(release.folder / use.__name__).copy(PROJECTS / use.__name__)
        before = project.snapshot()
        use(release, project)
        for name in project.snapshot().keys() - before.keys():
            release.keep(f"projects/{use.__name__}/{name}", project.read(name), project)
    for name, call in CALLS.items():
        project = Sandbox(release.folder / "calls" / name)
        done = release.run(project, *stored.prepare(project, call))
        answer = {"exit_code": done.returncode, "json": json.loads(done.stdout)}
        release.keep(f"answers/{name}.json", json.dumps(answer, ensure_ascii=False) + "\n", project)
    project = Sandbox(release.folder / "hooks")
    hooks(release, project)
    interface = release.run(project, Path(__file__).with_name("interface.py"), program="python")
    release.keep("interface.json", interface.stdout, project)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        record(Release(Path(sys.argv[1]).absolute(), Path(temporary).resolve()))
