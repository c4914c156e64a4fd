"""What a case says that it checks, apart from its links and from the notes that testers keep beside it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from unicodedata import normalize

from workbench.sources.cases.model import Case
from workbench.spec.lock import LockedRule

_NOTE_LABEL = re.compile(
    r"status|state|(?:test|run|execution|actual) ?results?|actual|tester|assignee|assigned to|owner|author|priority"
    r"|(?:test|run|execution)? ?date|(?:tested|executed|created|updated|modified)(?: (?:by|on|at))?|build|comments?"
    r"|sheet|remarks?|defects?|bugs?|estimate|상태|(?:테스트|수행|실행|실제) ?결과|담당자?|테스터"
    r"|(?:수행|실행|작성|수정)(?:자|일자?)|날짜|일자|빌드|비고|결함|우선 ?순위|중요도",
    re.IGNORECASE,
)
_EXPECTATION_LABEL = re.compile("expect|기대|예상", re.IGNORECASE)
_RESULT = re.compile(
    r"pass(?:ed)?|fail(?:ed)?|ok|ng|n/?[at]|block(?:ed)?|skip(?:ped)?|not run|untested|[pfox]"
    r"|성공|실패|통과|미실행|미수행|보류",
    re.IGNORECASE,
)
_PLACEHOLDER = re.compile(
    r"(?:todo|tbd|fixme|wip)(?:\s*:.*|\W+(?:write|fill|implement|작성).*)?|미정|작성 ?(?:예정|중|필요)|추후 ?작성"
    r"|n/?a|none|not (?:covered|tested|applicable)|no tests?(?: cases?)?|(?:해당 ?)?없음|",
    re.IGNORECASE | re.DOTALL,
)
_WORD = re.compile(r"\w+")
_LINK_WORD = re.compile(r"[^\s,;]+")


def case_wording(case: Case) -> str:
    """Its title and each telling field on a line. Running the case, or linking it, leaves this as it is."""
    texts = (case.title, *(value for _, value in telling_details(case)))
    return normalize("NFC", "\n".join(" ".join(text.split()) for text in texts))


def telling_details(case: Case) -> Iterator[tuple[str, str]]:
    """Its steps, its expected results, and any other field that says what is tested."""
    for label, value in case.details:
        is_result = _RESULT.fullmatch(value.strip()) and not _EXPECTATION_LABEL.search(label)
        is_links = case.references and all(word in case.references for word in _LINK_WORD.findall(value))
        if not (is_result or is_links or _is_note(label)):
            yield label, value


def says_nothing(case: Case) -> bool:
    """Whether it is blank, or has only a placeholder such as `TODO`."""
    return _is_placeholder(case.title) and all(_is_placeholder(value) for _, value in telling_details(case))


def only_repeats(case: Case, rule: LockedRule) -> bool:
    """Whether it is a row of a list of the spec's rules: it has no id of its own, no steps, and the rule's words."""
    if not rule.has_own_id or case.id not in (case.title, rule.id) or any(telling_details(case)):
        return False
    title = _WORD.findall(case.title.replace(rule.id, "").casefold())
    beginnings = (rule.text, rule.text.partition(" · ")[0], rule.text.partition(":")[0])
    return any(title == _WORD.findall(text.casefold()) for text in beginnings)


def _is_placeholder(text: str) -> bool:
    return bool(_PLACEHOLDER.fullmatch(text.strip("-~.…?[]()<> \n")))


@lru_cache(maxsize=1024)
def _is_note(label: str) -> bool:
    return bool(_NOTE_LABEL.fullmatch(" ".join(label.split())))
