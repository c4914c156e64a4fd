import pytest

from workbench.model import (
    Blocked,
    Cause,
    Finding,
    Location,
    Outcome,
    Report,
    Result,
    Verdict,
    blocked,
    combined,
    judged,
    unproven,
)

FINDING = Finding(Location("a.yml", 3), "found", "around")
GAP = Blocked(Cause.NO_FILE, "gone").missing("pages")
WORST_LAST = [
    judged([], claim="fine", checked={"files": 1}),
    unproven("stale"),
    blocked([GAP]),
    judged([FINDING], claim="fine", checked={"files": 1}),
]


@pytest.mark.parametrize(
    "grounds",
    [
        {"claim": "fine"},
        {"claim": "fine", "checked": {"files": 0}},
        {"checked": {"files": 1}},
        {"claim": "fine", "checked": {"files": 1}, "findings": (FINDING,)},
        {"claim": "fine", "checked": {"files": 1}, "missing": (GAP,)},
    ],
)
def test_a_pass_cannot_be_built_without_grounds(grounds):
    with pytest.raises(ValueError, match="a PASS"):
        Outcome(Verdict.PASS, "", **grounds)


def test_one_idle_loop_blocks():
    with pytest.raises(Blocked, match="no tokens"):
        judged([], claim="fine", checked={"files": 1, "tokens": 0})


def test_the_worst_verdict_wins_and_sets_the_exit_code():
    verdicts = [combined(WORST_LAST[:count]).verdict for count in range(1, 5)]
    assert verdicts == ["PASS", "UNPROVEN", "BLOCKED", "FAIL"]
    assert [verdict.exit_code for verdict in verdicts] == [0, 3, 3, 1]
    assert Report(()).verdict == "BLOCKED"


def test_only_a_fail_survives_a_gap():
    assert [outcome.with_missing([GAP]).verdict for outcome in WORST_LAST] == ["BLOCKED"] * 3 + ["FAIL"]


def test_fingerprints_survive_a_move_and_tell_twins_apart():
    def prints(*lines):
        findings = [Finding(Location("a.yml", line), "found", "around") for line in lines]
        return list(Result("s", "g", "k", "", judged(findings, claim="", checked={})).fingerprints)

    assert prints(1, 2) == prints(5, 9)
    assert len(prints(1, 2)) == 2
