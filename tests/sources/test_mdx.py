import pytest

from tests.sources.documents import blocked, found, labels, place_of, seen


@pytest.mark.parametrize(
    "text",
    [
        '<Card\n  description="get over it"\n/>',
        '<Card title={"\\x67" && "get\\u0020over it"} />',
        "<Tabs items={[{label: 'a }'}, {label: `get over it`}]} />",
        "<Card title={<a href='?a&b'>Don't get <Em>over</Em>{' '}it</a>} />",
        "<Note>\n\n        get [over][a] it\n\n</Note>\n\n[a]: b",
        "get <Term id='a'>over</Term>{/* } */}{' '}\nit",
        "export const a = {\n\n  b: 'get over it',\n}\n\nHi",
        "import duties are why we get over it",
        "## Title {#id}\n\n$\\frac{a}{b$ and `{` and \\{ get over it",
        "- ```js\n  {/* get over it\n  ```",
        "---\ntitle: 'get over it'\n---",
        "a < b, <3 and <https://example.org> get over it",
    ],
)
def test_a_phrase_that_a_page_shows_is_found_where_it_begins(project, text):
    assert found(project, "a.mdx", text) == [place_of(text, "get")]


@pytest.mark.parametrize(
    "text",
    [
        "Hi\n\n{/* a\n\nget over it */}",
        "Hi {\n// get over it\n}",
        "Hi <A b={1 /* get over it */} />",
        "export const a = 1 // get over it\n\nHi",
        "Hi <!-- get over it -->",
        "get over {name} it",
    ],
)
def test_comments_are_not_searched_and_no_phrase_runs_across_a_value(project, text):
    assert found(project, "a.mdx", text) == []


def test_code_keys_and_urls_are_no_prose():
    blocks = ["import word from 'a'", "<A b='word' href='word' id='word' />", "{word}", "`word`", "<code>word</code>"]
    assert labels("mdx", "\n\n".join(blocks), "word") == ["code", "", "URLs", "keys", "code", "code", "code"]


def test_a_tag_on_its_own_line_parts_paragraphs():
    assert seen("mdx", "<A>\n  one\n</A>\n<A>\n  two\n</A>") == ["one", "two"]


@pytest.mark.parametrize("rest", ["{/* open", "{a", '<Card title="a', "<!-- open"])
def test_what_never_ends_blocks_at_its_line(project, rest):
    assert blocked(project, "a.mdx", f"Hi\n\n{rest}\n\nget over it") == ("malformed", 3)
