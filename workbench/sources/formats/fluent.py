"""Project Fluent. fluent.syntax parses it and gives the places."""

import re
from collections.abc import Iterator
from typing import ClassVar

from fluent.syntax import FluentParser, ast

from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message
from workbench.sources import limits
from workbench.sources.building import TextBuilder
from workbench.sources.formats.catalog import Catalog, CatalogFormat, Span
from workbench.sources.nodes import Node, Scalar
from workbench.sources.readings import Choice, Readings, Run
from workbench.sources.sizes import check_count, first_too_deep
from workbench.sources.source import Source

_MARKS = re.compile(r"[\n{]")
_INDENT = re.compile(r"(?<=\n) +")
_ESCAPE = re.compile(r"\\(?:u[0-9a-fA-F]{4}|U[0-9a-fA-F]{6}|.)")
_BRACKET = re.compile(r"[{}]")
_SPECIAL = re.compile(r"[{}\n]")


class FluentFormat(CatalogFormat):
    suffixes: ClassVar[tuple[str, ...]] = ("ftl",)

    def read(self, source: Source) -> list[Node]:
        check_count(source, _MARKS, Message("lines and placeables"))
        try:
            reader = _Reader(source)
        except RecursionError:
            raise _too_deep(first_too_deep(source, _BRACKET.finditer(source.text))) from None
        return reader.read()

    def escape(self, text: str, value: Node) -> str:
        stored = _SPECIAL.sub(lambda char: f'{{"\\u{ord(char[0]):04x}"}}', text)
        return stored.replace(" ", '{" "}') or '{""}'


class _Reader:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.catalog = Catalog(source, winner="first")
        self.entries = FluentParser().parse(source.text).body
        self.patterns = {name: pattern for entry in reversed(self.entries) for name, pattern, _ in _patterns(entry)}
        self.used: set[str] = set()
        """What messages refer to, directly or through terms."""

    def read(self) -> list[Node]:
        for entry in self.entries:
            if isinstance(entry, ast.Junk):
                problem = entry.annotations[0]
                detail = Message(
                    "not valid Fluent: {error}. If it is another kind of template, set `format: text`.",
                    error=problem.message,
                )
                raise Blocked(Cause.MALFORMED, detail, self.source.locate(*_span(problem)))
            if comment := entry if isinstance(entry, ast.BaseComment) else getattr(entry, "comment", None):
                self.catalog.note(*_span(comment))
            for name, pattern, identifier in _patterns(entry):
                try:
                    self.add(name, pattern, _span(identifier))
                except RecursionError:
                    raise _too_deep(self.source.locate(*_span(identifier))) from None
        for name in self.patterns.keys() - self.used:
            if name.startswith("-"):
                self.catalog.mark_unused(name)
        return self.catalog.roots()

    def add(self, name: str, pattern: ast.Pattern, key_span: Span) -> None:
        start, end = _span(pattern)
        start = end - len(self.source.text[start:end].lstrip(" "))
        text = self.catalog.writer.write(list(self.parts(pattern, (name,), None)), (start, end), Readings)
        self.catalog.label(text, name)
        fields: dict[str, Node] = {"key": self.catalog.typed(*key_span), "text": text}
        self.catalog.add(name, (self.source.text.rfind("\n", 0, key_span[0]) + 1, end), fields)

    def parts(self, pattern: ast.Pattern, within: tuple[str, ...], used_at: Span | None) -> Iterator[Run | Choice]:
        """`within` has the messages that are being written out, and `used_at` the first reference that led here."""
        for element in pattern.elements:
            self.catalog.writer.count(1, 0, used_at or _span(element))
            builder, (start, end) = TextBuilder(self.source), _span(element)
            inner: ast.SyntaxNode = element
            while isinstance(inner, ast.Placeable):
                inner = inner.expression
            if isinstance(inner, ast.SelectExpression):
                yield Choice([list(self.parts(variant.value, within, used_at)) for variant in inner.variants])
                continue
            if (name := _referred_to(inner)) in self.patterns and name not in within:
                if not within[0].startswith("-"):
                    self.used.add(name)
                yield from self.parts(self.patterns[name], (*within, name), used_at or (start, end))
                continue
            if isinstance(inner, ast.TextElement):
                if not inner.value.endswith((" ", "\n")):  # The span keeps the blanks that end a pattern.
                    end = start + len(self.source.text[start:end].rstrip(" \n"))
                builder.unescape(start, end, _INDENT, lambda _: "")
            elif isinstance(inner, ast.StringLiteral):
                builder.add(_ESCAPE.sub(_unescaped, inner.value), start, end)
            elif isinstance(inner, ast.NumberLiteral):
                builder.copy(*_span(inner))
            else:
                builder.copy(start, end, "code")
            value = builder.build(Scalar, (start, end))
            yield Run(value, 0, len(value.text), used_at)


def _too_deep(where: Location) -> Blocked:
    detail = Message("placeables or references are nested more than {most} levels deep", most=limits.DEPTH)
    return Blocked(Cause.TOO_LARGE, detail, where)


def _patterns(entry: ast.SyntaxNode) -> Iterator[tuple[str, ast.Pattern, ast.Identifier]]:
    """The value and the attributes of a message or term, each with the name by which others refer to it."""
    if isinstance(entry, ast.Message | ast.Term):
        name = f"-{entry.id.name}" if isinstance(entry, ast.Term) else entry.id.name
        if entry.value:
            yield name, entry.value, entry.id
        for attribute in entry.attributes:
            yield f"{name}.{attribute.id.name}", attribute.value, attribute.id


def _referred_to(expression: ast.SyntaxNode) -> str:
    if not isinstance(expression, ast.MessageReference | ast.TermReference):
        return ""
    name = f"-{expression.id.name}" if isinstance(expression, ast.TermReference) else expression.id.name
    return f"{name}.{expression.attribute.name}" if expression.attribute else name


def _unescaped(escape: re.Match[str]) -> str:
    if len(escape[0]) == 2:
        return escape[0][1]
    code = int(escape[0][2:], 16)
    return "\ufffd" if 0xD800 <= code <= 0xDFFF or code > 0x10FFFF else chr(code)


def _span(node: ast.SyntaxNode) -> Span:
    assert node.span  # The parser adds spans unless it is told not to.
    return node.span.start, node.span.end
