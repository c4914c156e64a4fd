"""Cuts a design document into its three parts, without code fences and comments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import pyromark

from workbench.matching import fold
from workbench.sources.formats.markdown import markdown_events
from workbench.sources.source import Source
from workbench.spec.design.profile import Headings, key, plain

_COMMENT = re.compile(rb"<!--.*?(?:-->|\Z)", re.DOTALL)
_HEADING = re.compile(r"(#{1,6})\s+(.*)")
_UNDERLINE = re.compile(r"=+|-+")
_RULE = re.compile(r"([-*_=])(?:\s*\1){2,}")
_BLOCK_MARK = re.compile(r"[-*+|→⇒➔➜➡⟶>]|=>|\d+[.)]")
_ORNAMENT = re.compile(r"^[\W\d_]+|\([^()]*\)\W*$|[\s#:]+$")


class NumberedLine(NamedTuple):
    """One line of the document, trimmed."""

    number: int
    text: str


@dataclass
class DesignPart:
    line: int
    rows: list[NumberedLine] = field(default_factory=list)


@dataclass
class DesignParts:
    found: dict[str, DesignPart] = field(default_factory=dict)
    """By their names in `Headings`."""
    other_headings: list[NumberedLine] = field(default_factory=list)
    outside: int = 0
    hidden: int = 0


def cut(source: Source, headings: Headings) -> DesignParts:
    names = {_title(title): name for name, title in vars(headings).items()}
    # Indentation means nothing here, so an indented line must not turn into a code block.
    typed = [line.strip() for line in source.text.split("\n")]
    lines = [line.strip() for line in _visible(Source(source.path, "\n".join(typed))).split("\n")]
    parts = DesignParts(hidden=sum(bool(before) and not after for before, after in zip(typed, lines, strict=True)))
    current, depth = None, 0
    for row, level in _levelled(lines):
        if level and (name := names.get(_title(row.text))):
            current, depth = parts.found.setdefault(name, DesignPart(row.number)), level
        elif level and (current is None or level <= depth):
            current = None
            parts.other_headings.append(row)
        elif current is None:
            parts.outside += 1
        else:
            current.rows.append(NumberedLine(row.number, f"# {row.text}") if level else row)
    return parts


def _title(text: str) -> str:
    return key(_ORNAMENT.sub("", plain(text[:200])))


def _levelled(lines: list[str]) -> Iterator[tuple[NumberedLine, int]]:
    """Each line that says something, with its level if it is a heading."""
    underline = -1
    for index, line in enumerate(lines):
        if index == underline or not fold(line) or _RULE.fullmatch(line):
            continue
        below = lines[index + 1] if index + 1 < len(lines) else ""
        alone = (index == 0 or not lines[index - 1]) and not _BLOCK_MARK.match(line)
        if heading := _HEADING.fullmatch(line):
            yield NumberedLine(index + 1, heading[2]), len(heading[1])
        elif alone and _UNDERLINE.fullmatch(below):
            underline = index + 1
            yield NumberedLine(index + 1, line), 1 if below[0] == "=" else 2
        else:
            yield NumberedLine(index + 1, line), 0


def _visible(source: Source) -> str:
    """The text on the same lines, less fenced code and comments."""
    data, at = source.text.encode(), 0
    kept: list[bytes] = []
    for start, end in _hidden(source, data):
        if start >= at:
            kept += data[at:start], b"\n" * data.count(b"\n", start, end)
            at = end
    return b"".join((*kept, data[at:])).decode()


def _hidden(source: Source, data: bytes) -> Iterator[tuple[int, int]]:
    for event, value, start, end in markdown_events(source, pyromark.Options(0)):
        tag = value if event == "Start" else None
        if isinstance(tag, dict) and isinstance(tag.get("CodeBlock"), dict):
            yield start, end
        elif tag == "HtmlBlock":
            # A comment that opens in a block of HTML goes on past the blank line that ends the block.
            at = start
            while (at := data.find(b"<!--", at, end)) >= 0 and (comment := _COMMENT.match(data, at)):
                yield comment.span()
                at = comment.end()
        elif event == "InlineHtml" and data.startswith(b"<!--", start):
            yield start, end
