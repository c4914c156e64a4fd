"""reStructuredText, with Sphinx's roles and directives.

Docutils' tree has no columns, so the text is taken from the parser's states as they meet it.
"""

import re
from typing import Any

from docutils import nodes
from docutils.parsers.rst import states
from docutils.statemachine import StringList

from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message
from workbench.sources import limits
from workbench.sources.extracts import Extract
from workbench.sources.formats.text import MarkedUpFormat
from workbench.sources.paragraph_builder import ParagraphBuilder
from workbench.sources.paragraphs import Paragraph
from workbench.sources.rst.inline import Role
from workbench.sources.rst.parser import CODE_BODY, OPTION, Directive, State, new_document, parse, states_with
from workbench.sources.rst.text import RstText
from workbench.sources.source import Source

_DOUBLED_QUOTE = re.compile('""')
_SHOWN_OPTION = re.compile(
    r"(?:.*[-_])?(?:alt|caption|title|subtitle|synopsis|header|footer|description|keywords|text)"
)
_CSV_CELL = re.compile(r'"((?:[^"]|"")*+)"|([^,\s][^,\n]*)')
_TOCTREE_ENTRY = re.compile(r"(.*\S) <[^<>]+>")
_PATH_ARGUMENT = re.compile(r"image|figure|(?:literal)?include|youtube|video|button-(?:link|ref)")
_CODE_ARGUMENT = re.compile(
    r"\w+:.+|auto\w+|(?:current)?module|function|(?:class|static)?method|class|attribute|property|data|exception"
    r"|decorator|option|cmdoption|envvar|program|confval|highlight|only|ifconfig|role|default-role|container|rst-class"
    r"|tabularcolumns|grid|unicode"
)


class RstFormat(MarkedUpFormat):
    suffixes = ("rst", "rest")
    has_syntax = True
    stray = "\n+---+\n| a\n+---+\n\n"
    inline_markup = ("\\ :doc:`", " <page>`\\ ")

    def paragraphs(self, source: Source) -> list[Paragraph]:
        if source.line_count > limits.RST_LINES:
            detail = Message("the file has more than {most:,} lines. Split it.", most=limits.RST_LINES)
            raise Blocked(Cause.TOO_LARGE, detail, Location(source.path, limits.RST_LINES + 1, 1))
        return _read(source)

    def escape_character(self, character: str) -> str:
        return f"\\{character}" if "!" <= character <= "~" and not character.isalnum() else character


def _read(source: Source) -> list[Paragraph]:
    text, document = RstText(source), new_document(source)
    document.settings.text = text
    document.reporter.attach_observer(lambda message: _refuse_dropped_block(source, message))
    inliner: Any = states.Inliner()
    inliner.interpreted = lambda raw, _text, role, _line: ([Role(raw, role=role.lower())], [])
    inliner.implicit_inline = lambda plain, _line: [nodes.Text(plain)]
    try:
        parse(text.lines, document, _Reading, inliner)
    except RecursionError:
        where = text.paragraphs[-1].location if text.paragraphs else Location(source.path, 1, 1)
        raise Blocked(Cause.TOO_LARGE, Message("the blocks here are nested too deeply"), where) from None
    return sorted(text.paragraphs, key=lambda one: one.start)


def _refuse_dropped_block(source: Source, message: nodes.system_message) -> None:
    """An error that quotes a block is one for which docutils has dropped that block."""
    if message["level"] >= 3 and any(isinstance(child, nodes.literal_block) for child in message.children):
        detail = Message("not valid reStructuredText: {error}", error=" ".join(message.children[0].astext().split()))
        raise Blocked(Cause.MALFORMED, detail, Location(source.path, message.get("line") or 1, 1))


def _numbered(block: StringList) -> list[tuple[int, str]]:
    return [(index, line) for _, index, line in block.xitems()]


class _Reading(State):
    """Hands the text of each state to an `RstText`."""

    @property
    def collected(self) -> RstText:
        text: RstText = self.document.settings.text
        return text

    def inline_text(self, text: str, lineno: int) -> tuple[list[nodes.Node], list[nodes.Node]]:
        block, parts = self.state_machine.input_lines, text.split("\n")
        if (first := self.index_of(text, lineno)) is None:
            first = min(max(lineno - 1 - self.state_machine.input_offset, 0), len(block) - 1)
        index, last = block.offset(first), len(self.collected.lines) - 1
        lines = [(min(index + number, last), part) for number, part in enumerate(parts)]
        self.collected.prose(self.collected.extract(lines), self)
        return [nodes.Text(text)], []

    def section(self, title: str, _source: str, _style: object, lineno: int, _messages: object) -> None:
        """A title at any depth and of any level, as in a file that another includes."""
        self.inline_text(title, lineno)

    def nested_parse(self, *arguments: Any, **options: Any) -> Any:
        """Docutils would drop a title inside a quote or a list, such as a comment between rules in indented code."""
        return self.docutils.nested_parse(*arguments, **{**options, "match_titles": True})

    def nested_list_parse(self, *arguments: Any, initial_state: str, **options: Any) -> Any:
        """Docutils would set up all its states for each list, which takes most of its time."""
        needed = (initial_state, "Definition" if initial_state == "DefinitionList" else "")
        classes = [one for one in states_with(self.mixin) if one.__name__ in needed]
        options["state_machine_kwargs"] = {"state_classes": classes}
        return self.docutils.nested_list_parse(*arguments, initial_state=initial_state, **options)

    def build_table(self, *arguments: Any, **options: Any) -> Any:
        self.collected.tables += 1
        table = self.docutils.build_table(*arguments, **options)
        self.collected.tables -= 1
        return table

    def read_as_code(self, first: int) -> None:
        block = self.state_machine.input_lines[first : self.state_machine.line_offset + 1]
        self.collected.verbatim(_numbered(block), "code")

    def literal_block(self) -> Any:
        first = self.state_machine.line_offset
        parsed = self.docutils.literal_block()
        self.read_as_code(first)
        return parsed

    def doctest(self, *arguments: Any) -> Any:
        first = self.state_machine.line_offset
        parsed = self.docutils.doctest(*arguments)
        self.read_as_code(first)
        return parsed

    def parse_option_marker(self, match: re.Match[str]) -> Any:
        parsed = self.docutils.parse_option_marker(match)
        index = self.state_machine.input_lines.offset(self.state_machine.line_offset)
        self.collected.verbatim([(index, match[0])], "code")
        return parsed

    def explicit_construct(self, match: re.Match[str]) -> Any:
        if (directive := self.take_directive(match)) is None:
            return self.docutils.explicit_construct(match)
        self.read_directive(directive)
        return [], directive.ends_with_blank

    def read_directive(self, directive: Directive) -> None:
        name, block, offset, _, options, body = directive
        lines = _numbered(block)
        if CODE_BODY.fullmatch(name) and options == body:
            options = body = 1  # Code that follows at once, with no blank line, is still code.
        self.read_options(lines[options:body], name)
        if _PATH_ARGUMENT.fullmatch(name):
            self.collected.verbatim(lines[:options], "URLs")
        elif CODE_BODY.fullmatch(name) or _CODE_ARGUMENT.fullmatch(name):
            self.collected.verbatim(lines[:options], "code")
        else:
            self.nested_parse(block[:options], offset, nodes.container())
        if name == "raw" and "html" in block[0]:
            if extract := self.collected.extract(lines[body:]):
                self.collected.paragraphs += extract.in_file(_html_or_code(extract))
        elif CODE_BODY.fullmatch(name):
            self.collected.verbatim(lines[body:], "code")
        elif name == "csv-table":
            self.read_cells(self.collected.extract(lines[body:]))
        elif name == "toctree":
            for index, line in lines[body:]:
                titled = _TOCTREE_ENTRY.fullmatch(line)
                self.collected.verbatim([(index, titled[1] if titled else line)], "" if titled else "URLs")
        else:
            self.nested_parse(block[body:], offset + body, nodes.container())

    def read_options(self, lines: list[tuple[int, str]], directive: str) -> None:
        options: list[tuple[str, list[tuple[int, str]]]] = []
        for index, line in lines:
            if option := OPTION.match(line):
                options.append((option[1], [(index, line[option.end() :])]))
            else:
                options[-1][1].append((index, line))
        for name, value in options:
            if directive == "meta" or _SHOWN_OPTION.fullmatch(name):
                self.collected.prose(self.collected.extract(value), self)
            else:
                self.collected.verbatim(value, "code")

    def read_cells(self, rows: Extract | None) -> None:
        for cell in _CSV_CELL.finditer(rows.text) if rows else ():
            assert rows is not None
            text = ParagraphBuilder(rows)
            text.unescape(*cell.span(cell.lastindex or 0), _DOUBLED_QUOTE, lambda _: '"')
            for paragraph in rows.in_file(text.finish()):
                self.collected.prose(Extract(paragraph), self)


def _html_or_code(extract: Extract) -> list[Paragraph]:
    """Raw HTML may end in the middle of an element that a later directive closes."""
    from workbench.sources.formats.html import read_html

    try:
        return read_html(extract)
    except Blocked:
        text = ParagraphBuilder(extract)
        text.copy(0, len(extract.text), "code")
        return text.finish()
