import pytest

from tests.support import SAMPLES


@pytest.fixture
def korean(project):
    return project.copy(SAMPLES / "korean")


def test_one_missing_input_is_explained_once_for_all_its_gates(korean):
    run = korean.cli("why", "--subject", "취업")
    assert run.code == 3
    assert run.out.count('Needs input "forbidden"') == 1
    assert '"forbiden", line 2' in run.out
    assert "no-pressure, in-runtime and guide" in run.out


def test_deferred_gate_is_previewed_and_stays_blocked(korean):
    run = korean.cli("why", "helpline", "--format", "json")
    (missing,) = run.json["missing"]
    assert (run.code, run.json["verdict"], missing["cause"]) == (3, "BLOCKED", "deferred")
    assert missing["blocks"] == [{"subject": "불면", "gate": "helpline"}]
    assert missing["previews"][0]["findings"][0]["path"] == "stories/불면/1.yml"


@pytest.mark.parametrize(("subject", "code"), [("번아웃", 0), ("이별", 1)])
def test_with_nothing_blocked_the_exit_code_is_that_of_check(korean, subject, code):
    run = korean.cli("why", "--subject", subject)
    assert run.code == code
    assert "Nothing is BLOCKED." in run.out


def test_unknown_gate_is_a_usage_error(korean):
    run = korean.cli("why", "helplin")
    assert run.code == 2
    assert '"helpline"' in run.err
