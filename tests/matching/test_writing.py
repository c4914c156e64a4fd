"""Typography, word edges, wrapped lines and spacing."""

import random

import pytest
import regex

from workbench.matching import MatchRules, TokenMatcher
from workbench.matching.pattern_tokens import required_words

WHOLE, LOOSE, JVM = {"whole_words": True}, {"spacing": "loose"}, {"runtime": "jvm"}


@pytest.mark.parametrize(
    ("token", "text", "options", "written"),
    [
        ("don't", "I don’t", {}, ["don’t"]),
        ("“safe”", 'a "safe" bet', {}, ['"safe"']),
        ("risk-free", "risk\u2011free", {}, ["risk\u2011free"]),
        ("’", "it's, it’s", {}, ["’"]),
        ("don't", "don’t", JVM, []),
        ("힘내\u00a0", "힘내지", JVM, ["힘내"]),
        ("simply", r"go,\nsimply", WHOLE, ["simply"]),
        ("just", "adjust just2", WHOLE, []),
        ("API", "このAPIを API를 的API", WHOLE, ["API"] * 3),
        ("保证", "我们保证治愈", WHOLE, ["保证"]),
        ("治ります", "必ず治\nります", {}, ["治\nります"]),
        ("治ります", "必ず治 ります", {}, []),
        ("빨리 회복", "빨리\n회복 빨리회복", {}, ["빨리\n회복"]),
        ("빨리 회복", "더 빨리회복, 빨 리 회 복", LOOSE, ["빨리회복", "빨 리 회 복"]),
        ("회복", "사회 복지", LOOSE, []),
        ("무조건 환불", '<0>무조건</0> <g id="1">환불</g>', {}, ['무조건</0> <g id="1">환불']),
    ],
)
def test_a_token_is_found_as_a_reader_sees_it(token, text, options, written):
    assert [text[hit.start : hit.end] for hit in TokenMatcher([token], MatchRules(**options)).hits(text)] == written


def test_two_spellings_of_a_token_give_one_match():
    assert [hit.token for hit in TokenMatcher(["don't", "don’t"], MatchRules()).hits("don’t")] == ["don’t"]


@pytest.mark.parametrize(("name", "text"), [("a.md", "必ず治\nります"), ("a.yml", "a: >\n  必ず治\n  ります\n")])
def test_a_wrap_that_a_reader_made_a_space_is_no_space(project, name, text):
    config = f"version: 2\ngates: [{{id: g, kind: forbid, tokens: {{values: [治ります]}}, in: {{files: {name}}}}}]"
    assert len(project.write({"workbench.yml": config, name: text}).outcome().findings) == 1


def test_every_match_of_a_regex_holds_one_of_its_required_words():
    chance = random.Random(1)
    pieces = ["a", "bc", "B", "(?:a|cb)", "(b|)", "c?", "(?:ab)*", "a+", "[ab]", "|", "(?!b)", "(?i:c)", "b{0,2}"]
    tried = 0
    for _ in range(2000):
        pattern = "".join(chance.choices(pieces, k=4))
        text = "".join(chance.choices("abcBC", k=8))
        if (words := required_words(pattern)) and regex.search(pattern, text):
            tried += 1
            assert any(word in text.casefold() for word in words), (pattern, text)
    assert tried > 100
