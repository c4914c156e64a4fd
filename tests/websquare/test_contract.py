"""The layer that holds the source's declarations and calls against the output. It needs no Node."""

import re

import pytest

from tests.websquare.recipe import CONTACTS, ORDERS, PRICES, SCREEN, convert, layer, output_of, write_screen

SAVE = "com.sbm.execute(sbm_save);"


@pytest.mark.parametrize(
    ("screen", "pattern", "replacement", "lacks"),
    [
        (ORDERS, re.escape(SAVE), "", "the call com.sbm.execute(sbm_save)"),
        (ORDERS, re.escape(SAVE), f"// {SAVE}", "the call com.sbm.execute(sbm_save)"),
        (ORDERS, re.escape(SAVE), f'"{SAVE}";', "the call com.sbm.execute(sbm_save)"),
        (ORDERS, re.escape(SAVE), f"if (false) {SAVE}", "the call com.sbm.execute(sbm_save)"),
        (ORDERS, re.escape(SAVE), f"return; {SAVE}", "the call com.sbm.execute(sbm_save)"),
        (ORDERS, re.escape(SAVE), "com.sbm.execute(sbm_find);", "the call com.sbm.execute(sbm_save)"),
        (ORDERS, ", scwin.saveIfConfirmed", "", "the use of scwin.saveIfConfirmed"),
        (ORDERS, r"dlt_order.reform\(\);", "", "the call dlt_order.reform()"),
        (ORDERS, r"const dma_filter = .*?\);\n", "", "the dataMap dma_filter"),
        (ORDERS, r"scwin.btn_undo_onclick = .*?};", "", "the handler scwin.btn_undo_onclick"),
        (ORDERS, r"ev=\{\{ onclick: scwin.btn_save_onclick }}", "", "the use of scwin.btn_save_onclick"),
        (ORDERS, r"scwin.sbm_save_submitdone\(...values\)", "values", "the use of scwin.sbm_save_submitdone"),
        (ORDERS, r"  popups: \{.*?},", "", "the import of ../customers/customer_popup.tsx"),
        (CONTACTS, r"const adm_customer = .*?\n", "", "the aliasDataMap adm_customer"),
        (PRICES, r"com.executeSubmission_dynamic\(options\);", "", "the call com.executeSubmission_dynamic()"),
    ],
)
def test_what_is_taken_out_fails_the_contract(recipe, screen, pattern, replacement, lacks):
    output = convert(recipe, screen)
    assert layer(recipe, "contract", screen) == ""
    recipe.write({output_of(screen): re.sub(pattern, replacement, output, count=1, flags=re.DOTALL).encode()})
    assert f"lacks {lacks}" in layer(recipe, "contract", screen)


def test_one_of_two_equal_calls_is_missed(recipe):
    script = "scwin.f = function(a) { if (a) com.sbm.execute(s); else { com.sbm.execute(s) } };"
    convert(write_screen(recipe, model='<xf:submission id="s" action="/a"/>', script=script))
    recipe.edit("out/screens/grouped/screen.tsx", "{ com.sbm.execute(s) }", "{}")
    assert "it has 1 of 2" in layer(recipe, "contract")


@pytest.mark.parametrize(
    ("old", "new", "lacks"),
    [
        ("바뀐 주문이 없습니다.", "주문을 저장했습니다.", 'the call com.win.alert("바뀐 주문이 없습니다.")'),
        ("건을 저장할까요?", "건을 지울까요?", 'the text "건을 저장할까요?"'),
        ('getCellData(i, "AMOUNT")', 'getCellData(i, "DUE")', 'the call dlt_order.getCellData("AMOUNT")'),
    ],
)
def test_a_changed_text_fails_the_contract(recipe, old, new, lacks):
    convert(recipe, ORDERS)
    recipe.edit(output_of(ORDERS), old, new)
    assert f"lacks {lacks}" in layer(recipe, "contract", ORDERS)


def test_a_log_line_may_be_taken_out(recipe):
    convert(write_screen(recipe, script='scwin.f = function() { console.log("here"); };'))
    recipe.edit(output_of(SCREEN), 'console.log("here");', "")
    assert layer(recipe, "contract") == ""
