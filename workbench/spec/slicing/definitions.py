"""Where a spec defines its own ids, as against where it mentions them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from operator import attrgetter
from typing import Literal

from workbench.matching import Regex
from workbench.spec.slices import Section
from workbench.spec.slicing.collector import Draft
from workbench.spec.slicing.language import is_sentence, prescribes
from workbench.spec.slicing.statements import DataRow, RowCell, Statement
from workbench.spec.slicing.written_ids import ID_LABEL, WrittenId, continues, leading_id, only_ids

_REFERS = re.compile(r"관련|참조|연관|선행|상위|의존|(?i:related|depend|\bcover|parent|\brefers|\bsee\b|trace|links)")
_NAMES_THE_TEXT = re.compile(r"(?:요구 ?사항|규칙)? ?(?:설명|내용)?|(?:requirement|rule)? ?(?:description|text)?", re.I)


@dataclass(slots=True)
class Passage:
    """A heading, paragraph, item or row, with its statements."""

    text: str
    statements: list[Statement]
    heading: Section | None = None

    @property
    def first(self) -> Statement:
        return self.statements[0]

    @property
    def row(self) -> DataRow | None:
        return None if self.heading else self.first.row


@dataclass(slots=True)
class Definition:
    """A place that reads like the definition of an id."""

    id: str
    text: str
    """What its first passage says besides the id."""
    form: Literal["title", "text", "row"]
    passages: range
    is_doubtful: bool = False
    """Whether it reads like a mention too. Then it defines the id only if nothing else does."""
    id_at: int | None = None
    """The passage that holds the id, if that is not the first."""
    other_ids: Sequence[str] = ()
    """Ids that are defined along with it, by the same text."""
    beside: Sequence[WrittenId] = ()
    """Those in further id columns of its row, each with the cells after it."""

    @property
    def further_ids(self) -> list[str]:
        return [*self.other_ids, *(one.id for one in self.beside)]


def passages_of(draft: Draft) -> list[Passage]:
    by_section = {number: list(group) for number, group in groupby(draft.statements, attrgetter("section"))}
    found = []
    for number, section in enumerate([None, *draft.sections]):
        statements = by_section.get(number, [])
        if section:
            itself = [one for one in statements if one.is_heading]
            blank = Statement(section.heading, "", "prose", section.line, section.line, number, skipped_as="heading")
            found.append(Passage(section.heading, itself or [blank], section))
        for _, group in groupby((one for one in statements if not one.is_heading), attrgetter("block")):
            block = list(group)
            found.append(Passage(str(block[0].row or " ".join(one.text for one in block)), block))
    return found


def definitions(passages: Sequence[Passage], pattern: Regex) -> Iterator[Definition]:
    cards_end = 0
    for index, passage in enumerate(passages):
        if index < cards_end or passage.first.is_in_code:
            continue
        if passage.heading:
            if found := leading_id(passage.text, pattern, in_heading=True):
                yield Definition(found.id, found.rest, "title", _section(passages, index))
        elif not passage.row:
            yield from _in_text(passages, index, pattern)
        elif cards := _cards(passages, index, pattern):
            yield from cards
            cards_end = cards[-1].passages.stop
        else:
            yield from _in_row(passages, index, pattern)


def _section(passages: Sequence[Passage], index: int) -> range:
    level = heading.level if (heading := passages[index].heading) else 0
    ends = (at for at in range(index + 1, len(passages)) if (next_ := passages[at].heading) and next_.level <= level)
    return range(index, next(ends, len(passages)))


def _in_text(passages: Sequence[Passage], index: int, pattern: Regex) -> Iterator[Definition]:
    passage = passages[index]
    first = passage.first
    if not (found := leading_id(passage.text, pattern)):
        return
    is_field = not passage.text.lstrip("[( ").startswith(found.id)
    if not found.rest and index and passages[index - 1].heading and (first.is_paragraph or is_field):
        yield Definition(found.id, passages[index - 1].text, "title", _section(passages, index - 1), id_at=index)
        return
    is_title = first.is_paragraph and (first.is_bold or not found.rest)
    end = index + 1
    while end < len(passages) and _belongs(passages[end], first, pattern, is_title=is_title):
        end += 1
    if found.rest or end > index + 1:
        is_doubtful = not found.rest or continues(found.rest) or _is_among_references(first)
        yield Definition(found.id, found.rest, "title" if is_title else "text", range(index, end), is_doubtful)


def _is_among_references(statement: Statement) -> bool:
    """Whether it is an item under a label such as `Covers:`."""
    label = (statement.context or statement.lead_in).rpartition(" > ")[2]
    return statement.depth > 0 and len(label.split()) <= 3 and bool(_REFERS.search(label))


def _belongs(passage: Passage, owner: Statement, pattern: Regex, *, is_title: bool) -> bool:
    """An item has what is nested in it, a paragraph its lists and tables, and a title all up to the next id."""
    first = passage.first
    if passage.heading or first.depth < owner.depth:
        return False
    if first.depth > owner.depth or first.row or first.is_in_code:
        return True
    return first.is_paragraph and (is_title or not owner.is_paragraph) and not leading_id(passage.text, pattern)


def _cards(passages: Sequence[Passage], index: int, pattern: Regex) -> list[Definition]:
    """A table of names and values with `ID | REQ-1` in a row is one rule, or one from each such row on."""
    table = _table_of(passages, index)
    if _table_of(passages, index - 1) == table:
        return []
    end, starts = index, []
    while _table_of(passages, end) == table and (row := passages[end].row):
        for name, value in zip(row.cells, row.cells[1:], strict=False):
            if ID_LABEL.fullmatch(name.text) and (names := only_ids(value.text, pattern)):
                starts.append((end, names))
                break
        end += 1
    above = starts[0][0] - index if starts else 0
    stops = [*(at - above for at, _ in starts[1:]), end]
    return [
        Definition(
            names[0], passages[at - above].text if above else "", "row", range(at - above, stop), False, at, names[1:]
        )
        for (at, names), stop in zip(starts, stops, strict=False)
    ]


def _table_of(passages: Sequence[Passage], index: int) -> int | None:
    return row.table if 0 <= index < len(passages) and (row := passages[index].row) else None


def _in_row(passages: Sequence[Passage], index: int, pattern: Regex) -> Iterator[Definition]:
    row = passages[index].row
    assert row is not None
    named = [(cell, leading_id(cell.text, pattern)) for cell in row.cells if not _REFERS.search(cell.label)]
    for cell, found in sorted(named, key=lambda pair: not ID_LABEL.fullmatch(pair[0].label)):
        if not found or not cell.is_own:
            continue
        starts = [at for at, one in enumerate(row.cells) if one is not cell and _is_id_cell(one, pattern)]
        beside = [
            WrittenId(row.cells[at].text, " · ".join(map(str, row.cells[at + 1 : end] or row.cells)))
            for at, end in pairwise([*starts, len(row.cells)])
        ]
        # Under a repeated label, the columns are lists that stand side by side.
        own_end = next((at for at in starts if row.cells[at].label == cell.label), None)
        others = [one._replace(text=found.rest) if one is cell else one for one in row.cells[:own_end]]
        others = [one for one in others if one.text]
        if others and _NAMES_THE_TEXT.fullmatch(others[0].label):
            others[0] = others[0]._replace(label="")
        end = index + 1
        while _table_of(passages, end) == row.table and cell._replace(is_own=False) in _cells(passages[end]):
            end += 1
        is_doubtful = not others or not (cell is row.cells[0] or ID_LABEL.fullmatch(cell.label))
        yield Definition(found.id, " · ".join(map(str, others)), "row", range(index, end), is_doubtful, beside=beside)
        return


def _is_id_cell(cell: RowCell, pattern: Regex) -> bool:
    return cell.is_own and bool(ID_LABEL.fullmatch(cell.label)) and only_ids(cell.text, pattern) == [cell.text]


def _cells(passage: Passage) -> tuple[object, ...]:
    return passage.row.cells if passage.row else ()


def says_something(row: DataRow | None) -> bool:
    """Whether a row holds a requirement, as against the names and marks of a table that only traces ids."""
    return row is not None and any(is_sentence(cell.text) or prescribes(cell.text) for cell in row.cells)
