"""Linking and excluding by command, and the record that it leaves."""

import json
import subprocess
import sys

import pytest

RECORD = "rules.lock.links.jsonl"
SHOP = {
    "workbench.yml": """
        version: 1
        gates:
          - id: covered
            kind: coverage
            spec: {files: spec.md}
            cases: {files: cases.csv}
            rules: {files: rules.lock.json}
    """,
    "spec.md": """
        ## Refunds
        - A refund is possible for 7 days.
        - A used item is never refunded.

        ## Mood
        - The shop feels cosy.
        - The music is calm.
    """,
    "cases.csv": """\
        ID,Title,Steps,Expected,Rules,Tester
        TC-1,Refund on day 7,Buy and wait seven days,The refund is paid,,Ara
        TC-2,Refund of a used item,Buy and use it,실패,R-1.2,Ara
        TC-3,TODO: write this,,,,Ara
    """,
}


@pytest.fixture
def shop(project):
    project.write(SHOP).cli("freeze")
    return project


@pytest.fixture
def finished(shop):
    shop.cli("link", "R-1.1", "TC-1")
    shop.cli("exclude", "R-2", "--reason", "not-testable")
    assert shop.cli("check").code == 0
    return shop


def states(project):
    return {name: line.state for name, line in project.outcome().detail.lines.items()}


def changes(project):
    return {(one["level"], one["kind"]) for one in project.cli("diff", "--format", "json").json["changes"]}


def test_a_link_is_recorded_with_who_when_and_both_wordings_and_no_other_file_changes(shop):
    shop.commit()
    shop.git("config", "user.name", "Ara Kim")
    before = shop.snapshot()
    run = shop.cli("link", "R-1.1", "TC-1")
    assert (run.code, run.out.splitlines()[0]) == (0, "Linked R-1.1 to TC-1.")
    assert "2/4 covered" in run.out
    after = shop.snapshot()
    entry = json.loads(after.pop(RECORD))
    assert after == before
    assert (entry["version"], entry["by"], entry["at"][:2]) == (1, "Ara Kim", "20")
    assert "A refund is possible for 7 days." in entry["rule_wording"]
    assert entry["case_wording"] == "Refund on day 7\nBuy and wait seven days\nThe refund is paid"


@pytest.mark.parametrize(
    ("file", "old", "new", "rule"),
    [
        ("spec.md", "7 days", "14 days", "R-1.1"),
        ("spec.md", "feels cosy", "feels very cosy", "R-2.1"),
        ("cases.csv", "on day 7", "on day 8", "R-1.1"),
        ("cases.csv", "Buy and wait seven days,The refund is paid", ",", "R-1.1"),
    ],
)
def test_rewording_either_side_makes_a_decision_suspect_until_it_is_confirmed(finished, file, old, new, rule):
    finished.edit(file, old, new).cli("freeze")
    assert states(finished)[rule] == "suspect"
    assert finished.cli("check").code == 3
    assert finished.cli("freeze", "--confirm", rule).code == 0
    assert finished.cli("check").code == 0


def test_an_expected_result_that_is_turned_round_is_a_rewording(finished):
    finished.edit("cases.csv", "실패,R-1.2", "실패,").cli("link", "R-1.2", "TC-2")
    finished.edit("cases.csv", "실패", "성공")
    assert 'the wording of "TC-2" has changed' in finished.outcome().reason


@pytest.mark.parametrize(
    ("old", "new"), [("paid,,Ara", "paid,,Bo"), ("paid,,", "paid,R-1.2,"), ("and wait", "and  wait")]
)
def test_notes_links_and_spacing_are_no_part_of_a_cases_wording(finished, old, new):
    assert finished.edit("cases.csv", old, new).cli("check").code == 0


def test_a_lock_that_is_frozen_anew_does_not_hand_a_link_to_another_rule(finished):
    finished.write({"rules.lock.json": None}).edit("spec.md", "A refund is possible for 7 days.", "Gifts are final.")
    finished.cli("freeze")
    assert states(finished)["R-1.1"] == "suspect"


@pytest.mark.parametrize("row", ["TC-1,TBD,,,,Ara", "TC-1,,-,,,Ara", "TC-9,Other,,,,Ara"])
def test_a_case_that_is_gutted_or_gone_covers_nothing(finished, row):
    finished.edit("cases.csv", "TC-1,Refund on day 7,Buy and wait seven days,The refund is paid,,Ara", row)
    assert states(finished)["R-1.1"] == "uncovered"


@pytest.mark.parametrize(("title", "state"), [("TODO write this", "uncovered"), ("Todo list is saved", "covered")])
def test_a_placeholder_in_the_sheet_covers_nothing(shop, title, state):
    shop.edit("cases.csv", "TODO: write this,,,", f"{title},,,R-1.1")
    assert states(shop)["R-1.1"] == state


def test_unlink_and_undo_take_decisions_back(finished):
    assert finished.cli("unlink", "R-1.1", "TC-1").code == finished.cli("exclude", "Mood", "--undo").code == 0
    assert list(states(finished).values()) == ["uncovered", "covered", "uncovered", "uncovered"]


def test_a_rule_added_to_an_excluded_section_is_not_excluded(finished):
    finished.edit("spec.md", "- The music", "- A minor must not pay by card.\n- The music").cli("freeze")
    assert states(finished)["R-2.3"] == "uncovered"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("link", "R-1.9", "TC-1"), 'There is no rule "R-1.9". Did you mean'),
        (("link", "R-1.1", "TX-1"), 'Did you mean "TC-1"?'),
        (("link", "R-1.1", "TC-3"), "cases that say nothing"),
        (("link", "R-2.1", "TC-1"), "R-2.1 is excluded"),
        (("unlink", "R-1.2", "TC-2"), "written at cases.csv:3"),
        (("unlink", "R-1.2", "TC-1"), "not linked"),
        (("exclude", "R-1.1", "--reason", "later"), "is not a reason"),
        (("exclude", "R-1.1"), "--reason"),
        (("exclude", "R-1", "--reason", "duplicate"), "has a case or is excluded already"),
        (("exclude", "R-1.1", "--undo"), "is not excluded"),
    ],
)
def test_a_request_that_cannot_be_met_says_why_and_records_nothing(finished, arguments, message):
    before = finished.snapshot()
    run = finished.cli(*arguments)
    assert (run.code, finished.snapshot()) == (2, before)
    assert message in run.err


def test_the_last_rule_cannot_be_excluded(finished):
    finished.cli("exclude", "R-1.1", "--reason", "duplicate")
    assert "every rule" in finished.cli("exclude", "R-1.2", "--reason", "duplicate").err


def test_a_rule_that_changed_since_the_freeze_is_not_linked(shop):
    assert "workbench freeze" in shop.edit("spec.md", "7 days", "9 days").cli("link", "R-1.1", "TC-1").err


@pytest.mark.parametrize(
    "arguments", [("link", "R-1.1", "TC-2"), ("unlink", "R-1.1", "TC-1"), ("exclude", "R-1.1", "--reason", "duplicate")]
)
@pytest.mark.parametrize("lost", ["cases.csv", "rules.lock.json", "spec.md"])
def test_nothing_is_recorded_for_a_blocked_gate(finished, arguments, lost):
    before = finished.write({lost: None}).snapshot()
    run = finished.cli(*arguments)
    assert (run.code, finished.snapshot()) == (3, before)
    assert "BLOCKED" in run.err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("<<<<<<< HEAD", "keep the lines of both sides"),
        ('{"version": 1, "action": "unlink", "rule": "R-1', "no link or exclusion"),
        ('{"version": 1, "action": "link", "rule": "R-1.1", "case": "TC-1"}', "no link or exclusion"),
        ('{"version": 2}', "upgrade"),
    ],
)
def test_a_record_that_cannot_be_read_blocks_the_gate(finished, line, message):
    (missing,) = finished.write({RECORD: f"{finished.read(RECORD)}{line}\n"}).outcome().missing
    assert str(missing).startswith(f"{RECORD}:4")
    assert message in missing.detail


def test_diff_asks_about_a_new_link(shop):
    shop.commit()
    shop.cli("link", "R-1.1", "TC-1")
    assert ("ask", "link-added") in changes(shop)
    assert shop.cli("diff").code == 0
    shop.commit()
    assert changes(shop) == set()
    shop.edit("cases.csv", "day 7", "day 70").cli("freeze", "--confirm-all")
    assert changes(shop) == {("ask", "link-confirmed")}


@pytest.mark.parametrize("is_unproven", [False, True])
def test_diff_sees_a_new_exclusion_as_a_weakening(finished, is_unproven):
    if is_unproven:
        finished.edit("cases.csv", "day 7", "day 8")
    finished.commit()
    finished.cli("exclude", "R-1.2", "--reason", "duplicate")
    assert ("weaker", "exclusion-widened") in changes(finished)


def test_prove_plants_a_gap_in_a_recorded_link(finished):
    assert finished.cli("prove").code == 0


def test_commands_that_run_at_once_lose_nothing(project):
    screens = ["login", "basket", "search", "profile"]
    spec = "## S\n" + "".join(f"- The {name} screen opens in 3 seconds.\n" for name in screens)
    sheet = "ID,Title,Rules\n" + "".join(f"T{n},opens,R-1.{n}\n" for n in range(1, 5))
    project.write({**SHOP, "spec.md": spec, "cases.csv": sheet}).cli("freeze")
    project.write({"spec.md": spec.replace("3", "5")}).cli("freeze")
    commands = [*(["freeze", "--confirm", f"R-1.{n}:T{n}"] for n in (1, 2, 3)), ["link", "R-1.4", "T1"]]
    commands += [["link", "R-1.4", "T2"]]
    running = [subprocess.Popen([sys.executable, "-m", "workbench", *one], cwd=project.root) for one in commands]
    assert [one.wait() for one in running] == [0] * len(commands)
    assert [len(line.cases) for line in project.outcome().detail.lines.values()] == [1, 1, 1, 2]


@pytest.mark.parametrize(("start", "line_end"), [("", "\r\n"), ("\ufeff", "\n"), ("\n", "\n\n")])
def test_the_record_reads_the_same_after_a_checkout_or_an_editor_has_saved_it(finished, start, line_end):
    finished.write({RECORD: (start + finished.read(RECORD).replace("\n", line_end).rstrip()).encode()})
    assert finished.cli("check").code == 0
    finished.cli("unlink", "R-1.1", "TC-1")
    assert states(finished)["R-1.1"] == "uncovered"
