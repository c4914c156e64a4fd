"""Styled lines, which the command line and the app both draw. Text in them is never markup."""

from collections.abc import Callable, Iterable, Mapping
from typing import Literal, NamedTuple

from workbench.model import Location, Verdict
from workbench.model.message import shown
from workbench.model.wording import reveal
from workbench.sources.source import Source

Role = Literal["", "pass", "fail", "blocked", "unproven", "muted", "strong", "accent", "match", "added", "removed"]
SourceOf = Callable[[str], Source | None]

GLYPHS = {Verdict.PASS: "✓", Verdict.FAIL: "✗", Verdict.BLOCKED: "?", Verdict.UNPROVEN: "~"}
ROLES: dict[Verdict, Role] = {
    Verdict.PASS: "pass",
    Verdict.FAIL: "fail",
    Verdict.BLOCKED: "blocked",
    Verdict.UNPROVEN: "unproven",
}
_CONTEXT_CHARACTERS = 60


class _Styled(NamedTuple):
    text: str
    role: Role


class Span(_Styled):
    """Text in one style. This is where a message is translated."""

    __slots__ = ()

    def __new__(cls, text: str, role: Role = "") -> "Span":
        return super().__new__(cls, shown(text), role)


class Line(NamedTuple):
    spans: tuple[Span, ...] = ()
    indent: int = 0
    hang: int = 0
    """How much further a wrapped line is indented."""
    location: Location | None = None
    """The place that the line is about, for the editor."""

    @property
    def text(self) -> str:
        return " " * self.indent + "".join(span.text for span in self.spans)


BLANK = Line()


def line(*spans: str | Span, indent: int = 0, hang: int = 0, location: Location | None = None) -> Line:
    return Line(tuple(Span(span) if isinstance(span, str) else span for span in spans), indent, hang, location)


def muted(text: str) -> Span:
    return Span(text, "muted")


def strong(text: str) -> Span:
    return Span(text, "strong")


def badge(verdict: Verdict, width: int = 0) -> Span:
    """A verdict always has a glyph and a word, not only a colour."""
    return Span(f"{GLYPHS[verdict]} {verdict.value:<{width}}", ROLES[verdict])


def tally(summary: Mapping[Verdict, int]) -> list[Span]:
    """`✓ 199 PASS  ✗ 2 FAIL  ? 60 BLOCKED`."""
    shown = [verdict for verdict in Verdict if summary[verdict] or verdict is not Verdict.UNPROVEN]
    return [Span(f"{GLYPHS[v]} {summary[v]} {v.value}  ", ROLES[v] if summary[v] else "muted") for v in shown]


def indented(lines: Iterable[Line], by: int) -> list[Line]:
    return [one._replace(indent=one.indent + by) if one.spans else one for one in lines]


def excerpt(source: Source | None, at: Location, around: int = 1) -> list[Line]:
    """The source at a location, with the range highlighted and any hidden character in it spelled out.

    The indentation that its lines share is left out.
    """
    if source is None or at == Location(at.path) or at.end_line > len(source.line_starts):
        return []
    last = min(min(at.end_line, at.line + 4) + around, max(source.line_count, at.line))
    width, lines = len(str(last)), []
    texts = {number: source.line(number) for number in range(max(1, at.line - around), last + 1)}
    margin = min([at.column - 1, *(_indent_of(text) for text in texts.values() if text.strip())])
    for number, text in texts.items():
        gutter = Span(f"{number:>{width}} │ ", "accent" if at.line <= number <= at.end_line else "muted")
        if not at.line <= number <= at.end_line:
            lines.append(line(gutter, muted(_head(text[margin:])), hang=width + 3))
            continue
        start = at.column - 1 if number == at.line else _indent_of(text)
        end = at.end_column - 1 if number == at.end_line else len(text)
        before = _tail(text[margin:start])
        marked = Span(reveal(_head(text[start:end], 200)), "match")
        lines.append(line(gutter, before, marked, _head(text[end:]), hang=width + 3))
    return lines


def _indent_of(text: str) -> int:
    return len(text) - len(text.lstrip(" \t"))


def _tail(text: str) -> str:
    return text if len(text) <= _CONTEXT_CHARACTERS else "…" + text[-_CONTEXT_CHARACTERS:]


def _head(text: str, most: int = _CONTEXT_CHARACTERS) -> str:
    return text if len(text) <= most else text[:most] + "…"
