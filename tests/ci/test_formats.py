import json
import re
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from workbench.model import Cause, Finding, Location, Missing, Report, Result, blocked, judged, unproven
from workbench.reports.ci import FORMATS, Checkout

ODD = "a\n::notice::b\r%0A {0} [c](1) <b>&amp; | `d` \x00\x1b\uffff\udc80 한"
PATH = "글 모음/a,b:c#%.md"
OUTCOMES = {
    "PASS": judged([], claim="fine", checked={"files": 1}),
    "FAIL": judged([Finding(Location(PATH, 2, 3, 2, 6), ODD)], claim="", checked={"files": 1}),
    "BLOCKED": blocked([Missing("words", Cause.NO_FILE, "not there", Location("gone.yml"))]),
    "UNPROVEN": unproven("stale"),
}


def render(format_, *verdicts, near=()):
    results = tuple(Result(ODD, f"gate-{n}", "forbid", ODD, OUTCOMES[one]) for n, one in enumerate(verdicts))
    return FORMATS[format_](Report(results, near), Checkout()).encode().decode()


def sarif(*verdicts):
    return json.loads(render("sarif", *verdicts))["runs"][0]["results"]


@pytest.mark.parametrize("verdicts", [["BLOCKED"], ["UNPROVEN"], ["PASS", "BLOCKED"], []])
def test_what_was_not_proven_is_an_error_in_every_format(verdicts):
    word = verdicts[-1] if verdicts else "BLOCKED"
    (result,) = sarif(*verdicts)
    assert result["level"] == "error"
    assert result["message"]["text"].startswith(word)
    assert result["locations"][0]["physicalLocation"]["artifactLocation"] == {"uri": "workbench.yml"}
    suites = ElementTree.fromstring(render("junit", *verdicts))
    assert [error.get("type") for error in suites.iter("error")] == [word]
    assert (suites.get("errors"), suites.get("failures"), suites.find(".//skipped")) == ("1", "0", None)
    assert render("github", *verdicts).startswith(f"::error title=workbench::Overall: {word}")
    assert render("markdown", *verdicts).startswith(f"## Overall: {word}")


def test_a_pass_raises_no_alarm():
    assert sarif("PASS") == []
    assert ElementTree.fromstring(render("junit", "PASS")).get("errors") == "0"
    assert [line.split()[0] for line in render("github", "PASS").splitlines()] == ["::notice"]


@pytest.mark.parametrize("format_", FORMATS)
def test_notices_near_misses_and_the_missing_file_are_carried(format_):
    text = render(format_, "BLOCKED", near=(Finding(Location("stray.yaml"), "nothing reads it"),))
    wanted = ["BLOCKED is not PASS.", "PASS covers the declared", "stray.yaml", "nothing reads it", "gone.yml"]
    assert [part for part in wanted if part not in text] == []


def test_sarif_has_no_placeholder_or_link_and_encodes_its_paths():
    (result,) = sarif("FAIL")
    assert r"{{0}} \[c\](1)" in result["message"]["text"]
    place = result["locations"][0]["physicalLocation"]
    assert re.fullmatch(r"[A-Za-z0-9%./]+", place["artifactLocation"]["uri"])
    assert unquote(place["artifactLocation"]["uri"]) == PATH
    assert place["region"] == {"startLine": 2, "startColumn": 3, "endLine": 2, "endColumn": 6}


def test_junit_parses_whatever_the_text_holds():
    suites = ElementTree.fromstring(render("junit", *OUTCOMES))
    assert [suites.get(count) for count in ("tests", "failures", "errors")] == ["4", "1", "2"]
    assert "<b>&amp; | `d` ␀␛<U+FFFF><U+DC80> 한" in suites.find(".//failure").text


def test_text_cannot_begin_a_workflow_command_or_a_property():
    _, line = render("github", "FAIL").splitlines()
    _, head, message = line.split("::", 2)
    properties = dict(pair.split("=", 1) for pair in head.removeprefix("error ").split(","))
    assert list(properties) == ["title", "file", "line", "endLine", "col", "endColumn"]
    assert properties["file"] == "글 모음/a%2Cb%3Ac#%25.md"
    assert "%250A" in message


def test_markdown_renders_text_as_text():
    html = MarkdownIt().enable("table").render(render("markdown", "FAIL"))
    assert html.count("<td>") == 5
    assert "[c](1) &lt;b&gt;&amp;amp; | `d`" in html


@pytest.mark.parametrize("format_", FORMATS)
def test_a_missing_file_is_reported_at_the_configuration_in_use(project, format_):
    project.write({"ci/gates.yml": "version: 1\ngates: [{id: a, kind: parses, in: {files: gone.yml}}]"})
    run = project.cli("check", "--config", project.root / "ci/gates.yml", "--format", format_)
    assert (run.code, "ci/gates.yml" in run.out, "workbench.yml" in run.out) == (3, True, False)
