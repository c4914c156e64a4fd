"""The smoke layer holds a screen's labels and values against those of its source."""

import pytest

from tests.websquare.recipe import ORDERS, POPUP, SCREEN, convert, layer, output_of, write_screen

CUSTOMER, STATE = '<w2.Text value="거래처" />', '<w2.Text value="상태" />'
FORM = """<w2:textbox label="From"/><xf:input id="a"/><w2:textbox label="To"/><xf:input id="b"/>
    <xf:group>Note</xf:group><w2:textbox id="sum"/>
    <xf:select1 id="kind"><xf:choices>
      <xf:item><xf:label>Air</xf:label><xf:value>1</xf:value></xf:item>
      <xf:item><xf:label>Sea</xf:label><xf:value>2</xf:value></xf:item></xf:choices></xf:select1>
    <xf:trigger id="go" ev:onclick="scwin.go"/>"""


def swapped(text, one, other):
    assert one in text
    assert other in text
    return other.join(part.replace(other, one) for part in text.split(one))


@pytest.mark.parametrize(
    ("screen", "old", "new", "problem"),
    [
        (ORDERS, CUSTOMER, '<w2.Text value="고객" />', 'The Text "거래처" is missing'),
        (ORDERS, CUSTOMER, "", 'The Text "거래처" is missing'),
        (ORDERS, CUSTOMER, f"<div hidden>{CUSTOMER}</div>", 'the source shows "거래처"'),
        (ORDERS, 'value="저장"', 'value="삭제"', 'btn_save has value "삭제", where the source has "저장"'),
        (ORDERS, 'value: "납기"', 'value: "날짜"', 'grd_order has header[0][4].value "날짜"'),
        (ORDERS, 'name: "금액"', 'name: "수량"', 'dlt_order has fields[5].name "수량"'),
        (ORDERS, 'title: "주문 관리"', 'title: "주문"', 'its title "주문"'),
        (ORDERS, "합계 #,###원", "합계 #,###달러", "txt_sum has displayFormat"),
        (ORDERS, 'bind="dma_filter.CUSTOMER"', 'bind="dma_filter.STATE"', 'ibx_customer has bind "dma_filter.STATE"'),
        (ORDERS, "setValue(sum)", "setValue(sum + 1)", "opening the screen changes txt_sum: 3. Here: 4."),
        (ORDERS, "customer.NAME", "customer.CODE", "in its popup changes dlt_order"),
        (ORDERS, '.length + "건', '.length + 1 + "건', 'asks a question: "주문 1건'),
        (POPUP, "getRowJSON(row)", "getRowJSON(row + 1)", "a click on btn_choose closes the screen"),
    ],
)
def test_a_wrong_or_missing_label_or_value_fails(installed, screen, old, new, problem):
    convert(installed, screen)
    installed.edit(output_of(screen), old, new)
    assert problem in layer(installed, "smoke", screen)


@pytest.mark.parametrize(
    ("one", "other", "problem"),
    [
        ('"From"', '"To"', "not in its place"),
        ('id="a"', 'id="b"', "not in its place"),
        ('"Air"', '"Sea"', 'kind has items[0].label "Sea"'),
        ('"Note"', '"To"', 'The Text "To" is missing'),
        ("a.getValue()", "b.getValue()", "a click on go changes sum: -1. Here: 1."),
    ],
)
def test_swapped_labels_or_values_fail(installed, one, other, problem):
    script = "scwin.go = function() { sum.setValue(a.getValue() - b.getValue()); };"
    output = convert(write_screen(installed, body=FORM, script=script))
    installed.write({output_of(SCREEN): swapped(output, one, other).encode()})
    assert problem in layer(installed, "smoke")


def test_a_label_that_the_rules_get_wrong_fails(installed):
    installed.edit("rules/tsx.py", """f'{name}="{value}"'""", """f'{name}="{value.lower()}"'""")
    convert(write_screen(installed, body=FORM, script="scwin.go = function() {};"))
    assert 'The Text "From" is missing' in layer(installed, "smoke")


def test_a_screen_may_be_restyled_and_added_to(installed):
    convert(installed, ORDERS)
    restyled = '<b><w2.Text value="상태" className="key" style={{ color: "red" }} /></b><w2.Text value="*" />'
    installed.edit(output_of(ORDERS), STATE, restyled)
    assert layer(installed, "smoke", ORDERS) == ""


def test_time_and_chance_are_the_same_on_both_tours_and_timers_run(installed):
    script = "scwin.go = function() { setTimeout(function() { sum.setValue(Date.now() + Math.random()); }, 9000); };"
    convert(write_screen(installed, body=FORM, script=script))
    installed.edit(output_of(SCREEN), "Date.now()", "new Date().getTime()")
    assert layer(installed, "smoke") == ""
    installed.edit(output_of(SCREEN), "+ Math.random()", "- Math.random()")
    assert "a click on go changes sum" in layer(installed, "smoke")


def test_written_code_may_do_what_the_rules_could_not(installed):
    body = '<xf:input id="a" initValue="1234" maskFormat="#,###"/><xf:trigger id="go" ev:onclick="scwin.go"/>'
    script = "scwin.go = function() { a.clear(); };"
    output = convert(write_screen(installed, body=body, script=script)).replace("TODO", "DONE")
    output = output.replace('$page.manual("a.clear")()', 'a.setValue("")')
    installed.write({output_of(SCREEN): output.replace('id="a"', 'id="a" dataType="number" displayFormat="#,###"')})
    assert [layer(installed, name) for name in ("types", "contract", "smoke")] == ["", "", ""]
