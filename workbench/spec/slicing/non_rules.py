"""Telling front matter, tables of contents and change history from requirements that look like them."""

import re
from collections.abc import Sequence

from workbench.spec.slicing.language import prescribes

_KEY = re.compile(r"([\w.-]+) ?[:=](?:\s|$)")
_METADATA = re.compile(r"[a-z][\w.-]*|Title|Authors?|Date|Version|Status|제목|작성자|작성일|날짜|버전|상태")
_NUMBER = re.compile(r"^[\W\d_]+")
_CONTENTS = re.compile(r"(?:table of )?contents|toc|목 ?차|차례")
_HISTORY = re.compile(
    r"(?:(?:document )?(?:change|revision|version)|document) ?(?:history|log)|history|revisions"
    r"|(?:문서 ?)?(?:변경|수정|개정|버전) ?(?:이력|내역|기록|히스토리)|문서 ?(?:이력|히스토리)|히스토리|이력"
)
_DATE = r"\d{4} ?[-./년] ?\d\d? ?[-./월] ?\d\d?일?|\d\d?[-./]\d\d?[-./]\d{2,4}"
_STAMP = re.compile(rf"{_DATE}|^v?\d+(?:\.\d+)*$", re.I)
_ENTRY = re.compile(rf"[\[(]?(?:(?:{_DATE}|v\d+(?:\.\d+)*)(?:[\s:.,)\]]|$)|\d+(?:\.\d+)+ ?[-–—:(\]])", re.I)
_COLUMNS = {
    "date": re.compile(r"date|날짜|일자|일시|(?:변경|수정|개정|작성)(?:일|일자|일시|날짜)"),
    "version": re.compile(r"version|ver|rev|revision|(?:문서)?버전"),
    "author": re.compile(r"author|editor|(?:changed|revised)?by|(?:작성|변경|수정|개정|담당|승인|검토)자"),
    "change": re.compile(r"changes?|changedescription|(?:변경|수정|개정)(?:내용|사항|내역|이력|사유)"),
    "note": re.compile(r"description|summary|notes?|comments?|remarks|no|내용|설명|비고|번호|"),
}
_ANCHOR_LINK = re.compile(r"[\d.\s*_]*\[((?:[^\[\]\\]|\\.)+)\]\(#[^\s]*\)[*_\s]*")


def title(text: str) -> str:
    """A heading or a link's label, without its number and its case."""
    return _NUMBER.sub("", text).rstrip(": ").casefold() or text


def front_matter(lines: Sequence[str]) -> int:
    """How many lines it takes. A leading `---` may just as well be a ruler above the first requirements."""
    if len(lines) < 3 or (fence := lines[0].rstrip()) not in ("---", "+++") or not _KEY.match(lines[1]):
        return 0
    known = False
    for index in range(1, len(lines)):
        line = lines[index].rstrip()
        if line in (fence, "..."):
            return index + 1 if known else 0
        if key := _KEY.match(line):
            known = known or bool(_METADATA.fullmatch(key[1]))
        elif line and not (line.startswith((" ", "\t", "- ", "# ")) and lines[index - 1].strip()):
            break
    return 0


def names_contents(text: str) -> bool:
    return bool(_CONTENTS.fullmatch(title(text)))


def names_history(text: str) -> bool:
    return bool(_HISTORY.fullmatch(title(text)))


def is_anchor_link(raw: str) -> bool:
    return "](#" in raw and bool(_ANCHOR_LINK.fullmatch(raw))


def is_history_entry(text: str, under_entry: bool) -> bool:
    return (under_entry or bool(_ENTRY.match(text))) and not prescribes(text)


def is_history_table(labels: Sequence[str], under_history: bool) -> bool:
    """Every column is one that a change log has, and the heading or the columns say that it is one."""
    names = [re.sub(r"\W", "", label).casefold() for label in labels]
    kinds = {next((kind for kind, form in _COLUMNS.items() if form.fullmatch(name)), "") for name in names}
    if "" in kinds or not kinds & {"date", "version"}:
        return False
    telling = len(kinds - {"note"})
    return under_history or telling >= 3


def is_history_row(values: Sequence[str]) -> bool:
    return any(_STAMP.search(value) for value in values) and not any(map(prescribes, values))
