from tests.designs import DEFECTIVE, KOREAN, PROJECT
from tests.driving import running
from workbench.review.halts import SEND_BACKS


async def test_the_review_opens_at_a_halt_follows_saves_and_closes_at_a_pass(project):
    async with running(project.write({**PROJECT, "design.md": KOREAN})) as driver:
        assert driver.app.screen is driver.app.main
        project.write({"design.md": DEFECTIVE})
        await driver.sees("2 defects", "design.md:11", "design.md:13", "No changes yet", "(halted): later")
        project.edit("design.md", "긴급", "세션")
        await driver.sees("1 defect ", "[-긴급-]{+세션+}")
        project.write({"design.md": None})
        await driver.sees("Could not check", "halted since")
        project.write({"design.md": KOREAN})
        await driver.sees("resumed from design")
        await driver.until(lambda: driver.app.screen is driver.app.main)
        assert set(driver.verdicts.values()) == {"PASS"}


async def test_a_halt_from_an_unattended_run_is_there_on_opening(project):
    project.write(PROJECT).cli("check")
    async with running(project.edit("design.md", "긴급", "세션"), size=(80, 24)) as driver:
        await driver.sees("[-긴급-]{+세션+}")
        await driver.press("escape")
        assert driver.app.screen is driver.app.main
        await driver.press("H")
        await driver.sees("Changes since the halt")


async def test_with_no_record_of_the_halt_the_changes_are_those_since_the_last_commit(project):
    project.write(PROJECT).commit()
    async with running(project.edit("design.md", "긴급", "세션"), size=(80, 24)) as driver:
        await driver.sees("Changes since the last commit", "[-긴급-]{+세션+}")


async def test_the_editor_opens_at_the_marked_defect(project, tmp_path, monkeypatch):
    monkeypatch.setenv("EDITOR", f"sh -c 'echo $0 > {tmp_path}/opened'")
    async with running(project.write(PROJECT)) as driver:
        await driver.sees("design.md:13")
        await driver.press("n", "e")
        assert (tmp_path / "opened").read_text() == "+13\n"


async def test_round_trips_are_counted_and_the_limit_is_told(project):
    async with running(project.write(PROJECT)) as driver:
        await driver.sees("Round trips: 0 of 1")
        await driver.press("s", "x", "escape")
        assert SEND_BACKS not in project.snapshot()
        await driver.press("s", "q", "e", "enter")
        await driver.sees("Round trips: 1 of 1", ": qe")
        assert "past the limit" not in driver.text
        await driver.press("s", "b", "enter")
        await driver.sees("Round trips: 2 of 1, past the limit")


async def test_a_note_being_typed_outlives_the_end_of_the_halt(project):
    async with running(project.write(PROJECT)) as driver:
        await driver.sees("design.md:11")
        await driver.press("s", "a")
        project.write({"design.md": KOREAN})
        await driver.sees("resumed from design")
        await driver.press("enter")
        await driver.until(lambda: driver.app.screen is driver.app.main)
        assert '"note": "a"' in project.read(SEND_BACKS)


async def test_the_changes_stand_beside_the_defects_only_in_a_wide_terminal(project):
    async with running(project.write(PROJECT), size=(120, 30)) as driver:
        await driver.sees("No changes yet")
        review = driver.app.screen
        await driver.until(lambda: review.defects.region.size == (120, 27))
        project.edit("design.md", "긴급", "세션")
        await driver.sees("Changes since the halt")
        await driver.until(lambda: review.changes.region.x > 0)
        await driver.pilot.resize_terminal(119, 30)
        await driver.until(lambda: review.changes.region.x == 0)
