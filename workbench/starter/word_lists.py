"""Finds word lists and example sentences by their names, keys and headers."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from workbench.gates.word_lists.glossary import role_of
from workbench.model import Blocked
from workbench.sources.nodes import Mapping, Node, Scalar, Sequence
from workbench.sources.tables.nodes import Rows
from workbench.sources.tables.table import header_by_shape
from workbench.starter.candidates import Candidate

_LIST_WORDS = "forbidden|banned|prohibited|(?:block|deny|black)[-_ ]?list|bad[-_ ]?words|금칙|금지|비속어"
_LIST_NAME = re.compile(rf"{_LIST_WORDS}|^tokens$", re.IGNORECASE)
_GLOSSARY_NAME = re.compile(r"glossar|term|word|vocab|phrase|style|용어|단어|순화|표현|금칙|금지어")
_WORTH_PARSING = re.compile(rf"{_LIST_WORDS}|tokens|must_block", re.IGNORECASE)
# Other headers of a glossary, such as `from` and `to`, also head tables that are none.
_PLAINLY_FORBIDS = re.compile(
    r"avoid|banned.|forbidden.|prohibited.|do ?n.?t use|do not use|금칙|금지 ?[어표단]|순화", re.I
)
_PLAIN_KEY = re.compile(r"[\w -]+")
_BULLET = re.compile(r"^\s*(?:[-*+]|\d+\.) ", re.MULTILINE)
_PIPE_HEADER = re.compile(r"^(.*\|.*)\n[ |:]*-[ |:-]*$", re.MULTILINE)


class FoundList(NamedTuple):
    file: Candidate
    select: str = ""
    is_whole_file: bool = True
    format: str = ""
    """`vale` or `prh`, for those tools' rules."""


def lists_in(file: Candidate) -> list[FoundList]:
    is_named = bool(_LIST_NAME.search(file.name.stem))
    if file.format in ("yaml", "json"):
        root = _root(file) if is_named or _WORTH_PARSING.search(file.text or "") else None
        if root is None:
            return []
        if is_named and _is_list_of_entries(root):
            return [FoundList(file, "$[*]")]
        return [FoundList(file, select, is_named) for select in _lists_under(root, "$")]
    if file.format == "markdown":  # A page such as forbidden.md is more often about HTTP 403.
        has_bullets = bool(_BULLET.search(file.text or ""))
        is_list = bool(_GLOSSARY_NAME.search(file.name.stem)) and (is_named or (not has_bullets and _is_glossary(file)))
    elif file.format in ("csv", "workbook"):
        is_list = is_named or _is_glossary(file)
    else:
        is_list = is_named and file.format == "text"
    return [FoundList(file)] if is_list else []


def has_sentences(file: Candidate) -> bool:
    root = _root(file) if file.format in ("yaml", "json") and "must_block" in (file.text or "") else None
    return root is not None and root.get("must_block") is not None


def _root(file: Candidate) -> Node | None:
    """None for a broken file too. That stays among the data, where the gates report it."""
    try:
        roots = file.document().roots
    except Blocked:
        return None
    return roots[0] if len(roots) == 1 else None


def _is_glossary(file: Candidate) -> bool:
    """A table of terms and their meanings is none: it must say what to avoid, or what to use instead."""
    is_named = _GLOSSARY_NAME.search(file.name.stem)
    if not (is_named or file.is_binary or _PLAINLY_FORBIDS.search(file.text or "")):  # Large tables are slow to parse.
        return False
    for header in _headers(file):
        roles = {role_of(cell) for cell in header}
        if any(role_of(cell) == "token" and _PLAINLY_FORBIDS.search(cell) for cell in header):
            return True
        if is_named and len(roles & {"token", "term", "pattern", "use"}) > 1:
            return bool(roles & {"token", "use"})
    return False


def _headers(file: Candidate) -> Iterator[list[str]]:
    if file.format == "markdown":
        yield from (header.split("|") for header in _PIPE_HEADER.findall(file.text or ""))
        return
    with suppress(Blocked):
        for rows in file.document().roots:
            for sheet in rows.sheets if isinstance(rows, Rows) else ():
                if texts := [cells for _, cells in sheet.table.rows]:
                    yield list(texts[header_by_shape(texts)])


def _is_list_of_entries(node: Node) -> bool:
    return isinstance(node, Sequence) and all(
        isinstance(item, Scalar) or item.get("token") or item.get("pattern") for item in node.items
    )


def _lists_under(node: Node, path: str) -> Iterator[str]:
    for key, value in node.values.items() if isinstance(node, Mapping) else ():
        if _PLAIN_KEY.fullmatch(key):
            below = f"{path}.{key}" if key.isascii() and key.isidentifier() else f"{path}['{key}']"
            if _LIST_NAME.search(key) and _is_list_of_entries(value):
                yield f"{below}[*]"
            yield from _lists_under(value, below)
