"""gettext catalogs. Their libraries give an entry's first line at most, so the places come from a reader of our own."""

import re
from collections.abc import Iterator
from typing import ClassVar

from workbench.model import Blocked, Cause
from workbench.sources.catalog import Catalog, CatalogFormat
from workbench.sources.escapes import CONTROLS, EscapedText, backslashed
from workbench.sources.nodes import Node, Scalar
from workbench.sources.source import Source

_KEYWORD = r"msgctxt|msgid_plural|msgid|msgstr(?:\s*\[\s*\d+\s*\])?"
_STRING = r'"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"'
_PART = re.compile(
    rf"\s*+(?:(?P<keyword>{_KEYWORD})\s*(?P<text>{_STRING}(?:\s*+{_STRING})*+)"
    rf"|(?P<old>#~)[ \t]*(?P<old_keyword>{_KEYWORD})\s*(?P<old_text>{_STRING}(?:\s*+#~[ \t]*{_STRING})*+)"
    r"|(?P<comment>#[^\n]*+(?:\n#(?!~)[^\n]*+)*+)|(?P<stray>\S))",
    re.DOTALL,
)
_MAY_FOLLOW = {
    "": ("msgctxt", "msgid"),
    "msgctxt": ("msgid",),
    "msgid": ("msgid_plural", "msgstr"),
    "msgid_plural": ("msgstr[",),
    "msgstr": ("msgctxt", "msgid"),
    "msgstr[": ("msgstr[", "msgctxt", "msgid"),
}


class _Text(EscapedText):
    __slots__ = ()
    escapes = re.compile(r'"[\s#~]*"|(?P<bytes>(?:\\[0-3]?[0-7]{1,2}|\\x[0-9a-fA-F]{1,2})+)|\\(?P<char>.)', re.DOTALL)

    @staticmethod
    def meaning(escape: re.Match[str]) -> str:
        if numbers := escape["bytes"]:
            data = bytes(int(one[1:], 16) if one[0] == "x" else int(one, 8) for one in numbers.split("\\")[1:])
            return data.decode(errors="replace")
        char = escape["char"]
        return "" if char in (None, "\n") else CONTROLS.get(char, char)


class PoFormat(CatalogFormat):
    suffixes: ClassVar[tuple[str, ...]] = ("po", "pot")
    quote = '"'

    def read(self, source: Source) -> list[Node]:
        catalog = Catalog(source)
        entry: list[re.Match[str]] = []
        for part, ends_entry in _parts(source):
            if ends_entry:
                _add(catalog, entry)
                entry = []
            if part["comment"]:
                catalog.note(*part.span("comment"))
            else:
                entry.append(part)
        _add(catalog, entry)
        return catalog.roots()

    def escape(self, text: str, value: Node) -> str:
        return backslashed(text).replace(" ", ' "\n"')


def _parts(source: Source) -> Iterator[tuple[re.Match[str], bool]]:
    """Each comment and each keyword with its text, and whether the entry before it is complete."""
    last, at = "", 0
    for part in _PART.finditer(source.text.rstrip()):
        if part["stray"]:
            detail = "not valid PO: expected a comment, or a keyword such as msgstr and a text in closed quotes"
            raise Blocked(Cause.MALFORMED, detail, source.locate(*part.span("stray")))
        keyword = part["keyword"] or part["old_keyword"] or ""
        keyword = "msgstr[" if keyword.endswith("]") else keyword
        if part["keyword"]:
            at = part.start("keyword")
            if keyword not in _MAY_FOLLOW[last]:
                raise _out_of_order(source, at, last)
            yield part, keyword in _MAY_FOLLOW[""] and last != "msgctxt"
            last = keyword
        elif last and not last.startswith("msgstr"):
            raise _out_of_order(source, at, last)
        else:
            yield part, bool(last) or not keyword.startswith(("msgstr", "msgid_"))
            last = ""
    if last and not last.startswith("msgstr"):
        raise _out_of_order(source, at, last)


def _out_of_order(source: Source, at: int, last: str) -> Blocked:
    expected = " or ".join(_MAY_FOLLOW[last]).replace("[", "[N]")
    return Blocked(Cause.MALFORMED, f"not valid PO: expected {expected} here", source.locate(at, at))


def _add(catalog: Catalog, parts: list[re.Match[str]]) -> None:
    if not parts:
        return
    source, first = catalog.source, parts[0]
    span = (first.start("keyword" if first["keyword"] else "old"), parts[-1].end())
    if not first["keyword"]:
        texts = [_Text.at(source, *part.span("old_text")) for part in parts]
        catalog.add(f"#~ {texts[0].text}", span, {"obsolete": catalog.one_or_list(texts)})
        return
    fields: dict[str, Node] = {}
    originals: list[Scalar] = []
    translations: list[Scalar] = []
    prefix = ""
    for part in parts:
        text = _Text.at(source, *part.span("text"))
        if part["keyword"] == "msgctxt":
            fields["context"], prefix = text, f"{text.text}: "
        else:
            (translations if part["keyword"].startswith("msgstr") else originals).append(text)
    key = prefix + originals[0].text
    if not key:
        fields["other"] = translations[0]
        translations[0].unsearched = "headers"
    elif source.path.lower().endswith(".pot") and not any(one.text for one in translations):
        fields["text"] = catalog.texts(originals, key)  # A template has one language.
    else:
        fields["source"], fields["text"] = catalog.one_or_list(originals), catalog.texts(translations, key)
        if not any(one.text for one in translations):
            fields["source"].unsearched = "source texts with no translation"
    catalog.add(key, span, fields)
