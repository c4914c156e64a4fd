"""The walk over a spec's blocks."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Any

from markdown_it.token import Token

from workbench.sources.sizes import check_markdown
from workbench.sources.source import Source
from workbench.spec.slices import Slices
from workbench.spec.slicing import blocks, inline, non_rules
from workbench.spec.slicing.collector import Collector
from workbench.spec.slicing.fragments import fragments
from workbench.spec.slicing.grids import Cell, html_parts, pipe_rows
from workbench.spec.slicing.language import has_keyword, is_normative, is_sentence, tidy
from workbench.spec.slicing.tables import slice_table

_MARKS = re.compile(f"[{inline.MARKS}]")
_CHECKBOX = re.compile(r"\[[ xX]\]\s+(?=\S)")
_CONTAINERS = re.compile(r"(?:>\s*|(?:[-*+]|\d{1,9}[.)])\s+)*")
_MISINDENTED = re.compile(r"\s*(?:[-*+•] |\d+[.)] |\||<(?:li|p|t[rd])>)")
_CONTENTS_MARKER = re.compile(r"\[\[?_?toc_?\]\]?|\{:toc\}", re.I)
_LETTER = re.compile(r"[^\W_]")
_QUOTED_LIST = re.compile(r"[\s>]*(?:\d+[.)])?")
_TAG_PARTS = re.compile(r"""[\w-]{1,40}="[^"]*"|^\s*<\w+(?=[^>]*$)""")


def slice_spec(source: Source) -> Slices:
    """Each line with a letter or digit ends up in a heading, a rule or a skipped entry."""
    check_markdown(source)
    text = unicodedata.normalize("NFC", _MARKS.sub(" ", source.text))
    return _Walk(text.split("\n")).run()


@dataclass(slots=True)
class _Item:
    context: str
    text: str = ""
    history: bool = False


class _Walk:
    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        self.collector = Collector()
        self.env: dict[str, Any] = {}
        self.items: list[_Item] = []
        self.titles: set[str] = set()
        self.in_contents = self.in_history = False

    def run(self) -> Slices:
        start = non_rules.front_matter(self.lines)
        if start:
            self._aside("front-matter", self.lines[:start], 1)
        tokens = blocks.parse("\n" * start + "\n".join(self.lines[start:]).rstrip(), self.env)
        headings = {
            index + 1: tidy(inline.read(tokens[index + 1].content, self.env).text)
            for index, token in enumerate(tokens)
            if token.type == "heading_open"
        }
        self.titles = set(map(non_rules.title, headings.values()))
        for index, token in enumerate(tokens):
            if token.type == "list_item_open":
                self.items.append(_Item(self._context(), history=bool(self.items) and self.items[-1].history))
            elif token.type == "list_item_close":
                self.items.pop()
            elif token.map and index in headings:
                self._heading(headings[index], int(tokens[index - 1].tag[1]), token.map[0] + 1, token.map[1])
                if "<!--" in token.content or "![" in token.content:
                    self._read(token.content, token.map[0] + 1)
            elif token.map and not token.nesting:
                self._block(token, token.map[0] + 1, token.map[1])
        self._account_for_markup()
        return self.collector.slices()

    def _context(self) -> str:
        return " > ".join(filter(None, (self.items[-1].context, self.items[-1].text))) if self.items else ""

    def _heading(self, text: str, level: int, line: int, end_line: int) -> None:
        self.collector.section(text, level, line, end_line)
        self.in_contents, self.in_history = non_rules.names_contents(text), non_rules.names_history(text)
        # A paragraph with a ruler right under it parses as a heading.
        underlined = "#" not in self.lines[line - 1] and "<h" not in self.lines[line - 1].lower()
        if is_normative(text) or end_line > line or (underlined and is_sentence(text)):
            self.collector.rule(text, self._context(), "prose", line, end_line)

    def _block(self, token: Token, line: int, end_line: int) -> None:
        content = token.content
        match token.type:
            case "inline":
                self._paragraph(content, line, end_line)
            case "code_block" if _is_misindented(content):
                self._text(content.rstrip(), line, loose=True)
            case "fence" | "code_block":
                self.collector.skip("code", line, end_line)
            case "definition":
                self.collector.skip("link-definition", line, end_line)
            case "deep":
                self._text(_CONTAINERS.sub("", content, count=1), line, listed=bool(self.items))
            case "hidden":
                self._hidden(content, token.info, line, end_line)
            case "pipe_table":
                slice_table(pipe_rows(content, line), self._context(), self.env, self.collector)
            case "html_table":
                for part in html_parts(content, line):
                    if isinstance(part, Cell):
                        self._text(part.raw, part.line, loose=True)
                    else:
                        slice_table(part, self._context(), self.env, self.collector)

    def _hidden(self, content: str, closing: str, line: int, end_line: int) -> None:
        inside, after = re.split(closing, content, maxsplit=1, flags=re.I)
        if closing == "-->":
            self._aside("comment", inside[4:].split("\n"), line)
        else:
            self.collector.skip("code", line, end_line)
        self._text(after, end_line, listed=bool(self.items) and not self.items[-1].text, loose=True)

    def _aside(self, reason: str, lines: list[str], line: int) -> None:
        self.collector.skip(reason, line, line + len(lines) - 1)
        binds = is_normative if reason == "front-matter" else has_keyword
        for number, text in enumerate(lines, line):
            if binds(text):
                self.collector.rule(tidy(text), reason, "prose", number, number)

    def _paragraph(self, raw: str, line: int, end_line: int) -> None:
        item = self.items[-1] if self.items and not self.items[-1].text else None
        if item and (box := _CHECKBOX.match(raw)) and "\n" not in box[0]:
            raw = raw[box.end() :]
        # Some versions of markdown-it trim lines of wide or no-break spaces off a paragraph.
        while line < end_line - raw.count("\n") and not self.lines[line - 1].strip():
            line += 1
        if _CONTENTS_MARKER.fullmatch(raw) or ("](#" in raw and all(map(self._is_contents, raw.split("\n")))):
            self.collector.skip("toc", line, end_line)
            return
        if item and self.in_history:
            text = tidy(inline.read(raw, self.env).text)
            if non_rules.is_history_entry(text, item.history):
                item.text, item.history = text, True
                self.collector.skip("history", line, end_line)
                return
        self._text(raw, line, listed=bool(item))

    def _is_contents(self, raw: str) -> bool:
        if not non_rules.is_anchor_link(raw):
            return False
        label = tidy(inline.read(raw, self.env).text)
        if has_keyword(label):
            return False
        is_listed_title = self.in_contents and not is_normative(label) and not is_sentence(label)
        return is_listed_title or non_rules.title(label) in self.titles

    def _read(self, raw: str, line: int) -> inline.VisibleText:
        visible = inline.read(raw, self.env)
        for reason, first, last in visible.hidden:
            self.collector.skip(reason, line + first, line + last + visible.slack)
        return visible

    def _text(self, raw: str, line: int, *, listed: bool = False, loose: bool = False) -> None:
        visible, outer = self._read(raw, line), self._context()
        for part in fragments(visible.text, line, listed=listed, loose=loose):
            context = " > ".join(filter(None, (outer, *part.parents))) if part.parents else outer
            for text, first, last in part.statements():
                if part.level:
                    self._heading(text, part.level, first, last + visible.slack)
                    continue
                self.collector.rule(text, context, "list" if part.listed else "prose", first, last + visible.slack)
                if listed and self.items and not self.items[-1].text:
                    self.items[-1].text = text

    def _account_for_markup(self) -> None:
        """What is left shows no text, as a line of tags does. Should it show some after all, that is a rule."""
        for number, raw in enumerate(self.lines, 1):
            if number not in self.collector.accounted and _LETTER.search(raw):
                bare = _TAG_PARTS.sub("", _QUOTED_LIST.sub("", raw, count=1))
                text = tidy(inline.read(bare, self.env).text)
                if _LETTER.search(text) or has_keyword(raw):
                    self.collector.stray(text if has_keyword(text) or not has_keyword(raw) else tidy(raw), number)
                else:
                    self.collector.skip("markup", number, number)


def _is_misindented(code: str) -> bool:
    """Four spaces make code of a list or a sentence, which its writer seldom means."""
    lines = map(tidy, code.split("\n"))
    prose = (line for line in lines if is_sentence(line) and not re.search("[{};=#]|//", line))
    return bool(_MISINDENTED.match(code)) or any(is_normative(line) or not line.isascii() for line in prose)
