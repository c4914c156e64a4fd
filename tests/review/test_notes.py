import subprocess
import sys

import pytest

from tests.driving import STORIES, running
from workbench.review.notes import PATH


@pytest.fixture
def stories(project):
    return project.write(STORIES).write({"content/dawn/one.yml": "text: 빨리 회복\n"})


def notes(project):
    return project.cli("note", "--format", "json").json["notes"]


def test_a_note_changes_no_verdict_and_no_exit_code(stories):
    before = stories.cli("check", "--format", "json")
    finding = before.json["results"][0]["findings"][0]["fingerprint"]
    assert stories.cli("note", "gentle", "괜찮음", "--subject", "dawn", "--finding", finding).code == 0
    assert stories.cli("note", "gentle", "Waived", "--subject", "dusk").code == 0
    assert stories.cli("check", "--format", "json") == before
    assert [(note["finding"], note["outdated"]) for note in notes(stories)] == [(finding, False), ("", False)]


@pytest.mark.parametrize(
    ("name", "old", "new", "outdated"),
    [
        ("content/dawn/one.yml", "회복", "회복해요", True),
        ("subjects/dawn.yml", "]", ", 어서]", True),
        ("workbench.yml", "$.forbidden[*]", "$..forbidden[*]", True),
        ("content/dusk/one.yml", "괜찮", "좋", False),
        ("content/dawn/one.yml", "\n", "\r\n", False),
    ],
)
def test_a_note_is_outdated_when_its_own_inputs_change(stories, name, old, new, outdated):
    stories.cli("note", "gentle", "Seen", "--subject", "dawn")
    assert notes(stories.edit(name, old, new))[0]["outdated"] is outdated


@pytest.mark.parametrize(
    "arguments", [["Which?"], [" ", "--subject", "dawn"], ["x", "--subject", "dawn", "--finding", "0"]]
)
def test_a_note_that_is_unclear_is_refused(stories, arguments):
    assert (stories.cli("note", "gentle", *arguments).code, notes(stories)) == (2, [])


def test_processes_writing_at_once_lose_no_note(stories):
    script = """if True:
        import sys
        from workbench.engine.project import Project
        from workbench.review.notes import add_note
        project = Project.find(sys.argv[1])
        engine = project.engine()
        for number in range(25):
            add_note(project, engine, engine.tasks()["dawn", "gentle"], f"{sys.argv[2]} {number} " + "가" * 5000)
    """
    writers = [subprocess.Popen([sys.executable, "-c", script, stories.root, name]) for name in "abc"]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert len({note["text"] for note in notes(stories)}) == 75


def test_a_torn_last_line_loses_only_that_line(stories):
    for text in ("하나", "둘"):
        stories.cli("note", "gentle", text, "--subject", "dawn")
    stories.write({PATH: (stories.root / PATH).read_bytes()[:-20]}).cli("note", "gentle", "셋", "--subject", "dawn")
    assert [note["text"] for note in notes(stories)] == ["하나", "셋"]
    assert "1 line" in stories.cli("note").err


def test_notes_of_a_newer_version_are_refused_and_left_untouched(stories):
    run = stories.write({PATH: '{"version": 2}\n'}).cli("note", "gentle", "x", "--subject", "dawn")
    assert (run.code, "upgrade" in run.err, stories.read(PATH)) == (2, True, '{"version": 2}\n')


async def test_the_app_records_a_note_shows_it_outdated_and_shows_proofs(stories):
    async with running(stories) as app:
        await app.press("a", *"[/]ok", "enter")
        await app.sees("[/]ok", "is forbidden here")
        stories.write({"content/dawn/one.yml": "text: 쉬어요\n"})
        await app.sees("0 FAIL")
        await app.press("/", *"dawn gentle", "enter", "G", "d")
        await app.sees("outdated", "plant each of 1 token")


def test_a_note_on_a_deferred_gate_follows_the_files_that_it_would_read(stories):
    stories.edit("workbench.yml", "kind: parses", "defer: {reason: Later}, kind: parses")
    stories.cli("note", "syntax", "Seen", "--subject", "dawn")
    assert notes(stories.edit("content/dawn/one.yml", "text", "["))[0]["outdated"]
