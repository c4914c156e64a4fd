import pytest

from workbench.model import Blocked, Cause
from workbench.sources.source import Source
from workbench.sources.xml_tree import Comment, read_xml


def read(text, **limit):
    return read_xml(Source("a.xml", text), **limit)


def test_text_is_decoded_and_keeps_its_range():
    text = '\n<!DOCTYPE a [<!ENTITY app "가게">]><a>한\n글&amp;<![CDATA[&<b>]]>&app;&#x1F600;<b>끝</b></a>'
    assert [(one.text, text[one.start : one.end]) for one in read(text).texts()] == [
        ("한\n글", "한\n글"),
        ("&", "&amp;"),
        ("&<b>", "&<b>"),
        ("가게", "&app;"),
        ("😀", "&#x1F600;"),
        ("끝", "끝"),
    ]


def test_an_element_knows_its_tags_content_and_attributes():
    text = '<가><w:p w:val="a>b">글</w:p ><w:br/><!-- 말 --></가>'
    root = read(text)
    paragraph, line_break = root.descendants("p", "br")
    assert text[paragraph.start : paragraph.end] == '<w:p w:val="a>b">글</w:p >'
    assert text[paragraph.content_start : paragraph.content_end] == "글"
    assert (paragraph.tag, paragraph.get("val")) == ("w:p", "a>b")
    assert text[line_break.start : line_break.end] == "<w:br/>"
    assert root.children[-1] == Comment(" 말 ", text.index(" 말"), text.index("-->"))


def test_html_entities_are_known_where_the_dtd_is_elsewhere():
    assert [one.text for one in read('<!DOCTYPE a SYSTEM "a.dtd"><a>&nbsp;</a>').texts()] == ["\xa0"]


MULTIPLYING = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<a>\n<b></a>", Cause.MALFORMED),
        ("\n<a>&nbsp;</a>", Cause.MALFORMED),
        ('<!DOCTYPE a [<!ENTITY e SYSTEM "other.txt">]>\n<a>&e;</a>', Cause.UNREADABLE),
        ('<!DOCTYPE a SYSTEM "a.dtd">\n<a>&product;</a>', Cause.UNREADABLE),
        (f'<!DOCTYPE a [\n<!ENTITY e0 "ha">{MULTIPLYING}]><a b="&e9;"/>', Cause.TOO_LARGE),
        ("\n" + "<a>" * 100, Cause.TOO_LARGE),
        ("<a>\n" + "<b/>" * 200 + "</a>", Cause.TOO_LARGE),
    ],
)
def test_what_cannot_be_read_whole_is_blocked_at_its_line(text, cause):
    with pytest.raises(Blocked) as caught:
        read(text, most_elements=150)
    assert (caught.value.cause, caught.value.location.line) == (cause, 2)
