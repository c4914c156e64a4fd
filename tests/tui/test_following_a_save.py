"""What the Gates and Missing tabs show, and when the cursor goes to a new finding."""

import pytest

from tests.driving import STORIES, running
from workbench.tui import screen

SCENE = "content/dawn/one.yml"
OLD, BOTH = "a: 빨리 회복\n", "a: 빨리 회복\nb: 쉼\nc: 자, 정신 차려요\n"


@pytest.fixture
def stories(project):
    return project.write({**STORIES, SCENE: OLD, "subjects/dawn.yml": "forbidden: [빨리 회복, 정신 차려]\n"})


def listed_rows(app):
    rows = app.app.main.tab.list
    return [" ".join(rows.strip_at(y).text.split()) for y in range(len(rows.rows))]


async def test_a_new_finding_comes_into_view_with_its_source(stories):
    async with running(stories, (80, 24)) as app:
        await app.sees("one.yml:1:4")
        stories.write({SCENE: BOTH})
        await app.sees("one.yml:3:7", "3 │ c: 자, 정신 차려요")
        assert listed_rows(app) == [
            "▾ ✗ No pressure 2 dawn *",
            "content/dawn/one.yml",
            "1 빨리 회복",
            "> 3 정신 차려 (new)",
            "? No pressure dusk",
            "▸ ✓ 2 PASS",
        ]


@pytest.mark.parametrize("keys", [["enter"], ["2"], ["/", "d"], ["j"]], ids=["details", "tab", "typing", "moving"])
async def test_a_person_who_is_busy_is_not_moved_and_one_key_goes_there(stories, keys, monkeypatch):
    monkeypatch.setattr(screen, "_READING_SECONDS", 1000 if keys == ["j"] else 0)
    async with running(stories) as app:
        await app.press(*keys)
        was = app.app.main.tab.list.current.key
        stories.write({SCENE: BOTH})
        await app.sees("Press o to see what is new: content/dawn/one.yml:3:7")
        assert app.app.main.tab.list.current.key == was
        await app.press("escape", "o")
        await app.sees("3 │ c: 자, 정신 차려요")
        assert "Press o" not in app.text


async def test_a_save_that_blocks_a_gate_goes_to_it(stories):
    async with running(stories) as app:
        stories.write({"subjects/dawn.yml": "forbidden: []\n"})
        await app.sees("Open subjects/dawn.yml:1 and fill it in.")


async def test_a_finding_that_could_not_be_looked_for_is_not_called_fixed(stories):
    async with running(stories) as app:
        stories.write({"subjects/dawn.yml": "forbidden: []\n"})
        await app.sees("Open subjects/dawn.yml:1 and fill it in.", "FAIL → ? BLOCKED")
        assert "Fixed" not in app.text


async def test_a_long_path_keeps_the_name_of_its_file_in_every_grouping(stories):
    stories.write({SCENE: None, "content/dawn/아주-길고-긴-이름을-가진-첫째-장면.yml": OLD})
    async with running(stories, (80, 24)) as app:
        for end in ("장면.yml", "장면.yml 1", "장면.yml:1"):
            assert any("…" in row and row.endswith(end) for row in listed_rows(app))
            await app.press("v")


async def test_what_passed_says_stale_while_it_is_folded_away(stories):
    async with running(stories) as app:
        await app.press("G")
        stories.write({"workbench.yml": "gates: ["})
        await app.sees("Stale: something changed", "2 PASS: checked")
        assert listed_rows(app)[-1] == ">▸ ✓ 2 PASS stale"


@pytest.mark.parametrize(
    ("name", "shape"), [("words.txt", "one entry on each line"), ("words.yml", "a list of phrases")]
)
async def test_a_missing_list_is_described_as_its_file_has_to_be_typed(project, name, shape):
    config = f"""
        version: 1
        inputs: {{pages: {{files: a.md}}, words: {{files: {name}}}}}
        gates: [{{id: clean, kind: forbid, tokens: words, in: pages}}]
    """
    async with running(project.write({"workbench.yml": config, "a.md": "쉼\n"})) as app:
        await app.press("2")
        await app.sees(shape)


async def test_findings_are_grouped_by_file_and_by_term(stories):
    stories.write({SCENE: BOTH, "content/dawn/two.yml": OLD})
    async with running(stories) as app:
        await app.press("v", "g")
        assert listed_rows(app)[:4] == [
            ">▾ content/dawn/one.yml 2",
            "1 빨리 회복",
            "3 정신 차려 …자, 정신 차려요…",
            "▾ content/dawn/two.yml 1",
        ]
        await app.press("v", "g")
        assert listed_rows(app)[:3] == [">▾ 빨리 회복 2", "content/dawn/one.yml:1", "content/dawn/two.yml:1"]


@pytest.mark.parametrize("width", [80, 101, 120])
async def test_neither_a_long_name_nor_saved_files_push_the_totals_off(project, width, tmp_path):
    project = type(project)(tmp_path / ("아주-긴-이름-" * 8)).write(STORIES)
    async with running(project, (width, 24)) as app:
        project.write({f"content/dawn/{'long-' * 10}{number}.yml": OLD for number in range(3)})
        await app.until(
            lambda: "✓ 2 PASS  ✗ 1 FAIL  ? 1 BLOCKED" in (top := app.text.split("\n")[0]) and "watching" in top
        )


async def test_a_pass_that_misses_a_planted_fault_is_marked_while_folded_away(stories):
    stories.write({SCENE: "a: 쉼\n"}).edit(
        "workbench.yml", "in: scenes}", "in: scenes, match: {exempt: [{preceded_by: '.*'}]}}"
    )
    async with running(stories) as app:
        await app.press("G")
        await app.sees("missed a planted fault  dawn gentle")


async def test_one_input_that_many_subjects_lack_is_one_group_that_names_each_file(stories):
    stories.write({"subjects/dawn.yml": "title: Dawn\n"})
    async with running(stories) as app:
        await app.press("2")
        await app.sees("Open subjects/dawn.yml and add the missing key", "Open subjects/dusk.yml")
        assert listed_rows(app)[0] == '>▾ ? Needs input "tokens" dawn and dusk 2'


async def test_a_file_that_is_there_and_broken_is_not_called_missing(stories):
    async with running(stories.write({SCENE: "a: [\n"})) as app:
        await app.press("2")
        assert any('Cannot read "scenes"' in row for row in listed_rows(app))


async def test_a_pass_that_comes_of_a_renamed_file_says_that_the_file_is_not_read(stories):
    async with running(stories.write({"content/dawn/two.yml": "a: 쉼\n"})) as app:
        await app.sees("one.yml:1:4")
        (stories.root / SCENE).rename(stories.root / "content/dawn/one.yaml")
        await app.sees("1 file not read: content/dawn/one.yaml")


async def test_tabs_with_nothing_configured_are_dimmed(stories):
    async with running(stories) as app:
        dimmed = [span.text for span in app.app.main.tab_bar.left if span.role == "muted"]
        assert dimmed == ["3 Coverage", "6 Evidence", "7 Loop"]
