import json

import pytest

from tests.designs import DEFECTIVE, KOREAN, PROJECT
from workbench.engine.project import Project
from workbench.files.records import state_folder
from workbench.model import WorkbenchError
from workbench.review.halts import Halts, SendBacks

KEY = ("project", "design")


def records(project):
    return list(state_folder(project.root).glob("halts/*"))


@pytest.fixture
def record(project):
    assert project.write(PROJECT).cli("check").code == 14
    (path,) = records(project)
    return path


def test_check_records_the_halt_for_the_owner_only_and_outside_the_project(project, record):
    assert json.loads(record.read_text())["texts"] == {"design.md": DEFECTIVE}
    assert (record.stat().st_mode & 0o777, record.parent.stat().st_mode & 0o777) == (0o600, 0o700)
    assert set(project.snapshot()) == set(PROJECT)


def test_only_a_pass_ends_the_halt(project, record):
    first = record.read_bytes()
    for text, code in ((DEFECTIVE + "\n메모\n", 14), ("", 3), (None, 3)):
        assert project.write({"design.md": text}).cli("check").code == code
        assert record.read_bytes() == first
    assert project.write({"design.md": KOREAN}).cli("check").code == 0
    assert records(project) == []


def test_a_later_process_finds_the_halt_once(project, record):
    halts = Halts(Project.find(project.write({"design.md": None}).root))
    assert [halts.update(project.check().results).begun for _ in range(2)] == [[KEY], []]
    assert halts.open[KEY].texts == {"design.md": DEFECTIVE}


@pytest.mark.parametrize(("text", "code"), [(DEFECTIVE, 14), (KOREAN, 0)])
def test_a_newer_record_is_left_untouched(project, record, text, code):
    record.write_text('{"version": 2}')
    run = project.write({"design.md": text}).cli("check")
    assert (run.code, record.read_text()) == (code, '{"version": 2}')
    assert "version 2" in run.err


@pytest.mark.parametrize("damage", ["", "[]", '{"version": 1, "since": "x", "texts": {"a": 1}}'])
def test_a_damaged_record_is_reported_and_begun_again(project, record, damage):
    record.write_text(damage)
    run = project.cli("check")
    assert (run.code, "damaged" in run.err) == (14, True)
    assert json.loads(record.read_text())["texts"] == {"design.md": DEFECTIVE}


def test_failing_to_record_is_only_a_warning(project, temporary_home):
    (temporary_home / ".local").write_text("not a folder")
    run = project.write(PROJECT).cli("check", "--format", "json")
    assert (run.code, run.json["verdict"]) == (14, "FAIL")
    assert run.err.startswith("Warning:")


def test_a_send_back_needs_a_note_and_changes_no_verdict(project):
    result = project.write(PROJECT).check().by_key[KEY]
    send_backs = SendBacks(Project.find(project.root))
    with pytest.raises(WorkbenchError, match="note"):
        send_backs.add(result, " ")
    send_backs.add(result, "리스크를 적어 주세요")
    assert [trip.note for trip in send_backs.of(KEY)[0]] == ["리스크를 적어 주세요"]
    assert send_backs.of(("project", "other")) == ([], [])
    assert project.cli("check").code == 14


@pytest.mark.parametrize("format", ["text", "json", "markdown", "github", "sarif", "junit"])
def test_a_send_back_note_shows_until_the_design_is_mended(project, format):
    [halted] = project.write(PROJECT).check().halts
    SendBacks(Project.find(project.root)).add(halted, "Fill in the risk")
    assert "Fill in the risk" in project.cli("check", "--format", format).out
    assert "Fill in the risk" in project.cli("note").out
    assert "Fill in the risk" not in project.write({"design.md": KOREAN}).cli("check", "--format", format).out
