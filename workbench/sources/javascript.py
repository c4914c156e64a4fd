"""The text in JavaScript and JSX, as MDX holds it. Tree-sitter parses it; nothing is run."""

import re

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

from workbench.sources.html_names import BLOCK_ELEMENT, URL_ATTRIBUTE
from workbench.sources.paragraph_builder import ParagraphBuilder
from workbench.sources.paragraphs import Paragraph
from workbench.sources.source import ByteOffsets, Source

_LANGUAGE = Language(tree_sitter_javascript.language())
_KEY_PROP = re.compile(r"class(?:Name)?|id|key|style|type|icon|variant|groupId|target|rel|color|lang|language")
_CONTROLS = {"n": "\n", "t": "\t", "r": "\r", "b": "", "f": " ", "v": " ", "0": "", "\n": ""}
_ESCAPE = re.compile(
    r"\\(?:u(?P<high>[dD][89abAB][\da-fA-F]{2})\\u(?P<low>[dD][c-fC-F][\da-fA-F]{2})"
    r"|u\{(?P<braced>(?:10|[\da-fA-F])?[\da-fA-F]{1,4})\}|u(?P<unit>[\da-fA-F]{4})|x(?P<byte>[\da-fA-F]{2})|(?s:.))"
)


def prop_label(name: str) -> str:
    """What a prop's text is, if it is no prose. A component may show any prop, so none is left out."""
    if URL_ATTRIBUTE.fullmatch(name):
        return "URLs"
    return "keys" if _KEY_PROP.fullmatch(name) else ""


def _unescaped(escape: re.Match[str]) -> str:
    if escape["high"]:
        return bytes.fromhex(escape["high"] + escape["low"]).decode("utf-16-be")
    if digits := escape["braced"] or escape["unit"] or escape["byte"]:
        return chr(int(digits, 16)).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return _CONTROLS.get(escape[0][1], escape[0][1])


class Script:
    """A range of a file, parsed as statements or, if it is in braces, as one JSX expression."""

    def __init__(self, source: Source, start: int, end: int) -> None:
        code = source.text[start:end]
        before, after = ("<>", "</>") if code.startswith("{") else ("", "")
        # The grammar refuses a bare & in JSX. A | is valid wherever & is, and the text is taken from the file.
        self._offsets = ByteOffsets(before + code.replace("&", "|") + after)
        self._shift = start - len(before)
        self._root = Parser(_LANGUAGE).parse(self._offsets.data).root_node
        self.is_valid = not self._root.has_error
        self._source, self._start, self._end = source, start, end

    def paragraphs(self, label: str = "") -> list[Paragraph]:
        """Strings and JSX text are prose, or else what `label` says; the rest is code. Comments are dropped."""
        text = ParagraphBuilder(self._source)
        self._add(text, self._root, label)
        return [one for one in text.finish() if re.search(r"[^\s{}]", one.text)]

    def _span(self, node: Node) -> tuple[int, int]:
        start, end = (self._offsets.character(at) + self._shift for at in node.byte_range)
        return max(start, self._start), min(end, self._end)

    def _add(self, text: ParagraphBuilder, node: Node, label: str, *, is_child: bool = False) -> None:
        """`is_child` is for what stands between JSX tags, where braces and quotes are not shown."""
        kind, (start, end) = node.type, self._span(node)
        if kind == "comment":
            return
        if kind == "string" and node.parent is not None:
            if node.parent.type == "import_statement" or node.parent.child_by_field_name("key") == node:
                label = "code"
            self._add_string(text, start, end, label, quoted=not is_child)
        elif kind == "template_string":
            for part in node.named_children:
                self._add(text, part, label)
        elif kind in ("string_fragment", "escape_sequence"):
            _add_escaped(text, start, end, label)
        elif kind in ("jsx_opening_element", "jsx_closing_element", "jsx_self_closing_element"):
            self._add_tag(text, node)
        elif kind == "jsx_element":
            self._add_element(text, node, label)
        elif kind == "jsx_expression":
            for child in node.named_children:
                self._add(text, child, label, is_child=True)
        else:
            for child in node.children:
                child_start, child_end = self._span(child)
                text.copy(start, child_start, "code")
                self._add(text, child, label)
                start = child_end
            text.copy(start, end, "code")

    def _add_string(self, text: ParagraphBuilder, start: int, end: int, label: str, *, quoted: bool) -> None:
        text.copy(start, start + quoted, "code")
        _add_escaped(text, start + 1, end - 1, label)
        text.copy(end - quoted, end, "code")

    def _add_element(self, text: ParagraphBuilder, element: Node, label: str) -> None:
        at = self._span(element)[0]
        for child in element.children:
            if child.type != "jsx_text":
                start, end = self._span(child)
                text.copy_html(at, max(at, start))
                self._add(text, child, label)
                at = end

    def _add_tag(self, text: ParagraphBuilder, tag: Node) -> None:
        name = tag.child_by_field_name("name")
        element = (name.text or b"").decode() if name else ""
        if BLOCK_ELEMENT.fullmatch(element):
            text.flush()
        elif element == "br":
            text.add(" ", *self._span(tag))
        for prop in tag.children_by_field_name("attribute"):
            key, value = prop.children[0], prop.named_children[-1] if prop.named_children else prop
            label = prop_label((key.text or b"").decode())
            start, end = self._span(value)
            if value.type == "string":
                text.add_attribute(start + 1, end - 1, label)
            elif value != key:
                apart = ParagraphBuilder(self._source)
                self._add(apart, value, label)
                text.paragraphs += apart.finish()


def _add_escaped(text: ParagraphBuilder, start: int, end: int, label: str) -> None:
    for escape in _ESCAPE.finditer(text.source.text, start, end):
        text.copy(start, escape.start(), label)
        text.add(_unescaped(escape), *escape.span(), label)
        start = escape.end()
    text.copy(start, end, label)
