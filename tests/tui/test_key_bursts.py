"""Keys that arrive together do what they would have done one by one."""

import random

import pytest
from textual.events import Paste

from tests.designs import PROJECT
from tests.driving import STORIES, running
from tests.support import SAMPLES
from workbench.review.halts import SEND_BACKS
from workbench.review.notes import PATH as NOTES
from workbench.tui.screen import all_bindings


async def test_a_note_typed_in_one_burst_with_two_enters_is_recorded_once(project):
    async with running(project.write(STORIES)) as app:
        await app.burst("a", *"okx", "backspace", "!", "enter", "enter")
        await app.sees("Notes, which change no verdict")
        assert app.app.screen is app.app.main
    assert project.read(NOTES).count('"ok!"') == 1


@pytest.mark.parametrize("opening", ["?", "a", "ctrl+p"])
@pytest.mark.parametrize("closing", ["enter", "escape"])
async def test_a_dialog_closes_once(project, opening, closing):
    async with running(project.write(STORIES)) as app:
        await app.burst(opening, *[closing] * 4)
        await app.until(lambda: app.app.screen is app.app.main)


async def test_the_palette_runs_one_command_for_many_enters(project):
    async with running(project.write(STORIES)) as app:
        await app.burst("ctrl+p", *"next theme", "enter", "enter", "enter")
        await app.sees("Theme: ")
        themes = list(app.app.themes)
        assert app.app.theme == themes[themes.index("dark") + 1]


async def test_closing_the_prompt_leaves_the_halt_review_under_it_open(project):
    async with running(project.write(PROJECT)) as app:
        await app.sees("Round trips: 0 of 1")
        await app.burst("s", *"why", "enter", "enter")
        await app.sees("Round trips: 1 of 1")
        await app.burst("escape", "escape", "escape")
        assert app.app.screen is app.app.main
    assert project.read(SEND_BACKS).count("why") == 1


async def test_keys_right_behind_a_tab_key_and_a_slash_go_to_that_search(project):
    async with running(project.write(STORIES)) as app:
        await app.burst("2", "/", *"quk", "home", "delete", "d", "right", "s", "enter", "f")
        tab = app.app.main.tabs["missing"]
        assert (tab.search, tab.filter) == ("dusk", "not deferred")


async def test_a_sentence_typed_before_the_tokens_are_read_is_answered(project):
    async with running(project.write(STORIES)) as app:
        await app.burst("4", "i", *"빨리 회복")
        await app.sees("caught by dawn tokens")


async def test_enter_does_not_overtake_pasted_text(project):
    async with running(project.write(STORIES)) as app:
        await app.press("a")
        app.app.post_message(Paste("붙여 넣음\nsecond line"))
        await app.burst("enter")
        await app.sees("Notes, which change no verdict", "붙여 넣음")


@pytest.mark.parametrize("sample", sorted(path.parent.name for path in SAMPLES.glob("*/workbench.yml")))
async def test_random_bursts_never_end_the_app(project, sample):
    choose = random.Random(sample)
    left_out = ("quit", "edit", "run", "export")
    keys = [binding.key_display.split()[0] for binding in all_bindings() if binding.id not in left_out]
    async with running(project.copy(SAMPLES / sample), (80, 24)) as app:
        app.app.edit = app.app.main.action_quit = lambda *_: None
        for _ in range(12):
            await app.burst(*choose.choices([*sorted(set(keys)), *["enter", "escape"] * 5], k=12))
        assert app.app.is_running
        assert app.app.return_code is None
