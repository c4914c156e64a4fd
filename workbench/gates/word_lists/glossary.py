"""Word lists in tables, whose headers say which column is the phrase, its replacement, the reason and the level."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from unicodedata import normalize

from workbench.gates.inputs import Entry
from workbench.gates.word_lists.cells import NOTHING, cell_entries
from workbench.model import Blocked, Cause
from workbench.model.message import Message
from workbench.model.wording import listed, quoted
from workbench.sources.nodes import Scalar, text_node

Row = Mapping[int, Scalar]
"""The cells that are not blank, by column."""


# Headers in lower case, without spaces or marks. A "term" is the phrase, unless another column says what to avoid.
_HEADERS = {
    "token": """token avoid toavoid banned forbidden prohibited blocked donotuse dontuse dont wrong incorrect bad
        deprecated insteadof reject noninclusive misspelling typo old before from
        금칙 금지 사용금지 비표준 비권장 순화대상 대상 잘못된 틀린 피할 지양
        차별 비속 욕설 오표기 변경전 수정전 기존""",
    "term": "term word phrase expression keyword text entry 용어 단어 표현 문구 키워드 낱말 어휘",
    "pattern": "pattern regex regexp regularexpression 정규식 정규표현식 패턴",
    "use": """use useinstead instead replacement replace replacewith preferred prefer alternative suggestion suggested
        recommended recommendation correct correction approved good do new after to
        대체 대안 권장 순화 표준 바른 올바른 추천 다듬은 변경후 수정후 수정""",
    "why": "why reason rationale note comment explanation description remark 사유 이유 설명 비고 근거 메모 금지사유",
    "level": "level severity 수준 등급 심각도 레벨",
}
_ROLES = {name: role for role, names in _HEADERS.items() for name in names.split()}
_NOUN = re.compile(
    r"^(?:term|word|phrase)s?(?=to)|(?:(?:term|word|phrase)s?|s|용어|단어|표현|문구|표기|어|말)(?:목록)?$"
)
_IN_HEADERS = (
    ("use", re.compile(r"(?i)replacement|alternative(?!s? to avoid)|대체어|순화어|^(?:쓰는|쓸) ?(?:말|용어|표현)$")),
    ("why", re.compile(r"(?i)^(?:why|when|how|reasons?)\b|(?:사유|이유|경우|상황)$")),
    (
        "token",
        re.compile(
            r"(?i)\bavoid\b|\b(?:do not|don['’]t|never) (?:use|say|write)|^(?:banned|forbidden|deprecated) \w+s$"
            r"|(?:쓰|사용하)지 ?[않말]|쓰면 안|수 없는|피해야|피할|금[지칙] ?(?:어|표현|용어|단어|동의어|별칭)$"
        ),
    ),
)
"""Words that tell the role of a longer header, such as `Aliases to avoid`."""
_HEADER_ROWS = 20
_CELL = re.compile(r"(?:\\.|[^|\\])+")
_RULER = re.compile(r"[\s|:-]+")
_TRIMMED = re.compile(r"\S(?:.*\S)?")


@cache
def role_of(header: str) -> str:
    """What a column with this header holds. `금칙어(Term)` is known by either name."""
    for part in (header, *re.split(r"[(/\n]", header)):
        name = re.sub(r"[\W\d_]", "", normalize("NFC", part).casefold())
        if role := _ROLES.get(name) or _ROLES.get(_NOUN.sub("", name)) or _ROLES.get(name.removesuffix("s")):
            return role
    return next((role for role, words in _IN_HEADERS if words.search(normalize("NFC", header))), "")


def glossary_entries(rows: Sequence[Row], is_searched: bool, *, can_select: bool = True) -> list[Entry]:
    """The entries of one table. A single column needs no header."""
    rows = [row for row in rows if row]
    if len({column for row in rows for column in row}) <= 1:
        cells = [cell for row in rows for cell in row.values()]
        role = role_of(cells[0].text) if cells else ""
        # A list with no header may well begin with a word such as "bad", so only a name for lists counts as one.
        has_header = role in ("term", "pattern") or bool(role and _is_list_name(cells[0].text))
        is_pattern = role == "pattern"
        return [entry for cell in cells[has_header:] for entry in cell_entries(cell, {}, is_pattern, is_searched)]
    at, roles = _header(rows, can_select)
    # One dash may be the very thing to avoid. In several rows it says that there is nothing.
    dashes = Counter(column for row in rows for column, cell in row.items() if cell.text in NOTHING)
    labels = [cell.text for cell in rows[at].values()]
    entries: list[Entry] = []
    for row in rows[at + 1 :]:
        if [cell.text for cell in row.values()] == labels:
            continue
        given = {roles[column]: cell.text for column, cell in reversed(list(row.items())) if column in roles}
        for column, cell in row.items():
            if roles.get(column) in ("token", "pattern") and not (cell.text in NOTHING and dashes[column] > 1):
                entries += cell_entries(cell, given, roles[column] == "pattern", is_searched)
    return entries


def pipe_tables(lines: Iterable[Scalar]) -> list[list[Row]]:
    """The rows of each Markdown table. A header above a ruler begins a new one."""
    tables: list[list[Row]] = [[]]
    for line in lines:
        if not _RULER.fullmatch(line.text):
            cells = (_TRIMMED.search(line.text, *cell.span()) for cell in _CELL.finditer(line.text))
            tables[-1].append({column: _cell(line, found) for column, found in enumerate(cells) if found})
        elif "-" in line.text and len(tables[-1]) > 1 and any(role_of(cell.text) for cell in tables[-1][-1].values()):
            tables.append([tables[-1].pop()])
    return tables


def _cell(line: Scalar, found: re.Match[str]) -> Scalar:
    return text_node(line.source, line.start + found.start(), line.start + found.end(), found[0].replace("\\|", "|"))


def _is_list_name(text: str) -> bool:
    return bool(re.match(r"(?i)tokens?$|avoid$|banned|forbidden|금칙|금지 ?(?:어|표현|단어)", text))


def _header(rows: Sequence[Row], can_select: bool) -> tuple[int, dict[int, str]]:
    """The header's index, and the role of each column. A title above it has fewer cells."""
    widest = 0
    for index, row in enumerate(rows[:_HEADER_ROWS]):
        roles = {column: role for column, cell in row.items() if (role := role_of(cell.text))}
        term = "use" if "token" in roles.values() else "token"
        roles = {column: term if role == "term" else role for column, role in roles.items()}
        is_header = len(row) > 1 and (len(row) > widest or len(roles) > 1)
        if is_header and not {"token", "pattern"}.isdisjoint(roles.values()):
            return index, roles
        widest = max(widest, len(row))
    first = next(row for row in rows if len(row) == max(map(len, rows[:_HEADER_ROWS])))
    detail = Message(
        "none of {names} says which column holds the phrases. Head it term or 금칙어, or pick it with `select:"
        ' "$[*].NAME"`.'
        if can_select
        else "none of {names} says which column holds the phrases. Head it avoid or 금칙어.",
        names=listed(quoted(cell.text, 20) for cell in first.values()),
    )
    raise Blocked(Cause.MALFORMED, detail, next(iter(first.values())).location)
