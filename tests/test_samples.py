"""The samples give the verdicts that their READMEs describe."""

import pytest

from tests.support import SAMPLES, causes, places


@pytest.fixture
def korean(project):
    return project.copy(SAMPLES / "korean")


@pytest.fixture
def english(project):
    return project.copy(SAMPLES / "english")


def not_passing(project):
    results = (result for result in project.check().results if result.verdict != "PASS")
    return {result.key: (result.verdict, *places(result.outcome), *causes(result.outcome)) for result in results}


def test_korean_verdicts(korean):
    assert len(korean.check().results) == 21
    assert not_passing(korean) == {
        ("이별", "no-pressure"): ("FAIL", "stories/이별/1.yml:5:26"),
        ("이별", "enforced"): ("FAIL", "topics/이별.yml:10:5"),
        ("취업", "no-pressure"): ("BLOCKED", "no-key"),
        ("취업", "in-runtime"): ("BLOCKED", "no-key"),
        ("취업", "guide"): ("BLOCKED", "no-key"),
        ("불면", "helpline"): ("BLOCKED", "deferred"),
        ("불면", "guide"): ("BLOCKED", "no-file"),
    }


def test_comfort_is_exempt_and_pressure_is_not(korean):
    assert len(korean.outcome("no-pressure", "번아웃").exempted) == 1
    korean.edit("stories/번아웃/1.yml", "힘내지 않아도", "힘내세요")
    assert korean.outcome("no-pressure", "번아웃").verdict == "FAIL"


def test_misspelt_key_hides_a_fail(korean):
    korean.edit("topics/취업.yml", "forbiden", "forbidden")
    assert places(korean.outcome("no-pressure", "취업")) == ["stories/취업/1.yml:5:10"]


def test_five_runtime_tokens_have_no_sentence(korean):
    unexercised = ["산 사람은 살아야", "네 탓", "생각을 비우", "예민해서", "약을 끊"]
    for token in unexercised:
        korean.edit("app.yml", token, "쓰이지 않는 말")
    assert korean.outcome("sentences").verdict == "PASS"
    assert korean.outcome("in-runtime", "불면").verdict == "FAIL"
    assert korean.edit("app.yml", "시간이 약,", "").outcome("sentences").verdict == "FAIL"


def test_korean_sample_can_be_made_green(korean):
    korean.edit("stories/이별/1.yml", " 그래도 시간이 약이에요.", "")
    korean.edit("topics/이별.yml", "견주지 않는다.", "견주지 않는다.\n    tokens: [누구나 겪는]")
    korean.edit("topics/취업.yml", "forbiden", "forbidden")
    korean.edit("stories/취업/1.yml", "남들은 다 겪고 지나가는 일이에요. ", "")
    korean.edit("topics/불면.yml", "draft: true", "draft: false")
    korean.write({"guides/불면.md": "잠을 재촉하지 마세요.\n", "stories/불면/2.yml": "help: 상담 연결\n"})
    assert not_passing(korean) == {}


def test_english_has_one_fail_that_one_edit_removes(english):
    assert not_passing(english) == {("project", "plain-tone"): ("FAIL", "articles/reset-password.md:4:6")}
    assert not_passing(english.edit("articles/reset-password.md", "**Simply** follow", "Follow")) == {}


def test_english_over_blocks_without_whole_words(english):
    english.edit("workbench.yml", "whole_words: true", "whole_words: false")
    assert "over-blocked" in english.outcome("sentences").reason


def test_english_is_blocked_without_phrases(english):
    assert list(not_passing(english.write({"phrases.txt": ""})).values()) == [("BLOCKED", "empty")] * 2


def test_app_strings_has_a_wrapped_a_tagged_and_an_escaped_finding(project):
    def keys():
        return sorted(finding.key for finding in project.outcome("wording").findings)

    project.copy(SAMPLES / "app-strings")
    assert keys() == ["Not happy? Ask for a refund.", "login.failed", "sale_banner"]
    project.edit("android/res/values-ko/strings.xml", "<b>최저가</b> 보장", "할인가")
    project.edit("glossary.csv", "패스워드", "장바구니,카트,\n패스워드")
    assert keys() == ["Not happy? Ask for a refund.", "cart_empty", "login.failed"]
    project.write({"glossary.csv": "금칙어,대체어,사유\n"})
    assert not_passing(project) == {("project", "wording"): ("BLOCKED", "empty")}
