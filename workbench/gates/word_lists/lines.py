"""Word lists in text and Markdown: one entry to a line or a bullet, with a replacement and a remark after it."""

import re
from collections import Counter
from itertools import groupby

from workbench.gates.inputs import Entry, is_text
from workbench.gates.word_lists.entries import ENCLOSED, SHORT_PHRASE, entry_at, is_slashed_regex, refuse_unread
from workbench.matching import Token
from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message
from workbench.model.wording import quoted
from workbench.sources.nodes import Scalar, text_node
from workbench.sources.sizes import check_count
from workbench.sources.source import Source

_LINE = re.compile(r"\S(?:.*\S)?")
_COMMENT = re.compile(r"(?:#+|//)(?:\s|$)|[-=*_#]{3,}$|<!--.*-->$")
_BULLET = re.compile(r"(?:[-*+•·◦▪○●①-⑳]|\d{1,4}[.)])\s+(?:\[[ xX]\]\s+)?")
_REMARK = re.compile(r"(?:\s(?:#|//)(?:\s|$)|(?:\s\s|\t)#|\s<!--)")
_ARROW = re.compile(r"\s*[→⇒]\s*|\s+[-=]>\s+")
_AFTER_ENCLOSED = re.compile(r"\s*(?:$|[:(]|\s[-–—=]\s)")
_TABLE_ROW = re.compile(
    rf"\t|\s\|\s|[^\W\d][,;][^\W\d]|^{SHORT_PHRASE}(?:, {SHORT_PHRASE}){{2,}},?$|[가-힣]{{2}}/[가-힣]{{2}}"
)
_DATA_LIST = re.compile(r"""\[\s*["'].*|\[[^][]*,[^][]*\]|(["']).*\1,|["'].*["']\s*,\s*["'].*""")
"""A list as JSON, YAML or a program has it, or one line of such a list."""
_UNCLEAR_REMARK = re.compile(
    r"\s#[^\W\d]|^[\w -]+ (?:= [\w -]+|\([\w ]{3,}\))$"
    r"|(?:\s[-–—=]\s|:\s|\s\().*(?i:\b(?:use|instead|prefer)\b|대신|대체|사용|권장)"
)
_PAIR = re.compile(r"\w[\w ]*?(: | [>=/–—-] )\w[\w ]*")
_UNCLEAR_IN_BULLET = re.compile(r"\s[-–—=]\s|:\s|\s\(.*\)$|^\S+, \S+$|`|\*\*\w.*\*\*")


def line_entries(source: Source, skipped: Counter[str], *, is_markdown: bool, is_searched: bool) -> list[Entry]:
    """In Markdown only bullets and tables hold entries. `is_searched` refuses an entry that could never match."""
    check_count(source, _LINE, Message("entries"))
    lines = (text_node(source, *match.span()) for match in _LINE.finditer(source.text))
    entries = []
    for is_table, group in groupby(lines, lambda line: _is_table_row(line.text, is_markdown)):
        if is_table:
            from workbench.gates.word_lists.glossary import glossary_entries, pipe_tables

            for rows in pipe_tables(group):
                entries += glossary_entries(rows, is_searched, can_select=False)
            continue
        for line in group:
            bullet = _BULLET.match(line.text)
            if _COMMENT.match(line.text) or not is_text(line):
                continue
            if is_markdown and not bullet:
                skipped[Message("lines of a word list that are no bullet or table row")] += 1
            else:
                entries.append(_entry(line, bullet.end() if bullet else 0, is_searched))
    if is_markdown and not entries:
        detail = Message(
            "this Markdown has no bullets or table of entries. Give the input `format: lines` or `fenced-yaml`."
        )
        raise Blocked(Cause.MALFORMED, detail, Location(source.path))
    if is_searched:
        _refuse_pairs(entries)
    return entries


def _refuse_pairs(entries: list[Entry]) -> None:
    """One line such as `status: draft` is a phrase. A list of nothing else is more likely words with replacements."""
    pairs = (None if isinstance(entry.text, Token) else _PAIR.fullmatch(entry.text) for entry in entries)
    separators = {pair[1] if pair else "" for pair in pairs}
    if len(entries) > 1 and len(separators) == 1 and (separator := separators.pop()):
        detail = Message(
            'every entry has {mark}, as a word with its replacement does. Write "->" between the two, or put a'
            " phrase in double quotes.",
            mark=quoted(separator.strip()),
        )
        raise Blocked(Cause.MALFORMED, detail, entries[0].location)


def _is_table_row(text: str, is_markdown: bool) -> bool:
    if text.startswith("|"):
        return text.count("|") > 1 and len(text) > 2
    return is_markdown and "|" in text and not _BULLET.match(text)


def _entry(line: Scalar, start: int, is_searched: bool) -> Entry:
    if not start and line.text.replace(" ", "").isalnum():
        return Entry(line.text, line)
    enclosed = ENCLOSED.match(line.text, start)
    remark = _REMARK.search(line.text, enclosed.end() if enclosed else start)
    body = line.text[start : remark.start() if remark else None].rstrip()
    why = line.text[remark.end() :].removesuffix("-->").strip() if remark else ""
    text, use = [*_ARROW.split(body, 1), ""][:2]
    if not (text and use):
        text, use = body, ""
    given = {"use": use.strip('`*"'), "why": why}
    if enclosed and _AFTER_ENCLOSED.match(rest := text[len(enclosed[0]) :]):
        node = line.slice(*enclosed.span(enclosed.lastindex or 0))
        return entry_at(node, {**given, "token": node.text, "why": why or rest.strip(" :-–—=()")})
    node = line.slice(start, start + len(text))
    if is_slashed_regex(text):
        return entry_at(node, {**given, "pattern": text})
    if is_searched and (start or text[0] == text[-1] == "'"):
        from workbench.gates.word_lists.decoration import without_decoration

        node = without_decoration(node)
        text = node.text
        if enclosed := ENCLOSED.fullmatch(text):
            return entry_at(node, {**given, "token": enclosed[enclosed.lastindex or 0]})
    if is_searched:
        refuse_unread(Entry(text, node))
        _refuse_unclear(node, is_bullet=start > 0)
    return entry_at(node, {**given, "token": text}) if use or why else Entry(text, node)


def _refuse_unclear(node: Scalar, *, is_bullet: bool) -> None:
    text = node.text
    if _TABLE_ROW.search(text) or _DATA_LIST.fullmatch(text):
        detail = Message(
            "{text} looks like a row of a table. Give the input `format: csv`, write one entry to a line, or"
            " put the phrase in double quotes.",
            text=quoted(text),
        )
        if text.count(",") > 1 and not _DATA_LIST.fullmatch(text):
            detail += Message(' If commas part the entries, give it `select: "$[*]", split: ","`.')
        raise Blocked(Cause.MALFORMED, detail, node.location)
    if _UNCLEAR_REMARK.search(text) or (is_bullet and _UNCLEAR_IN_BULLET.search(text)):
        detail = Message(
            '{text} may be a phrase with a remark. Put the phrase in double quotes, or " # " after it.',
            text=quoted(text),
        )
        raise Blocked(Cause.MALFORMED, detail, node.location)
