"""A project in a temporary folder, and ways to run the workbench on it."""

import contextlib
import io
import json
import shutil
import subprocess
import textwrap
from pathlib import Path
from typing import NamedTuple

from workbench.cli.main import main
from workbench.engine.project import Project

REPOSITORY = Path(__file__).parent.parent
SAMPLES = REPOSITORY / "samples"
SHARED = REPOSITORY.parent / "shared"


class Run(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def cli(*arguments):
    """Run a command line in this process."""
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        code = main([str(argument) for argument in arguments])
    return Run(code, out.getvalue(), err.getvalue())


def places(outcome):
    """Where an outcome's findings begin, as `path:line:column`."""
    return [str(finding.location) for finding in outcome.findings]


def causes(outcome):
    return [missing.cause for missing in outcome.missing]


class Sandbox:
    def __init__(self, root):
        self.root = root
        self.saves_in_one_step = False
        """Otherwise a live app may see a file empty, between its opening and its writing."""
        root.mkdir(parents=True, exist_ok=True)

    def write(self, files):
        """Text is dedented and saved as UTF-8, bytes are saved as they are, and None deletes."""
        for name, content in files.items():
            path = self.root / name
            if content is None:
                shutil.rmtree(path) if path.is_dir() else path.unlink()
                continue
            path.parent.mkdir(parents=True, exist_ok=True)
            data = content if isinstance(content, bytes) else textwrap.dedent(content).encode()
            if self.saves_in_one_step:
                (ready := self.root.with_name("being-saved")).write_bytes(data)
                ready.replace(path)
            else:
                path.write_bytes(data)
        return self

    def read(self, name):
        return (self.root / name).read_text(encoding="utf-8")

    def edit(self, name, old, new):
        text = self.read(name)
        assert old in text, f"{old!r} is not in {name}"
        return self.write({name: text.replace(old, new, 1).encode()})

    def copy(self, folder):
        """Copy a folder in, writable whatever its own modes are."""
        files = (path for path in folder.rglob("*") if path.is_file())
        return self.write({path.relative_to(folder): path.read_bytes() for path in files})

    def snapshot(self):
        files = (path for path in self.root.rglob("*") if path.is_file() and ".git" not in path.parts)
        return {path.relative_to(self.root).as_posix(): path.read_bytes() for path in files}

    def engine(self):
        return Project.find(self.root).engine()

    def check(self, **selection):
        return self.engine().run(**selection)

    def outcome(self, gate=None, subject="project"):
        """The outcome of one gate; of the only one, if none is named."""
        report = self.check()
        (result,) = report.results if gate is None else [report.by_key[subject, gate]]
        return result.outcome

    def cli(self, *arguments):
        return cli(*arguments, "--root", self.root)

    def git(self, *arguments):
        identity = ["-c", "user.name=Tester", "-c", "user.email=tester@example.invalid"]
        done = subprocess.run(["git", *identity, *arguments], cwd=self.root, check=True, capture_output=True)
        return done.stdout.decode().strip()

    def commit(self, message="Change"):
        if not (self.root / ".git").exists():
            self.git("init", "-q", "-b", "main")
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message)
        return self.git("rev-parse", "HEAD")
