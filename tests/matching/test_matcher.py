import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.matching import Exemption, Haystack, MatchRules, PatternMatcher, Regex, TokenMatcher, fold
from workbench.matching.rules import longest_untimed
from workbench.matching.steps import Traced
from workbench.model import Blocked, Cause
from workbench.sources import limits
from workbench.sources.nodes import text_node
from workbench.sources.source import Source

FRAGMENTS = [*"abAB가İßΣ😀 \n\t*_<>\0\x1e\xa0\u200b\u0301\u0323\u1100\u1161\u11a8\u0f73\u212b", "<br>", "<b>", "a b"]
TEXT = st.lists(st.sampled_from(FRAGMENTS), max_size=12).map("".join)
RULES = st.builds(
    MatchRules, ignore_case=st.booleans(), whole_words=st.booleans(), runtime=st.sampled_from([None, "jvm"])
)


def spans(token, text, **rules):
    return [(hit.start, hit.end) for hit in TokenMatcher([token], MatchRules(**rules)).caught(text)]


def matched(pattern, text, **rules):
    return [text[hit.start : hit.end] for hit in PatternMatcher(Regex(pattern), MatchRules(**rules)).caught(text)]


@settings(max_examples=300)
@given(TEXT, RULES)
def test_traced_view_is_the_plain_view_with_one_origin_a_character(text, rules):
    for view in rules.views:
        traced = view.trace(Traced(text))
        assert traced.text == view.of(text)
        origins = [traced.origin(at, at + 1) for at in range(len(traced.text))]
        assert origins == sorted(origins)
        assert all(0 <= start < end <= len(text) for start, end in origins)


@settings(max_examples=200)
@given(st.lists(TEXT, max_size=5), RULES)
def test_haystack_search_equals_a_search_of_each_passage(texts, rules):
    passages = [text_node(Source("a", text), 0, len(text)) for text in texts]
    for matcher in (TokenMatcher(["a b", "ab", "가", "ss", "*"], rules), PatternMatcher(Regex("^a|b$|a.b"), rules)):
        expected = [(passage, hit) for passage in passages for hit in matcher.hits(passage.text)]
        assert list(matcher.search(Haystack(passages))) == expected


@given(
    TEXT,
    TEXT,
    st.sampled_from([" ", "  ", "\n  ", "\xa0", "\u200b ", "** ", "<br>", "</b> "]),
    st.sampled_from(["NFC", "NFD"]),
    st.booleans(),
)
def test_token_planted_anywhere_is_found_at_its_place(before, after, gap, form, ignore_case):
    written = unicodedata.normalize(form, f"빨리{gap}회복")
    found = spans("빨리 회복", f"{before}.{written}.{after}", ignore_case=ignore_case)
    assert found == [(len(before) + 1, len(before) + 1 + len(written))]


def test_overlapping_matches_are_all_found():
    assert spans("aa", "aaa") == [(0, 2), (1, 3)]


def test_phrase_does_not_cross_a_paragraph():
    assert spans("a b", "a\n \nb") == matched(r"a\s*b|a.b", "a\n\nb") == []


def test_token_with_a_mark_of_its_own_is_found():
    assert spans("f*ck", "oh f*ck") == [(3, 7)]
    assert spans("ab", "a_b") == []


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("가 \t\n\n나", True),
        ("가\xa0나", False),
        ("가\u200b 나", False),
        ("**가** 나", False),
        ("\u1100\u1161 나", False),
    ],
)
def test_jvm_runtime_only_collapses_ascii_whitespace(text, found):
    assert bool(spans(" 가  나 ", text, runtime="jvm")) is found


@pytest.mark.parametrize(
    ("rule", "text", "left"),
    [
        (Exemption(followed_by=Regex(" not")), "go not go", [(7, 9)]),
        (Exemption(preceded_by=Regex("not ")), "not go, not now go", [(16, 18)]),
        (Exemption(preceded_by=Regex("a "), followed_by=Regex(" b")), "a go b a go c", [(9, 11)]),
        (Exemption(containing="ok"), "go ok", []),
        (Exemption(containing="ok"), "go", [(0, 2)]),
        (Exemption(tokens=("stop",), containing="ok"), "go ok", [(0, 2)]),
        (Exemption(followed_by=Regex(" not")), "*go* not", []),
    ],
)
def test_exemption_frees_a_match_only_when_all_its_conditions_hold(rule, text, left):
    assert spans("go", text, exempt=(rule,)) == left


def test_exemption_without_a_condition_is_refused():
    with pytest.raises(ValueError, match="needs preceded_by"):
        Exemption(tokens=("a",), containing=" ")


@pytest.mark.parametrize(
    ("pattern", "text"), [("straße", "Straße"), ("straße", "STRASSE"), ("İzmir", "İzmir"), ("οδός", "ΟΔΌΣ")]
)
def test_pattern_that_ignores_case_finds_letters_that_folding_changes(pattern, text):
    assert matched(pattern, text, ignore_case=True) == [text]


def test_pattern_match_around_emphasis_is_one_hit():
    assert matched("a.*z", "a *b* z") == ["a *b* z"]


def test_regex_that_runs_out_of_time_blocks(monkeypatch):
    monkeypatch.setattr(limits, "REGEX_SECONDS", 0.01)
    with pytest.raises(Blocked) as caught:
        matched("(a|aa)+$", "a" * 80 + "!")
    assert caught.value.cause is Cause.TOO_LARGE


def test_blank_text_folds_to_nothing():
    assert fold(" \u200b\n\n\u3164\0") == ""


@pytest.mark.parametrize(
    "pattern", ["(a+)+b", "(a|a)*b", "a{1,9}", "(?:b){e<=3}", "(a(?R)?)", r"(a)\1", "(?i)a", "(a|a)" * 30, "a?" * 30]
)
def test_a_pattern_that_can_run_away_is_always_timed(pattern):
    assert longest_untimed(pattern) == 0


def test_a_pattern_without_loops_is_timed_only_on_long_text():
    assert 1_000 < longest_untimed(r"(?<!\d)(?:109|1393)(?!\d)") < 100_000
