"""Results that testers type into a sheet: which columns hold them, and the runs that they record."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from unicodedata import normalize

from workbench.model import Location
from workbench.sources.cases.dates import has_clock, time_in
from workbench.sources.cases.model import CaseRun, RunStatus
from workbench.sources.cases.result_words import (
    answer_in,
    is_like_a_result,
    is_not_applicable,
    is_plain_result,
    is_waiting,
    status_of,
    without_ornament,
)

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
_TICKS = "OVY1○◯⭕●✅✔✓"
_TICKED: dict[str, RunStatus] = {
    **dict.fromkeys(("pass", "passed", "ok", "정상", "성공", "통과", "합격", "적합"), "passed"),
    **dict.fromkeys(("fail", "failed", "ng", "오류", "실패", "불합격", "부적합"), "failed"),
}
_TICKED_LABEL = re.compile(rf"(?:(?P<platform>{_PLATFORM}) )?(?P<word>{'|'.join(_TICKED)})")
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
    r"|o ?/ ?x|ok ?/ ?ng"
)
_OTHER_LABEL = re.compile(
    r"expect|기대|예상|type|kind|category|section|유형|구분|분류|종류|단계|condition|조건|input|data|입력|데이터"
    r"|scenario|시나리오|case|케이스|automat|자동화|review|리뷰|previous|이전|조치"
)
_CASE_RESULT_LABEL = re.compile(
    r"(?:final |latest |overall )?(?:test ?)?case (?:result|status)|(?:케이스|단계|자동화) ?결과"
)
"""These hold results, although they have a word of `_OTHER_LABEL`."""
_EXPECTED_LABEL = re.compile(r"expect|기대|예상")
_ACTUAL_LABEL = re.compile(r"actual|실제")
_ACTUAL_RESULT_LABEL = re.compile(r"actual(?: ?(?:results?|out(?:put|come)|behaviou?r))?|실제 ?(?:결과|동작|출력)?값?")
_RETEST_LABEL = re.compile(r"re-?(?:test|run)|재 ?(?:테스트|검증|시험|확인|수행|실행)")
_NOTE_LABEL = re.compile(
    r"tester|tested by|by|notes?|comments?|remarks?|evidence|(?:bug|defect|issue)s?(?: id)?"
    r"|담당자?|테스터|수행자|확인자|비고|증적|결함(?: id)?|이슈"
)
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
    actual: int | None = None
    """Where no column holds results, the one that tells what happened. A case that is blank there has not been run."""


def is_result_label(label: str) -> bool:
    name = _plain(label)
    return bool(_ENDS_IN_RESULT.search(name) or _PROGRESS_LABEL.fullmatch(name)) and not (
        _OTHER_LABEL.search(name) or re.fullmatch(_PLATFORM, name)
    )


def result_label_of(group: str, label: str) -> str:
    """One label for a column under a wider one: `iOS Result` for `iOS` under `Result`, or the other way round."""
    name = _plain(label)
    if name in _TICKED:
        return f"{group} {label}" if re.fullmatch(_PLATFORM, _plain(group)) else label
    if is_result_label(label):
        is_of_one_run = re.fullmatch(_PLATFORM, _plain(group)) or _BUILD_IN_LABEL.search(_plain(group))
        return f"{group} {label}" if is_of_one_run or _EXPECTED_LABEL.search(_plain(group)) else label
    is_about_the_run = any(one.fullmatch(name) for one in (_NOTE_LABEL, _DATE_LABEL, _BUILD_LABEL, _PLATFORM_LABEL))
    return f"{label} {group}" if is_result_label(group) and not is_about_the_run else label


def result_columns(
    labels: Sequence[str], body: Sequence[Sequence[str]], taken: Sequence[int | None], named: list[int] | None
) -> ResultColumns:
    """`taken` are the columns with another use. `named` are the result columns, if the configuration says."""
    names = {index: name for index, name in enumerate(_names_of(tuple(labels))) if index not in taken}
    actual = None
    if named is None:
        values = {index: {cells[index] for cells in body} - {"", "-"} for index in names}
        named = [index for index, name in names.items() if _holds_results(name, values[index])]
        named = sorted({*named, *_ticked_columns(names, body)})
        # Beside a verdict, what actually happened may rightly be a failure, as in a test of a wrong password.
        named = [index for index in named if not _ACTUAL_LABEL.search(names[index])] or named
        if not named:
            named = [index for index, name in names.items() if not values[index] and _is_progress(name)]
        if not named:
            actual = next((index for index, name in names.items() if _ACTUAL_RESULT_LABEL.fullmatch(name)), None)

    def fitting(label: re.Pattern[str]) -> list[int]:
        return [index for index, name in names.items() if label.fullmatch(name) and index not in named]

    build, date = (next(iter(fitting(label)), None) for label in (_BUILD_LABEL, _DATE_LABEL))
    return ResultColumns(named, fitting(_PLATFORM_LABEL), build, date, actual)


@lru_cache(maxsize=64)
def _names_of(labels: tuple[str, ...]) -> list[str]:
    """A bare `Result` is that of the test, unless it follows an action or input with nothing else expected.

    So is a bare `Status` beside what actually happened.
    """
    names = list(map(_plain, labels))
    if any(map(_ACTUAL_LABEL.search, names)):
        names = ["test status" if name == "status" else name for name in names]
    if any(map(_EXPECTED_LABEL.search, names)) or {"action", "data", "input"}.isdisjoint(names):
        return ["test result" if name == "result" else name for name in names]
    return names


def _plain(text: str) -> str:
    return " ".join(normalize("NFKC", text).casefold().replace("_", " ").split())


def _ticked_columns(names: dict[int, str], body: Sequence[Sequence[str]]) -> list[int]:
    """A column for passes and one for failures, of which the tester ticks one."""
    ticked = {
        index: _TICKED[match["word"]]
        for index, name in names.items()
        if (match := _TICKED_LABEL.fullmatch(name))
        and all(cells[index].upper() in ("", "-", "X", *_TICKS) for cells in body)
    }
    return list(ticked) if set(ticked.values()) == {"passed", "failed"} else []


def _bare(label: str) -> str:
    return _BUILD_IN_LABEL.sub("", _CHOICES_IN_LABEL.sub("", label)).strip(" ()")


def _is_progress(label: str) -> bool:
    return bool(_PROGRESS_LABEL.fullmatch(_bare(label)))


def _awaits_results(label: str) -> bool:
    """Whether a blank column is for a run that is still to come. A retest is due only after a failure."""
    is_named = label != "result" and _ENDS_IN_RESULT.search(label) and not _ACTUAL_LABEL.search(label)
    return bool(is_named or re.fullmatch(_PLATFORM, _bare(label))) and not _RETEST_LABEL.search(label)


def _holds_results(label: str, cells: set[str]) -> bool:
    """By its name and one result in it; or under any other name, such as `Android`, by most of what it holds."""
    is_named = _RESULT_LABEL.search(label) and not _ACTUAL_LABEL.search(label)
    if _OTHER_LABEL.search(label) and not _CASE_RESULT_LABEL.fullmatch(label):
        return False
    if _QUESTION_LABEL.fullmatch(label):
        return True
    bare = _bare(label)
    if all(map(answer_in, cells)) and _ONLY_RESULTS_LABEL.fullmatch(bare):
        return True
    if not cells:
        return _awaits_results(label)
    short = [without_ornament(cell) for cell in cells if len(cell) < 200]
    plain = sum(map(is_plain_result, short))
    waiting = sum(map(is_waiting, short))
    if waiting and _PROGRESS_LABEL.fullmatch(bare):
        return True
    if _SIGNS_LABEL.fullmatch(bare) and not _SIGNS.isdisjoint(map(str.upper, short)):
        return True
    if is_named:
        has_sign = any(len(cell) <= 4 and status_of(cell) != "skipped" for cell in short)
        return bool(plain or has_sign or (_ENDS_IN_RESULT.search(label) and any(map(is_like_a_result, short))))
    if _STATUS_LABEL.search(label):
        return bool(plain) or any(cell in "✅✔✓❌✗✘🔴" for cell in short)
    has_initials = {cell.upper() for cell in cells} - {"N/A", "NA"} == {"P", "F"}
    return has_initials or (plain > 0 and (plain + waiting) * 2 >= len(cells))


def _status_under(label: str, cell: str) -> RunStatus:
    """Yes and no are results only where the column can mean nothing but whether the case passed."""
    if len(cell) == 1 and cell.upper() in _TICKS and (ticked := _TICKED_LABEL.fullmatch(label)):
        return _TICKED[ticked["word"]]
    if (answer := answer_in(cell)) and (_QUESTION_LABEL.fullmatch(label) or _ONLY_RESULTS_LABEL.fullmatch(label)):
        return answer
    return status_of(cell)


def runs_in(
    columns: ResultColumns, labels: Sequence[str], id: str, rows: Sequence[Sequence[str]], location: Location
) -> Iterator[CaseRun]:
    """The results of one case. A further row says nothing where it is blank, and takes the rest from the first."""
    if columns.actual is not None and all(row[columns.actual] in ("", "-") for row in rows):
        yield CaseRun(id, "", "skipped", location, (id,), is_typed=True)
    for column in columns.results:
        label = _names_of(tuple(labels))[column]
        build = _BUILD_IN_LABEL.search(label)
        platform = _BUILD_IN_LABEL.sub("", label)
        for name in (_ONLY_RESULTS_LABEL, _RESULT_LABEL, _STATUS_LABEL):
            platform = name.sub("", platform)
        if ticked := _TICKED_LABEL.fullmatch(label):
            platform = ticked["platform"] or ""
        elif _QUESTION_LABEL.fullmatch(label):
            platform = ""
        for row in [row for row in rows if row[column]] or rows[:1]:
            is_left_out = is_not_applicable(row[column]) or (row[column] == "-" and len(columns.results) > 1)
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
