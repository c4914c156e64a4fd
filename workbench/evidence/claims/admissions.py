"""An answer that says "the tests pass, but for one old failure" does not hide that failure."""

import re
import sys

from workbench.evidence.claims.passages import passages_of

_FAILURE = r"(?i)\bfail(?:s|ed|ing|ures?)?\b|\bexcept\b|실패"
_NUMBERS = {"one": "1", "two": "2", "three": "3"}
_STANDS = (
    r"(?i)pre-?existing|unrelated|\bonly (?:\w+ )?fail|(?:already|still) fail"
    r"|(?:아직|여전히) 실패|기존\S* (?:\S+ )?실패|무관"
)
_NONE_NEW = r"(?i)\b(?:no|0|zero) new (?:test )?failures"
_OLD_ERRORS = (
    r"(?i)pre-?existing (?:\S+ ){0,3}(?:error|warning|issue)|(?:error|warning|issue)s? (?:\S+ ){0,4}pre-?existing"
    r"|\bno new (?:\w+ )?(?:error|warning)|기존\S* (?:\S+ )?(?:오류|에러|경고)"
)
_IS_OVER = (
    r"(?i)\b(?:fix(?:e[sd])?|resolved|no longer|now pass\w*|gone|previously)\b"
    r"|\b(?:no|0|zero|without) (?:[\w-]+ ){0,3}fail|수정|해결|고쳤|실패\S* (?:없|0)"
)
_COUNT = (
    r"(?<![\w/#.])(\d{1,6}) (?:(?!pass)[\w-]+ ){0,3}fail|except (?:for )?(\d{1,6})\b|(\d{1,6}) ?[개건]\S* (?:\S+ )?실패"
)


def admits_old_errors(answer: str) -> bool:
    """Whether the answer says that a linter or a type check reports something that was there before."""
    return bool(re.search(_OLD_ERRORS, answer))


def admitted_failures(answer: str, *, is_partial: bool) -> int:
    """How many failing tests the answer owns up to. Where it gives no number, any number is admitted.

    `is_partial`: the claim itself says that only some tests pass. Otherwise only failures that the answer calls old,
    unrelated or still there count, as others may be ones that it went on to mend.
    """
    admitted = 0
    for passage in passages_of(answer) if re.search(_FAILURE, answer) else ():
        text = re.sub(r"(?i)\b(?:one|two|three)\b", lambda word: _NUMBERS[word[0].lower()], passage.text)
        for sentence in text.split(". "):
            if re.search(_NONE_NEW, sentence):
                return sys.maxsize
            if not re.search(_FAILURE, sentence) or re.search(_IS_OVER, sentence):
                continue
            stated = sum(int("".join(found)) for found in re.findall(_COUNT, sentence))
            if (is_partial and stated) or re.search(_STANDS, sentence):
                admitted += stated or sys.maxsize
    return admitted or (sys.maxsize if is_partial else 0)
