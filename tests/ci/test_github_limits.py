"""What GitHub requires of a SARIF file, and how much it takes of one or of a job summary."""

import json
import re

import pytest

from workbench.model import Cause, Finding, Location, Missing, Report, Result, blocked, judged
from workbench.reports.ci import FORMATS, Checkout
from workbench.reports.ci.line_hashes import line_hashes

CONFIG = """
    version: 1
    subjects: {files: "topics/*.yml"}
    gates:
      - {id: tone, title: "%s", kind: forbid, tokens: {files: tokens.txt}, in: {files: "*.md"}, per: project}
      - {id: syntax, kind: parses, in: {files: "${subject.name}.json"}}
"""
FILES = {"topics/a.yml": "a: 1", "topics/b.yml": "b: 1", "tokens.txt": "hurry\n", "Loud.MD": "Rest\n"}


def identity(result):
    return result["partialFingerprints"]["primaryLocationLineHash"]


def uri(result):
    return result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]


@pytest.fixture
def sarif_of(project):
    def check(text, title="Tone"):
        project.write({**FILES, "workbench.yml": CONFIG % title, "a.md": text})
        return project.cli("check", "--format", "sarif").json

    return check


def test_sarif_has_every_required_property(sarif_of):
    log = sarif_of("Do hurry\n", title="{" * 2000)
    assert log["$schema"].endswith("sarif-2.1.0.json")
    (run,) = log["runs"]
    rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
    assert set(rules) == {result["ruleId"] for result in run["results"]} == {"tone", "syntax", "workbench/near-miss"}
    for rule in rules.values():
        assert all(0 < len(rule[key]["text"]) <= 1024 for key in ("shortDescription", "fullDescription", "help"))
    for result in run["results"]:
        assert identity(result)
        region = result["locations"][0]["physicalLocation"]["region"]
        assert set(region) == {"startLine", "startColumn", "endLine", "endColumn"}


def test_an_alert_keeps_its_identity_when_its_line_moves(sarif_of):
    before, after = (sarif_of(text)["runs"][0]["results"] for text in ("Do hurry\n", "# New\n\nDo hurry\n"))
    assert list(map(identity, before)) == list(map(identity, after))
    assert [identity(result) for result in after if uri(result) == "a.md"] == [line_hashes(b"Do hurry\n", [1])[1]]


def test_alerts_on_one_line_have_identities_of_their_own(sarif_of):
    results = sarif_of("hurry, hurry\n")["runs"][0]["results"]
    assert len({(result["ruleId"], uri(result), identity(result)) for result in results}) == len(results) == 5


@pytest.mark.parametrize(
    ("text", "hashes"),
    [
        ("Do hurry", ["1dae1a46a123fd0:1"]),
        (
            "\ufeff빨리 회복 🙂\r\n\t하세요\r끝\n",
            ["66b6a7bb1574f9f9:1", "4a7751c18f7f635c:1", "110520b74cf5c19e:1", "c129715d7a2bc9a3:1"],
        ),
        (("x" * 100 + "\n") * 2, ["52b56201ffb58620:1", "52b56201ffb58620:2", "c129715d7a2bc9a3:1"]),
    ],
)
def test_line_hashes_are_those_of_the_upload_action(text, hashes):
    """The expected values come from running github/codeql-action's `fingerprints.ts` on these texts."""
    assert list(line_hashes(text.encode(), range(9)).values()) == hashes


def failing(gate, path, count, subject="project"):
    findings = [Finding(Location.of_line(path, line), "too loud") for line in range(1, count + 1)]
    return Result(subject, gate, "forbid", "", judged(findings, claim="", checked={"files": 1}))


@pytest.fixture(scope="module")
def noisy():
    """One file has more findings than GitHub takes, and all that matters more comes after it."""
    loud = failing("tone", "loud.md", 26_000).outcome.findings
    quiet = Finding(Location("quiet.md"), "too loud")
    gone = [Missing(name, Cause.NO_FILE, "not there", Location(f"{name}.yml")) for name in ("words", "names")]
    results = (
        Result("project", "tone", "forbid", "", judged([*loud, quiet], claim="", checked={"files": 2})),
        failing("tone", "later.md", 1, subject="later"),
        failing("phone", "phone.md", 1),
        Result("project", "lists", "subset", "", blocked(gone)),
    )
    return Report(results, (Finding(Location("stray.yaml"), "nothing reads it"),))


WHAT_MATTERS = ["quiet.md", "later.md", "phone.md", "words.yml", "names.yml", "stray.yaml"]


def test_sarif_is_cut_off_at_the_limit_says_so_and_keeps_what_matters(noisy):
    text = FORMATS["sarif"](noisy, Checkout())
    (run,) = json.loads(text)["runs"]
    notice, *listed = run["results"]
    assert (len(listed), run["properties"]["left_out"]) == (24_999, 1_007)
    assert (notice["level"], "1,007 of 26,006" in notice["message"]["text"]) == ("error", True)
    assert notice["ruleId"] in [rule["id"] for rule in run["tool"]["driver"]["rules"]]
    assert [name for name in WHAT_MATTERS if name not in text] == []


def test_sarif_at_the_limit_is_whole():
    (run,) = json.loads(FORMATS["sarif"](Report((failing("tone", "a.md", 25_000),)), Checkout()))["runs"]
    assert ([result["ruleId"] for result in run["results"]], run["properties"]["left_out"]) == (["tone"] * 25_000, 0)


def test_markdown_is_cut_off_under_a_mebibyte_says_so_and_keeps_what_matters(noisy):
    text = FORMATS["markdown"](noisy, Checkout())
    assert len(text.encode()) < 2**20
    left_out = int(re.search(r"([\d,]+) of 26,006", text[:500])[1].replace(",", ""))
    assert left_out + len(re.findall(r"too loud|not there|nothing reads it", text)) == 26_006
    assert [name for name in WHAT_MATTERS if name not in text] == []
