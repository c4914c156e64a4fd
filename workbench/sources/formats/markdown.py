"""Markdown as a reader sees it: paragraphs, headings, cells and code, without block markup or comments.

pulldown-cmark (through pyromark) parses it, because it gives the source range of every inline event.
"""

import html
import re
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Literal

import pyromark

from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message
from workbench.sources.building import TextBuilder
from workbench.sources.edits import Planted, plant_at
from workbench.sources.formats.front_matter import front_matter_end, read_front_matter
from workbench.sources.formats.text import MarkedUpFormat
from workbench.sources.markdown_dialects import as_commonmark
from workbench.sources.nodes import Node
from workbench.sources.paragraphs import Paragraph
from workbench.sources.places import Places
from workbench.sources.sizes import check_markdown
from workbench.sources.source import ByteOffsets, Source

_OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_FOOTNOTES | pyromark.Options.ENABLE_STRIKETHROUGH
DELIMITER_ROW = re.compile(r"[\s|:]*-[\s|:-]*")
_MARK_WIDTHS = {"Emphasis": 1, "Strong": 2, "Strikethrough": 2}
_SHOWN_ATTRIBUTE = re.compile(
    rb"""(?:[\s-](?:alt|placeholder|caption|value|summary|description)|heading|header|title|label|hint|tooltip|text|message)"""
    rb"""\s*=\s*(?:"([^"]*)"|'([^']*)')""",
    re.IGNORECASE,
)
_HTML = re.compile(
    rb"""(?P<comment><!--)|</?(?P<tag>[a-zA-Z][a-zA-Z0-9-]*)(?:\s(?:[^<>"']|"[^"<]*"|'[^'<]*')*+)?/?>|&\#?\w{1,32};"""
)
_HTML_OR_ESCAPE = _HTML.pattern + rb"|\\[!-/:-@\[-`{-~]"
_HOLDS_MARKDOWN = re.compile(rb"""<\w[^<>]{0,200}?\smarkdown(?:=["']?(?:1|block|span)|(?=[\s>]))""")
"""The attribute with which Jekyll and MkDocs read Markdown inside an HTML element."""
_PROSE_DIRECTIVE = re.compile(
    r"\{(?:admonition|attention|caution|danger|error|hint|important|note|seealso|tip|warning|topic|sidebar|margin"
    r"|epigraph|figure|glossary|(?:list-|csv-)?table|dropdown|card|grid[a-z-]*|tab[a-z-]*|version[a-z-]+|deprecated)\}"
)
"""MyST writes these in a fence, which is then no code."""
_BLOCK_TAGS = re.compile(rb"p|div|t[dhr]|table|caption|li|[uod]l|d[dt]|h[1-6r]|blockquote|pre|summary|details")


class MarkdownFormat(MarkedUpFormat):
    suffixes: ClassVar[tuple[str, ...]] = ("md", "markdown")
    case_layout: ClassVar[Literal["pipe tables"] | None] = "pipe tables"
    inline_markup = ("<abbr>", "</abbr><!-- -->")

    def read(self, source: Source) -> list[Node]:
        detail = Message("Markdown has no keys or entries. Give the input `format: lines` or `fenced-yaml`.")
        raise Blocked(Cause.MALFORMED, detail, Location(source.path))

    def paragraphs(self, source: Source) -> list[Paragraph]:
        front_matter, end = read_front_matter(source)
        return front_matter + read_markdown(source, end)

    def plant_paragraphs(self, source: Source, phrases: Sequence[str], before: str, after: str) -> Planted:
        around = (before, f"{after}\n\n{before}", f"{after}\n\n")
        if at := front_matter_end(source):
            around = (f"\n{before}", *around[1:])
        return plant_at(source, (at, at), phrases, around, self.stored)


def read_markdown(source: Source, start: int = 0) -> list[Paragraph]:
    return _ParagraphReader(source, start).read()


def markdown_events(source: Source, options: pyromark.Options = _OPTIONS) -> Iterator[tuple[str, Any, int, int]]:
    """Parser events, with their ranges in UTF-8 bytes."""
    check_markdown(source)
    events: Any = pyromark.events_with_range(source.text, options=options)
    for event, span in events:
        name, value = (event, None) if isinstance(event, str) else event.popitem()
        yield name, value, span["start"], span["end"]


def row_cells(row: str) -> list[str]:
    """The cells of a row of a pipe table, with their markup. A parser would drop those beyond the header's count."""
    cells = re.split(r"(?<!\\)\|", row.removeprefix("|"))
    if not cells[-1]:
        cells.pop()
    return [cell.strip().replace("\\|", "|") for cell in cells]


class _MarkdownParagraph(Paragraph):
    """Its pieces count bytes, as the parser does. Only those of the few paragraphs with a match get converted."""

    __slots__ = ("pieces",)
    pieces: list[tuple[str, int, int, str]]

    def trace(self) -> Places:
        builder, first = TextBuilder(self.source), self.pieces[0][1]
        offset = ByteOffsets(self.source.text[self.start : self.end]).character
        for text, start, end, not_prose in self.pieces:
            builder.add(text, self.start + offset(start - first), self.start + offset(end - first), not_prose)
        return builder.places


class _ParagraphReader:
    """Its ranges count bytes."""

    def __init__(self, source: Source, start: int) -> None:
        self.source = source
        self.offsets = ByteOffsets(source.text)
        self.data = self.offsets.data
        skipped = len(source.text[:start].encode())
        self.parsed = as_commonmark(b"\n".rjust(skipped) + self.data[skipped:] if skipped else self.data)
        """What the parser is given. It has the length of `data`."""
        self.paragraphs: list[Paragraph] = []
        self.pieces: list[tuple[str, int, int, str]] = []
        self.not_prose = ""

    def read(self) -> list[Paragraph]:
        cell_end = 0
        is_rewritten = self.parsed is not self.data
        parsed = Source(self.source.path, self.parsed.decode()) if is_rewritten else self.source
        for name, value, start, end in markdown_events(parsed):
            if name == "Text":
                if is_rewritten and self.parsed[start:end] != self.data[start:end]:  # It was code, or no link.
                    self.verbatim(start, end)
                else:
                    self.add(value, start, end)
            elif name in {"Start", "End"}:
                tag = value if isinstance(value, str) else next(iter(value))
                if width := _MARK_WIDTHS.get(tag):
                    # The marks stay, for the matcher to see through: they may be part of a token, as in f**k.
                    width = 1 if tag == "Strikethrough" and self.data[start + 1] != self.data[start] else width
                    at = start if name == "Start" else end - width
                    self.add(self.data[at : at + width].decode(), at, at + width)
                    continue
                self.not_prose = _not_prose(tag, value) if name == "Start" else ""
                if tag in {"Link", "Image"}:
                    if name == "Start":
                        self.add_apart(value[tag]["title"], start, end)
                    continue
                self.flush()
                if name == "Start":
                    if tag == "CodeBlock" and value[tag] != "Indented":
                        self.fence_title(value[tag]["Fenced"], start, self.data.find(b"\n", start, end))
                    continue
                if tag == "TableCell":
                    cell_end = end
                elif tag == "TableRow" and self.data[cell_end:end].strip(b"| \t\n"):
                    # Cells beyond the header's count are dropped by renderers, but the author wrote them.
                    self.verbatim(cell_end, end)
                elif tag == "HtmlBlock":
                    self.html(start, end)
                    self.flush()
            elif name == "Code":
                ticks = end - start - len(self.data[start:end].lstrip(b"`"))
                self.not_prose = "code"
                self.verbatim(start + ticks, end - ticks)
                self.not_prose = ""
            elif name in {"SoftBreak", "HardBreak"}:
                self.add(" ", start, end)
            elif name == "InlineHtml":
                self.html(start, end)
        self.flush()
        return self.paragraphs

    def add(self, text: str, start: int, end: int) -> None:
        if text:
            self.pieces.append((text, start, end, self.not_prose))

    def add_apart(self, text: str, start: int, end: int) -> None:
        """Text that a reader sees apart from the paragraph, such as a tooltip."""
        if text.strip():
            at = self.data.rfind(text.encode(), start, end)
            span = (start, end) if at < 0 else (at, at + len(text.encode()))
            start, end = map(self.offsets.character, span)
            self.paragraphs.append(Paragraph(self.source, start, end, text, text))

    def fence_title(self, info: str, start: int, end: int) -> None:
        if directive := _PROSE_DIRECTIVE.match(info):
            self.not_prose = ""
            self.add_apart(info[directive.end() :].strip(), start, max(start, end))
        elif "=" in info:
            self.shown_attributes(start, end)

    def shown_attributes(self, start: int, end: int) -> None:
        for shown in _SHOWN_ATTRIBUTE.finditer(self.data, start, end):
            self.add_apart(html.unescape(shown[shown.lastindex or 1].decode()), *shown.span(shown.lastindex or 1))

    def verbatim(self, start: int, end: int) -> None:
        """Source text, less the `>` that carries a quote on to the next line."""
        for line in self.data[start:end].splitlines(keepends=True):
            kept = line.lstrip(b" \t>") if self.data[start - 1 : start] == b"\n" else line
            start += len(line)
            self.add(kept.decode(), start - len(kept), start)

    def html(self, start: int, end: int) -> None:
        at, closes = start, True
        marks = re.compile(_HTML_OR_ESCAPE) if _HOLDS_MARKDOWN.search(self.data, start, end) else _HTML
        for match in marks.finditer(self.parsed, start, end):
            if match.start() < at:
                continue
            if match["comment"]:
                # A comment that never closes hides nothing from the gates.
                close = self.parsed.find(b"-->", match.start() + 2, end) if closes else -1
                closes = close >= 0
                if closes:
                    self.verbatim(at, match.start())
                    at = close + 3
                continue
            self.verbatim(at, match.start())
            at = match.end()
            self.shown_attributes(*match.span())
            if match[0].startswith(b"\\"):
                self.add(match[0][1:].decode(), *match.span())
            elif not match["tag"]:
                self.add(html.unescape(match[0].decode()), *match.span())
            elif match["tag"].lower() == b"br":
                self.add(" ", *match.span())
            elif _BLOCK_TAGS.fullmatch(match["tag"].lower()):
                self.flush()
        self.verbatim(at, end)

    def flush(self) -> None:
        if not self.pieces:
            return
        pieces, self.pieces = self.pieces, []
        text = "".join([piece[0] for piece in pieces])
        if not text.isspace():
            start, end = self.offsets.character(pieces[0][1]), self.offsets.character(pieces[-1][2])
            paragraph = _MarkdownParagraph(self.source, start, end, text, text)
            paragraph.pieces = pieces
            self.paragraphs.append(paragraph)


def _not_prose(tag: str, value: Any) -> str:
    """What the text inside an element is, if it is no prose."""
    if tag == "Link" and value[tag]["link_type"] in ("Autolink", "Email"):
        return "URLs"
    return "code" if tag == "CodeBlock" else ""
