import tempfile

import pytest

from tests.driving import STORIES, running
from tests.spec.test_id_spellings import frozen
from tests.spec.test_linking import SHOP
from tests.support import SAMPLES


@pytest.fixture
def game(project):
    return project.copy(SAMPLES / "game-spec")


def rules(app):
    return [entry.row.id for entry in app.app.main.tab.view.entries if entry.row]


async def test_it_opens_on_the_first_gap_and_a_save_closes_one(game):
    async with running(game, tab="coverage") as app:
        await app.sees("[-3초-]{+2초+}", "1/2 covered")
        await app.press("z", "n", "n")
        await app.sees("Cases that may check it", "[ ] 010 가방이")
        game.edit("cases.csv", "오는지 확인,PC/모바일,", "오는지 확인,PC/모바일,R-4.4")
        await app.sees("9/11 covered")
        assert app.app.main.tab.view.entry.row.id == "R-4.4"


async def test_each_filter_shows_its_rules(game):
    async with running(game, tab="coverage") as app:
        for expected in (["R-3.1", "R-4.4"], ["R-3.1"], ["R-1.1"]):
            await app.press("f")
            assert rules(app) == expected
        await app.press("f")
        assert "R-2.4" in rules(app)
        assert "R-1.1" not in rules(app)
        await app.press("f")
        assert list(app.app.main.tab.view.shown) == [9]


async def test_the_matrix_has_the_cases_of_the_rules_in_view_with_their_titles(project):
    spec = "## S\n" + "".join(f"- Item {n} can be sold.\n" for n in range(1, 61))
    sheet = "ID,Title,Rules\n" + "".join(f"TC-{n},Sell number {n}.,R-1.{n}\n" for n in range(2, 61))
    project.write({**SHOP, "spec.md": spec, "cases.csv": sheet}).cli("freeze")
    async with running(project, (80, 24), tab="coverage") as app:
        await app.press("v")
        await app.sees("TC-2 Sell number 2.", "of 59 cases", "Item 1 can be sold.")
        await app.press("G")
        await app.sees("TC-60 Sell number 60.")
        assert "TC-2 " not in app.text
        await app.press("enter")
        await app.sees("TC-60 o linked", "[o]")


async def test_a_link_is_confirmed_only_after_enter(game):
    lock = game.read("rules.lock.json")
    async with running(game, tab="coverage") as app:
        await app.press("c")
        await app.sees("Do these cases still check the new wording?")
        await app.press("escape")
        assert game.read("rules.lock.json") == lock
        await app.press("c", "enter")
        await app.sees("9/11 covered")


async def test_export_writes_four_files_outside_the_project(game, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    async with running(game, tab="coverage") as app:
        await app.press("x")
        await app.sees("Exported", "o 001  o 002")
    assert sorted(path.suffix for path in tmp_path.glob("workbench-grid-*/*")) == [".csv", ".html", ".md", ".xlsx"]


async def test_at_80_columns_the_notices_are_whole_and_one_bar_says_what_v_does(project):
    frozen(project, "BR-001", "BR-09")
    async with running(project, (80, 24), tab="coverage") as app:
        await app.sees("1 uncovered  spec.md", "1 fault in ids, links or exclusions: see the Gates tab", "v matrix")
        assert ("1 link matched by another spelling" in app.text, app.text.count(" v ")) == (True, 1)
        await app.press("v")
        await app.sees("v list")


async def test_the_token_grid_explains_its_columns_and_gives_a_sentence_the_whole_width(project):
    async with running(project.copy(SAMPLES / "korean"), (80, 24), tab="coverage") as app:
        await app.sees("catches a sentence that must be blocked")
        await app.press("j", "v", "l")
        await app.sees("B: must be blocked, P: must pass", "힘내세요. (must be blocked)  ✓ blocks")


async def test_a_saved_result_changes_a_row_whose_links_are_the_same(project):
    frozen(project, "BR-01").edit("workbench.yml", "rules:", "results: {files: run.csv}, rules:")
    async with running(project.write({"run.csv": "ID,Result\nTC-1,Pass\nTC-2,Pass\n"}), tab="coverage") as app:
        await app.sees("2/2 covered")
        project.edit("run.csv", "TC-2,Pass", "TC-2,Fail")
        await app.sees("1/2 covered, 1 failed", "✗ TC-2")


async def test_with_no_coverage_gate_the_tab_says_how_to_set_it_up(project):
    async with running(project.write(STORIES), tab="coverage") as app:
        await app.sees("kind: coverage")
