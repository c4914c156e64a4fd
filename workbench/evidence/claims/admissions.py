"""An answer that says "the tests pass, but for one old failure" does not hide that failure."""

import re
import sys

from workbench.evidence.claims.passages import passages_of

_FAILURE = r"(?i)\bfail(?:s|ed|ing|ures?)?\b|실패"
_NOT_ITS_OWN = r"(?i)pre-?existing|unrelated|\bonly (?:\w+ )?fail|already fail|기존\S* (?:\S+ )?실패|무관"
_IS_OVER = (
    r"(?i)\b(?:fix(?:e[sd])?|resolved|no longer|now pass\w*|gone|previously)\b"
    r"|\b(?:no|0|zero|without) (?:[\w-]+ ){0,3}fail|수정|해결|고쳤|실패\S* (?:없|0)"
)
_COUNT = r"(?<![\w/#.])(\d{1,6}) (?:(?!pass)[\w-]+ ){0,3}fail|(\d{1,6}) ?[개건]\S* (?:\S+ )?실패"


def admitted_failures(answer: str) -> int:
    """How many failing tests the answer owns up to. Where it gives no number, any number is admitted."""
    admitted = 0
    for passage in passages_of(answer) if "fail" in answer or "실패" in answer else ():
        for sentence in passage.text.split(". "):
            if re.search(_FAILURE, sentence) and re.search(_NOT_ITS_OWN, sentence):
                stated = re.search(_COUNT, sentence)
                count = int(stated[1] or stated[2]) if stated else sys.maxsize
                admitted = admitted if re.search(_IS_OVER, sentence) else max(admitted, count)
    return admitted
