import pytest

from tests.bad_input import oversized
from tests.bad_input.oversized import OVERSIZED, gate
from tests.support import cli
from workbench.matching import Regex
from workbench.sources import limits


@pytest.mark.parametrize("name", OVERSIZED)
def test_input_past_a_limit_is_blocked(project, monkeypatch, name):
    monkeypatch.setattr(limits, "REGEX_SECONDS", 0.1)
    if name.startswith("millions"):
        monkeypatch.setattr(limits, "VALUES", 1000)
        monkeypatch.setattr(limits, "FILE_BYTES", 20_000)
    oversized.prepare(project, name)
    run = project.cli("check", "--format", "json")
    assert run.code == 3
    causes = {missing["cause"] for missing in run.json["results"][0]["missing"]}
    assert causes == {"too-large"}


@pytest.mark.parametrize("text", ["[" * 100_000 + "hurry" + "]" * 100_000, ">" * 100_000 + "hurry"], ids=["[", ">"])
def test_deeply_nested_markdown_is_still_searched(project, text):
    assert project.write(gate("a.md", text)).cli("check").code == 1


def test_slice_refuses_a_spec_of_too_many_lines(project):
    run = cli("slice", project.write({"a.md": b"- a\n" * (limits.VALUES + 1)}).root / "a.md")
    assert (run.code != 0, "Split it" in run.out + run.err) == (True, True)


@pytest.mark.parametrize("pattern", ["a{999999999}", "(a{60000}){60000}", "((a{99}b){99,}){99}"])
def test_a_huge_repeat_count_is_a_configuration_error(project, pattern):
    run = project.write(gate("a.txt", "a", {"kind": "pattern", "pattern": pattern})).cli("check")
    assert (run.code, "counted repeats" in run.err) == (2, True)


@pytest.mark.parametrize("pattern", ["a{1,999999}", "a{400}b{400}", "(a{400})b{400}", r"a|[({]{999}\){999}"])
def test_repeats_that_do_not_multiply_are_accepted(pattern):
    text = "a" * 400 + "b" * 400
    assert Regex(pattern).matching([text]) == {text}


def test_a_schema_does_not_pass_because_its_pattern_gave_up(project):
    schema = {"if": {"pattern": r"^(a|aa)+\1(?=b)|b"}, "then": False}
    assert project.write(gate("a.yml", oversized.LONG, {"kind": "schema", "schema": schema})).cli("check").code == 3


@pytest.mark.parametrize(("text", "code"), [("- ab", 0), ("- ac", 1)])
def test_a_sound_lookahead_in_a_schema_still_decides(project, text, code):
    assert project.write(gate("a.yml", text, oversized.schema("a(?=b)"))).cli("check").code == code
