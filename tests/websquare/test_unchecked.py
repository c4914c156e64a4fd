"""A layer that passes says what it could not check."""

import pytest

from tests.websquare.recipe import SCREEN, convert, output_of, python, write_screen

BODY = '<xf:input id="a"/><xf:trigger id="go" ev:onclick="scwin.go"/><xf:trigger id="add" ev:onclick="scwin.add"/>'
ADD = "scwin.add = function() { a.setValue(1 + 2); };"
STUB = '$page.manual("a.clear")()'


def unchecked(recipe, layer="smoke"):
    done = python(recipe, "checks", layer, SCREEN, output_of(SCREEN))
    assert done.returncode == 0, done.stdout + done.stderr
    return [line.removeprefix("Not checked: ") for line in done.stdout.splitlines()]


def with_mark_written(recipe, script):
    output = convert(write_screen(recipe, body=BODY, script=ADD + script))
    return recipe.write({output_of(SCREEN): output.replace("TODO", "DONE").replace(STUB, 'a.setValue("")').encode()})


@pytest.mark.parametrize("script", ["scwin.onpageload = function() { a.clear(); };", "a.clear();"])
def test_the_loop_shows_that_no_values_were_compared_after_a_mark_on_opening(installed, script):
    with_mark_written(installed, f"scwin.go = function() {{}}; {script}").edit(output_of(SCREEN), "1 + 2", "1 - 2")
    for command in (["accept", SCREEN], ["report"]):
        shown = " ".join(installed.cli("loop", *command).out.split())
        assert "Not checked by smoke: the values after any act, since the rules' own output stops while it" in shown
        assert "Checked only in part: 1 item" in shown


def test_a_mark_behind_a_button_leaves_out_that_act_alone(installed):
    script = "scwin.go = function() { a.clear(); };"
    convert(write_screen(installed, body=BODY, script=ADD + script))
    assert unchecked(installed) == ["what follows the mark for a.clear, on a click on go"]
    with_mark_written(installed, script)
    assert unchecked(installed) == ["the values after a click on go, since the rules' own output stops at a.clear"]


def test_a_draft_that_does_not_compile_is_named(installed):
    convert(write_screen(installed, body=BODY, script=ADD + "scwin.go = function() { a.setValue(010); };"))
    installed.edit(output_of(SCREEN), "010", "8")
    assert unchecked(installed) == ["the values after any act, since the rules' own output does not load"]


def test_a_changed_screen_that_was_compared_in_full_has_no_note(installed):
    convert(write_screen(installed, body=BODY, script=ADD + "scwin.go = function() {};"))
    installed.edit(output_of(SCREEN), "1 + 2", "2 + 1")
    assert unchecked(installed) == []


def test_data_that_the_script_builds_is_named(installed):
    script = ADD + "scwin.go = function() { com.sbm.execute(s, {a: 1}); };"
    convert(write_screen(installed, body=BODY, model='<xf:submission id="s" action="/a"/>', script=script))
    assert unchecked(installed, "derived") == ["the data that s sends, which the script builds"]
