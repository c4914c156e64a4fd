import tempfile

import pytest

from tests.driving import STORIES, running
from tests.support import SAMPLES


@pytest.fixture
def game(project):
    return project.copy(SAMPLES / "game-spec")


def rules(app):
    return [entry.row.id for entry in app.app.main.tab.view.entries if entry.row]


async def test_n_goes_from_gap_to_gap_and_a_save_closes_one(game):
    async with running(game, tab="coverage") as app:
        await app.press("z", "n")
        await app.sees("[-3초-]{+2초+}", "1/2 covered")
        await app.press("n")
        await app.sees("Similar cases, which do not count", "010 가방이")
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


async def test_headers_stay_while_the_grid_scrolls(game):
    async with running(game, (60, 20), tab="coverage") as app:
        await app.press("G", ">", ">")
        await app.sees("010", "R-4.4", "of 10")
        assert "001" not in app.text


async def test_a_link_is_confirmed_only_after_enter(game):
    lock = game.read("rules.lock.json")
    async with running(game, tab="coverage") as app:
        await app.press("n", "c")
        await app.sees("Do these cases still check the new wording?")
        await app.press("escape")
        assert game.read("rules.lock.json") == lock
        await app.press("c", "enter")
        await app.sees("9/11 covered")


async def test_export_writes_three_files_outside_the_project(game, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    async with running(game, tab="coverage") as app:
        await app.press("v", "x")
        await app.sees("Exported", "o 001  o 002")
    assert sorted(path.suffix for path in tmp_path.glob("workbench-grid-*/*")) == [".csv", ".html", ".md"]


async def test_with_no_coverage_gate_the_tab_says_how_to_set_it_up(project):
    async with running(project.write(STORIES), tab="coverage") as app:
        await app.sees("kind: coverage")
