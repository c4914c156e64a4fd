import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from workbench.evidence.redaction import MASK, redact, redact_arguments

SECRET = "hunter" + "2abcdefgh"
BEGIN, END = (f"-----{edge} RSA PRIVATE" + " KEY-----" for edge in ("BEGIN", "END"))
TOKENS = [
    "AKIA" + "Q7" * 8,
    "eyJ" + "hbGciOiJ9.eyJ" + "zdWIifQ.c2ln",
    *(prefix + "aB3" * 12 for prefix in ("ghs_", "ghp_", "glpat-", "AIza", "sk-", "xoxb-", "npm_")),
]


@pytest.mark.parametrize("token", TOKENS, ids=lambda token: token[:4])
def test_a_token_is_known_by_its_look(token):
    assert redact(f"키는{token} 입니다\\n{token}") == f"키는{MASK} 입니다\\n{MASK}"


@pytest.mark.parametrize(
    "shape",
    [
        "SECRET_KEY=§ pytest",
        "DB_PASS=§; pytest",
        "AWS_SECRET_ACCESS_KEY = §",
        "password: §",
        "token: §",
        "password='§'",
        '{"apiKey": "§", "n": 1}',
        '{\\"access_token\\": \\"§\\"}',
        "login --password § --fast",
        'login --db-password "§"',
        "redis://:§@host",
        "https://x-access-token:§@host/repo",
        "https://host/?token=§&page=2",
        "curl -s -u me:§ host",
        "curl -H 'Authorization: §' host",
        "Cookie: §\nnext",
        "sent Bearer §",
    ],
)
def test_only_the_value_is_masked(shape):
    assert redact(shape.replace("§", SECRET)) == shape.replace("§", MASK)


@pytest.mark.parametrize(
    "shape",
    ['"password": "a \\" §"', 'secret="cut §', "x://me:a@§@host", 'Cookie: a="b"; c=§', "Authorization: Basic §"],
)
def test_an_awkward_value_is_masked_whole(shape):
    assert SECRET not in redact(shape.replace("§", SECRET))


def test_a_private_key_is_masked_with_or_without_its_end():
    assert redact(f"a\n{BEGIN}\n{SECRET}\n{END}\nb\n{BEGIN}\n{SECRET}") == f"a\n{MASK}\nb\n{MASK}"


@pytest.mark.parametrize(
    "text",
    [
        "Basic tests passed",
        "token count: 12",
        "tests/test_password.py::test_x PASSED",
        "tests/a.py::TestToken::test_password PASSED",
        "--- PASS: TestLogin",
        "test_password: PASSED",
        "Unexpected token: }",
        "max_tokens=100 PWD=/srv",
        "the bearer of a secret password",
        "login --password-stdin host --no-password db",
        "https://host:8080/a@b task-list-of-many-different-things",
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert redact(text) == text


def test_a_value_in_the_next_argument_is_masked():
    argv = ["curl", "--password", "a b", f"--token={SECRET}", "-u", "me:pw", "--secret", "--fast", "x"]
    masked = ["curl", "--password", MASK, f"--token={MASK}", "-u", f"me:{MASK}", "--secret", "--fast", "x"]
    assert redact_arguments(argv) == redact_arguments(masked) == masked


PIECES = ["token", "password", "--secret ", "Cookie", "Bearer ", "://", "curl -u ", SECRET, MASK, BEGIN, END]


@example("token:token=curl")
@example("x://a:;Cookie:/\\b@")
@settings(max_examples=500)
@given(st.lists(st.sampled_from([*PIECES, *TOKENS[:3], *"=:\"' \n@\\,;/"]), max_size=12).map("".join))
def test_redacting_twice_changes_nothing(text):
    once = redact(text)
    assert redact(once) == once
