"""Results that testers type into a sheet: which columns hold them, and what each cell says."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from unicodedata import normalize

from workbench.model import Location
from workbench.sources.cases.dates import has_clock, time_in
from workbench.sources.cases.model import CaseRun, RunStatus

_PASSED = "pass(?:ed|ing)?|success(?:ful)?|succeeded|성공|통과|합격|적합"
_FAILED = "fail(?:ed|ure|ing)?|n/?g|nok|not ok|(?:did )?not pass(?:ed)?|실패|불합격|부적합|불통과|미통과"
_UNRUN = (
    "not[ _-]?(?:run|tested|executed|started)|no[ _]run|untested|unexecuted|n/t|nt|block(?:ed)?|skip(?:ped)?"
    "|retest|aborted|미 ?(?:실행|수행|실시|진행|테스트|확인)|테스트 ?(?:불가|전)"
)
_PLAIN_RESULT = re.compile(rf"(?:{_PASSED}|{_FAILED}|{_UNRUN}|ok)(?:\s*[(\[:,/→-].*)?", re.IGNORECASE | re.DOTALL)
_PASS = re.compile(rf"(?:{_PASSED}|ok|정상|완료|양호|[po○◯⭕✅✔✓🟢])(?:\s*\(.*\))?", re.IGNORECASE)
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
    rf"\((?:[^()]*(?<!\w)(?<!\b0 )(?<!\bno )(?:{_FAILED}|fails)"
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

_EITHER = r"^(?:o ?/ ?x|ok ?/ ?ng|성공 ?/ ?실패)$"
_RESULT_LABEL = re.compile(
    rf"results?|outcome|verdict|pass ?/ ?fail|\bp ?/ ?f\b|결과|판정|(?:성공|통과|합격) ?여부|{_EITHER}"
)
_ENDS_IN_RESULT = re.compile(rf"(?:{_RESULT_LABEL.pattern})(?: ?\(.*\))?$")
_QUESTION_LABEL = re.compile(r"(?:is )?(?:pass(?:ed)?|success)\??|(?:테스트 ?)?(?:성공|통과|합격) ?(?:여부|유무)")
_STATUS_LABEL = re.compile(r"status|state|상태")
_PLATFORM = (
    r"(?:android|aos|ios|iphone|ipad|chrome|safari|firefox|edge|windows|mac ?os|linux|pc|web|mobile"
    r"|안드로이드|모바일|웹)[\d. ]*"
)
_SIGNS = frozenset("OX○◯⭕×✅✔✓❌✗✘")
_SIGNS_LABEL = re.compile(rf"{_PLATFORM}|확인")
"""A column where a bare sign is a result."""
_PROGRESS_LABEL = re.compile(
    r"(?:(?:test|run|execution|case|tc|qa|current) ?)*(?:status|state|progress|execution)"
    r"|(?:테스트|케이스|진행|수행|실행|검증| )*(?:상태|현황)|(?:진행|수행|실행)(?: ?(?:여부|상황))?"
    rf"|{_PLATFORM}"
)
"""A column where a word such as TODO is about running the case. Under `Order status` it would be test data."""
_ONLY_RESULTS_LABEL = re.compile(
    r"(?:test|run|execution) ?(?:results?|status)|pass ?/ ?fail|p ?/ ?f|(?:테스트|수행|실행|검증|확인|시험)? ?결과|판정"
)
_OTHER_LABEL = re.compile(
    r"expect|기대|예상|type|kind|category|section|유형|구분|분류|종류|단계|condition|조건|input|data|입력|데이터"
    r"|scenario|시나리오|case|케이스|automat|자동화|review|리뷰|previous|이전"
)
_EXPECTED_LABEL = re.compile(r"expect|기대|예상")
_ACTUAL_LABEL = re.compile(r"actual|실제")
_PLATFORM_LABEL = re.compile(r"platform|os|device|browser|environment|configuration|플랫폼|기기|단말기?|브라우저|환경")
_BUILD_LABEL = re.compile(r"build(?: (?:no|number|version))?|version|round|cycle|run|빌드(?: ?버전)?|버전|차수|회차")
_DATE_LABEL = re.compile(
    r"(?:test|run|execution|executed|tested)? ?date|(?:tested|executed|run) (?:on|at)|last run|timestamp"
    r"|(?:테스트|수행|실행|검증|확인|시험) ?(?:일자?|일시|날짜)|날짜|일자|일시"
)
_CHOICES_IN_LABEL = re.compile(r"(?<=\w) ?\(\w+(?: ?/ ?\w+)+\)$")
_BUILD_IN_LABEL = re.compile(r"\d+ ?회?차|(?:\bv|build|빌드|run|round|cycle) ?#?\d[\d.]*|\d+(?:[-./]\d+){2,}")


@dataclass(frozen=True)
class ResultColumns:
    results: list[int]
    platform: list[int]
    build: int | None
    date: int | None


def result_columns(
    labels: Sequence[str], body: Sequence[Sequence[str]], taken: Sequence[int | None], named: list[int] | None
) -> ResultColumns:
    """`taken` are the columns with another use. `named` are the result columns, if the configuration says."""
    names = {index: name for index, name in enumerate(_names_of(tuple(labels))) if index not in taken}
    if named is None:
        named = [index for index, name in names.items() if _holds_results(name, {cells[index] for cells in body})]
        # Beside a verdict, what actually happened may rightly be a failure, as in a test of a wrong password.
        named = [index for index in named if not _ACTUAL_LABEL.search(names[index])] or named

    def fitting(label: re.Pattern[str]) -> list[int]:
        return [index for index, name in names.items() if label.fullmatch(name) and index not in named]

    build, date = (next(iter(fitting(label)), None) for label in (_BUILD_LABEL, _DATE_LABEL))
    return ResultColumns(named, fitting(_PLATFORM_LABEL), build, date)


@lru_cache(maxsize=64)
def _names_of(labels: tuple[str, ...]) -> list[str]:
    """A bare `Result` is that of the test, unless it follows an action or input with nothing else expected."""
    names = list(map(_plain, labels))
    if any(map(_EXPECTED_LABEL.search, names)) or {"action", "data", "input"}.isdisjoint(names):
        return ["test result" if name == "result" else name for name in names]
    return names


def _plain(text: str) -> str:
    return " ".join(normalize("NFKC", text).casefold().replace("_", " ").split())


def _holds_results(label: str, cells: set[str]) -> bool:
    """By its name and one result in it; or under any other name, such as `Android`, by most of what it holds."""
    cells = cells - {"", "-"}
    is_named = _RESULT_LABEL.search(label) and not _ACTUAL_LABEL.search(label)
    if _OTHER_LABEL.search(label) and not _is_named_despite_other_words(label):
        return False
    if _QUESTION_LABEL.fullmatch(label):
        return True
    bare = _BUILD_IN_LABEL.sub("", _CHOICES_IN_LABEL.sub("", label)).strip(" ()")
    if all(map(_is_yes_or_no, cells)) and _ONLY_RESULTS_LABEL.fullmatch(bare):
        return True
    if not cells:
        return False
    short = [_ORNAMENT.sub("", normalize("NFKC", cell)) for cell in cells if len(cell) < 200]
    plain = sum(bool(_PLAIN_RESULT.fullmatch(cell)) for cell in short)
    waiting = sum(bool(_WAITING.fullmatch(cell)) for cell in short)
    if waiting and _PROGRESS_LABEL.fullmatch(bare):
        return True
    if _SIGNS_LABEL.fullmatch(bare) and not _SIGNS.isdisjoint(map(str.upper, short)):
        return True
    if is_named:
        has_sign = any(len(cell) <= 4 and status_of(cell) != "skipped" for cell in short)
        return bool(plain or has_sign or (_ENDS_IN_RESULT.search(label) and any(map(_is_like_a_result, short))))
    if _STATUS_LABEL.search(label):
        return bool(plain) or any(cell in "✅✔✓❌✗✘🔴" for cell in short)
    return (plain > 0 and (plain + waiting) * 2 >= len(cells)) or {cell.upper() for cell in cells} - {"N/A", "NA"} == {
        "P",
        "F",
    }


def _is_yes_or_no(cell: str) -> bool:
    return bool(_YES.fullmatch(cell) or _NO.fullmatch(cell))


def is_plain_result(cell: str) -> bool:
    """Whether it is a usual word for a result, with at most a remark."""
    return bool(_PLAIN_RESULT.fullmatch(_ORNAMENT.sub("", normalize("NFKC", cell))))


def _is_like_a_result(cell: str) -> bool:
    """Under the name of a result column, a sign or a few words around a result will do."""
    if len(cell) <= 4 and not any(map(str.isalnum, cell)):
        return True
    is_unrun = _WAITING.fullmatch(cell) or _NOT_APPLICABLE.fullmatch(cell)
    return bool(is_unrun or (len(cell.split()) <= _MOST_WORDS and _HOLDS_RESULT.search(cell)))


def _is_named_despite_other_words(label: str) -> bool:
    """`Test case result` holds results; `Expected result` and `Automation status` do not."""
    return bool(
        re.fullmatch(
            r"(?:final |latest |overall )?(?:test ?)?case (?:result|status)|(?:케이스|단계|자동화) ?결과", label
        )
    )


@lru_cache(maxsize=1024)
def status_of(cell: str) -> RunStatus:
    """Any failure in the cell fails it, unless an arrow leads on. A word that is not known to be a pass is none."""
    text = re.split(r"→|-+>|=>", normalize("NFKC", cell))[-1]
    parts = [_ORNAMENT.sub("", part.strip()) for part in _BETWEEN_RESULTS.split(text.strip())]
    if any(_FAIL.fullmatch(part) or _FAILED_ON.fullmatch(part) for part in parts):
        return "failed"
    others = re.findall(rf"(?<![A-Za-z])(?:{_FAILED}|{_UNRUN})(?![A-Za-z가-힣])", " / ".join(parts[1:]), re.IGNORECASE)
    is_doubted = others or _DOUBTFUL_REMARK.search(text)
    return "passed" if _PASS.fullmatch(parts[0]) and not is_doubted else "skipped"


def _status_under(label: str, cell: str) -> RunStatus:
    """Yes and no are results only where the column can mean nothing but whether the case passed."""
    if _is_yes_or_no(cell) and (_QUESTION_LABEL.fullmatch(label) or _ONLY_RESULTS_LABEL.fullmatch(label)):
        return "passed" if _YES.fullmatch(cell) else "failed"
    return status_of(cell)


def runs_in(
    columns: ResultColumns, labels: Sequence[str], id: str, rows: Sequence[Sequence[str]], location: Location
) -> Iterator[CaseRun]:
    """The results of one case. A further row says nothing where it is blank, and takes the rest from the first."""
    for column in columns.results:
        label = _names_of(tuple(labels))[column]
        build = _BUILD_IN_LABEL.search(label)
        platform = _BUILD_IN_LABEL.sub("", label)
        for name in (_ONLY_RESULTS_LABEL, _RESULT_LABEL, _STATUS_LABEL):
            platform = name.sub("", platform)
        platform = "" if _QUESTION_LABEL.fullmatch(label) else platform
        for row in [row for row in rows if row[column]] or rows[:1]:
            is_left_out = _NOT_APPLICABLE.fullmatch(row[column]) or (row[column] == "-" and len(columns.results) > 1)
            cells = [cell or first for cell, first in zip(row, rows[0], strict=True)]
            platforms = (platform.strip(" ()[]-:/"), *(_plain(cells[index]).rstrip(".") for index in columns.platform))
            date = (columns.date is not None and cells[columns.date]) or label
            yield CaseRun(
                id,
                "",
                _status_under(label, row[column]),
                location,
                (id,),
                message=row[column],
                platform=" ".join(filter(None, platforms)),
                build=build[0] if build else "" if columns.build is None else cells[columns.build],
                when=time_in(date),
                is_typed=True,
                is_whole_day=not has_clock(date),
                applies=not is_left_out,
            )
