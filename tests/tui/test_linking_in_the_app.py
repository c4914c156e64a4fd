import json

import pytest

from tests.driving import running
from tests.spec.test_linking import RECORD, SHOP, states


@pytest.fixture
def shop(project):
    project.write(SHOP).cli("freeze")
    return project


def actions(project):
    return [(one["action"], one["rule"]) for one in map(json.loads, project.read(RECORD).splitlines())]


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
async def test_one_key_links_the_likely_case_and_one_undoes_it(shop, size):
    sheet = shop.read("cases.csv")
    async with running(shop, size, tab="coverage") as app:
        await app.sees(">[ ] TC-1", "Steps: Buy and wait seven days", "space link")
        await app.press("space")
        await app.sees("2/4 covered", ">[o] TC-1", "Linked by")
        await app.press("n", "u")
        await app.sees("1/4 covered", "> ✗", ">[ ] TC-1")
        await app.press("u")
        await app.sees("nothing to undo")
    assert shop.read("cases.csv") == sheet


async def test_keys_that_come_faster_than_a_run_act_in_turn(shop):
    async with running(shop, tab="coverage") as app:
        await app.sees(">[ ] TC-1")
        await app.burst("space", "space", "space", "u", "u")
        await app.sees("2/4 covered")
    assert [action for action, _ in actions(shop)] == ["link", "unlink", "link", "unlink", "link"]


async def test_search_finds_a_case_by_its_steps(shop):
    async with running(shop, tab="coverage") as app:
        await app.press("n", "s", *"use it", "enter", "space")
        await app.sees("2/4 covered", 'Cases with "use it": 1')
    assert json.loads(shop.read(RECORD))["case"] == "TC-2"


async def test_a_section_is_excluded_with_a_reason_and_undone_in_one_step(shop):
    async with running(shop, (80, 24), tab="coverage") as app:
        await app.press("n", "k", "d")
        await app.sees("This excludes 2 rules")
        await app.press("down", *"mood", "enter")
        await app.sees("2 excluded")
        assert shop.outcome().detail.lines["R-2.2"].exclusion[2:4] == ("not-testable", "mood")
        await app.press("u")
        await app.sees("3 uncovered")


async def test_undo_of_a_renewed_link_leaves_it_suspect(shop):
    shop.cli("link", "R-1.1", "TC-1")
    shop.edit("cases.csv", "day 7", "day 9")
    async with running(shop, tab="coverage") as app:
        await app.sees("[-7-]{+9+}", ">[~] TC-1")
        await app.press("space")
        await app.sees("2/4 covered")
        await app.press("u")
        await app.sees("1 suspect")
        await app.press("c", "enter")
        await app.sees("2/4 covered")


async def test_undo_leaves_what_someone_else_has_changed_since(shop):
    async with running(shop, tab="coverage") as app:
        await app.sees(">[ ] TC-1")
        await app.press("space")
        await app.sees("2/4 covered")
        shop.cli("unlink", "R-1.1", "TC-1")
        await app.sees("1/4 covered")
        await app.press("u")
        await app.sees("Someone has changed R-1.1")
    assert len(actions(shop)) == 2


async def test_a_link_of_the_sheet_is_left_to_the_sheet(shop):
    async with running(shop, tab="coverage") as app:
        await app.press("j")
        await app.sees(">[o] TC-2")
        await app.press("space")
        await app.sees("written at cases.csv:3")
    assert RECORD not in shop.snapshot()


async def test_no_key_records_anything_once_the_gate_is_blocked(shop):
    async with running(shop, tab="coverage") as app:
        await app.sees(">[ ] TC-1")
        await app.press("space", "n", "d")
        shop.write({"cases.csv": None})
        await app.until(lambda: app.verdicts["project", "covered"] == "BLOCKED")
        await app.press("enter", "space", "u", "d", "s", "c", "x", "v", "right", "n")
        await app.sees("only its real input")
    assert actions(shop) == [("link", "R-1.1")]


async def test_nothing_is_confirmed_that_changed_while_the_question_was_open(shop):
    shop.cli("link", "R-1.1", "TC-1")
    shop.edit("cases.csv", "day 7", "day 9")
    async with running(shop, tab="coverage") as app:
        await app.press("c")
        shop.edit("cases.csv", "day 9", "day 90")
        await app.press("enter")
        await app.sees("nothing was confirmed")
    assert states(shop)["R-1.1"] == "suspect"


async def test_a_long_rule_can_be_read_to_its_end(shop):
    shop.edit("spec.md", "for 7 days.", f"for 7 days{', and so on' * 25}, unless gifted.").cli("freeze")
    async with running(shop, (80, 24), tab="coverage") as app:
        await app.sees("TC-1 Refund")
        assert "gifted" not in app.text
        await app.press("enter", "pagedown")
        await app.sees("gifted")
