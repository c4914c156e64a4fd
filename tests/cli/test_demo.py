import tempfile

import pytest

from tests.support import SAMPLES, Sandbox, cli


@pytest.mark.parametrize(("arguments", "name"), [([], "korean"), (["english"], "english")])
def test_to_copies_the_whole_sample(project, arguments, name):
    run = cli("demo", *arguments, "--to", project.root)
    assert run.code == 0
    assert str(project.root) in run.out
    assert project.snapshot() == Sandbox(SAMPLES / name).snapshot()
    assert project.cli("check").code == 1


@pytest.mark.parametrize("target", ["", "mine.txt"])
def test_to_keeps_what_is_there(project, target):
    run = cli("demo", "--to", project.write({"mine.txt": "mine"}).root / target)
    assert run.code == 2
    assert "already exists" in run.err
    assert project.snapshot() == {"mine.txt": b"mine"}


def test_unknown_sample_lists_the_known_ones():
    run = cli("demo", "klingon")
    assert run.code == 2
    assert "korean" in run.err


@pytest.mark.parametrize("arguments", [[], ["open"], ["--theme", "dark"], ["demo"]])
def test_without_a_terminal_the_app_points_to_check(project, monkeypatch, arguments):
    monkeypatch.chdir(SAMPLES / "english")
    monkeypatch.setattr(tempfile, "tempdir", str(project.root))
    run = cli(*arguments)
    assert (run.code, run.out) == (2, "")
    assert "needs a terminal" in run.err
    assert "workbench check" in run.err
    assert list(project.root.iterdir()) == []
