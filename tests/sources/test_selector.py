import json

import jsonpath_rfc9535 as jsonpath
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.model import Blocked, Cause
from workbench.sources.document import Document
from workbench.sources.formats import format_named
from workbench.sources.selector import Condition, Selector
from workbench.sources.source import Source

DATA = st.recursive(
    st.sampled_from([None, 0, 1, "", "a"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("ab0"), inner),
    max_leaves=12,
)
SEGMENTS = [".a", ".b", "..a", "..b", "[*]", "..*", "[0]", "[-1]", "['0']", "['b','a']", "[*,0]", "[1:]", "[?@.a]"]


def yaml(text):
    return Document(Source("a.yml", text), format_named("yaml"))


@settings(max_examples=250)
@given(DATA, DATA, st.lists(st.sampled_from(SEGMENTS), max_size=3))
def test_selector_finds_what_the_library_finds_once_each(a, b, segments):
    data, query = {"a": a, "b": b}, "$" + "".join(segments)
    document = Document(Source("a.json", json.dumps(data)), format_named("json"))
    expected = list({match.path(): match.value for match in jsonpath.find(query, data)}.values())
    assert [node.data for node in Selector(query).in_document(document)] == expected
    assert [node.data for node in Selector(query).find(document.roots)] == expected


def test_search_covers_every_yaml_document():
    assert [node.data for node in Selector("$..a").in_document(yaml("a: 1\n---\nb: {a: 2}"))] == [1, 2]


@pytest.mark.parametrize("query", ["a", "$.a[", "$[?match(@, '\\\\d')]", "$[?nothing(@)]"])
def test_bad_query_is_refused(query):
    with pytest.raises(ValueError, match=r"JSONPath|I-Regexp"):
        Selector(query)


def test_single_value_in_place_of_a_list_is_blocked():
    with pytest.raises(Blocked, match="single value, not a list"):
        Selector("$.a[*]").check_lists(yaml("a: b").roots)


def test_absent_key_names_the_nearest():
    document = yaml("x: 1\nexclusion: [a]")
    error = Selector("$.exclusions[*]").why_nothing(document.roots, document.location)
    assert (error.cause, error.near) == (Cause.NO_KEY, ('"exclusion", line 2',))


def test_condition_tests_one_value():
    assert [Condition("@.a == 1").holds(data) for data in ({"a": 1}, {"a": True}, {}, 1)] == [True, False, False, False]
