"""From a screen's XML to its IR, and on to TSX."""

import re

import pytest

from tests.websquare.recipe import CONTACTS, LIST, ORDERS, PRICES, SCREEN, convert, ir, python, write_screen


def test_ir_has_collections_submissions_and_handlers(recipe):
    found = ir(recipe, ORDERS)
    assert [one["id"] for one in found["collections"]] == ["dma_filter", "dlt_order"]
    assert found["submissions"][1]["ref"] == [{"id": "dlt_order", "action": "modified"}]
    assert "scwin.saveIfConfirmed" in found["handlers"]
    assert (found["requests"], found["unsupported"]) == ("captured", [])


def test_ir_has_an_alias_with_the_fields_that_are_used(recipe):
    alias = {"id": "adm_customer", "kind": "dataMap", "scope": "../dma_customer", "fields": ["CODE"]}
    assert ir(recipe, CONTACTS)["aliases"] == [alias]


def test_ir_has_a_dynamic_submission_and_what_its_handler_reads(recipe):
    found = ir(recipe, PRICES)
    (submission,) = found["dynamic_submissions"]
    assert (submission["owner"], submission["target"]) == ("scwin.showPage", [{"id": "dlt_price", "key": "prices"}])
    assert (found["reply"]["paging"], found["requests"]) == ({"pages": "1"}, "derived")


def test_parameters_are_sampled_through_variables(recipe):
    script = "scwin.p = com.data.getParameter(); var row = scwin.p.rows[0]; if (scwin.p.mode == 'new') alert(row.ID);"
    assert ir(write_screen(recipe, script=script))["parameters"] == {"rows": [{"ID": "3"}], "mode": "new"}


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"body": '<w2:slider id="s"/>'}, "<slider s> is not in the runtime"),
        ({"body": '<xf:input id="i" maskFormat="#"/>'}, "the attribute maskFormat of <input i>"),
        ({"body": '<w2:textbox id="t" escape="false" label="&lt;b>"/>'}, 'escape="false" of <textbox t>'),
        ({"body": '<xf:input id="i" ev:onpaste="scwin.x"/>'}, "the event onpaste"),
        ({"body": '<xf:input ref="data:gone.A"/>'}, "gone.A is bound"),
        ({"body": '<xf:trigger ev:onclick="scwin.gone"/>'}, "the handler scwin.gone is not defined"),
        ({"body": '<w2:wframe src="gone.xml"/>'}, "embeds gone.xml"),
        ({"model": '<xf:submission id="s" action="/a" mode="synchronous"/>'}, 'mode="synchronous"'),
        ({"model": '<xf:submission id="s" action="/a" target="data:json,gone"/>'}, "gone, a target of s"),
        ({"model": '<xf:submission id="s" action="/a" ref="data:xml,a"/>'}, "is not JSON"),
        ({"model": '<xf:submission id="s"/>', "script": "s.action = '/b';"}, "computes the request of s"),
        ({"model": '<w2:dataCollection><w2:linkedDataList id="l"/></w2:dataCollection>'}, "<linkedDataList l>"),
        ({"model": LIST, "script": "dlt.pivot();"}, "dlt.pivot is not in the runtime"),
        ({"model": LIST, "script": "var list = dlt; list.pivot();"}, "the method pivot"),
        ({"model": LIST, "script": "dlt.removeAll(true);"}, "dlt.removeAll ignores argument 1"),
        ({"script": "com.alert('x');"}, "com.alert is not in the runtime"),
        ({"script": "$('#a');"}, "$ is not defined"),
        ({"script": "scwin.gone();"}, "scwin.gone is not defined"),
        ({"script": "com.win.openPopup('/ui/gone.xml');"}, "/ui/gone.xml is not among the screens"),
        ({"script": "com.win.openPopup('gone.xml');"}, "the popup 'gone.xml' is not found"),
        ({"script": "var a; com.win.openPopup('/ui/' + a + '.xml');"}, "the popup '/ui/' + a + '.xml' is not found"),
    ],
)
def test_what_the_runtime_lacks_is_listed_and_marked_once(recipe, parts, cause):
    write_screen(recipe, **parts)
    (unsupported,) = ir(recipe)["unsupported"]
    assert cause in unsupported
    assert convert(recipe).count("TODO(manual)") == 1


def test_a_use_of_a_missing_component_names_that_as_its_cause(recipe):
    write_screen(recipe, body='<w2:accordion id="g"><xf:input id="i"/></w2:accordion>', script="i.focus();")
    assert "i needs <accordion g>, which is not in the runtime" in ir(recipe)["unsupported"]


def test_popups_are_imported_and_screens_that_are_moved_to_are_not(recipe):
    script = """
        scwin.a = function() { var url = "/ui/customers/customer_popup.xml?x=1"; com.win.openPopup(url); };
        scwin.b = function() { var url = "/ui/orders/order_list.xml"; com.win.moveUrl(url); };"""
    output = convert(write_screen(recipe, script=script))
    assert re.findall(r"import\((.*?)\)", output) == ['"./customers/customer_popup.tsx"']


def test_a_function_added_to_the_frame_ends_its_mark(recipe):
    write_screen(recipe, script="com.win.beep();")
    assert ir(recipe)["unsupported"]
    recipe.edit("adapters/grouped/frame.ts", "win: {", "win: { beep: () => console.log('beep'),")
    assert ir(recipe)["unsupported"] == []


def test_comments_strings_and_local_names_are_left_alone(recipe):
    script = "// com.gone() 주석\nscwin.f = function(com) { com.toString('$p.gone()'); };"
    output = convert(write_screen(recipe, script=script))
    assert all(line in output for line in script.splitlines())
    assert "TODO" not in output


@pytest.mark.parametrize(("text", "cause"), [("<html>", "cannot be read as XML"), ("<a/>", "not a WebSquare screen")])
def test_a_file_that_is_no_screen_gets_a_clear_error(recipe, text, cause):
    done = python(recipe.write({SCREEN: text}), "rules", "ir", SCREEN)
    assert done.returncode == 1
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def test_a_screen_saved_on_windows_gives_the_same_output(recipe):
    clean = convert(recipe, ORDERS)
    recipe.write({ORDERS: recipe.read(ORDERS).replace("\n", "\r\n").encode("utf-8-sig")})
    assert convert(recipe, ORDERS) == clean


def test_a_value_with_an_array_method_is_sampled_as_rows(recipe):
    script = 'var data = com.data.getParameter(); data.rows.filter(row => row.kind == "new"); data.ids.join();'
    assert ir(write_screen(recipe, script=script))["parameters"] == {"rows": [{"kind": "new"}], "ids": ["1"]}


@pytest.mark.parametrize(
    ("statement", "is_marked"),
    [
        ("await com.win.alert(1);", True),
        ("com.win.alert(1).then(e);", True),
        ("var shown = com.win.alert(1); shown.then(e);", True),
        ("e.then(function() { return com.win.alert(1); });", True),
        ("e.then(() => com.win.alert(1));", True),
        ("e.then(() => { com.win.alert(1); });", False),
        ("return com.win.alert(1);", False),
    ],
)
def test_a_call_that_the_script_waits_for_is_marked(recipe, statement, is_marked):
    marks = ir(write_screen(recipe, script=f"scwin.f = async function(e) {{ {statement} }};"))["unsupported"]
    assert marks == ["com.win.alert is waited for, but gives no promise in the runtime"] * is_marked
