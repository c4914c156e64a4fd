"""reStructuredText, with Sphinx's roles and directives.

Docutils parses it. Its tree has no columns, so the text is taken from the parser's states as they meet it.
No directive is run: each is only read, so nothing is included or fetched.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from docutils import frontend, nodes, utils
from docutils.parsers.rst import Parser, directives, states
from docutils.statemachine import StringList

from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message
from workbench.sources import limits
from workbench.sources.building import TextBuilder
from workbench.sources.extracts import Extract
from workbench.sources.formats.text import MarkedUpFormat
from workbench.sources.paragraph_builder import ParagraphBuilder
from workbench.sources.paragraphs import Paragraph
from workbench.sources.rst_inline import Role, inline_paragraphs
from workbench.sources.rst_syntax import CODE_BODY, DIRECTIVE, ODD_BREAKS, OPTION
from workbench.sources.source import Source

_INLINE_MARK = re.compile(r"[*`|\\]|_(?!\w)")
_SUBSTITUTION = re.compile(r"^ *\.\. +\|([^|\n]+)\| +(replace|unicode):: +(.{1,200})$(?!\n +[^\s:.])", re.MULTILINE)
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
        return _RstReader(source).read()

    def escape_character(self, character: str) -> str:
        return f"\\{character}" if "!" <= character <= "~" and not character.isalnum() else character


class _RstReader:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.lines = [line.expandtabs().rstrip() for line in ODD_BREAKS.sub(" ", source.text).split("\n")]
        self.paragraphs: list[Paragraph] = []
        self.substitutions = _substitutions(source.text)
        self.tables = self.marks = 0
        self.idle_machines: list[Any] = []
        self.taken: dict[int, int] = {}
        """For a line of a table, the column up to which its cells have been read."""

    def read(self) -> list[Paragraph]:
        settings = frontend.get_default_settings(Parser)
        settings.report_level = settings.halt_level = 5
        document = utils.new_document(self.source.path, settings)
        document.reporter.attach_observer(self.reported)
        settings.reader = self
        inliner: Any = states.Inliner()
        inliner.interpreted = lambda raw, _text, role, _line: ([Role(raw, role=role.lower())], [])
        inliner.implicit_inline = lambda text, _line: [nodes.Text(text)]
        machine = states.RSTStateMachine(_STATES, "Body")
        try:
            machine.run(self.lines, document, inliner=inliner)
        except RecursionError:
            where = self.paragraphs[-1].location if self.paragraphs else Location(self.source.path, 1, 1)
            raise Blocked(Cause.TOO_LARGE, Message("the blocks here are nested too deeply"), where) from None
        return sorted(self.paragraphs, key=lambda one: one.start)

    def reported(self, message: nodes.system_message) -> None:
        """An error that quotes a block is one for which docutils has dropped that block."""
        if message["level"] >= 3 and any(isinstance(child, nodes.literal_block) for child in message.children):
            detail = Message(
                "not valid reStructuredText: {error}", error=" ".join(message.children[0].astext().split())
            )
            raise Blocked(Cause.MALFORMED, detail, Location(self.source.path, message.get("line") or 1, 1))

    def extract(self, lines: Iterable[tuple[int, str]], not_prose: str = "") -> Extract | None:
        """Parts of lines, each given with the index of its line in the file, as one text."""
        text, end = TextBuilder(self.source), 0
        for index, part in lines:
            if text:
                text.add("\n", end, end + 1, not_prose)
            if part := part.strip():
                start, end = self.span(index, part)
                typed = self.source.text[start:end]
                text.add(typed if "\t" in typed else part, start, end, not_prose)
        return Extract(text.build(Paragraph)) if text else None

    def span(self, index: int, part: str) -> tuple[int, int]:
        line = self.lines[index]
        column = line.find(part, self.taken.get(index, 0)) if self.tables else line.rfind(part)
        if column < 0 and (column := line.find(part)) < 0:
            return self.source.line_span(index + 1)
        if self.tables:
            self.taken[index] = column + len(part)
        start, typed = self.source.line_starts[index], self.source.line(index + 1)
        if "\t" not in typed:
            return start + column, start + column + len(part)
        typed_at: list[int] = []
        for number, character in enumerate(typed):
            typed_at += [number] * (8 - len(typed_at) % 8 if character == "\t" else 1)
        return start + typed_at[column], start + typed_at[column + len(part) - 1] + 1

    def verbatim(self, lines: Iterable[tuple[int, str]], not_prose: str) -> None:
        if extract := self.extract(lines, not_prose):
            self.paragraphs.append(extract.whole)

    def prose(self, extract: Extract | None, state: Any) -> None:
        if extract is None:
            return
        marks = len(_INLINE_MARK.findall(extract.text))
        self.marks += marks
        if marks * len(extract.text) > limits.RST_PARAGRAPH or self.marks > limits.VALUES:
            detail = Message("there is too much inline markup up to here. Split the paragraph, or the file.")
            raise Blocked(Cause.TOO_LARGE, detail, extract.whole.location)
        if marks:
            parsed, _ = state.inliner.parse(extract.text, 1, state.memo, nodes.paragraph())
            self.paragraphs += extract.in_file(inline_paragraphs(extract, parsed, self.substitutions))
        else:
            self.paragraphs.append(extract.whole)


def _substitutions(text: str) -> dict[str, str]:
    """Those of one short line. A longer one is searched only where it is defined."""
    found = {}
    for name, kind, value in _SUBSTITUTION.findall(text):
        with suppress(ValueError):
            codes = value.partition(" .. ")[0].split()
            shown = value if kind == "replace" else "".join(map(directives.unicode_code, codes))
            found[" ".join(name.lower().split())] = shown
    return found


def _numbered(block: StringList) -> list[tuple[int, str]]:
    return [(index, line) for _, index, line in block.xitems()]


class _Reading:
    """Mixed into each state of docutils' parser, to hand its text to the reader."""

    state_machine: Any
    document: Any
    nested_parse: Any

    def __init__(self, state_machine: Any, debug: bool = False) -> None:
        super().__init__(state_machine, debug)  # type: ignore[call-arg]
        self.nested_sm_kwargs = {"state_classes": _STATES, "initial_state": "Body"}

    @property
    def nested_sm_cache(self) -> list[Any]:
        """Docutils would share one among all parsers."""
        return self.reader.idle_machines

    @property
    def reader(self) -> _RstReader:
        reader: _RstReader = self.document.settings.reader
        return reader

    @property
    def docutils(self) -> Any:
        """The state as docutils wrote it."""
        return super()

    def inline_text(self, text: str, lineno: int) -> tuple[list[nodes.Node], list[nodes.Node]]:
        block, parts = self.state_machine.input_lines, text.split("\n")
        stated = lineno - 1 - self.state_machine.input_offset
        near = (at for at in (stated, stated + 1, stated - 1, stated + 2, stated - 2) if 0 <= at < len(block))
        first = next((at for at in near if parts[0].strip() in block[at]), min(max(stated, 0), len(block) - 1))
        index, last = block.offset(first), len(self.reader.lines) - 1
        lines = [(min(index + number, last), part) for number, part in enumerate(parts)]
        self.reader.prose(self.reader.extract(lines), self)
        return [nodes.Text(text)], []

    def section(self, title: str, _source: str, _style: object, lineno: int, _messages: object) -> None:
        """A title at any depth and of any level, as in a file that another includes."""
        self.inline_text(title, lineno)

    def nested_list_parse(self, *arguments: Any, initial_state: str, **options: Any) -> Any:
        """Docutils would set up all its states for each list, which takes most of its time."""
        needed = (initial_state, "Definition" if initial_state == "DefinitionList" else "")
        options["state_machine_kwargs"] = {"state_classes": [one for one in _STATES if one.__name__ in needed]}
        return self.docutils.nested_list_parse(*arguments, initial_state=initial_state, **options)

    def build_table(self, *arguments: Any, **options: Any) -> Any:
        self.reader.tables += 1
        table = self.docutils.build_table(*arguments, **options)
        self.reader.tables -= 1
        return table

    def read_as_code(self, first: int) -> None:
        block = self.state_machine.input_lines[first : self.state_machine.line_offset + 1]
        self.reader.verbatim(_numbered(block), "code")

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
        self.reader.verbatim([(index, match[0])], "code")
        return parsed

    def explicit_construct(self, match: re.Match[str]) -> Any:
        """Directives and substitutions are read here. Comments, targets and footnotes are left to docutils."""
        directive = DIRECTIVE.match(match.string)
        if directive is None:
            return self.docutils.explicit_construct(match)
        block, _, offset, blank_finish = self.state_machine.get_first_known_indented(directive.end(), strip_top=False)
        self.read_directive(directive[1].lower(), block, offset)
        return [], blank_finish

    def read_directive(self, name: str, block: StringList, offset: int) -> None:
        lines = _numbered(block)
        body = next((at for at, (_, line) in enumerate(lines) if at and not line), len(lines))
        options = next((at for at in range(body) if OPTION.match(block[at])), body)
        if CODE_BODY.fullmatch(name) and options == body:
            options = body = 1  # Code that follows at once, with no blank line, is still code.
        self.read_options(lines[options:body], name)
        if _PATH_ARGUMENT.fullmatch(name):
            self.reader.verbatim(lines[:options], "URLs")
        elif CODE_BODY.fullmatch(name) or _CODE_ARGUMENT.fullmatch(name):
            self.reader.verbatim(lines[:options], "code")
        else:
            self.nested_parse(block[:options], offset, nodes.container(), match_titles=True)
        if name == "raw" and "html" in block[0]:
            if extract := self.reader.extract(lines[body:]):
                self.reader.paragraphs += extract.in_file(_html_or_code(extract))
        elif CODE_BODY.fullmatch(name):
            self.reader.verbatim(lines[body:], "code")
        elif name == "csv-table":
            self.read_cells(self.reader.extract(lines[body:]))
        elif name == "toctree":
            for index, line in lines[body:]:
                titled = _TOCTREE_ENTRY.fullmatch(line)
                self.reader.verbatim([(index, titled[1] if titled else line)], "" if titled else "URLs")
        else:
            self.nested_parse(block[body:], offset + body, nodes.container(), match_titles=True)

    def read_options(self, lines: list[tuple[int, str]], directive: str) -> None:
        options: list[tuple[str, list[tuple[int, str]]]] = []
        for index, line in lines:
            if option := OPTION.match(line):
                options.append((option[1], [(index, line[option.end() :])]))
            else:
                options[-1][1].append((index, line))
        for name, value in options:
            if directive == "meta" or _SHOWN_OPTION.fullmatch(name):
                self.reader.prose(self.reader.extract(value), self)
            else:
                self.reader.verbatim(value, "code")

    def read_cells(self, rows: Extract | None) -> None:
        for cell in _CSV_CELL.finditer(rows.text) if rows else ():
            assert rows is not None
            text = ParagraphBuilder(rows)
            text.unescape(*cell.span(cell.lastindex or 0), _DOUBLED_QUOTE, lambda _: '"')
            for paragraph in rows.in_file(text.finish()):
                self.reader.prose(Extract(paragraph), self)


def _html_or_code(extract: Extract) -> list[Paragraph]:
    """Raw HTML may end in the middle of an element that a later directive closes."""
    from workbench.sources.formats.html import read_html

    try:
        return read_html(extract)
    except Blocked:
        text = ParagraphBuilder(extract)
        text.copy(0, len(extract.text), "code")
        return text.finish()


# Docutils finds a state by its class's name.
_STATES: list[Any] = [type(state.__name__, (_Reading, state), {}) for state in states.state_classes]
