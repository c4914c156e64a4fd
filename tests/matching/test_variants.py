"""Accelerators, ellipses and emphasis around a lone mark hide no phrase."""

import pytest

from workbench.matching import Haystack, MatchRules, TokenMatcher
from workbench.sources.nodes import text_node
from workbench.sources.source import Source


def written(token, text, **rules):
    passages = [text_node(Source("a.txt", one), 0, len(one)) for one in ("first", text, "last")]
    found = TokenMatcher([token], MatchRules(**rules)).search(Haystack(passages))
    return [passage.text[hit.start : hit.end] for passage, hit in found]


@pytest.mark.parametrize("ignore_case", [False, True])
@pytest.mark.parametrize(
    ("token", "text"),
    [
        *[("Log in", text) for text in ("Log &in", "Log _in", "Lo_g in", "L&og <b>in")],
        *[("저장하기", text) for text in ("저장(&S)하기", "저장(_S)하기", "저장（&S）하기")],
        ("Log &in", "Log &in"),
        ("Wait…", "Wait..."),
        ("Wait...", "Wait…"),
        ("Save as...", "Save &as…"),
        ("5* hotel", "5* hotel"),
        ("a 5* hotel here", "a **5* hotel** here"),
        ("a f*ck off", "a *f*ck* off"),
        ("빨리~ 회복해", "빨리~ **회복**해"),
        ("a <Input/> field", "a **<Input/>** field"),
        ("a _private name", "a _private **name"),
        ("1~2 days off", "1~2 ~~days~~ off"),
    ],
)
def test_the_phrase_is_found_once(token, text, ignore_case):
    assert written(token, text, ignore_case=ignore_case) == [text]


@pytest.mark.parametrize(
    ("token", "text"),
    [("username", "user_name"), ("RD", "R&D"), ("ab", "a&&b"), ("...", "a…"), ("5* hotel", "**5** hotel")],
)
def test_other_text_is_no_match(token, text):
    assert written(token, text) == []


def test_a_production_scanner_sees_the_accelerator():
    assert written("Log in", "Log &in", runtime="jvm") == []
