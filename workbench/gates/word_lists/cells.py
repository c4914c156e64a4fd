"""The entries in one cell of a glossary, where people write `crazy, insane` or `blacklist/whitelist (noun)`."""

import re
from collections.abc import Iterator, Mapping

from workbench.gates.inputs import Entry, is_text
from workbench.gates.word_lists.decoration import without_decoration
from workbench.gates.word_lists.entries import (
    ENCLOSED,
    GLOSS,
    OPEN_START,
    SHORT_PHRASE,
    entry_at,
    is_slashed_regex,
    refuse_unread,
)
from workbench.model.message import Message
from workbench.model.wording import quoted
from workbench.sources.nodes import Scalar

NOTHING = ("-", "–", "—")
"""What people type in a cell that has no value."""

_MARKED_UP = re.compile(r"`([^`]+)`|(?<!\w)\*\*([^*]+)\*\*")
_QUALIFIER = re.compile(r"(?<=\S) \([^()]*\)")
_CLEARLY_SEVERAL = re.compile(
    r"\s[/·•ㆍ]\s|;\s|, ?(?=[~∼～〜-][가-힣])|<br ?/?>|\n|(?<=[`*”’\"])(?:,|/| or )(?= ?[`*“‘\"])"
)
_MAYBE_SEVERAL = re.compile(r"(?<!\d),|,(?!\d)|(?<=[^\W\d])[/·](?=[^\W\d])")
# Shorter words, as in and/or, are rather one expression.
_WORD = re.compile(r"[^\W\d][\w'’-]{3,}|[^\x00-\u1fff\s]{2,}")
_LIST_ITEM = re.compile(rf"{_WORD.pattern}|(?=.* ){SHORT_PHRASE}")


def cell_entries(cell: Scalar, row: Mapping[str, str], is_pattern: bool, is_searched: bool) -> Iterator[Entry]:
    """`row` has the texts of the cell's row, by role. Only a list that text is searched with has its cells parted."""
    given = {
        role: _MARKED_UP.sub(_marked_text, row[role]).strip("`*")
        for role in ("use", "why", "level")
        if row.get(role, "-") not in NOTHING
    }
    if is_pattern or (is_searched and is_slashed_regex(cell.text)):
        yield entry_at(cell, {**given, "pattern": cell.text.strip("`")})
    elif not is_searched:
        yield entry_at(cell, {**given, "token": cell.text})
    elif ENCLOSED.fullmatch(cell.text):
        yield from _entries(cell, given)
    else:
        for piece in _pieces(without_decoration(cell), _QUALIFIER):
            for node in _pieces(piece, _CLEARLY_SEVERAL):
                yield from _entries(node, given)


def _entries(node: Scalar, given: dict[str, str]) -> Iterator[Entry]:
    node = without_decoration(node)
    if enclosed := ENCLOSED.fullmatch(node.text):
        yield entry_at(node, {**given, "token": enclosed[enclosed.lastindex or 0]})
        return
    node = _without_notation(node)
    refuse_unread(Entry(node.text, node))
    parts = _pieces(node, _MAYBE_SEVERAL)
    if _is_list(node.text, [part.text for part in parts]) or all(_WORD.fullmatch(part.text) for part in parts):
        yield from (entry_at(part, {**given, "token": part.text}) for part in parts)
        return
    yield entry_at(node, {**given, "token": _MARKED_UP.sub(_marked_text, node.text)})
    # "Buy now, pay later" may be one phrase or two. A match of a part is shown, and fails nothing.
    why = Message(
        "It is a part of the entry {entry}. If that is several phrases, give each a row.", entry=quoted(node.text)
    )
    for part in parts if len(parts) > 1 else ():
        if " " in part.text or _WORD.fullmatch(part.text):
            yield entry_at(part, {**given, "token": part.text, "level": "advice", "why": why})


def _marked_text(span: re.Match[str]) -> str:
    return span[1] or span[2]


def _is_list(text: str, parts: list[str]) -> bool:
    """Whether commas part short phrases: three or more, or two with a word in common, as `man hour, work hour`."""
    if "," not in text or len(parts) < 2 or not all(map(_LIST_ITEM.fullmatch, parts)):
        return False
    return len(parts) > 2 or not set(parts[0].split()).isdisjoint(parts[1].split())


def _without_notation(node: Scalar) -> Scalar:
    """`~에 있어서` stands for `에 있어서`, and `익일(翌日)` for `익일`. `~을(를)` could be any of three, and stays."""
    if GLOSS.search(node.text):
        node = node.with_text(GLOSS.sub("", node.text))
    if (mark := OPEN_START.match(node.text)) and "(" not in node.text:
        return node.with_text(node.text[mark.end() :])
    return node


def _pieces(cell: Scalar, between: re.Pattern[str]) -> list[Scalar]:
    pieces, start = [], 0
    for text in (text.strip(" ,") for text in between.split(cell.text)):
        start = cell.text.index(text, start)
        if text not in ("", "-"):
            pieces.append(cell if text == cell.text else cell.slice(start, start + len(text)))
        start += len(text)
    return [piece for piece in pieces if is_text(piece)]
