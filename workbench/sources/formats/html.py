"""HTML as a browser shows it. The standard library's parser finds the tags, because it says where each one is."""

import re
from collections import Counter
from collections.abc import Sequence
from html.parser import HTMLParser

from workbench.model import Blocked, Cause
from workbench.model.message import Message
from workbench.sources.building import TextBuilder
from workbench.sources.edits import Planted, plant_at
from workbench.sources.formats.text import MarkedUpFormat
from workbench.sources.html_names import (
    BLOCK_ELEMENT,
    CODE_ELEMENTS,
    ENDED_BY_NEXT,
    MARKUP_ATTRIBUTE,
    MAYBE_SHOWN_ATTRIBUTE,
    SHOWN_ATTRIBUTE,
    URL_ATTRIBUTE,
    VOID_ELEMENT,
)
from workbench.sources.paragraph_builder import ParagraphBuilder
from workbench.sources.paragraphs import COMMENTS, HIDDEN, Paragraph
from workbench.sources.sizes import check_count
from workbench.sources.source import Source

_MARK = re.compile(r"""[<&]|=["']""")
_ATTRIBUTE = re.compile(r"""([^\s/>=]++)(?:\s*+=\s*+(?:"([^"]*)"|'([^']*)'|([^\s>]*)))?""")
_COMMENT_END = re.compile(r"--!?>")
_SHOWN_META = re.compile(r"description|title|keywords|author|name|alt", re.IGNORECASE)
_WORDS = re.compile(r"[^\W\d] [^\W\d]|[^\x00-\x7f]")
_SCRIPT_PART = re.compile(
    r"""(?P<comment>(?<![^\s;{}>])(?://.*|/\*(?s:.*?)(?:\*/|\Z)|<!--(?s:.*?)(?:-->|\Z)))"""
    r"""|"(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?"""
)
_TEMPLATE_COMMENT = re.compile(
    r"\{#(?:[^#{]|#(?!\})|\{(?!#))*+#\}|\{\{!--(?s:.*?)(?:--\}\}|\Z)|\{\{-? ?/\*(?s:.*?)(?:\*/ ?-?\}\}|\Z)"
    r"|\{%-? *comment\b(?s:.*?)(?:endcomment *-?%\}|\Z)"
)
_HIDING_STYLE = re.compile(r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.IGNORECASE)
_STRING = re.compile(r""""(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'|`(?:\\.|[^`\\])*+`""", re.DOTALL)
_SCRIPTS = ("script", "style")


class HtmlFormat(MarkedUpFormat):
    suffixes = ("html", "htm", "xhtml")
    has_syntax = True
    stray = "<!--"
    inline_markup = ("<abbr>", "</abbr><!-- -->")

    def paragraphs(self, source: Source) -> list[Paragraph]:
        return read_html(source, with_tags=True)

    def plant_paragraphs(self, source: Source, phrases: Sequence[str], before: str, after: str) -> Planted:
        around = (f"<p>{before}", f"{after}</p>\n<p>{before}", f"{after}</p>\n")
        return plant_at(source, (0, 0), phrases, around, self.stored)


def read_html(source: Source, *, with_tags: bool = False) -> list[Paragraph]:
    check_count(source, _MARK, Message("tags, attributes and entities"))
    reader = _HtmlReader(source)
    paragraphs = reader.read()
    return [*paragraphs, reader.tags.build(_Tags)] if with_tags and reader.tags else paragraphs


class _Tags(Paragraph):
    """The start tags of a file as they are typed, for a gate that is about markup, as with `<font` or `onclick=`."""

    __slots__ = ()

    def counts(self, start: int, end: int) -> bool:
        return "<" in self.text[start:end] or "=" in self.text[start:end]

    def shows(self, start: int, end: int) -> bool:
        """The value of a `data-*` attribute or of a handler is for scripts."""
        tag_start = self.text.rfind("\n\n<", 0, start) + 1
        for attribute in _ATTRIBUTE.finditer(self.text, tag_start):
            if attribute.end() >= end:
                return start < attribute.end(1) or not attribute[1].lower().startswith(("data-", "on"))
        return True


class _Code(Paragraph):
    """A script, a style sheet or a handler. Its names can meet a requirement, and the text of its strings cannot."""

    __slots__ = ()

    def shows(self, start: int, end: int) -> bool:
        string = next((one for one in _STRING.finditer(self.text) if one.end() > start), None)
        return string is None or not string.start() < start < end < string.end()


class _HtmlReader(HTMLParser):
    """Text is taken from the file between one event and the next, since the parser gives it without its places."""

    CDATA_CONTENT_ELEMENTS = (*_SCRIPTS, "textarea", "title")  # type: ignore[misc]

    def __init__(self, source: Source) -> None:
        super().__init__()
        self.source = source
        self.text = ParagraphBuilder(source)
        self.ruby = ParagraphBuilder(source)
        """Readings above the text, which split no word."""
        self.tags = TextBuilder(source)
        self.open: Counter[str] = Counter()
        self.hiding: tuple[str, int] | None = None
        """The outermost hidden element: its name, and how many of that name were open outside it."""
        self.data_start: int | None = None
        self.last_tag_start = 0
        self.template_comments = _TEMPLATE_COMMENT.finditer(source.text)
        self.template_comment = next(self.template_comments, None)

    def read(self) -> list[Paragraph]:
        self.feed(self.source.text + "\n")
        if self.cdata_elem or self.rawdata.startswith("<"):
            at = self.last_tag_start if self.cdata_elem else self.at
            detail = Message(
                "not valid HTML: the tag or comment that begins here never ends, and would hide all below it"
            )
            raise Blocked(Cause.MALFORMED, detail, self.source.locate(at, at))
        self.close()
        self.take_data(len(self.source.text))
        self.text.paragraphs += self.ruby.finish()
        return self.text.finish()

    @property
    def at(self) -> int:
        line, column = self.getpos()
        starts = self.source.line_starts
        return starts[line - 1] + column if line <= len(starts) else len(self.source.text)

    def handle_data(self, data: str) -> None:
        if self.data_start is None:
            self.data_start = self.at

    def handle_comment(self, data: str) -> None:
        self.take_data(self.at)

    handle_decl = handle_pi = handle_comment  # type: ignore[assignment]

    def parse_comment(self, i: int, report: bool = True) -> int:
        """Versions of Python differ on where a comment ends. This is where a browser ends it."""
        self.take_data(i)
        end = _COMMENT_END.search(self.rawdata, i + 2)
        return end.end() if end else -1

    def parse_html_declaration(self, i: int) -> int:
        """A doctype, a CDATA section, or one of the conditions that office programs write."""
        self.take_data(i)
        if self.rawdata.startswith("<![CDATA[", i) and (end := self.rawdata.find("]]>", i)) > 0:
            self.text.copy(i + len("<![CDATA["), end)
            return end + len("]]>")
        return -1 if self.rawdata.startswith("<![CDATA[", i) else self.rawdata.find(">", i) + 1 or -1

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        start = self.last_tag_start = self.at
        end = start + len(self.get_starttag_text() or "")
        self.tags.copy(start, end, "code")
        self.tags.add("\n\n", end - 1, end, "code")
        self.pass_tag(tag)
        if self.hiding and self.hiding[0] == tag and tag in ENDED_BY_NEXT:
            self.hiding = None
        is_hidden = bool(self.hiding) or _hides(tag, dict(attrs))
        if is_hidden and not self.hiding and not VOID_ELEMENT.fullmatch(tag):
            self.hiding = (tag, self.open[tag])
        self.open[tag] += 1
        if tag == "br":
            self.text.add(" ", start, start + 1)
        if attrs:
            values = dict(attrs)
            for attribute in _ATTRIBUTE.finditer(self.source.text, start + 1 + len(tag), end):
                group = attribute.lastindex or 1
                label = _attribute_label(tag, attribute[1].lower(), values)
                if group > 1 and label == "code":
                    code = ParagraphBuilder(self.source)
                    code.copy_html(*attribute.span(group), label)
                    self.add_code(code)
                elif group > 1 and label is not None:
                    self.text.add_attribute(*attribute.span(group), label or (HIDDEN if is_hidden else ""))

    def handle_endtag(self, tag: str) -> None:
        self.pass_tag(tag)
        self.open[tag] = max(0, self.open[tag] - 1)
        if self.hiding and self.hiding[0] == tag and self.open[tag] <= self.hiding[1]:
            self.hiding = None
        if tag in ("ruby", "rt", "rp"):
            self.open["rt"] = self.open["rp"] = 0
            self.ruby.flush()

    def pass_tag(self, tag: str) -> None:
        self.take_data(self.at)
        if BLOCK_ELEMENT.fullmatch(tag):
            self.text.flush()
            if not self.open["pre"]:  # An inline element that was left open makes no code of the blocks below.
                for name in (*CODE_ELEMENTS, "rt", "rp"):
                    self.open.pop(name, None)

    def take_data(self, end: int) -> None:
        start, self.data_start = self.data_start, None
        if start is None:
            return
        if any(self.open[name] for name in _SCRIPTS):
            self.script(start, end)
            return
        text = self.ruby if self.open["rt"] or self.open["rp"] else self.text
        label = "code" if any(self.open.get(name) for name in CODE_ELEMENTS) else HIDDEN if self.hiding else ""
        while (comment := self.template_comment) and comment.start() < end:
            if comment.end() > start:
                text.copy_html(start, max(start, comment.start()), label)
                text.copy_html(max(start, comment.start()), start := min(end, comment.end()), COMMENTS)
            if comment.end() > end:
                break
            self.template_comment = next(self.template_comments, None)
        text.copy_html(start, end, label, keep_blanks=bool(self.open["pre"]))

    def script(self, start: int, end: int) -> None:
        """A script may put its strings on the page, so it is searched as code, less its comments."""
        code = ParagraphBuilder(self.source)
        for part in _SCRIPT_PART.finditer(self.source.text, start, end):
            if part["comment"]:
                code.copy(start, part.start(), "code")
                start = part.end()
        code.copy(start, end, "code")
        self.add_code(code)

    def add_code(self, code: ParagraphBuilder) -> None:
        if code and not (paragraph := code.build(_Code)).text.isspace():
            self.text.paragraphs.append(paragraph)


def _hides(tag: str, values: dict[str, str | None]) -> bool:
    return tag == "template" or "hidden" in values or bool(_HIDING_STYLE.search(values.get("style") or ""))


def _attribute_label(tag: str, name: str, values: dict[str, str | None]) -> str | None:
    """Blank for text that a reader is shown, what it is if it is no prose, and None if it is only markup."""
    if SHOWN_ATTRIBUTE.fullmatch(name):
        return ""
    if URL_ATTRIBUTE.fullmatch(name):
        return "URLs"
    if name == "value" and tag == "input":
        return "keys" if (values.get("type") or "").lower() in ("hidden", "checkbox", "radio") else ""
    if name == "content" and tag == "meta":
        return "" if _SHOWN_META.search(values.get("name") or values.get("property") or "") else "code"
    if name.startswith("on") or name == "srcdoc":
        return "code"
    is_for_scripts = name.startswith("data-") or ("-" in tag and not MARKUP_ATTRIBUTE.fullmatch(name))
    if is_for_scripts and _WORDS.search(values.get(name) or ""):
        return HIDDEN
    return HIDDEN if MAYBE_SHOWN_ATTRIBUTE.fullmatch(name) else None
