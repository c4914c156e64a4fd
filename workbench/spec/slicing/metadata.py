"""Telling what a document says of itself, such as its author and version, from what it requires."""

import re
from collections.abc import Sequence
from functools import reduce
from itertools import groupby, pairwise, takewhile
from operator import attrgetter

from workbench.spec.slices import Section
from workbench.spec.slicing.language import is_sentence, prescribes
from workbench.spec.slicing.non_rules import title
from workbench.spec.slicing.statements import Statement

_HEADING = re.compile(r"문서 ?(?:정보|메타데이터|속성)|(?:document|doc) (?:info(?:rmation)?|control|details|metadata)")
_OF_A_DOCUMENT = (
    r"(?:최종 ?|최초 ?)?(?:작성|수정|검토|승인|개정)(?:자|일자?|일시)|문서 ?(?:명|번호|버전|상태|제목|id)"
    r"|authors?|reviewers?|approved by|prepared by|last (?:updated|modified|edited)"
    r"|(?:document|doc) (?:id|name|number|owner|status|title|version)"
)
_OF_ANYTHING = (
    r"버전|상태|날짜|제목|담당자|카테고리|프로젝트(?: ?명)?"
    r"|version|status|date|title|owner|category|project|created|updated|task id"
)
_OF_AN_EDITION = rf"{_OF_A_DOCUMENT}|버전|상태|날짜|담당자|version|status|date|owner|created|updated"
_TITLE_KEY = r"제목|문서 ?(?:명|제목)|title|(?:document|doc) (?:name|title)"
_VALUE = r"(?: ?[:：] ?(?:· )?| · )([^·]*)"
_EDITION = re.compile(
    rf"(?:^|· )(?:(?!{_TITLE_KEY})(?:{_OF_AN_EDITION}){_VALUE}|\d{{4}}[-./] ?\d\d?[-./] ?\d\d?[\d:. ]*(?=·|$))", re.I
)
_MOST_WORDS = 6
_KEY = re.compile(f"(?P<sure>{_OF_A_DOCUMENT})|{_OF_ANYTHING}", re.I)
_KEY_IN_LINE = re.compile(rf"(?:^|(?<=\s))({_OF_A_DOCUMENT}|{_OF_ANYTHING}) ?[:：]", re.I)


def mark_metadata(sections: Sequence[Section], statements: Sequence[Statement]) -> None:
    """Metadata is names with values, at the very top or under a heading that calls it so."""
    for number, group in groupby(statements, attrgetter("section")):
        if number and _HEADING.fullmatch(title(sections[number - 1].heading)):
            for one in group:
                if _is_value(one) and (_keys(one) or (one.row and len(one.row.cells) == 2)):
                    one.skipped_as = "metadata"
    top = [one for one in statements if one.section == statements[0].section <= 1]
    first_sentence = takewhile(lambda one: not prescribes(one.text) and not is_sentence(one.text), top)
    named = [one for one in first_sentence if _keys(one)]
    keys = {key.casefold() for one in named for key in _keys(one)}
    is_sure = any(found["sure"] for found in map(_KEY.fullmatch, keys) if found)
    if is_sure or (len(keys) > 1 and keys & {"version", "버전"}):
        for one in named:
            one.skipped_as = "metadata"
    if titles := [text for one in statements if one.skipped_as == "metadata" for text in _titles(one)]:
        for one in statements:
            one.title = reduce(with_title, titles, one.title)


def with_title(titles: str, text: str) -> str:
    """Both as one text. The author, date and version in a title row change with each edition, so they are left out."""
    text = _EDITION.sub("", text).strip(" ·")
    return titles if text in titles.split(" › ") else " › ".join(filter(None, (titles, text)))


def _titles(one: Statement) -> list[str]:
    """The values of names such as `Title`."""
    if one.row:
        texts = [cell.text for cell in one.row.cells]
        pairs = [*((cell.label, cell.text) for cell in one.row.cells), *pairwise(texts)]
    else:
        pairs = list(pairwise(_KEY_IN_LINE.split(one.text)))
    return [value.strip() for name, value in pairs if re.fullmatch(_TITLE_KEY, name, re.I)]


def _is_value(one: Statement) -> bool:
    return not prescribes(str(one.row or one.text)) and not is_sentence(one.text)


def _keys(one: Statement) -> list[str]:
    """The names of metadata in it, if it holds nothing else."""
    if one.row:
        cells = one.row.cells
        for names in ([cell.text for cell in cells[::2]], [cell.label for cell in cells]):
            if all(map(_KEY.fullmatch, names)):
                return names
        return []
    names = _KEY_IN_LINE.findall(one.text) if _KEY_IN_LINE.match(one.text) else []
    is_all_named = len(names) > one.end_line - one.line and len(one.text.split()) <= _MOST_WORDS * len(names)
    return names if is_all_named else []
