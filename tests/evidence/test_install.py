import json
import shlex
from pathlib import Path

import pytest

from tests.support import cli
from workbench.evidence.hooks import installing
from workbench.files import state_home

THEIRS = {"hooks": [{"type": "command", "command": "notify"}]}
ORIGINAL = json.dumps({"이름": 1, "hooks": {"Stop": [THEIRS]}}, indent="\t").replace("\n", "\r\n").encode()


@pytest.fixture
def settings(temporary_home):
    path = temporary_home / ".claude/settings.json"
    path.parent.mkdir()
    path.write_bytes(ORIGINAL)
    return path


def states(*arguments):
    return [host["state"] for host in json.loads(cli("hook", "status", "--format", "json", *arguments).out)["hosts"]]


def test_install_merges_once_and_uninstall_restores_every_byte(settings, temporary_home):
    assert states() == ["absent", "absent"]
    assert "/hooks." in cli("hook", "install").out
    assert cli("hook", "install").out.count("already installed") == 2
    assert states() == ["installed", "installed"]
    hooks = json.loads(settings.read_text())["hooks"]
    assert set(hooks) == {"PostToolUse", "PostToolUseFailure", "Stop"}
    theirs, ours = hooks["Stop"]
    program, *arguments = shlex.split(ours["hooks"][0]["command"])
    assert (theirs, arguments, Path(program).is_absolute()) == (THEIRS, ["hook", "claude", "--notices"], True)
    assert [path.stat().st_mode & 0o777 for path in Path(state_home()).rglob("*.json")] == [0o600, 0o600]
    cli("hook", "uninstall")
    assert settings.read_bytes() == ORIGINAL
    assert not (temporary_home / ".codex/hooks.json").exists()
    assert not list(Path(state_home()).rglob("*.json"))


@pytest.mark.parametrize("moved", [False, True])
def test_a_later_change_survives_uninstall(settings, monkeypatch, moved):
    cli("hook", "install", "claude")
    settings.write_text(json.dumps({**json.loads(settings.read_text()), "new": 2}))
    if moved:
        monkeypatch.setattr(installing, "executable", lambda: Path("/else where/workbench"))
        assert states("claude") == ["outdated"]
        cli("hook", "install", "claude")
        assert states("claude") == ["installed"]
    cli("hook", "uninstall", "--host", "claude")
    assert json.loads(settings.read_text()) == {**json.loads(ORIGINAL), "new": 2}


def test_a_link_and_the_mode_are_kept(settings, tmp_path):
    real = settings.rename(tmp_path / "real.json")
    real.chmod(0o640)
    settings.symlink_to(real)
    for action in ("install", "uninstall"):
        cli("hook", action)
        assert (settings.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o640)
        assert (real.read_bytes() == ORIGINAL) == (action == "uninstall")


@pytest.mark.parametrize("data", [b"{", b"[]", b"\xff", b'{"hooks":[]}', b'{"hooks":{"Stop":[1]}}', b'{"a":1,"a":2}'])
def test_a_bad_file_stops_every_write(settings, temporary_home, data):
    settings.write_bytes(data)
    assert [cli("hook", action).code for action in ("install", "status", "uninstall")] == [2, 2, 2]
    assert settings.read_bytes() == data
    assert not (temporary_home / ".codex").exists()


def test_the_hosts_own_variables_choose_the_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("CODEX_HOME", str(tmp_path / "a"))
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / "b"))
    cli("hook", "install")
    assert "apply_patch" in (tmp_path / "a/hooks.json").read_text()
    assert "NotebookEdit" in (tmp_path / "b/settings.json").read_text()


def test_project_settings_go_at_the_top_of_the_repository(tmp_path, monkeypatch):
    (tmp_path / ".git").mkdir()
    (tmp_path / "src").mkdir()
    monkeypatch.chdir(tmp_path / "src")
    cli("hook", "install", "codex", "--project")
    assert (tmp_path / ".codex/hooks.json").is_file()
    assert (states("--project"), states()) == (["installed", "absent"], ["absent", "absent"])
