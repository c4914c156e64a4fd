"""Outputs that a person wrote or edited."""

import shutil

import pytest

from tests.loop.support import BROKEN, GOOD, NEWER
from workbench.loop.state import FOLDER, REPLACED, Store

COMMANDS = [("run",), ("regress",), ("regress", "--verify-only"), ("accept", "a")]


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("first", [GOOD, BROKEN])
@pytest.mark.parametrize(("written", "code"), [(NEWER, 0), ("print('half done')\n", 1)])
def test_a_file_by_hand_is_verified_and_never_replaced(loop, command, first, written, code):
    loop.answers(first)()
    calls = len(loop.answers(GOOD).prompts)
    loop.project.write({"out/a.py": written})
    assert loop("report")[0] == 3
    assert (loop(*command)[0], loop.last["items"][0]["made_by"]) == (code, "hand")
    loop.project.edit("screens/a.yml", "\n", "\ntitle: New\n")
    assert (loop()[0], loop("regress")[0]) == (code, code)
    assert (loop.outputs, len(loop.prompts)) == ({"a.py": written}, calls)


@pytest.mark.parametrize("command", [("regress", "--verify-only"), ("accept", "a")])
def test_a_file_from_before_the_first_run_is_by_hand_once_it_is_verified(loop, command):
    loop.project.write({"out/a.py": NEWER})
    assert (loop(*command)[0], loop()[0], loop.last["items"][0]["made_by"]) == (0, 0, "hand")
    assert (loop.outputs, loop.prompts) == ({"a.py": NEWER}, [])


def test_a_placeholder_stays_until_an_output_passes_and_is_then_kept_aside(loop):
    loop.answers(BROKEN).project.write({"out/a.py": NEWER})
    assert (loop()[0], loop()[0], loop.outputs) == (1, 1, {"a.py": NEWER})
    assert (loop.answers(GOOD)()[0], loop.outputs) == (0, {"a.py": GOOD})
    assert [path.read_text() for path in (loop.project.root / REPLACED).iterdir()] == [NEWER]


def test_a_file_that_cannot_be_read_is_not_replaced(loop, monkeypatch):
    monkeypatch.setattr("workbench.files.disk.limits.FILE_BYTES", 5000)
    loop.project.write({"out/a.py": NEWER * 200})
    assert (loop()[0], loop.outputs) == (3, {"a.py": NEWER * 200})


def test_a_file_saved_after_the_last_layer_is_not_replaced(loop, monkeypatch):
    adopt = Store.adopt

    def save_then_adopt(*arguments):
        loop.project.write({"out/a.py": NEWER})
        return adopt(*arguments)

    monkeypatch.setattr(Store, "adopt", save_then_adopt)
    assert (loop()[0], loop.outputs) == (3, {"a.py": NEWER})


def test_accepting_no_file_leaves_the_reason_why_the_item_failed(loop):
    loop.answers(BROKEN)()
    assert (loop("accept", "a")[0], loop("report")[0], "boom" in loop.last["items"][0]["reason"]) == (3, 1, True)


@pytest.mark.parametrize("name", ["a", "a.yml", "./screens/a.yml", "out/a.py"])
def test_accept_records_who_did_it_and_empties_the_queue(loop, monkeypatch, name):
    monkeypatch.setattr("workbench.loop.state.author", lambda _: "Reviewer")
    loop.configure(unsupported="$.names[0]").project.write({"out/a.py": NEWER})
    assert loop("accept", name)[0] == 0
    summary, (item,) = loop.last["summary"], loop.last["items"]
    assert (item["accepted"]["by"], summary["manual_queue"]) == ("Reviewer", 0)
    assert summary["made_by"] == {"rules": 0, "model": 0, "hand": 1}
    assert "Accepted by Reviewer" in loop.project.cli("loop", "report").out


@pytest.mark.parametrize(("files", "code"), [({"out/a.py": BROKEN}, 1), ({"out/a.py": "\n"}, 3), ({}, 3)])
def test_accept_turns_nothing_green_that_the_layers_do_not(loop, files, code):
    loop.project.write(files)
    assert (loop("accept", "a")[0], loop.last["items"][0]["accepted"]) == (code, None)


def test_a_file_that_accept_refused_is_still_not_replaced(loop):
    loop.project.write({"out/a.py": BROKEN})
    assert (loop("accept", "a")[0], loop()[0], loop.outputs) == (1, 1, {"a.py": BROKEN})


def test_an_accepted_file_is_safe_in_a_checkout_without_the_loops_records(loop):
    loop.project.write({"out/a.py": NEWER})
    loop("accept", "a")
    shutil.rmtree(loop.project.root / FOLDER)
    assert (loop("report")[0], loop()[0], loop.outputs, loop.prompts) == (3, 0, {"a.py": NEWER}, [])


def test_a_file_by_hand_that_is_saved_during_a_run_stays_as_saved(loop):
    loop.project.write({"out/b.py": GOOD, "screens/b.yml": "names: [load_order]\n"})
    loop("accept", "b")
    loop.project.edit("base.md", "it", "this")
    loop.generator(f"open(root + '/out/b.py', 'w').write({NEWER!r}); print({GOOD!r})")()
    assert (loop.outputs, [item["verdict"] for item in loop.last["items"]]) == ({"b.py": NEWER}, ["FAIL", "UNPROVEN"])
    assert [path.read_text() for path in (loop.project.root / FOLDER / "replaced").iterdir()] == [GOOD]


def test_deleting_the_file_gives_the_item_back_to_the_loop(loop):
    loop.project.write({"out/a.py": NEWER})
    loop("accept", "a")
    loop.project.write({"out/a.py": None})
    assert (loop()[0], loop.outputs, loop.last["items"][0]["made_by"]) == (0, {"a.py": GOOD}, "model")


def test_a_name_that_fits_no_item_or_several_is_an_error(loop):
    loop.project.write({"screens/sub/a.yml": "names: [x]\n"})
    loop.configure(items="screens/**/*.yml", output="out/${item.path}.py")
    several, none = loop.project.cli("loop", "accept", "a"), loop.project.cli("loop", "run", "--item", "screens/z.yml")
    assert (several.code, "whole path" in several.err, none.code, "Did you mean" in none.err) == (2, True, 2, True)
