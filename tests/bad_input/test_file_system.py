import json
import os
import resource
import subprocess
import sys
from pathlib import Path

import pytest

from tests.bad_input.oversized import gate
from tests.support import SAMPLES, cli
from workbench.files import disk as files

SPOILERS = {
    "not a regular file": os.mkfifo,
    "form a loop": lambda path: path.symlink_to(path.name),
    "UTF-8": lambda path: path.write_bytes(bytes(range(256))),
    "outside the project root": lambda path: path.symlink_to("../elsewhere"),
}


def command(project, *arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    argv = [sys.executable, "-B", "-m", "workbench", *arguments]
    return subprocess.run(argv, cwd=project.root, timeout=60, check=False, **options)


@pytest.mark.parametrize("message", SPOILERS)
@pytest.mark.parametrize("name", ["spec.md", "rules.lock.json"])
@pytest.mark.parametrize("verb", ["check", "why", "freeze", "grid"])
def test_an_unreadable_input_is_named_and_nothing_is_written(project, verb, name, message):
    path = project.copy(SAMPLES / "game-spec").root / name
    path.rename(project.root.parent / "elsewhere")
    SPOILERS[message](path)
    before = project.snapshot()
    run = project.cli(verb)
    assert run.code in (2, 3)
    assert message in " ".join((run.out + run.err).split())
    assert project.snapshot() == before


@pytest.mark.parametrize("message", ["not a regular file", "form a loop"])
@pytest.mark.parametrize("words", ["slice", "claims audit", "verify --contract", "check --config"])
def test_a_named_file_that_cannot_be_read_is_refused(project, words, message):
    SPOILERS[message](project.root / "odd.yml")
    run = cli(*words.split(), project.root / "odd.yml")
    assert (run.code in (2, 3), "odd.yml" in run.out + run.err) == (True, True)


def test_a_path_out_of_the_root_is_read_only_when_allowed(project):
    project.write(gate("../a.txt", "hurry"))
    assert (project.cli("check").code, project.cli("check", "--allow-outside-root").code) == (3, 1)


def test_a_file_that_vanishes_after_it_is_listed_blocks(project, monkeypatch):
    project.write({**gate("*.md", "calm"), "a.md": "calm"})
    read = files.Disk.read

    def vanishing(disk, path):
        if path == "a.md":
            (project.root / path).unlink(missing_ok=True)
        return read(disk, path)

    monkeypatch.setattr(files.Disk, "read", vanishing)
    run = project.cli("check")
    assert (run.code, "a.md" in run.out) == (3, True)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
@pytest.mark.parametrize("verb", ["check", "why", "prove"])
def test_json_stays_valid_when_a_file_name_is_not_utf8(project, verb):
    project.write({**gate("*.md", "calm"), "caf\udce9.md": b"\0" if verb == "why" else "hurry"})
    done = command(project, verb, "--format", "json")
    assert (json.loads(done.stdout.decode())["schema"], done.stderr) == (1, b"")


def test_a_closed_pipe_keeps_the_exit_code(project):
    reader, writer = os.pipe()
    os.close(reader)
    done = command(project.write(gate("a.txt", "hurry")), "check", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
def test_a_report_that_cannot_be_written_is_not_a_pass(project):
    with Path("/dev/full").open("wb") as full:
        done = command(project.write(gate("a.txt", "calm")), "check", stdout=full)
    assert (done.returncode, done.stderr) == (2, b"standard output: No space left on device\n")


@pytest.mark.parametrize(
    ("sample", "words"),
    [("game-spec", "freeze --confirm-all"), ("evidence", "verify"), (None, "note gate Seen")],
)
def test_a_full_disk_loses_nothing(project, sample, words):
    if sample:
        project.copy(SAMPLES / sample)
    else:
        assert project.write(gate("a.txt", "hurry")).cli(*words.split()).code == 0
    before = project.snapshot()
    room = len(before.get(".workbench/notes.jsonl", b"")) + 20
    done = command(project, *words.split(), preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    assert (done.returncode, b"cannot be written" in done.stderr) == (2, True)
    assert project.snapshot() == before


@pytest.mark.skipif(os.geteuid() == 0, reason="root may write anywhere")
def test_a_read_only_folder_loses_nothing(project):
    before = project.copy(SAMPLES / "game-spec").snapshot()
    project.root.chmod(0o555)
    run = project.cli("freeze", "--confirm-all")
    project.root.chmod(0o755)
    assert (run.code, "cannot be written" in run.err, project.snapshot()) == (2, True, before)


def test_without_git_only_the_comparison_is_refused(project, monkeypatch):
    project.write(gate("a.txt", "calm")).commit()
    monkeypatch.setenv("PATH", str(project.root))
    run = project.cli("diff", "--against", "HEAD")
    assert (run.code, "git" in run.err) == (2, True)
    assert (project.cli("check").code, project.cli("note", "gate", "Seen").code) == (0, 0)


def test_init_on_a_full_disk_leaves_no_half_written_configuration(project):
    project.write({"a.md": "Text\n"})
    done = command(project, "init", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20)))
    assert (done.returncode, list(project.snapshot())) == (2, ["a.md"])


def test_a_pipe_is_no_report_to_compare_with(project):
    os.mkfifo(project.write(gate("a.txt", "calm")).root / "report.json")
    assert project.cli("diff", "--against", project.root / "report.json").code == 2


def test_a_file_of_nothing_but_matches_is_too_large(project):
    assert project.write(gate("a.txt", "hurry " * 60_000)).outcome().missing[0].cause == "too-large"


@pytest.mark.parametrize(
    ("files", "link", "code"),
    [
        ("pages/*/a.md", "ko", 3),
        ("pages/**/*.md", "v1.2", 3),
        ("pages/*.lproj/a.md", "ko.lproj", 3),
        ("pages/**/*.md", "logo.png", 0),
        ("pages/**/*.md", "drafts", 0),
    ],
)
def test_a_broken_link_where_a_folder_would_be_entered_is_blocked(project, files, link, code):
    pages = {"files": files, "exclude": "pages/drafts/**"}
    calm = {"id": "calm", "kind": "forbid", "tokens": {"values": ["hurry"]}, "in": pages}
    project.write({"workbench.yml": json.dumps({"version": 1, "gates": [calm]}), "pages/en.lproj/a.md": "Sleep\n"})
    (project.root / "pages" / link).symlink_to("gone")
    run = project.cli("check")
    assert run.code == code
    assert ("leads nowhere" in run.out) == bool(code)
