import copy
import json
import pickle

import pytest

from workbench.model import WorkbenchError
from workbench.model.message import Language, Message, joined, shown
from workbench.model.wording import key_path, listed, plural

KOREAN = {
    "{what} is gone": "{what:이} 없습니다",
    "{count} file": "파일 {count}개",
    "{first} and {last}": "{first}, {last}",
}


@pytest.fixture
def korean(monkeypatch):
    monkeypatch.setattr(Language, "translate", lambda template: KOREAN.get(template, template))


def test_as_data_a_message_is_english_in_any_language(korean):
    message = Message("{what} is gone", what=plural(2, "file"))
    assert (json.dumps(message), shown(message)) == ('"2 files is gone"', "파일 2개가 없습니다")


def test_plain_wording_changes_only_what_is_shown():
    message = Message("{count} surface forms", count=2).shown_as("{count} phrases")
    assert (message, shown(message)) == ("2 surface forms", "2 phrases")


def test_a_users_text_is_never_translated_or_taken_for_a_template(korean):
    assert shown("{count} file") == "{count} file"
    assert shown(Message("{what} is gone", what="{count} file") + " {x}") == "{count} file이(가) 없습니다 {x}"


@pytest.mark.parametrize(
    "carry",
    [copy.deepcopy, lambda one: pickle.loads(pickle.dumps(one)), str, lambda one: str(WorkbenchError(one))],
    ids=["copy", "another process", "str", "an error"],
)
def test_a_message_stays_translatable(korean, carry):
    carried = carry("(" + listed([plural(1, "file"), joined("/", ["a", plural(3, "file")])]) + ")")
    assert (carried, shown(carried)) == ("(1 file and a/3 files)", "(파일 1개, a/파일 3개)")


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ('"회복"', '"회복"을 "회복"으로'),
        ("금칙어", "금칙어를 금칙어로"),
        ("파일", "파일을 파일로"),
        (2, "2를 2로"),
        ("a", "a을(를) a(으)로"),
    ],
)
def test_a_particle_suits_the_word_before_it(monkeypatch, word, expected):
    monkeypatch.setattr(Language, "translate", lambda template: "{word:을} {word:으로}")
    assert shown(Message("{word}", word=word)) == expected


@pytest.mark.parametrize(
    ("jsonpath", "expected"),
    [
        ("$.forbidden[*]", "forbidden"),
        ("$.scenes[2].text", "scenes › item 3 › text"),
        ("$..금칙어['a b']", "금칙어 › a b"),
        ("$", "the top level"),
        ("$[?@.old].text", "$[?@.old].text"),
    ],
)
def test_a_path_is_shown_as_its_keys_unless_it_has_a_filter(jsonpath, expected):
    assert (key_path(jsonpath), shown(key_path(jsonpath))) == (jsonpath, expected)
