"""What a cell says of how a case ended, in the words and signs that testers use."""

import re
from functools import lru_cache
from unicodedata import normalize

from workbench.sources.cases.model import RunStatus

_PASSED = "pass(?:ed|ing)?|success(?:ful)?|succeeded|성공|통과|합격|적합"
_FAILED = "fail(?:ed|ure|ing)?|n/?g|nok|not ok|(?:did )?not pass(?:ed)?|실패|불합격|부적합|불통과|미통과"
_UNRUN = (
    "not[ _-]?(?:run|tested|executed|started)|no[ _]run|untested|unexecuted|n/t|nt|block(?:ed)?|skip(?:ped)?"
    "|retest|aborted|미 ?(?:실행|수행|실시|진행|테스트|확인)|테스트 ?(?:불가|전)"
)
_PLAIN_RESULT = re.compile(rf"(?:{_PASSED}|{_FAILED}|{_UNRUN}|ok)(?:\s*[(\[:,/→-].*)?", re.IGNORECASE | re.DOTALL)
_PASS = re.compile(
    rf"(?:(?:테스트 ?|test )?(?:{_PASSED})|ok|정상|완료|양호|[po○◯⭕✅✔✓🟢])(?:\s*\(.*\))?", re.IGNORECASE
)
_FAIL = re.compile(rf"(?:{_FAILED}|error|오류|결함|비정상)(?![A-Za-z]).*|[fx×❌✗✘🔴](?:\s*\(.*\))?", re.IGNORECASE)
_HOLDS_RESULT = re.compile(rf"(?<![A-Za-z])(?:{_PASSED}|{_FAILED}|{_UNRUN})(?![A-Za-z가-힣])", re.IGNORECASE)
_FAILED_ON = re.compile(r"[\w .]{1,20}?(?:: ?| )(?:fail(?:ed)?|ng)|[\w .]{1,20}: ?실패", re.IGNORECASE)
_WAITING = re.compile(
    r"\W*(?:pending|to[ -]?do|tbd|wip|in[ -]progress|(?:on )?hold|waiting|planned|scheduled|deferred|postponed"
    r"|incomplete|not (?:yet|done)(?: \w+)?|(?:yet )?to (?:be )?(?:run|test(?:ed)?|executed?)|미정|미완료?|미착수"
    r"|not implemented|미구현|할 ?일|(?:(?:진행|확인|테스트|수행|실행|검증) ?)?(?:보류|대기|예정) ?중?"
    r"|(?:진행|확인|수행|실행|검증|테스트) ?[중전])"
    r"(?:\s*[(\[:,/-].*)?|[⬜☐□⏳⏸🔲]|\[ \]",
    re.IGNORECASE | re.DOTALL,
)
_DOUBTFUL_REMARK = re.compile(
    rf"\((?=[^()]{{0,200}}\))(?:[^()]*(?<!\w)(?<!\b0 )(?<!\bno )(?:{_FAILED}|fails)"
    rf"|(?:[^()]*(?<!\w)(?<!\d ))?(?:{_UNRUN}|partial(?:ly)?|partly|부분|일부|조건부)(?![A-Za-z])[^()]*)\)",
    re.IGNORECASE,
)
"""After a pass, as in `Pass (iOS failed)` and `Pass (partial)`, but not `Pass (0 failed)`."""
_YES = re.compile(r"y|yes|true|예|네", re.IGNORECASE)
_NO = re.compile(r"n|no|false|아니[오요]", re.IGNORECASE)
_MOST_WORDS = 6
"""A longer cell describes an outcome, and is not a result."""
_NOT_APPLICABLE = re.compile(r"n/?a|not (?:applicable|required|needed)|해당 ?없음|대상 ?아님", re.IGNORECASE)
_ORNAMENT = re.compile(r"^[✅✔✓❌✗✘🟢🔴⚠\s]+(?=\w)|[\s.!✅✔✓❌✗✘]+$(?<=..)|\ufe0f")
_BETWEEN_RESULTS = re.compile(r"\n|(?:(?<=\w\w)|(?<=\)))\s*[/,]\s*(?=\w\w)")


@lru_cache(maxsize=1024)
def status_of(cell: str) -> RunStatus:
    """Any failure in the cell fails it, unless an arrow leads on to another result. An unknown word is no pass."""
    *earlier, text = re.split(r"→|-+>|=>", normalize("NFKC", cell))
    if earlier and not is_plain_result(text.strip()) and status_of(text) == "skipped":  # As in `Fail → BUG-3`.
        return "failed" if status_of(earlier[-1]) == "failed" else "skipped"
    parts = [_ORNAMENT.sub("", part.strip()) for part in _BETWEEN_RESULTS.split(text.strip())]
    if any(_FAIL.fullmatch(part) or _FAILED_ON.fullmatch(part) for part in parts):
        return "failed"
    others = re.findall(rf"(?<![A-Za-z])(?:{_FAILED}|{_UNRUN})(?![A-Za-z가-힣])", " / ".join(parts[1:]), re.IGNORECASE)
    is_doubted = others or _DOUBTFUL_REMARK.search(text)
    return "passed" if _PASS.fullmatch(parts[0]) and not is_doubted else "skipped"


def answer_in(cell: str) -> RunStatus | None:
    """What a yes or a no means, if it answers whether the case passed."""
    return "passed" if _YES.fullmatch(cell) else "failed" if _NO.fullmatch(cell) else None


def without_ornament(cell: str) -> str:
    return _ORNAMENT.sub("", normalize("NFKC", cell))


def is_waiting(cell: str) -> bool:
    return bool(_WAITING.fullmatch(cell))


def is_not_applicable(cell: str) -> bool:
    return bool(_NOT_APPLICABLE.fullmatch(cell))


def is_plain_result(cell: str) -> bool:
    """Whether it is a usual word for a result, with at most a remark."""
    return bool(_PLAIN_RESULT.fullmatch(without_ornament(cell)))


def is_like_a_result(cell: str) -> bool:
    """Under the name of a result column, a sign or a few words around a result will do."""
    if len(cell) <= 4 and not any(map(str.isalnum, cell)):
        return True
    is_unrun = is_waiting(cell) or is_not_applicable(cell)
    return bool(is_unrun or (len(cell.split()) <= _MOST_WORDS and _HOLDS_RESULT.search(cell)))
