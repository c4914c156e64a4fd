"""Markdown as a reader sees it: paragraphs, headings, cells and code, without block markup or comments.

pulldown-cmark (through pyromark) parses it, because it gives the source range of every inline event.
"""

import html
import re
from collections.abc import Iterator
from typing import Any

import pyromark

from workbench.model import Blocked, Cause, Location
from workbench.sources.nodes import Node
from workbench.sources.sizes import check_markdown
from workbench.sources.source import Source
from workbench.sources.text import Piece, TextPassage
from workbench.sources.yaml import read_yaml

_OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_FOOTNOTES | pyromark.Options.ENABLE_STRIKETHROUGH
_MARK_WIDTHS = {"Emphasis": 1, "Strong": 2, "Strikethrough": 2}
_SHOWN_ATTRIBUTE = re.compile(
    rb"""[\s-](?:alt|title|label|placeholder|caption|text|value|summary)\s*=\s*(?:"([^"]*)"|'([^']*)')""", re.IGNORECASE
)
_HTML = re.compile(
    rb"""(?P<comment><!--)|</?(?P<tag>[a-zA-Z][a-zA-Z0-9-]*)(?:\s(?:[^<>"']|"[^"<]*"|'[^'<]*')*+)?/?>|&\#?\w{1,32};"""
)
_BLOCK_TAGS = re.compile(rb"p|div|t[dhr]|table|caption|li|[uod]l|d[dt]|h[1-6r]|blockquote|pre|summary|details")


def read_markdown(source: Source) -> list[TextPassage]:
    return _Reader(source).read()


def read_fenced_yaml(source: Source) -> list[Node]:
    """The first fenced YAML block."""
    inside: list[tuple[int, int]] | None = None
    for name, value, start, end in _events(source):
        if inside is None:
            block = value.get("CodeBlock") if name == "Start" and isinstance(value, dict) else None
            if isinstance(block, dict) and re.match(r"ya?ml\b", block["Fenced"], re.IGNORECASE):
                inside = []
        elif name == "Text":
            inside.append((source.offset_of_byte(start), source.offset_of_byte(end)))
        else:
            return _read_block(source, inside) if inside else []
    raise Blocked(Cause.NO_KEY, "the document has no fenced YAML block", Location(source.path))


def _read_block(source: Source, ranges: list[tuple[int, int]]) -> list[Node]:
    """The `>` of a quote around the block becomes indentation, so that every value keeps its place."""
    text = source.text
    first = at = text.rfind("\n", 0, ranges[0][0]) + 1
    parts = [text[:first]]
    for start, end in ranges:
        parts += text[at:start].replace(">", " "), text[start:end]
        at = end
    unquoted = "".join(parts) + text[at:]
    return read_yaml(source if unquoted == text else Source(source.path, unquoted), first, at)


def _events(source: Source) -> Iterator[tuple[str, Any, int, int]]:
    """Parser events, with their ranges in UTF-8 bytes."""
    check_markdown(source)
    events: Any = pyromark.events_with_range(source.text, options=_OPTIONS)
    for event, span in events:
        name, value = (event, None) if isinstance(event, str) else event.popitem()
        yield name, value, span["start"], span["end"]


class _Passage(TextPassage):
    """Its pieces count bytes, as the parser does. Only the few that are located get converted."""

    __slots__ = ()

    def file_range(self, piece: Piece) -> tuple[int, int]:
        return self.source.offset_of_byte(piece[1]), self.source.offset_of_byte(piece[2])


class _Reader:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.data = source.text.encode()
        self.passages: list[TextPassage] = []
        self.texts: list[str] = []
        self.pieces: list[Piece] = []
        self.length = 0

    def read(self) -> list[TextPassage]:
        cell_end = 0
        for name, value, start, end in _events(self.source):
            if name == "Text":
                self.add(value, start, end)
            elif name in {"Start", "End"}:
                tag = value if isinstance(value, str) else next(iter(value))
                if width := _MARK_WIDTHS.get(tag):
                    # The marks stay, for the matcher to see through: they may be part of a token, as in f**k.
                    width = 1 if tag == "Strikethrough" and self.data[start + 1] != self.data[start] else width
                    self.verbatim(*((start, start + width) if name == "Start" else (end - width, end)))
                    continue
                if tag in {"Link", "Image"}:
                    if name == "Start":
                        self.aside(value[tag]["title"], start, end)
                    continue
                self.flush()
                if name == "Start":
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
                self.verbatim(start + ticks, end - ticks)
            elif name in {"SoftBreak", "HardBreak"}:
                self.add(" ", start, end)
            elif name == "InlineHtml":
                self.html(start, end)
        self.flush()
        return self.passages

    def add(self, text: str, start: int, end: int) -> None:
        if text:
            self.pieces.append((self.length, start, end))
            self.texts.append(text)
            self.length += len(text)

    def aside(self, text: str, start: int, end: int) -> None:
        """Text that a reader sees apart from the paragraph, such as a tooltip."""
        if text.strip():
            at = self.data.rfind(text.encode(), start, end)
            span = (start, end) if at < 0 else (at, at + len(text.encode()))
            self.passages.append(_Passage(self.source, text, [(0, *span)]))

    def verbatim(self, start: int, end: int) -> None:
        """Source text, less the `>` that carries a quote on to the next line."""
        for line in self.data[start:end].splitlines(keepends=True):
            kept = line.lstrip(b" \t>") if self.data[start - 1 : start] == b"\n" else line
            start += len(line)
            self.add(kept.decode(), start - len(kept), start)

    def html(self, start: int, end: int) -> None:
        at, closes = start, True
        for match in _HTML.finditer(self.data, start, end):
            if match.start() < at:
                continue
            if match["comment"]:
                # A comment that never closes hides nothing from the gates.
                close = self.data.find(b"-->", match.start() + 2, end) if closes else -1
                closes = close >= 0
                if closes:
                    self.verbatim(at, match.start())
                    at = close + 3
                continue
            self.verbatim(at, match.start())
            at = match.end()
            for shown in _SHOWN_ATTRIBUTE.finditer(self.data, *match.span()):
                self.aside(html.unescape(shown[shown.lastindex or 1].decode()), *shown.span(shown.lastindex or 1))
            if not match["tag"]:
                self.add(html.unescape(match[0].decode()), *match.span())
            elif match["tag"].lower() == b"br":
                self.add(" ", *match.span())
            elif _BLOCK_TAGS.fullmatch(match["tag"].lower()):
                self.flush()
        self.verbatim(at, end)

    def flush(self) -> None:
        if self.texts:
            text = "".join(self.texts)
            if not text.isspace():
                self.passages.append(_Passage(self.source, text, self.pieces))
            self.texts, self.pieces, self.length = [], [], 0
