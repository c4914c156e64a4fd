import asyncio

from tests.driving import STORIES, running
from workbench.review.diff.following import Follower

DAWN = "subjects/dawn.yml"


def test_the_baseline_key_switches_between_head_and_when_the_app_opened(project):
    project.write(STORIES).commit()
    project.edit(DAWN, "빨리 회복", "빨리 회복해")

    async def drive():
        async with running(project) as app:
            await app.press("5")
            await app.sees("Weakened (1)", "was narrowed to", "Against HEAD")
            await app.press("b")
            await app.sees("Nothing has changed.", "Against when the app opened")
            project.edit("content/dawn/one.yml", "천천히", "빨리 회복해")
            await app.sees("PASS → FAIL", "content/dawn/one.yml")

    asyncio.run(drive())


def test_a_closed_tab_compares_nothing_yet_knows_how_things_began(project, monkeypatch):
    calls, compare = [], Follower.compare
    monkeypatch.setattr(Follower, "compare", lambda *given, **named: calls.append(1) or compare(*given, **named))
    project.write(STORIES)

    async def drive():
        async with running(project, size=(80, 24)) as app:
            project.write({"subjects/dusk.yml": None})
            await app.until(lambda: ("dusk", "gentle") not in app.verdicts)
            assert not calls
            await app.press("5")
            await app.sees("the subject dusk was", "There is no HEAD")

    asyncio.run(drive())


def test_the_rules_as_they_were_when_the_app_opened_are_run_on_the_new_content(project):
    config = "version: 1\ngates: [{id: tags, kind: subset, items: {files: used.txt}, of: {files: allowed.txt}}]"
    project.write({"workbench.yml": config, "used.txt": "calm\n", "allowed.txt": "calm\n"})

    async def drive():
        async with running(project) as app:
            project.write({"used.txt": "calm\nrude\n", "allowed.txt": "calm\nrude\n"})
            await app.press("5")
            await app.sees("Against when the app opened", 'hidden by this change: "rude" is not in')

    asyncio.run(drive())
