import sys
from functools import partial

import pytest

from tests.driving import STORIES, running
from workbench.model import Location, WorkbenchError
from workbench.tui.editor import editor_command
from workbench.tui.screen import all_bindings

SCENE = "content/dawn/one.yml"


@pytest.fixture
def stories(project):
    return project.write(STORIES)


@pytest.fixture
def editor_log(tmp_path, monkeypatch):
    log, script = tmp_path / "opened", tmp_path / "editor.py"
    script.write_text(f"import sys; open({str(log)!r}, 'a').write(' '.join(sys.argv[1:]) + '\\n')")
    monkeypatch.setenv("EDITOR", f"{sys.executable} -S {script}")
    return log


async def test_a_save_turns_the_gate_red_and_back_with_no_key_press(stories):
    async with running(stories) as app:
        stories.write({SCENE: "text: 빨리 회복하세요\n"})
        await app.sees("1 FAIL", "dawn gentle", "→ ✗ FAIL")
        stories.write({SCENE: "text: 쉬어요\n"})
        await app.sees("0 FAIL", "→ ✓ PASS")


async def test_the_end_of_a_run_is_announced(stories):
    announced = []
    async with running(stories, after_run=lambda: announced.append(True)) as app:
        await app.until(lambda: announced)
        announced.clear()
        stories.write({SCENE: "text: 빨리 회복하세요\n"})
        await app.until(lambda: announced)
        assert "1 FAIL" in app.text


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
async def test_a_blocked_gate_says_what_to_do_and_that_it_is_not_pass(stories, size):
    async with running(stories, size) as app:
        await app.sees("? BLOCKED", 'Needs input "tokens"', "Open subjects/dusk.yml", "BLOCKED is not PASS.")
        assert "declared" not in app.text
        await app.press("d", "enter", "G")
        await app.sees("✓ declared")


async def test_the_missing_tab_names_the_last_commit_that_had_the_input(stories):
    stories.write({"subjects/dusk.yml": "forbidden: [어서]\n"})
    had_it = stories.commit("Add tokens")
    stories.write({"subjects/dusk.yml": "forbiden: [어서]\n"}).commit("Tidy")
    async with running(stories) as app:
        await app.press("2")
        await app.sees('"forbiden", line 1', f"Last present in commit {had_it[:7]}", "dusk gentle")


async def test_markup_and_control_characters_in_content_stay_text(stories):
    stories.edit("workbench.yml", "No pressure", '"[/] [red]\\e[2J"').edit(
        "workbench.yml", '/*.yml"}\n  tok', '/*"}\n  tok'
    )
    stories.write({"content/dawn/[b].txt": "[/] \x1b[31m 빨리\u200b 회복 [bold]\n"})
    async with running(stories) as app:
        await app.sees("[/] [red]␛[2J", "[/] ␛[31m 빨리<U+200B> 회복 [bold]", "[b].txt:1:11")
        assert "\x1b" not in app.text


async def test_no_key_and_no_palette_command_changes_a_blocked_verdict_or_a_file(stories, editor_log):
    files = stories.snapshot()
    async with running(stories, (80, 24)) as driver:
        app, verdicts = driver.app, driver.verdicts
        quits = []
        app.main.action_quit = lambda: quits.append(True)
        keys = {key for binding in all_bindings() for key in binding.key_display.split()} | set(
            map(chr, range(33, 127))
        )
        keys |= {"space", "delete", "backspace", "insert", "ctrl+s", "ctrl+z", "ㅂ", *(f"f{n}" for n in range(1, 13))}

        async def from_the_blocked_gate(tab, act):
            await driver.call(partial(app.main.action_open_tab, tab))
            app.main.tab.search_for("dusk gentle")
            app.main.tab.action_move(100)
            await act()
            while app.screen is not app.main or app.main.input.display:
                await driver.press("escape")
            assert driver.verdicts == verdicts

        for tab in ("gates", "missing"):
            for key in sorted(keys):
                await from_the_blocked_gate(tab, lambda key=key: driver.burst(key))
            await driver.call(partial(app.main.action_open_tab, tab))
            for action in app.main.commands().values():
                run = partial(app.main.run_command, action)
                await from_the_blocked_gate(tab, lambda run=run: driver.call(run))
        runs = app.snapshot.runs
        await driver.press("f5")
        await driver.until(lambda: app.snapshot.runs > runs)
        assert driver.verdicts == verdicts
    assert verdicts["dusk", "gentle"] == "BLOCKED"
    assert quits
    assert editor_log.exists()
    assert stories.snapshot() == files


async def test_the_editor_opens_at_the_finding_under_the_cursor(stories, editor_log):
    stories.write({SCENE: "a: 빨리 회복\nb: 쉼\nc: 빨리 회복\n"})
    async with running(stories) as app:
        await app.press("e", "n", "ㄷ")
        await app.until(lambda: editor_log.exists() and editor_log.read_text().count("\n") == 2)
    assert editor_log.read_text().splitlines() == [f"+{line} {stories.root / SCENE}" for line in (1, 3)]


async def test_search_and_filter_narrow_the_list_and_say_so(stories):
    async with running(stories) as app:
        rows = app.app.main.tab.list
        await app.press("/", *"syn", "enter")
        assert [row.key for row in rows.rows] == ["PASS", ("dawn", "syntax"), ("dusk", "syntax")]
        await app.press("escape", "f")
        assert [row.key for row in rows.rows] == [("dusk", "gentle")]
        await app.sees("filter: not PASS")


async def test_a_broken_configuration_is_shown_over_stale_results(stories):
    async with running(stories) as app:
        stories.edit("workbench.yml", "tokens: tokens", "tokns: tokens")
        await app.sees('Did you mean "tokens"?', "The results below are stale", "dusk stale")


async def test_the_app_opens_on_a_broken_configuration_and_recovers(stories):
    stories.edit("workbench.yml", "version: 1", "version: [")
    async with running(stories) as app:
        await app.sees("configuration broken")
        stories.edit("workbench.yml", "version: [", "version: 1")
        await app.sees("3 PASS")


async def test_the_palette_runs_a_command_and_copy_takes_the_details(stories):
    async with running(stories) as app:
        await app.press("ctrl+p", *"copy")
        await app.sees("Copy the details")
        await app.until(lambda: "Quit" not in app.text)
        await app.press("enter")
        await app.until(lambda: 'Needs input "tokens"' in app.app.clipboard)


async def test_a_stale_finding_is_shown_in_the_text_that_was_checked(stories):
    stories.write({SCENE: "text: 빨리 회복하세요\n"})
    async with running(stories) as app:
        await app.press("p")
        await app.sees("paused")
        stories.write({SCENE: "text: 전혀 다른 문장입니다\n"})
        await app.sees("Stale: something changed")
        assert "text: 빨리 회복하세요" in app.text
        assert "전혀 다른" not in app.text


async def test_painting_a_row_starts_no_work(stories):
    async with running(stories) as app:
        tab = app.app.main.tab
        await app.until(lambda: len(tab.proofs._known) == 3 and not tab.proofs._job.is_running)
        tab.proofs._known.clear()
        for y in range(len(tab.list.rows)):
            tab.list.render_line(y)
        assert not tab.proofs._job.is_running


@pytest.mark.parametrize(
    ("editor", "arguments"),
    [("vim", ["+3", "/p/-a.yml"]), ("code", ["--goto", "/p/-a.yml:3:7"]), ("hx", ["/p/-a.yml:3:7"])],
)
def test_each_editor_gets_the_line_in_its_own_way(editor, arguments, tmp_path, monkeypatch):
    (tmp_path / editor).touch(0o755)
    monkeypatch.setenv("EDITOR", str(tmp_path / editor))
    assert editor_command(type(tmp_path)("/p"), Location("-a.yml", 3, 7))[1:] == arguments


def test_an_editor_that_is_not_installed_is_a_clear_error(tmp_path, monkeypatch):
    monkeypatch.setenv("EDITOR", "no-such-editor")
    with pytest.raises(WorkbenchError, match="There is no editor no-such-editor"):
        editor_command(tmp_path, Location("a.yml"))
