"""MDX. Its JSX and JavaScript are read and taken out, and what is left is read as Markdown."""

import re
from itertools import chain, islice

from workbench.model import Blocked, Cause
from workbench.model.message import Message
from workbench.sources import limits
from workbench.sources.building import TextBuilder
from workbench.sources.extracts import Extract
from workbench.sources.formats.front_matter import read_front_matter
from workbench.sources.formats.markdown import MarkdownFormat, read_markdown
from workbench.sources.html_names import BLOCK_ELEMENT, CODE_ELEMENTS
from workbench.sources.javascript import Script, prop_label
from workbench.sources.paragraph_builder import ParagraphBuilder
from workbench.sources.paragraphs import Paragraph
from workbench.sources.sizes import check_count
from workbench.sources.source import Source

_MARK = re.compile(r"[\n{}<`$]")
_CONSTRUCT = re.compile(
    r"(?P<fence>^(?P<margin>(?:[ \t>]|[-+*] |\d{1,9}[.)] )*+)"
    r"(?P<ticks>`{3,}+(?!.*`)|~{3,}+|\$\$(?=[ \t]*$))(?P<info>.*)\n?)"
    r"|(?P<module>(?:\A|(?<=\n))(?:import|export) )|(?P<indent>^[ \t]+)"
    r"|(?P<literal>\\.|(?P<span>`++)(?:[^`\n]|\n(?![ \t]*\n)|(?!(?P=span)(?!`))`++){1,2000}+(?P=span)|`+"
    r"|\$(?![\s{])(?:[^$\n<`{]|\{(?!/\*)){1,300}+(?<=\S)\$)"
    r"|(?P<comment><!--)|(?P<expression>\{)|(?P<tag></?(?P<name>[A-Za-z_][\w.-]*+(?=[\s/>])|(?=>)))",
    re.MULTILINE,
)
_PROP = re.compile(
    r"""\s*+(?:(?P<end>/?\s*>)|(?P<spread>\{)|(?P<name>[^\s=<>/{}"'`]++)"""
    r"""(?:\s*+=\s*+(?:"(?P<double>[^"]*+)"|'(?P<single>[^']*+)'|(?P<expression>\{)|(?P<bare>[^\s<>]++)))?)"""
)
_PLAIN_STRING = re.compile(r"""\{\s*(?:"([^"\\\n]*)"|'([^'\\\n]*)')\s*\}""")
_COMMENT = re.compile(r"\{\s*/\*(?:[^*]|\*(?!/))*+\*/\s*\}")
_BRACE = re.compile(r"[{}]")
_CLOSING = re.compile(r"\}")
_BLANK_LINE = re.compile(r"\n[ \t]*\n|\Z")
_VALUE = "\ufffc"
"""Stands where an expression puts its value, so that no phrase runs across it."""


class MdxFormat(MarkdownFormat):
    suffixes = ("mdx",)
    has_syntax = True
    stray = "\n{/*"
    inline_markup = ("<Term>", "</Term>{/* */}")

    def paragraphs(self, source: Source) -> list[Paragraph]:
        check_count(source, _MARK, Message("lines and MDX marks"))
        return _MdxReader(source).read()


class _MdxReader:
    """Each method for a construct reads it from its match, and returns where it ends."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.markdown = TextBuilder(source)
        self.apart = ParagraphBuilder(source)
        self.in_code = ""
        self.characters_left = limits.MDX_SCRIPT + 2 * len(source.text)

    def read(self) -> list[Paragraph]:
        self.apart.paragraphs, at = read_front_matter(self.source)
        while construct := _CONSTRUCT.search(self.source.text, at):
            self.markdown.copy(at, construct.start(), self.in_code)
            try:
                at = getattr(self, construct.lastgroup or "")(construct)
            except RecursionError:
                raise self.error(construct.start(), Message("this is nested too deeply"), Cause.TOO_LARGE) from None
        self.markdown.copy(at, len(self.source.text), self.in_code)
        if self.markdown:
            rest = Extract(self.markdown.build(Paragraph))
            self.apart.paragraphs += rest.in_file(one for one in read_markdown(rest) if one.text.strip(f"{_VALUE} "))
        return self.apart.finish()

    def error(self, at: int, detail: str, cause: Cause = Cause.MALFORMED) -> Blocked:
        return Blocked(cause, Message("not valid MDX: {detail}", detail=detail), self.source.locate(at, at + 1))

    def literal(self, match: re.Match[str]) -> int:
        self.markdown.copy(*match.span(), self.in_code)
        return match.end()

    def indent(self, match: re.Match[str]) -> int:
        """MDX has no indented code."""
        return match.end()

    def fence(self, match: re.Match[str]) -> int:
        ticks = match["ticks"]
        closing = re.compile(rf"^[ \t>]*{re.escape(ticks)}+[ \t]*$|\Z", re.MULTILINE)
        close = closing.search(self.source.text, match.end())
        assert close is not None
        for start, end in (match.span("info"), (match.end(), close.start())):
            self.apart.copy(start, end, "code")
            self.apart.flush()
        self.markdown.add("\n\n", match.start(), close.end())
        return close.end()

    def comment(self, match: re.Match[str]) -> int:
        """HTML's comment, which MDX 1 and Docusaurus allow."""
        end = self.source.text.find("-->", match.start() + 2)
        if end < 0:
            raise self.error(match.start(), Message("this comment never ends"))
        return end + 3

    def module(self, match: re.Match[str]) -> int:
        """An `import` or `export` ends at the first blank line before which it is whole. Else it is a sentence."""
        for number, blank in enumerate(_BLANK_LINE.finditer(self.source.text, match.start())):
            if number == limits.MDX_TRIES:
                break
            if (script := self.script(match.start(), blank.start())).is_valid:
                self.apart.paragraphs += script.paragraphs()
                return blank.start()
        return self.literal(match)

    def script(self, start: int, end: int) -> Script:
        self.characters_left -= end - start
        if self.characters_left < 0:
            raise self.error(start, Message("no end was found for the JavaScript that begins here"), Cause.TOO_LARGE)
        return Script(self.source, start, end)

    def expression(self, match: re.Match[str]) -> int:
        start = match.start()
        if comment := _COMMENT.match(self.source.text, start):
            return comment.end()
        if string := _PLAIN_STRING.match(self.source.text, start):
            for at in range(*string.span(string.lastindex or 1)):
                character = self.source.text[at]
                self.markdown.add(character if character.isalnum() else f"&#{ord(character)};", at, at + 1)
            return string.end()
        end = self.braces(start, "")
        self.markdown.add(_VALUE, start, end)
        return end

    def braces(self, start: int, label: str) -> int:
        """Read an expression. As in MDX's compiler, it ends at the first `}` before which it is whole."""
        depth, balanced = 0, None
        unbalanced: list[int] = []
        for brace in _BRACE.finditer(self.source.text, start):
            depth += 1 if brace[0] == "{" else -1
            if brace[0] == "}" and len(unbalanced) < limits.MDX_TRIES:
                unbalanced.append(brace.end())
            if depth == 0:
                balanced = brace.end()
                break
        later = (brace.end() for brace in islice(_CLOSING.finditer(self.source.text, balanced or start), 5))
        for end in chain([balanced] if balanced else [], unbalanced, later):
            if (script := self.script(start, end)).is_valid:
                self.apart.paragraphs += script.paragraphs(label)
                return end
        if balanced is None or "/*" in self.source.text[start:balanced]:
            raise self.error(
                start, Message("this {{ begins an expression that never ends. For the character itself, write \\{{")
            )
        self.apart.copy(start, balanced, label)  # A site's own syntax, such as a heading's {#id}.
        self.apart.flush()
        return balanced

    def tag(self, match: re.Match[str]) -> int:
        name, at, props = match["name"], match.end(), len(self.apart.paragraphs)
        while (prop := _PROP.match(self.source.text, at)) and not prop["end"]:
            label, at = prop_label(prop["name"] or ""), prop.end()
            if prop.lastgroup in ("spread", "expression"):
                at = self.braces(at - 1, label)
            elif prop.lastgroup and prop.lastgroup != "name":
                self.apart.add_attribute(*prop.span(prop.lastgroup), label)
        if prop is None:
            if name[:1].isupper() or len(self.apart.paragraphs) > props or at - match.end() > limits.MDX_TRIES * 10:
                raise self.error(match.start(), Message("this tag never ends. For the character itself, write \\<"))
            return self.literal(match)
        if BLOCK_ELEMENT.fullmatch(name):
            self.markdown.add("\n\n", match.start(), prop.end())
        elif name == "br":
            self.markdown.add(" ", match.start(), prop.end())
        if name in CODE_ELEMENTS:
            self.in_code = "" if "/" in match[0] + prop[0] else "code"
        return prop.end()
