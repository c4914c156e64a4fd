import sys

import pytest

from tests.support import SAMPLES, cli
from workbench.cli.main import main


def check(*arguments):
    return cli("check", *arguments, "--root", SAMPLES / "korean")


@pytest.mark.parametrize(("subject", "code"), [("번아웃", 0), ("이별", 1), ("취업", 3)])
@pytest.mark.parametrize("format_", ["text", "json"])
def test_exit_code_follows_the_verdict(subject, code, format_):
    assert check("--subject", subject, "--format", format_).code == code


def test_text_gives_places_counts_and_no_colour():
    run = check()
    assert (run.code, run.err) == (1, "")
    assert 'stories/이별/1.yml:5:26: "시간이 약" is forbidden here' in run.out
    assert "✓ 14 PASS  ✗ 2 FAIL  ? 5 BLOCKED" in run.out
    assert "\x1b" not in run.out


@pytest.mark.parametrize(
    ("name", "value", "coloured"), [("NO_COLOR", "", True), ("NO_COLOR", "1", False), ("TERM", "dumb", False)]
)
def test_a_terminal_gets_colour_unless_it_is_declined(monkeypatch, capsys, name, value, coloured):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv(name, value)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    main(["check", "--root", str(SAMPLES / "korean")])
    assert ("\x1b[" in capsys.readouterr().out) == coloured


def test_quiet_hides_passes_and_keeps_their_count():
    out = check("--quiet").out
    assert "번아웃" not in out
    assert "이별" in out
    assert "14 PASS" in out


def test_json_locates_findings_and_names_missing_inputs():
    report = check("--gate", "no-pressure", "--format", "json").json
    assert (report["schema"], report["verdict"]) == (1, "FAIL")
    assert report["summary"] == {"PASS": 2, "FAIL": 1, "BLOCKED": 1, "UNPROVEN": 0}
    results = {result["subject"]: result for result in report["results"]}
    (finding,), (missing,) = results["이별"]["findings"], results["취업"]["missing"]
    assert [finding[key] for key in ("path", "line", "column")] == ["stories/이별/1.yml", 5, 26]
    assert [missing[key] for key in ("input", "cause", "path")] == ["forbidden", "no-key", "topics/취업.yml"]
    assert results["번아웃"]["checked"] == {"files": 2, "values": 9, "tokens": 3}


def test_selections_repeat_and_combine():
    report = check("--subject", "이별", "--subject", "불면", "--gate", "guide", "--format", "json").json
    assert [(one["subject"], one["gate"]) for one in report["results"]] == [("불면", "guide"), ("이별", "guide")]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--gate", "enforce"], '"enforced"'),
        (["--subject", "nobody"], "There is no subject"),
        (["--subject", "이별", "--gate", "sentences"], "nothing was checked"),
        (["--format", "yaml"], "--format"),
    ],
)
def test_bad_selection_is_a_usage_error(arguments, message):
    run = check(*arguments)
    assert (run.code, run.out) == (2, "")
    assert message in run.err


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "workbench init"),
        ({"workbench.yml": "version: 1\ngates: []\n"}, "at least one gate"),
        ({"workbench.yml": "version: 1\ngates:\n  - {id: a, kind: parse, in: x}\n"}, "workbench.yml:3"),
    ],
)
def test_unusable_configuration_is_a_usage_error(project, files, message):
    run = project.write(files).cli("check")
    assert (run.code, run.out) == (2, "")
    assert message in run.err


@pytest.mark.parametrize("format_", ["text", "json"])
@pytest.mark.parametrize(("subject", "is_blocked"), [("번아웃", False), ("취업", True)])
def test_notices_say_how_to_read_the_run(subject, is_blocked, format_):
    out = check("--subject", subject, "--format", format_).out
    limit = "only what the gates look for." if format_ == "text" else "the declared surface forms only."
    assert f"PASS covers {limit}" in out
    assert ("BLOCKED is not PASS." in out) == is_blocked


def test_configuration_is_found_from_a_folder_below(monkeypatch):
    monkeypatch.chdir(SAMPLES / "english" / "articles")
    assert "articles/reset-password.md:4:6" in cli("check").out
