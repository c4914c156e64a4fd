"""Screens that repeat components, or reach into the screen that opens them."""

import pytest

from tests.websquare.recipe import LIST, SCREEN, convert, ir, layer, output_of, python, write_screen

GENERATOR = """<w2:generator id="lines"><w2:textbox label="Count"/><w2:spinner id="count" min="1" max="9"/>
    <xf:trigger id="drop" ev:onclick="scwin.drop"/></w2:generator>"""
DROP = "scwin.drop = function() { lines.removeChild(this.getGeneratedIndex()); };"
FILL = """scwin.onpageload = function() {
    for (var i = 0; i < 2; i++) lines.getChild(lines.insertChild(), "count").setValue(i + 4); };"""
BUTTON = '<xf:trigger id="go" ev:onclick="scwin.go"/>'
OPENER = "screens/grouped/opener.xml"


def said(recipe):
    return python(recipe, "checks", "smoke", SCREEN, output_of(SCREEN)).stdout


def with_opener(recipe, statement, address="/screen.xml"):
    script = f'scwin.take = function() {{}}; scwin.go = function() {{ $p.openPopup("{address}", {{id: "pick"}}); }};'
    write_screen(recipe, model=LIST, body=f'{BUTTON}<xf:input id="note"/><w2:editor id="memo"/>', script=script)
    recipe.write({OPENER: recipe.read(SCREEN).encode()})
    return write_screen(recipe, body=BUTTON, script=f"scwin.go = function() {{ {statement} }};")


def test_a_generator_passes_with_no_mark(installed):
    assert "TODO" not in convert(write_screen(installed, body=GENERATOR, script=DROP + FILL))
    assert [layer(installed, "types"), layer(installed, "contract"), said(installed)] == ["", "", ""]


@pytest.mark.parametrize(
    ("script", "old", "new", "problem"),
    [
        (FILL, "i + 4", "i + 5", "changes lines_0_count: 4. Here: 5."),
        (FILL, "this.getGeneratedIndex()", "0", "a click on lines_1_drop"),
        ("", 'max="9"', 'max="8"', 'count has max "8"'),
        ("", '<w2.Text value="Count" />', "", 'The Text "Count" is missing'),
    ],
)
def test_a_damaged_generator_fails_with_or_without_rows(installed, script, old, new, problem):
    convert(write_screen(installed, body=GENERATOR, script=DROP + script))
    installed.edit(output_of(SCREEN), old, new)
    assert problem in layer(installed, "smoke")


def test_a_repeated_component_that_the_runtime_lacks_is_named_as_the_cause(installed):
    convert(write_screen(installed, body=GENERATOR.replace("spinner", "slider"), script=DROP + FILL))
    assert "TODO(manual): <slider count> is not in the runtime" in layer(installed, "smoke")


def test_a_failed_look_up_names_the_components_that_the_runtime_lacks(installed):
    script = 'scwin.onpageload = function() { $p.getComponentById("s" + 1).hide(); };'
    convert(write_screen(installed, body='<w2:slider id="s1"/>', script=script))
    assert "The runtime lacks this screen's <slider s1>" in layer(installed, "smoke")


def test_the_buttons_of_an_empty_generator_are_named_as_not_checked(installed):
    convert(write_screen(installed, body=GENERATOR, script=DROP))
    assert said(installed).startswith("Not checked: the handlers of drop,")


@pytest.mark.parametrize(
    ("body", "script", "why"),
    [
        (GENERATOR, DROP + "count.setValue(1);", "count is repeated by a generator"),
        ('<w2:generator><w2:pageList id="p"/></w2:generator>', "", "<pageList p> inside a generator"),
        ('<w2:spinner id="s" dataType="date"/>', "", "<spinner s> for a date"),
        ("<w2:treeview/>", "", "a tree whose nodes come from no dataList"),
        ('<w2:textbox id="t" escape="false"/>', "t.setValue(1);", 'escape="false"'),
        ('<w2:textbox escape="false" label="&amp;copy;"/>', "", 'escape="false"'),
    ],
)
def test_what_the_runtime_cannot_show_is_marked(recipe, body, script, why):
    (mark,) = ir(write_screen(recipe, body=body, script=script))["unsupported"]
    assert mark.startswith(why)


def test_a_label_with_only_line_breaks_needs_no_html(recipe):
    assert ir(write_screen(recipe, body='<w2:textbox escape="false" label="a&lt;br/>b"/>'))["unsupported"] == []


def test_what_a_screen_gives_its_parent_is_compared(installed):
    statement = """$p.parent().note.setValue($p.parent().dlt.getRowCount() + 1);
        $p.parent().scwin.take(7); $p.parent().$p.closePopup("pick");"""
    output = convert(with_opener(installed, statement))
    assert ("TODO" in output, layer(installed, "types"), layer(installed, "contract")) == (False, "", "")
    assert said(installed) == "Not checked: the real parent: its dlt, note, scwin.take had made-up values\n"
    for old, new, problem in [("+ 1", "+ 2", "changes note of its parent: 3. Here: 4"), ("(7)", "(8)", "take: [7]")]:
        installed.write({output_of(SCREEN): output.replace(old, new).encode()})
        assert problem in layer(installed, "smoke")


def test_an_opener_fails_when_its_popup_breaks_on_the_real_parent(installed):
    convert(with_opener(installed, '$p.parent().dlt.getAllJSON()[0].A = "";'))
    convert(installed, OPENER)
    assert layer(installed, "smoke") == ""
    assert "then a click on go in its popup" in layer(installed, "smoke", OPENER)


@pytest.mark.parametrize(
    ("statement", "address", "why"),
    [
        ("$p.parent().gone.getValue();", "/screen.xml", "leads to gone, which is no collection"),
        ("$p.parent().memo.getHTML();", "/screen.xml", "leads to memo, which is no collection"),
        ("$p.parent().dlt.pivot();", "/screen.xml", "leads to dlt.pivot, which is not in the runtime"),
        ("$p.parent().scwin.gone();", "/screen.xml", "leads to scwin.gone"),
        ("$p.parent().$p.parent().note;", "/screen.xml", "leads to the parent's $p.parent"),
        ("var up = $p.parent();", "/screen.xml", "is not followed by a name"),
        ("$p.parent().note.getValue();", "/other_screen.xml", "leads to note, which is no collection"),
    ],
)
def test_what_no_opener_has_is_marked(recipe, statement, address, why):
    (mark,) = ir(with_opener(recipe, statement, address))["unsupported"]
    assert mark.startswith(f"$p.parent {why}")
