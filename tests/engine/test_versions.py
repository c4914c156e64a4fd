"""Version 2 guesses nothing, and version 1 says what it guessed."""

import pytest

from tests.support import causes
from workbench.model import Cause, ConfigError, Verdict

CONFIG = "version: %d\ngates:\n- {id: g, kind: forbid, tokens: {files: t.txt}, in: {files: %s}}\n"
KOREAN = "오늘은 천천히 쉬어도 됩니다.".encode("cp949")


def report_of(project, version, given, files):
    return project.write({"workbench.yml": CONFIG % (version, given), "t.txt": "hurry", **files}).check()


@pytest.mark.parametrize("name", ["a.scene", "README"])
def test_a_suffix_with_no_reader_is_blocked_until_a_format_is_named(project, name):
    assert causes(report_of(project, 2, name, {name: "Rest."}).results[0].outcome) == [Cause.UNKNOWN_FORMAT]
    report = report_of(project, 2, f"{name}, format: text", {})
    assert (report.verdict, report.guess_notices) == (Verdict.PASS, [])


def test_version_1_names_the_files_that_it_read_as_plain_text(project):
    report = report_of(project, 1, "'a.*'", {"a.scene": "Rest.", "a.md": "Rest."})
    assert (report.verdict, report.results[0].to_json()["read_as"]) == (Verdict.PASS, {"markdown": 1, "text": 2})
    assert "plain text, because no reader has the suffix: a.scene." in report.notices[0]


def test_an_encoding_is_guessed_with_a_notice_only_by_version_1(project):
    assert "cp949 is a guess for a.md" in report_of(project, 1, "a.md", {"a.md": KOREAN}).notices[0]
    assert "`encoding:" in report_of(project, 2, "a.md", {}).results[0].outcome.reason
    assert report_of(project, 2, "a.md, encoding: cp949", {}).verdict is Verdict.PASS


def test_a_version_2_configuration_is_not_guessed_either(project):
    project.write({"workbench.yml": (CONFIG % (2, "a.md")).encode() + b"# " + KOREAN})
    with pytest.raises(ConfigError, match="not valid UTF-8"):
        project.check()


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(("name", "says"), [("a.pdf", "a PDF"), ("a.HWP", "as .hwpx"), ("a.doc", "as .docx")])
def test_an_office_file_is_named_with_what_to_do(project, version, name, says):
    outcome = report_of(project, version, name, {name: "%PDF-1.4"}).results[0].outcome
    assert (outcome.verdict, says in outcome.reason) == (Verdict.BLOCKED, True)


def test_the_text_report_says_how_the_files_were_read(project):
    report_of(project, 2, "a.json", {"a.json": '{"menu": {"quit": "Do hurry"}}'})
    out = project.cli("check").out
    assert ("(read as: 1 json, 1 text)" in out, "[menu.quit]" in out) == (True, True)
