import pytest

from tests.spec.test_linking import SHOP
from workbench.spec.suggestions import SuggestionIndex

CASES = [
    "Login locks after five failures",
    "환불을 신청하면 잔액이 늘어난다",
    "buildMenuTree keeps parents",
    "ＱＲ 결제",
]


@pytest.mark.parametrize(
    ("rule", "case"),
    [("A failed LOGIN is counted", 0), ("환불은 7일 안에 신청한다", 1), ("The menu is a tree", 2), ("qr로 낸다", 3)],
)
def test_a_case_is_found_in_any_inflection_letter_case_or_width(rule, case):
    assert SuggestionIndex(CASES, [rule]).closest(rule, 1)[0].case == case


def test_the_same_words_score_1_and_nothing_in_common_is_left_out():
    index = SuggestionIndex(CASES, [])
    assert index.closest(CASES[0], 1) == [(0, pytest.approx(1))]
    assert index.closest("漢字", 5) == index.closest("", 5) == []


def test_suggest_lists_the_gaps_and_changes_nothing(project):
    project.write(SHOP).cli("freeze")
    before = project.snapshot()
    answer = project.cli("suggest", "--top", 1, "--format", "json").json
    assert (answer["schema"], [rule["id"] for rule in answer["rules"]]) == (1, ["R-1.1", "R-2.1", "R-2.2"])
    (best,) = answer["rules"][0]["suggestions"]
    assert best["case"] == "TC-1"
    assert 0 < best["score"] < 1
    assert "TC-3" not in project.cli("suggest").out
    assert "R-1.2" in project.cli("suggest", "--all").out
    assert project.snapshot() == before


def test_a_blocked_gate_has_no_suggestions(project):
    run = project.write(SHOP).cli("suggest")
    assert (run.code, run.out) == (3, "")
