import pytest

from tests.driving import STORIES, running
from tests.support import REPOSITORY, Sandbox
from workbench.tui.keys import ACTIONS, KeyMap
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
    assert [action.id for action in ACTIONS if all(len(key) == 1 and key.isalpha() for key in action.keys)] == []


def test_unknown_actions_and_keys_are_reported_and_the_defaults_stay():
    errors = []
    keys = KeyMap({"qiut": ("x",), "help": ("ctrl+nope",)}, errors)
    assert 'Did you mean "quit"?' in errors[0]
    assert '"ctrl+nope" is not a key' in errors[1]
    assert keys.actions("f1", None) == ["help"]


async def test_a_remapped_key_replaces_the_default(project, own):
    own.write({"settings.yml": "theme: light\nkeys: {pause: q}\n"})
    async with running(project.write(STORIES)) as app:
        await app.press("q")
        await app.sees("paused")
        assert app.app.theme == "light"
        assert app.app.keys.actions("p", "p") == []


def test_the_manual_lists_every_action():
    manual = (REPOSITORY / "docs/app.md").read_text()
    assert [a.id for a in ACTIONS if f"`{a.id}`" not in manual and not a.id.startswith("tab_")] == []
