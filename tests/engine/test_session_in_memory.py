"""A session needs no disk: it is given its files and its source of changes."""

from pathlib import Path
from queue import SimpleQueue

import pytest

from workbench.engine.project import Project
from workbench.engine.session import Session
from workbench.engine.workspace import Workspace
from workbench.files.base import no_file

CONFIG = """
version: 1
gates:
  - {id: gentle, kind: forbid, tokens: {files: tokens.yml, select: "$[*]"}, in: {files: "*.md"}}
"""


class Buffers:
    """The files of one folder, and their own watcher."""

    polling = False

    def __init__(self, texts):
        self.texts = texts

    def read(self, path):
        if path not in self.texts:
            raise no_file(path)
        return self.texts[path].encode()

    def list(self, folder):
        return {} if folder else dict.fromkeys(self.texts, False)

    def real(self, path):
        return path

    def linked(self):
        return ()

    def start(self, on_change):
        self.on_change = on_change

    def follow(self):
        pass

    def stop(self):
        pass


class Editor:
    def __init__(self):
        self.buffers = Buffers({"workbench.yml": CONFIG, "tokens.yml": "[hurry]", "a.md": "Rest."})
        self.snapshots = SimpleQueue()
        project = Project(Path("/nowhere"), Path("/nowhere/workbench.yml"))
        self.session = Session(project, self.buffers, self.buffers, self.snapshots.put)

    def type(self, path, text):
        self.buffers.texts[path] = text
        self.buffers.on_change({path})
        return self.next_snapshot()

    def next_snapshot(self):
        while True:
            snapshot = self.snapshots.get(timeout=20)
            if snapshot.is_settled or snapshot.problems:
                return snapshot


@pytest.fixture
def editor():
    editor = Editor()
    editor.session.start()
    assert editor.next_snapshot().report.verdict == "PASS"
    yield editor
    editor.session.stop()


def test_edits_to_content_tokens_and_new_files_change_the_verdict(editor):
    assert editor.type("a.md", "Do hurry.").report.verdict == "FAIL"
    assert editor.type("tokens.yml", "[rush]").report.verdict == "PASS"
    assert editor.type("b.md", "Do rush.").report.verdict == "FAIL"


def test_the_configuration_comes_from_the_same_files(editor):
    assert editor.type("workbench.yml", CONFIG.replace("forbid", "forbidd")).problems
    mended = editor.type("workbench.yml", CONFIG.replace("gentle", "calm"))
    assert list(mended.report.by_key) == [("project", "calm")]


def test_the_files_stay_readable_as_they_were_opened(editor):
    editor.type("a.md", "Do hurry.")
    assert Workspace(editor.session.first_read).data("a.md") == b"Rest."
