"""Each layer that runs in Node can fail."""

import pytest

from tests.websquare.recipe import CONTACTS, ORDERS, PRICES, SCREEN, convert, layer, output_of, write_screen

BUTTON = '<xf:trigger id="b" style="display:none" ev:onclick="scwin.click"/>'


@pytest.mark.parametrize(
    ("name", "screen", "old", "new", "problem"),
    [
        ("types", ORDERS, "dlt_order.reform()", "dlt_order.reforms()", "'reforms' does not exist"),
        ("types", ORDERS, "// Converted", "// @ts-nocheck\n//", "turns the type check off"),
        ("smoke", ORDERS, "dlt_order.reform()", "e.gone.x", "reading 'x'"),
        ("smoke", ORDERS, 'target: "data:json,dlt_order"', 'target: ""', "did not reach dlt_order"),
        ("smoke", ORDERS, 'bind="dma_filter.CUSTOMER"', "", "ibx_customer has bind unset"),
        (
            "smoke",
            ORDERS,
            "onclick: scwin.btn_save_onclick",
            "onclick: scwin.btn_undo_onclick",
            "btn_save has no onclick",
        ),
        ("smoke", ORDERS, "answer.clickValue", "answer.value", "sbm_save"),
        ("smoke", ORDERS, "// Converted", "(globalThis as any).process.exit(0);\n//", "failed"),
        ("smoke", PRICES, "com.executeSubmission_dynamic(options)", "options", "sbm_history was never sent"),
        ("derived", ORDERS, "/orders/save", "/orders/store", "not POST /orders/save"),
        ("derived", ORDERS, ',\\"action\\":\\"modified\\"', "", 'just its rows that are "modified"'),
        ("derived", ORDERS, 'id: "DUE", name', 'id: "DATE", name', "lacks DUE"),
        ("derived", ORDERS, "execute(sbm_save)", "execute(sbm_save, {})", "the body lacks dlt_order"),
        ("derived", CONTACTS, '\\"key\\":\\"customer\\"', '\\"key\\":\\"client\\"', "the body lacks customer"),
    ],
)
def test_a_damaged_output_fails(installed, name, screen, old, new, problem):
    convert(installed, screen)
    installed.edit(output_of(screen), old, new)
    assert problem in layer(installed, name, screen)


@pytest.mark.parametrize(
    ("call", "effect"),
    [
        ("rows.insertRow()", "changes rows"),
        ('box.setValue("new")', "changes box"),
        ("box.setDisabled(true)", "enables or disables box"),
        ('com.win.alert("done")', "shows a message"),
    ],
)
def test_a_button_that_has_lost_its_effect_fails(installed, call, effect):
    model = """<w2:dataCollection><w2:dataList id="rows">
        <w2:columnInfo><w2:column id="A"/></w2:columnInfo></w2:dataList></w2:dataCollection>"""
    script = f"scwin.click = function(e) {{ {call}; }};"
    convert(write_screen(installed, model=model, body=f'{BUTTON}<xf:input id="box"/>', script=script))
    installed.edit(output_of(SCREEN), call, f'if (e !== "never") {call}')
    assert layer(installed, "smoke") == ""
    installed.edit(output_of(SCREEN), 'e !== "never"', 'e === "never"')
    assert f"a click on b {effect}. Here it does not." in layer(installed, "smoke")


def test_sloppy_javascript_passes(installed):
    script = """
        function sum(list, start) { for (k in list) start = (start || 0) + list[k]; return start }
        scwin.onpageload = function() {
          var one = {}; one.a = 1; var one = [1, 2]
          for (var i in one) {}
          for (var i = 0; i < 1; i++) {}
          if (sum(one) != "3" || parseInt(7 / 2) != 3 || new Date() - 1 < 0) throw new Error("wrong")
          var byId = {a: {n: 1}}; if (Object.values(byId)[0].n != Array.from(one)[0].valueOf()) throw new Error("n")
          document.title = "x"
          if (typeof gone != "undefined") gone()
        }"""
    convert(write_screen(installed, script=script))
    assert (layer(installed, "types"), layer(installed, "contract"), layer(installed, "smoke")) == ("", "", "")


def test_a_get_request_is_held_to_the_keys_of_its_map(installed):
    model = """<w2:dataCollection><w2:dataMap id="m"><w2:keyInfo><w2:key id="A"/></w2:keyInfo></w2:dataMap>
        </w2:dataCollection><xf:submission id="s" action="/find" method="get" ref="data:json,m"/>"""
    convert(write_screen(installed, model=model))
    assert layer(installed, "derived") == ""
    installed.edit(output_of(SCREEN), 'id: "A"', 'id: "B"')
    assert "the query lacks A" in layer(installed, "derived")


def test_a_hidden_button_is_clicked(installed):
    convert(write_screen(installed, body=BUTTON, script="scwin.click = function() { scwin.gone.x = 1; };"))
    assert "on a click on b" in layer(installed, "smoke")


def test_a_mark_passes_behind_a_button_but_not_on_opening(installed):
    convert(write_screen(installed, body=BUTTON, script="scwin.click = function() { com.win.beep(); };"))
    assert layer(installed, "smoke") == ""
    convert(write_screen(installed, script="scwin.onpageload = function() { com.win.beep(); };"))
    assert "TODO(manual): com.win.beep is not in the runtime" in layer(installed, "smoke")


@pytest.mark.parametrize(
    ("handler", "cause"),
    [
        ("async function() { scwin.gone.x = 1; }", "setting 'x'"),
        ("function() { Promise.resolve().then(() => scwin.gone.x); }", "reading 'x'"),
        ("function() { this.spin(); }", "TODO(manual): the method spin is not in the runtime. (in scwin.click)"),
    ],
)
def test_a_failure_names_its_cause_and_its_act(installed, handler, cause):
    convert(write_screen(installed, body=BUTTON, script=f"scwin.click = {handler};"))
    said, act = layer(installed, "smoke").splitlines()
    assert (cause in said, act) == (True, "  on a click on b")
