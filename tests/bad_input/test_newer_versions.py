"""Notes, halts, hook state and loop state have such a test beside their others."""

from pathlib import Path

import pytest

from tests.support import SAMPLES, cli
from workbench.files import state_home
from workbench.files.journal import Journal
from workbench.model import WorkbenchError
from workbench.review.halts import SEND_BACKS
from workbench.tui.settings import load_settings, user_folder
from workbench.tui.themes import load_themes

NEWER = '{"version": 9, "schema_version": 9}\n'


@pytest.mark.parametrize(
    ("sample", "name", "verb"),
    [("game-spec", "rules.lock.json", "freeze"), ("evidence", ".completion-verifier/receipt.json", "verify")],
)
def test_a_newer_record_is_not_replaced(project, monkeypatch, sample, name, verb):
    monkeypatch.chdir(project.copy(SAMPLES / sample).write({name: NEWER}).root)
    run = cli(verb)
    assert (run.code != 0, "version 9" in run.out + run.err, project.read(name)) == (True, True, NEWER)


def test_newer_send_backs_are_not_added_to(project):
    with pytest.raises(WorkbenchError, match="version 9"):
        Journal(project.write({SEND_BACKS: NEWER}).root / SEND_BACKS).append({})
    assert project.read(SEND_BACKS) == NEWER


@pytest.mark.parametrize("verb", ["install", "uninstall"])
def test_a_newer_hook_backup_is_neither_replaced_nor_deleted(project, monkeypatch, verb):
    project.commit()
    monkeypatch.chdir(project.root)
    assert cli("hook", "install", "--host", "claude", "--project").code == 0
    (backup,) = Path(state_home(), "hook-backups").iterdir()
    backup.write_text(NEWER)
    project.write({".claude": None})
    run = cli("hook", verb, "--host", "claude", "--project")
    assert (run.code, "version 9" in run.err, backup.read_text()) == (2, True, NEWER)


@pytest.mark.parametrize(("name", "load"), [("settings.yml", load_settings), ("themes/new.yml", load_themes)])
def test_newer_settings_and_themes_are_reported(name, load):
    path = user_folder() / name
    path.parent.mkdir(parents=True)
    path.write_text("version: 2\n")
    load(errors := [])
    assert ("upgrade" in "".join(errors), path.read_text()) == (True, "version: 2\n")
