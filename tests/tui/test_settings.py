import pytest

from tests.driving import STORIES, running
from tests.support import REPOSITORY, Sandbox
from workbench.tui.keys import HELP, KeyMap
from workbench.tui.screen import all_bindings
from workbench.tui.settings import user_folder
from workbench.tui.themes import load_themes

DARK = (REPOSITORY / "themes/dark.yml").read_text()


@pytest.fixture
def own():
    return Sandbox(user_folder())


def test_the_four_bundled_themes_load():
    errors = []
    assert set(load_themes(errors)) == {"dark", "light", "high-contrast", "colour-blind"}
    assert errors == []


@pytest.mark.parametrize("colour", ["#6fcf8f", "#6FCF8F", "#70d095"])
def test_a_theme_cannot_give_blocked_the_colour_of_pass(own, colour):
    own.write({"themes/calm.yml": DARK.replace("#f2c14e", colour), "themes/mine.yml": DARK})
    errors = []
    themes = load_themes(errors)
    assert "calm" not in themes
    assert "mine" in themes
    assert "BLOCKED is not PASS" in errors[0]


def test_a_bad_theme_names_its_field_and_line(own):
    own.write({"themes/dark.yml": DARK.replace("muted:", "mutd:")})
    errors = []
    assert "dark" in load_themes(errors)
    assert 'dark.yml:9:3: Unknown key "mutd". Did you mean "muted"?' in errors[0]


def test_every_action_has_a_key_that_is_not_a_letter():
    keys = {binding.id: binding.key_display.split() for binding in all_bindings()}
    assert [name for name in keys if all(len(key) == 1 and key.isalpha() for key in keys[name])] == []


def test_unknown_actions_and_keys_are_reported_and_the_defaults_stay():
    errors = []
    keys = KeyMap({"qiut": ("x",), "help": ("ctrl+nope",)}, all_bindings(), errors)
    assert 'Did you mean "quit"?' in errors[0]
    assert '"ctrl+nope" is not a key' in errors[1]
    assert keys.of(HELP) == ["?", "f1"]


async def test_a_remapped_key_replaces_the_default(project, own):
    own.write({"settings.yml": "theme: light\nkeys: {pause: q}\n"})
    async with running(project.write(STORIES)) as app:
        await app.press("q")
        await app.sees("paused")
        assert app.app.theme == "light"
        await app.press("p", "ㅂ")
        await app.sees("watching")


async def test_a_key_taken_from_a_tab_leaves_it_and_is_still_text_in_the_search(project, own):
    own.write({"settings.yml": "keys: {pause: [f, f3, ','], baseline: B}\n"})
    async with running(project.write(STORIES)) as app:
        await app.burst("f3")
        await app.sees("paused", "(no key) filter")
        await app.burst(",", "/", "f", ",", "enter")
        await app.sees("watching", "/f,")
        assert app.app.main.tab.filter == "all"
        assert "settings.yml" not in app.text


def test_the_released_action_ids_can_all_be_given_keys():
    released = """down up left right page_down page_up page_left page_right top bottom enter switch back next previous
        search filter fold_all edit copy view confirm confirm_all export note try_sentence try_token baseline run
        halt_review send_back pause rerun tab_gates tab_missing tab_coverage tab_tokens tab_changes tab_evidence
        tab_loop theme palette help quit"""
    errors = []
    KeyMap(dict.fromkeys(released.split(), ("f11",)), all_bindings(), errors)
    assert errors == []


def test_the_manual_lists_every_action():
    manual = (REPOSITORY / "docs/app.md").read_text()
    assert [a.id for a in all_bindings() if f"`{a.id}`" not in manual and not a.id.startswith("tab_")] == []
