"""The walk over the blocks of a Markdown spec."""

import re
import unicodedata
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from markdown_it.token import Token

from workbench.matching import Regex
from workbench.sources.sizes import check_markdown
from workbench.sources.source import Source
from workbench.spec.slicing import blocks, inline, non_rules
from workbench.spec.slicing.collector import Collector, Draft
from workbench.spec.slicing.grids import Cell, html_parts, pipe_rows
from workbench.spec.slicing.language import has_keyword, is_normative, is_sentence, tidy
from workbench.spec.slicing.marks import MARKS
from workbench.spec.slicing.tables import slice_table
from workbench.spec.slicing.walk import Walk

_MARKS = re.compile(f"[{MARKS}]")
_WIDE_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")
_BLOCK_MARKER = re.compile(r"^(?:[^\S\n]|>)*(?:[-*+]|\d{1,9}[.)]|#{1,6})[^\S\n]", re.MULTILINE)
_BOLD = re.compile(r"(\*\*|__)(?:(?!\1).)+\1:?[^\S\n]*(?:\n|$)")
_NOTE_FENCE = re.compile(r"\{(?:note|warning|tip|important|caution|attention|danger|hint|admonition|req)\}|ad-\w")
_CHECKBOX = re.compile(r"\[[ xX]\]\s+(?=\S)")
_CONTAINERS = re.compile(r"(?:>\s*|(?:[-*+]|\d{1,9}[.)])\s+)*")
_MISINDENTED = re.compile(r"\s*(?:[-*+•] |\d+[.)] |\||<(?:li|p|t[rd])>)")
_CONTENTS_MARKER = re.compile(r"\[\[?_?toc_?\]\]?|\{:toc\}", re.I)
_TITLE = re.compile(r"^(?:(?:sub)?title|제목) ?[:=](.*(?:\n[ \t].*)*)", re.IGNORECASE | re.MULTILINE)
_LETTER = re.compile(r"[^\W_]")
_QUOTED_LIST = re.compile(r"[\s>]*(?:\d+[.)])?")
_TAG_PARTS = re.compile(r"""[\w-]{1,40}="[^"]*"|^\s*<\w+(?=[^>]*$)""")


class ParsedMarkdown(NamedTuple):
    source: Source
    lines: list[str]
    front_matter: int
    """How many lines it takes."""
    tokens: list[Token]
    env: dict[str, Any]


def parse_markdown(source: Source) -> ParsedMarkdown:
    check_markdown(source)
    text = unicodedata.normalize("NFC", _MARKS.sub(" ", source.text))
    if _WIDE_SPACE.search(text):  # Editors put no-break spaces beside bullets, where Markdown takes only plain ones.
        text = _BLOCK_MARKER.sub(lambda marker: _WIDE_SPACE.sub(" ", marker[0]), text)
    lines = text.split("\n")
    start = non_rules.front_matter(lines)
    env: dict[str, Any] = {}
    return ParsedMarkdown(
        source, lines, start, blocks.parse("\n" * start + "\n".join(lines[start:]).rstrip(), env), env
    )


def markdown_draft(parsed: ParsedMarkdown, own_ids: Regex | None) -> Draft:
    def walk(env: dict[str, Any]) -> Draft:
        collector = Collector(parsed.source, own_ids)
        return _MarkdownWalk(collector, parsed._replace(env=env)).run(parsed.front_matter, parsed.tokens)

    draft = walk(parsed.env)
    if inline.HAS_MARKS not in parsed.env:
        return draft
    marked, plain = _texts(draft), _texts(walk({**parsed.env, inline.WITHOUT_MARKS: True}))
    return replace(draft, unmarked={text: plain[at] for at, text in marked.items() if plain.get(at, text) != text})


def _texts(draft: Draft) -> dict[tuple[object, ...], str]:
    """Each text that a version 1 lock may hold, by its place."""
    texts: dict[tuple[object, ...], str] = {(one.id,): one.heading for one in draft.sections}
    for block, statements in groupby(draft.statements, attrgetter("block")):
        for at, one in enumerate(statements):
            texts |= {(block, at, part): text for part, text in enumerate((one.text, one.context, one.cut_from))}
    return texts


class _MarkdownWalk(Walk):
    def __init__(self, collector: Collector, parsed: ParsedMarkdown) -> None:
        super().__init__(collector)
        self.lines, self.env = parsed.lines, parsed.env
        self.titles: set[str] = set()
        self.steps: list[int | None] = []
        """For each open list, the number of its next item, if it is numbered."""

    def run(self, front_matter: int, tokens: list[Token]) -> Draft:
        if front_matter:
            self._aside("front-matter", self.lines[:front_matter], 1)
            for title in _TITLE.findall("\n".join(self.lines[:front_matter])):
                self.collector.add_title(tidy(title).strip("\"'"))
        headings = {
            index + 1: inline.read(tokens[index + 1].content, self.env)
            for index, token in enumerate(tokens)
            if token.type == "heading_open"
        }
        self.titles = {non_rules.title(tidy(heading.text)) for heading in headings.values()}
        for index, token in enumerate(tokens):
            if "list" in token.type:
                self._list(token)
            elif token.map and index in headings:
                self._heading(headings[index], int(tokens[index - 1].tag[1]), token.map[0] + 1, token.map[1])
                if "<!--" in token.content or "![" in token.content:
                    self._read(token.content, token.map[0] + 1)
            elif token.map and not token.nesting:
                self._block(token, token.map[0] + 1, token.map[1])
        self._account_for_markup()
        return self.collector.draft()

    def _list(self, token: Token) -> None:
        if token.type == "list_item_open":
            step = self.steps[-1]
            self.open_item("" if step is None else f"{step}.")
            self.steps[-1] = None if step is None else step + 1
        elif token.type == "list_item_close":
            self.close_item()
        elif token.nesting > 0:
            self.steps.append(int(token.attrs.get("start", 1)) if token.tag == "ol" else None)
        else:
            self.steps.pop()

    def _heading(self, visible: inline.VisibleText, level: int, line: int, end_line: int) -> None:
        text = tidy(visible.text)
        # A paragraph with a ruler right under it parses as a heading.
        underlined = "#" not in self.lines[line - 1]
        is_rule = end_line > line or (underlined and is_sentence(text))
        self.heading(text, level, line, end_line, visible.targets, is_rule=is_rule)

    def _block(self, token: Token, line: int, end_line: int) -> None:
        content = token.content
        match token.type:
            case "inline":
                self._paragraph(content, line, end_line)
            case "code_block" if _is_misindented(content):
                self._text(content.rstrip(), line, loose=True)
            case "fence" if _NOTE_FENCE.match(token.info):
                self._text(token.info.partition("}")[2], line)
                self._text(content.rstrip().replace("\n\n", "\n<p>\n"), line + 1, loose=True)
                self.collector.skip("markup", line, line)
            case "fence" | "code_block":
                self.collector.code(content, line, end_line, line + (token.type == "fence"))
            case "definition":
                self.collector.skip("link-definition", line, end_line)
            case "deep":
                self._text(_CONTAINERS.sub("", content, count=1), line, listed=bool(self.items))
            case "hidden":
                self._hidden(content, token.info, line, end_line)
            case "pipe_table":
                slice_table(pipe_rows(content, line), self.context, self._cell_text, self.collector)
            case "html_table":
                for part in html_parts(content, line):
                    if isinstance(part, Cell):
                        self._text(part.raw, part.line, loose=True)
                    else:
                        slice_table(part, self.context, self._cell_text, self.collector)

    def _cell_text(self, raw: str) -> inline.VisibleText:
        return inline.read(raw, self.env, name_images=True)

    def _hidden(self, content: str, closing: str, line: int, end_line: int) -> None:
        inside, after = re.split(closing, content, maxsplit=1, flags=re.I)
        if closing == "-->":
            self._aside("comment", inside[4:].split("\n"), line)
        elif closing == "</pre>":
            self.collector.code(inside.partition(">")[2], line, end_line, line)
        else:
            self.collector.skip("code", line, end_line)
        self._text(after, end_line, listed=self.starts_item, loose=True)

    def _aside(self, reason: str, lines: list[str], line: int) -> None:
        self.collector.skip(reason, line, line + len(lines) - 1)
        binds = is_normative if reason == "front-matter" else has_keyword
        for number, text in enumerate(lines, line):
            if binds(text):
                self.collector.next_block()
                self.collector.rule(tidy(text), reason, "prose", number, number)

    def _paragraph(self, raw: str, line: int, end_line: int) -> None:
        if self.starts_item and (box := _CHECKBOX.match(raw)) and "\n" not in box[0]:
            raw = raw[box.end() :]
            self.collector.marks[-1] = f"{self.collector.marks[-1]} {box[0][:3].lower()}".strip()
        # Some versions of markdown-it trim lines of wide or no-break spaces off a paragraph.
        while line < end_line - raw.count("\n") and not self.lines[line - 1].strip():
            line += 1
        if _CONTENTS_MARKER.fullmatch(raw) or ("](#" in raw and all(map(self._is_contents, raw.split("\n")))):
            self.collector.skip("toc", line, end_line)
        elif not (self.in_history and self.skip_history(tidy(inline.read(raw, self.env).text), line, end_line)):
            self._text(raw, line, listed=self.starts_item)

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
        self.text(self._read(raw, line), line, listed=listed, loose=loose, is_bold=bool(_BOLD.match(raw)))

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
