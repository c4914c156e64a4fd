"""Which column is which, by the names that teams usually give them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from unicodedata import normalize

from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message, joined
from workbench.sources.cases.model import NO_RESULTS, CaseColumns
from workbench.sources.cases.results import ResultColumns, result_columns

_NOISE = re.compile(r"[\s_.:*()\-\u200b\ufeff]+")
_STRUCK = re.compile("~~(.*?)~~", re.DOTALL)
_WORD = re.compile(r"""[^\s,;|，、·"'`\[\]()\u200b]+""")
_ID = r"[A-Za-z][A-Za-z0-9_.~-]{0,60}\d"
_DENIED = re.compile(
    rf"\b(?:not(?: (?:cover|test|verify)\w*)?|except|excluding) {_ID}(?:(?:,| or| and) {_ID})*"
    rf"|(?<![\w.~-]){_ID}(?: (?:is )?(?:not (?:tested|covered|verified)|out of scope)|[은는]? (?:제외|아님|미포함)\b)",
    re.IGNORECASE,
)


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    return _NOISE.sub("", normalize("NFKC", name).casefold())


def _names(text: str) -> frozenset[str]:
    return frozenset(map(fold, text.split(",")))


def without_denied(text: str) -> str:
    """Less the ids that it says are not meant, as in `FR-1 (not FR-2)` or `FR-2 제외`."""
    return _DENIED.sub("", text) if " " in text else text


def words(text: str) -> list[str]:
    """The words of a link cell, less the punctuation around them. Each struck word keeps its own `~~`."""
    if "~~" in text:
        text = _STRUCK.sub(lambda struck: _WORD.sub(r"~~\g<0>~~", struck[1]), text)
    return [word for found in _WORD.findall(without_denied(text)) if (word := found.lstrip("@").rstrip(".:"))]


ACTIONS = _names("steps, step, test steps, action, 재현 스탭, 재현 스텝, 재현 절차, 테스트 절차, 절차, 스텝")
STEPS = ACTIONS | _names(
    "steps (step), steps (expected result), test step, step description, step action, data, test data, result,"
    "expected, expected result, expected results, 기대 결과, 예상 결과, 기대값,"
    "test script (step-by-step) - step, test script (step-by-step) - test data, test script (plain text),"
    "test script (step-by-step) - expected result, test script (bdd), 실행 단계, 테스트 단계"
)
# Earlier groups win. Two columns of one group are ambiguous.
IDS = (
    _names(
        "id, uid, tc id, tc, tc no, tc #, test id, case id, test case id, test case identifier, test case no, key,"
        "test key, issue id, issue key, xray-test-case, 아이디, tc 번호, 케이스 id, 케이스 번호,"
        "테스트 id, 테스트 케이스 id, test case #, test case number, test case ref, tc ref, case no, case #,"
        "test case id #"
    ),
    _names("no, #, number, 번호, 순번"),
)
TITLES = (
    _names("title, test title, case title, test case title, 제목, 테스트 제목, 케이스 제목"),
    _names(
        "summary, test summary, name, test name, case name, test case name, 이름, 요약, 케이스명, 테스트명,"
        "테스트 케이스명, tc명"
    ),
    _names("test case, case, test, scenario, 테스트 케이스, 케이스, 시나리오, 검증 내용, 테스트 내용, 테스트 항목"),
    _names("description, text, 설명, 내용"),
    ACTIONS,
    _names("test case description, test description, test objective, 테스트, 테스트 시나리오, 확인 사항, 확인 내용"),
    _names("테스트 내역, 테스트 항목(input), 점검 항목"),
)
RULES = _names(
    "rules, rule, rule id, rule ids, references, reference, refs, ref, links, link, requirements, requirement,"
    "requirement id, requirement ids, req, req id, covers, tags, labels, steps (references),"
    "coverage (issues), verifies, related requirements, linked requirements, requirement keys, traceability,"
    "관련 요구사항, 요구사항 번호, 비즈니스 규칙,"
    "규칙, 규칙 id, 규칙 번호, 관련 규칙, 요구사항, 요구사항 id, 참조, 링크, 태그"
)
RESULTS = _names("status, result, test result, pass/fail, 결과, 테스트 결과, 상태")
CATEGORIES = tuple(map(fold, ("대분류", "중분류", "소분류")))
_STATES = _names("status, state, case status, test status, lifecycle, 상태, 케이스 상태")
_REMARKS = _names("tags, labels, 태그, 비고")
_DEPRECATED_REMARK = re.compile("deprecated|obsolete|폐기됨?", re.IGNORECASE)
_IN_USE = _names("active, enabled, in use, 사용 여부, 사용, 활성")
_DEPRECATED = re.compile(
    r"deprecated|obsolete|retired|archived|deleted|removed|inactive|disabled|cancell?ed|rejected|outdated"
    r"|(?:폐기|삭제|미사용|비활성화?|사용 ?(?:안 ?함|중지))됨?",
    re.IGNORECASE,
)
_NO = _names("false, no, n, x, 0, 아니오")
_DEPRECATED_TITLE = re.compile(r"[\[(](?:deprecated|obsolete|폐기|삭제됨)[\])]|^~~.*~~$", re.IGNORECASE)
STEP_NUMBERS = _names("step #, step no, step number, 단계 번호, 스텝 번호")
STAGE = fold("검증단계")
_ANY_ID, _ANY_TITLE = frozenset().union(*IDS), frozenset().union(*TITLES)
_FIRM = IDS[0] | TITLES[0] | TITLES[2] | RULES | ACTIONS


def is_rules_label(label: str) -> bool:
    """Also a label that joins two usual ones, such as `요구사항/규칙`."""
    return all(fold(part) in RULES for part in label.split("/"))


def is_usual_label(label: str) -> bool:
    """Of a column of ids, titles, links, steps or categories."""
    name = fold(label)
    return any(name in names for names in (_ANY_ID, _ANY_TITLE, RULES, STEPS, CATEGORIES))


def score(cells: Sequence[str], columns: CaseColumns) -> int:
    """How many kinds of column a row names. It is 0 unless one of them can tell cases apart."""
    names = {fold(cell) for cell in cells if len(cell) < 200}
    has_id = bool(names & _ANY_ID or (columns.id and fold(columns.id) in names))
    has_title = bool(names & _ANY_TITLE or (columns.title and fold(columns.title) in names))
    has_rules = bool(names & RULES or names.intersection(map(fold, columns.rules)))
    return has_id + has_title + has_rules + bool(names & STEPS) if has_id or has_title else 0


def is_firm(cells: Sequence[str], columns: CaseColumns) -> bool:
    """False for a header such as `No, Date, Description`, which a revision history has too."""
    names = set(map(fold, cells))
    return bool(names & _FIRM or names & {fold(name) for name in (columns.id, columns.title) if name})


@dataclass(frozen=True)
class Header:
    labels: list[str]
    id: int | None
    title: int | None
    rules: list[int]
    steps: list[int]
    categories: list[int]
    """Widest first."""
    stage: int | None
    states: list[int]
    """Where a case may be marked as deprecated."""
    results: ResultColumns


def read_header(labels: Sequence[str], body: Sequence[Sequence[str]], columns: CaseColumns, at: Location) -> Header:
    """`body` is as wide as `labels`. It settles a tie between a column that is blank and one that is not."""
    names = [fold(label) for label in labels]

    def named(name: str, key: str) -> list[int]:
        found = [i for i, label in enumerate(labels) if label == name]
        found = found or [i for i, folded in enumerate(names) if folded == fold(name)]
        if not found:
            has = ", ".join(filter(None, labels))
            detail = Message(
                'no column is named "{name}". Set `columns: {{{key}: …}}` to one of: {has}.',
                name=name,
                key=key,
                has=has,
            )
            raise Blocked(Cause.NO_KEY, detail, at)
        return found

    def one(key: str, name: str | None, groups: Sequence[frozenset[str]], taken: int | None) -> int | None:
        usual = ([i for i, folded in enumerate(names) if folded in group and i != taken] for group in groups)
        for found in [named(name, key)] if name else usual:
            filled = [i for i in found if any(cells[i] for cells in body)]
            if len(filled) > 1 and any(len({cells[i] for i in filled}) > 1 for cells in body):
                both = joined(Message(" and "), (f'"{labels[i]}"' for i in filled))
                alike = len({labels[i] for i in filled}) == 1
                advice = (
                    Message("Rename one.")
                    if alike
                    else Message("Choose with `columns: {{{key}: {column}}}`.", key=key, column=labels[filled[0]])
                )
                raise Blocked(
                    Cause.MALFORMED,
                    Message("{both} could each be the {key} column. {advice}", both=both, key=key, advice=advice),
                    at,
                )
            if filled or name:
                return (filled or found)[0]
        return None

    id = one("id", columns.id, IDS, None)
    title = one("title", columns.title, TITLES, id)
    if id is None and title is None and body:
        detail = Message(
            "no id or title column holds anything. Name one with `columns: {{id: …}}` or `columns: {{title: …}}`."
        )
        raise Blocked(Cause.NO_KEY, detail, at)
    rules = [i for name in columns.rules for i in named(name, "rules")]
    rules = rules or [i for i, label in enumerate(labels) if is_rules_label(label)]
    results = [i for name in columns.results if name != NO_RESULTS for i in named(name, "results")]
    shown = [label or f"column {i + 1}" for i, label in enumerate(labels)]
    outcomes = result_columns(shown, body, [id, title, *rules], results if columns.results else None)
    return Header(
        shown,
        id,
        title,
        rules,
        [i for i, name in enumerate(names) if name in STEPS],
        [names.index(name) for name in CATEGORIES if name in names],
        names.index(STAGE) if STAGE in names else None,
        [i for i, name in enumerate(names) if name in _STATES | _REMARKS | _IN_USE or i in outcomes.results],
        outcomes,
    )


def is_deprecated(header: Header, cells: Sequence[str], id: str, title: str) -> bool:
    """By a column such as Status or Active, by a mark in the title, or by being struck out."""
    for column in header.states:
        if fold(header.labels[column]) in _IN_USE and fold(cells[column]) in _NO:
            return True
        # A tag such as `deleted` names what is tested.
        mark = _DEPRECATED_REMARK if fold(header.labels[column]) in _REMARKS else _DEPRECATED
        if any(mark.fullmatch(part.strip()) for part in re.split(r"[,;(\n]", cells[column])):
            return True
    return bool(_DEPRECATED_TITLE.search(title) or _DEPRECATED_TITLE.search(id))
