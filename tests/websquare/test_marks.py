"""What the rules could not convert stays counted until it is written."""

import re

import pytest

from tests.websquare.recipe import LIST, SCREEN, convert, ir, layer, output_of, write_screen

MARK = r"/\* TODO\(manual\).*?\*/"
BEEP = "/* TODO(manual): com.win.beep is not in the runtime */"
STUB = '$page.manual("com.win.beep")(dlt, "loud");'
DONE = BEEP.replace("TODO", "DONE")
IN_SCRIPTS = [
    "com.win.beep(dlt);",
    "dlt.pivot();",
    "dlt.removeAll(true);",
    "e.pivot();",
    "gone();",
    "scwin.gone();",
    "document.write(e);",
    "e.x = gcm.GONE;",
    'com.win.openPopup("/ui/gone.xml");',
]
IN_MARKUP = [
    {"body": '<w2:slider id="s"/>'},
    {"body": '<xf:input id="i" maskFormat="#"/>'},
    {"body": '<xf:trigger ev:onclick="scwin.gone"/>'},
    {"model": '<xf:submission id="s" action="/a" mode="synchronous"/>'},
    {"model": '<w2:dataCollection><w2:linkedDataList id="l"/></w2:dataCollection>'},
]


def with_statement(recipe, statement):
    return convert(
        write_screen(recipe, model=LIST, script=f"scwin.f = function(e) {{\n{statement}\ndlt.reform();\n}};")
    )


def contract_of(recipe, output):
    recipe.write({output_of(SCREEN): output.encode()})
    return layer(recipe, "contract")


@pytest.mark.parametrize("statement", IN_SCRIPTS)
def test_marked_code_and_its_mark_can_only_stay_together(recipe, statement):
    output = with_statement(recipe, statement)
    assert layer(recipe, "contract") == ""
    line = rf".*({MARK}).*"
    for pattern, replacement in [(line, ""), (line, r"\1"), (MARK, "")]:
        assert "scwin.f lacks" in contract_of(recipe, re.sub(pattern, replacement, output))
    assert "no new code" in contract_of(recipe, output.replace("TODO", "DONE"))


@pytest.mark.parametrize("parts", IN_MARKUP)
def test_a_mark_of_the_markup_is_not_ended_by_its_comment(recipe, parts):
    output = convert(write_screen(recipe, **parts))
    assert layer(recipe, "contract") == ""
    assert "the screen lacks TODO(manual)" in contract_of(recipe, re.sub(MARK, "", output))
    assert "no new code" in contract_of(recipe, output.replace("TODO", "DONE"))


@pytest.mark.parametrize(
    "code",
    [
        f"{DONE}",
        f"{DONE} void dlt;",
        f"{DONE} console.log(String(dlt));",
        f"{DONE} (() => {{}})(dlt, e);",
        f"const beep = () => {{}}; {DONE} beep(dlt);",
        f"function beep() {{ return; }} {DONE} beep(dlt);",
        f"{DONE} scwin.beep(dlt);",
        f"if (false) {{ {DONE} new Audio().play(); }}",
    ],
)
def test_code_that_does_nothing_does_not_end_a_mark(recipe, code):
    output = with_statement(recipe, 'com.win.beep(dlt, "loud");')
    assert "no new code" in contract_of(recipe, output.replace(f"{BEEP} {STUB}", code))


def test_written_code_ends_its_own_mark_and_no_other(recipe):
    output = with_statement(recipe, 'com.win.beep(dlt, "loud");\ncom.win.beep(dlt, "loud");')
    written = output.replace(f"{BEEP} {STUB}", f"{DONE} new Audio().play();", 1)
    assert (written.count("TODO(manual)"), contract_of(recipe, written)) == (1, "")
    assert "lacks TODO(manual)" in contract_of(recipe, written.replace(f"{BEEP} {STUB}", ""))


def test_a_call_whose_argument_was_ignored_may_be_written_anew(recipe):
    output = with_statement(recipe, "e.x = 1;\ndlt.removeAll(true);").replace("TODO", "DONE")
    assert contract_of(recipe, output.replace("(dlt.removeAll as any)(true)", "dlt.setJSON([])")) == ""


def test_marks_survive_a_formatter(recipe):
    output = with_statement(recipe, "e.x = 1;\ndlt.removeAll(true);\ncom.win.beep();")
    assert ";(dlt" in output
    assert contract_of(recipe, output.replace(";(dlt", "(\ndlt").replace("$page.manual", "$page\n.manual")) == ""


def test_a_written_component_ends_its_mark(recipe):
    output = convert(write_screen(recipe, body='<w2:slider id="s"/>')).replace("TODO", "DONE")
    assert contract_of(recipe, output.replace("w2.Manual", "input").replace('what="<slider s>"', 'type="range"')) == ""


def test_a_mark_excuses_no_other_call_of_the_same_name(recipe):
    output = with_statement(recipe, "dlt.note = 1;\ndlt.removeAll(true);\ndlt.removeAll();")
    for call in ("dlt.removeAll();", "dlt.reform();"):
        assert f"lacks the call {call[:-1]}" in contract_of(recipe, output.replace(call, ""))


def test_a_new_stub_needs_a_mark(recipe):
    output = with_statement(recipe, "e.x = 1;")
    assert "would not be counted" in contract_of(recipe, output.replace("e.x = 1;", 'e.x = $page.manual("x");'))
    assert contract_of(recipe, output.replace("e.x = 1;", '// TODO(manual): x\ne.x = $page.manual("x");')) == ""


def test_an_empty_function_in_the_frame_ends_no_mark(recipe):
    write_screen(recipe, script="com.win.beep();")
    recipe.edit("adapters/grouped/frame.ts", "win: {", "win: { beep: () => {},")
    assert ir(recipe)["unsupported"] == ["com.win.beep is not in the runtime"]
