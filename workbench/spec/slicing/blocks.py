"""The block parser: CommonMark, changed wherever it would drop text or take it for something else."""

import re

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from markdown_it.rules_block import StateBlock, fence, table
from markdown_it.token import Token
from markdown_it.utils import EnvType

from workbench.spec.slicing.language import is_normative, is_sentence

_DEEPEST = 60
_DEFINITION = re.compile(
    r"\[([^\[\]^][^\[\]]*)\]:\s*<?((?:[a-z][a-z+.-]*://|mailto:|#|\.{0,2}/)[^\s<>]*|[\w./-]+\.[a-z]{2,4}(?:#[^\s>]*)?)>?"
    r"""(?:\s+["'(](.*)["')])?"""
)
_HIDDEN = re.compile(r"<!--|<(pre|script|style)(?=[\s>]|$)", re.I)
_TABLE_START = re.compile(r"^<table(?:\s[^<>]*)?$|<table(?:\s[^<>]*)?>\s*(?:<|$)", re.I)
_TABLE_TAG = re.compile(r"<(/?)(table|t[dh])(?![\w-])", re.I)
_ADMONITION = re.compile(r"(?:!!!|\?\?\?\+?) ?\w|=== \"|:{3,}")
_HEADING = re.compile(r"#{1,6} ")


def parse(text: str, env: EnvType) -> list[Token]:
    """Block tokens only. Inline content stays as typed."""
    tokens: list[Token] = []
    MARKDOWN.block.parse(text, MARKDOWN, env, tokens)
    return tokens


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].rstrip()


def _take(state: StateBlock, kind: str, start: int, end: int, info: str = "") -> bool:
    token = state.push(kind, "", 0)
    token.map, token.info = [start, end], info
    token.content = "\n".join(_line(state, number) for number in range(start, end))
    state.line = end
    return True


def _outside(state: StateBlock, number: int) -> bool:
    return state.sCount[number] < state.blkIndent and not state.isEmpty(number)


def _too_deep(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """At its nesting limit markdown-it drops the rest of the text, so lines are taken flat before that."""
    return state.level >= _DEEPEST and _take(state, "deep", start, start + 1)


def _closed_fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A fence that is never closed would turn the rest of the spec into code."""
    if not fence(state, start, end, True):
        return False
    opening = _line(state, start)
    length = len(opening) - len(opening.lstrip(opening[0]))
    unclosed = state.env.setdefault("unclosed", {})
    if length >= unclosed.get(opening[0], length + 1):
        return False
    if silent:
        return True
    fence(state, start, end, False)
    last = _line(state, state.line - 1)
    closed = state.line - 1 > start and len(last) >= length and not last.strip(opening[0])
    if closed or state.eMarks[state.line - 1] < len(state.src) - 1:
        return True
    unclosed[opening[0]] = length
    state.tokens.pop()
    state.line = start
    return False


def _admonition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """`!!! note` with its indented body, which is not code, or a `:::` line around one."""
    opening = _line(state, start)
    if not _ADMONITION.match(opening):
        return False
    if silent:
        return True
    _take(state, "inline" if opening.strip(":") else "hr", start, start + 1)
    if not opening.startswith(":"):
        outer = state.blkIndent
        state.blkIndent, state.level = state.sCount[start] + 4, state.level + 1
        state.md.block.tokenize(state, start + 1, end)
        state.blkIndent, state.level = outer, state.level - 1
    return True


def _definition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """`[Note]: forbidden` is a link definition to CommonMark. Here the target has to look like an address."""
    found = _DEFINITION.fullmatch(_line(state, start))
    if not found or is_normative(found[0]) or is_sentence(found[3] or ""):
        return False
    references = state.env.setdefault("references", {})
    references.setdefault(normalizeReference(found[1]), {"href": found[2], "title": ""})
    return _take(state, "definition", start, start + 1)


def _hidden(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A comment or an HTML code block, if it is closed. Other HTML is read as part of a paragraph."""
    found = _HIDDEN.match(_line(state, start))
    if not found:
        return False
    closing = f"</{found[1].lower()}>" if found[1] else "-->"
    searched = state.env.setdefault("searched", {})
    if start < searched.get(closing, 0):
        return False
    number = start
    while number < end and (number == start or not _outside(state, number)):
        if closing in _line(state, number).lower():
            if number == start and not found[1] and not _line(state, start).endswith(closing) and silent:
                return False
            return silent or _take(state, "hidden", start, number + 1, closing)
        number += 1
    searched[closing] = number
    return False


def _html_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Unlike other HTML, a table goes on past blank lines."""
    first = _line(state, start)
    found = _TABLE_START.search(first)
    if not found or first.count("`", 0, found.start()) % 2:
        return False
    if silent:
        return True
    number, tables, cells = start, 0, 0
    while number < end:
        text = _line(state, number)
        strays = text and cells <= 0 and state.isEmpty(number - 1) and not text.startswith("<")
        if number > start and (tables <= 0 or strays or _HEADING.match(text) or _outside(state, number)):
            break
        for closing, name in _TABLE_TAG.findall(text):
            step = -1 if closing else 1
            tables, cells = (tables + step, cells) if len(name) > 2 else (tables, cells + step)
        number += 1
    return _take(state, "html_table", start, number)


def _pipe_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Rows as typed, since markdown-it drops excess cells. Rows with no delimiter row are a table too."""
    first = _line(state, start)
    if "|" not in first or state.is_code_block(start):
        return False
    piped = len(first) > 1 and first[0] == first[-1] == "|"
    if not piped and (re.match(r"(?:[-*+]|#{1,6}|\d+[.)]) |>", first) or not table(state, start, end, True)):
        return False
    if silent:
        return True
    number = start + 1
    enders = state.md.block.ruler.getRules("blockquote")
    while number < end and not _outside(state, number) and "|" in (text := _line(state, number)):
        if text[0] != "|" and any(ends(state, number, end, True) for ends in enders):
            break
        number += 1
    return _take(state, "pipe_table", start, number)


def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST + 10})
    ruler = parser.block.ruler
    ruler.before("code", "too_deep", _too_deep)
    ruler.at("fence", _closed_fence, {"alt": ["paragraph", "blockquote", "list"]})
    ruler.at("reference", _definition)
    ruler.at("html_block", _hidden, {"alt": ["paragraph", "blockquote"]})
    ruler.after("fence", "pipe_table", _pipe_table, {"alt": ["paragraph"]})
    ruler.after("fence", "admonition", _admonition, {"alt": ["paragraph"]})
    ruler.after("heading", "html_table", _html_table, {"alt": ["paragraph"]})
    return parser


MARKDOWN = _parser()
