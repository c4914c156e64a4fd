import pytest

from tests.bad_input import oversized
from tests.bad_input.oversized import FORBID, LONG, OVERSIZED, PATTERN, SLOW, exempting, gate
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
    assert all(missing["path"] for missing in run.json["results"][0]["missing"])


DEEP = "[" * 5000 + "]" * 5000
SLOW_TOKEN = {"kind": "forbid", "tokens": {"values": [{"pattern": SLOW}]}}
PASSED_ON_LINE_3 = {
    "matches in one paragraph": gate("a.txt", "hurry  hurry\nhurry\nhurry\nhurry"),
    "matches in several values": gate("a.yml", "- hurry\n- hurry hurry\n- hurry\n- hurry"),
    "matches through markup": gate("a.md", "hu*rry* hu*rry*\nhu*rry*\nhu*rry*\nhu*rry*"),
    "loose matches": gate("a.txt", "hur ry hur ry\nhur ry\nhur ry\nhurry", {**FORBID, "match": {"spacing": "loose"}}),
    "a pattern": gate("a.txt", f"calm\ncalm\n{LONG}\ncalm", PATTERN),
    "a regex in a word list": gate("a.txt", f"calm\n\n{LONG}", SLOW_TOKEN),
    "an exemption": gate("a.txt", f"calm\n\nhurry{LONG}", exempting(SLOW)),
    "a filter": gate("a.yml", f"- ab\n- ab\n- {LONG}", select=f"$[?match(@, '{SLOW}')]"),
    "nested JSON": gate("a.json", f'["[[",\n[],\n{DEEP}]'),
    "a nested notebook": gate("a.ipynb", f'{{\n"cells":\n{DEEP}}}'),
    "NaN": gate("a.json", '["NaN",\n1,\nNaN]'),
    "a long number": gate("a.json", f"[\n1,\n{'1' * 5000}]"),
    "nested Fluent placeables": gate("a.ftl", "a = { 1 }\nb = b\nc = " + "{" * 2000 + "1" + "}" * 2000),
    "a chain of Fluent references": gate("a.ftl", "a = a\n\n" + "".join(f"m{n} = {{m{n + 1}}}\n" for n in range(2000))),
}


@pytest.mark.parametrize("name", PASSED_ON_LINE_3)
def test_refusal_names_the_line_at_which_the_limit_is_passed(project, monkeypatch, name):
    monkeypatch.setattr(limits, "REGEX_SECONDS", 0.05)
    monkeypatch.setattr(limits, "MATCHES", 3)
    [missing] = project.write(PASSED_ON_LINE_3[name]).outcome().missing
    assert (missing.location.path[:2], missing.location.line) == ("a.", 3)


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
