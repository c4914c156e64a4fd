import pytest

from tests.driving import STORIES, running
from tests.review.test_lab import FILES
from workbench.review.lab import inflections


@pytest.fixture(autouse=True)
def without_the_korean_extra(monkeypatch):
    monkeypatch.setattr(inflections, "is_installed", lambda: False)


async def test_the_answer_follows_the_typing_and_the_files(project):
    async with running(project.write(FILES)) as app:
        assert "tokens" not in app.app.main.tabs
        await app.press("4")
        await app.sees("1 of 4 tokens catch a sentence to block")
        await app.press("i", *"cheer u")
        await app.sees("Nothing catches it")
        await app.press("p")
        await app.sees("caught by live", "caught by dusk banned")
        project.write({"live.yml": None})
        await app.sees("BLOCKED live")
        assert "caught by live" not in app.text


async def test_exemptions_switch_off_and_a_token_is_tried_unsaved(project):
    async with running(project.write(FILES), size=(80, 24)) as app:
        await app.press("4")
        await app.sees("Sentences to let pass: 0 of 2")
        await app.press("v")
        await app.sees("Exemptions are off", "Sentences to let pass: 1 of 2", "over-blocked")
        await app.press("t", *"Rest")
        await app.sees("Newly caught", "Rest a while")
        await app.press("enter", "/", *"move", "enter", "down")
        await app.sees("Lacking in")


async def test_a_missing_list_is_blocked(project):
    async with running(project.write(STORIES)) as app:
        await app.press("4")
        await app.sees("Overview")
        await app.press("down", "enter", "x")
        await app.sees("No match in dawn tokens", "BLOCKED dusk tokens")
        assert "Nothing catches" not in app.text


async def test_the_token_grid_opens_on_tokens_with_the_sentences_that_they_catch(project):
    async with running(project.write(FILES)) as app:
        await app.press("3")
        await app.sees("1/4 covered", "dawn R1", "move on")
        sentences = [column.words for column in app.app.main.tab.grid.columns]
        assert any(f"✓ {sentence}" in app.text for sentence in sentences)
        await app.press("v")
        await app.until(lambda: not any(f"✓ {sentence}" in app.text for sentence in sentences) and "P1" in app.text)
