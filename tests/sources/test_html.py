import pytest

from tests.sources.documents import blocked, found, labels, place_of, seen, with_gate


@pytest.mark.parametrize(
    "text",
    [
        "<p>Do\n  get\n\n  over it</p>",
        "<p>get <x-link to=a>ov</x-link>er<!-- a > b --> it",
        "<p>get&nbspover&#32;it",
        "<p>get\n<br>\n<br>\nover it",
        "<IMG SRC=a ALT='get over it'>",
        '<meta name="description" content="get over it">',
        '<input type="submit" value="get over it">',
        '<a data-tip="get over it">',
        "<ruby>get<rp>(</rp><rt>x<rp>)</ruby> over it",
        "<![if !IE]><![odd]>get over it<![endif]>",
        "<!--><p>get over it</p><!-- -->",
        "<svg><text><![CDATA[get over it]]></text></svg>",
        "<script>alert('get over it')</script>",
        "<textarea><!-- get over it --></textarea>",
        "<script src='a'/><p>get over it &",
    ],
)
def test_a_phrase_that_a_page_shows_is_found_where_it_begins(project, text):
    assert found(project, "a.html", text) == [place_of(text, "get")]


@pytest.mark.parametrize(
    "text",
    [
        "<p>Hi<!-- get over it -->",
        "<td>get</td><td>over it</td>",
        "<p class='get over it'>Hi",
        "<script>a() // get over it\n/* get over it */</script>",
    ],
)
def test_what_no_page_shows_is_not_found(project, text):
    assert found(project, "a.html", text) == []


def test_code_and_urls_are_no_prose():
    text = "<p>word<pre><b>word</b></pre><a href=/word></a><p><code>word<p>word<style>.word{}</style>"
    assert labels("html", text, "word") == ["", "code", "URLs", "code", "", "code"]


def test_text_before_and_after_the_last_tag_is_read():
    assert seen("html", "a &amp; b<hr>1 < 2") == ["a & b", "1 < 2", "<hr>"]


def test_a_gate_that_is_about_markup_still_sees_the_tags(project):
    text = '<p>Hi</p>\n<font id="pay" onclick="a()"><!-- <font> -->'
    assert found(project, "a.html", text, tokens="<font\nonclick=\npay") == ["2:1", "2:16"]
    assert (
        with_gate(project, "a.html", text, "kind: mentions, names: {files: t.txt}", "pay").outcome().verdict == "PASS"
    )


@pytest.mark.parametrize("rest", ["<!-- open\n<p>a", '<a href="a\n', "<script>\na"])
def test_what_never_ends_blocks_at_its_line(project, rest):
    assert blocked(project, "a.html", f"<p>Hi</p>\n{rest}") == ("malformed", 2)
