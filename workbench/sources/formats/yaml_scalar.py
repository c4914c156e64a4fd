"""A YAML scalar: where each of its characters was typed, and the comment that belongs to it."""

import re
from collections.abc import Iterator

from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message
from workbench.sources.nodes import Mapping, Scalar
from workbench.sources.places import Piece, Places
from workbench.sources.source import has_marker

_ESCAPE = re.compile(r"\\(?:u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}|x\w\w|u\w{4}|U\w{8}|.)", re.DOTALL)
_BREAK = re.compile("[\n\x85\u2028\u2029]")
_BLANK = " \t\n\x85\u2028\u2029"
_NEXT_ENTRY = re.compile(r"\n\s*- ")
_BLOCKS = ("|", ">")
_QUOTES = ('"', "'")


class YamlScalar(Scalar):
    __slots__ = ()

    def trace(self) -> Places:
        body = _body(self)
        if _style(self) in ("", "'", '"') and self.source.text[body : self.end - len(_style(self))] == self.text:
            return Places([(0, body, body + len(self.text), "")], len(self.text))
        pieces: list[Piece] = []
        follows = None
        for index, (start, end) in enumerate(_ranges(self)):
            if end - start == 1 and start == follows:
                pieces[-1] = (*pieces[-1][:2], end, "")
            else:
                pieces.append((index, start, end, ""))
            follows = end if end - start == 1 else None
        return Places(pieces, len(self.text))

    def marked(self, marker: str, location: Location) -> bool:
        """A marker counts in a comment on the value's first line, and never inside a value."""
        line = self.source.position(self.start)[0]
        if line not in self.source.lines_with(marker):
            return False
        self.comment = self.comment or self._comment_on(line)
        return has_marker(self.comment, marker)

    def check_entry(self) -> None:
        if not _style(self) and _NEXT_ENTRY.search(self.source.text, self.start, self.end):
            detail = Message(
                '{path} runs on into a line that begins with "- ". Indent the entries alike.', path=self.path
            )
            raise Blocked(Cause.MALFORMED, detail, self.location)

    def _comment_on(self, line: int) -> str:
        line_start, line_end = self.source.line_span(line)
        text, after_values = self.source.text, line_start
        for node in self.root.walk():
            for scalar in node.keys.values() if isinstance(node, Mapping) else [node]:
                if isinstance(scalar, Scalar) and _body(scalar) < line_end and scalar.end > line_start:
                    after_values = max(after_values, scalar.end)
        return text[after_values:line_end].partition("#")[2]


def _style(scalar: Scalar) -> str:
    """Its quote or block sign, or "" if it is plain."""
    first = scalar.source.text[scalar.start : scalar.start + 1]
    return first if first in _BLOCKS + _QUOTES and scalar.start < scalar.end else ""


def _body(scalar: Scalar) -> int:
    """Where its text begins: after the quote, or below the header of a block."""
    style = _style(scalar)
    if style in _BLOCKS:
        header_end = _BREAK.search(scalar.source.text, scalar.start, scalar.end)
        return header_end.end() if header_end else scalar.end
    return scalar.start + len(style)


def _ranges(scalar: Scalar) -> Iterator[tuple[int, int]]:
    """The range of each character. Folding and indentation only change blanks, so all others are found in order."""
    raw, style, at, end = scalar.source.text, _style(scalar), _body(scalar), scalar.end
    for char in scalar.text:
        while at < end:
            if style == '"' and (escape := _ESCAPE.match(raw, at)):
                if escape[0] == "\\\n":
                    at = escape.end()
                    continue
                blank = _escapes_blank(escape[0])
                if blank and char not in _BLANK:  # Indentation has stood in for this escape.
                    at = escape.end()
                    continue
                width = len(escape[0]) if blank or char not in _BLANK else 0
            elif char in _BLANK:
                width = int(raw[at] in _BLANK)
            elif raw[at] == char:
                width = 2 if style == char == "'" else 1
            else:
                at += 1
                continue
            break
        else:
            width = 0
        yield at, at + width
        at += width


def _escapes_blank(escape: str) -> bool:
    if escape[1] in "xuU":
        return len(escape) <= 10 and chr(int(escape[2:], 16)) in _BLANK
    return escape[1] in " \ttnNLP"
