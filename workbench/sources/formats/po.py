"""gettext catalogs. Their libraries give an entry's first line at most, so the places come from a reader of our own."""

import re
from typing import ClassVar

from workbench.model import Blocked, Cause
from workbench.model.message import Message
from workbench.sources.escapes import CONTROLS, EscapedText, backslashed
from workbench.sources.formats.catalog import Catalog, CatalogFormat
from workbench.sources.nodes import Node
from workbench.sources.source import Source

_STRING = r'"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"'
_TEXT = rf"{_STRING}(?:\s*+{_STRING})*+"
_FORM = r"msgstr\s*\[\s*\d+\s*\]\s*"
# Each part is optional, so that a broken entry matches as far as it is right.
_ENTRY = re.compile(
    r"(?P<comment>#(?!~)[^\n]*+(?:\n#(?!~)[^\n]*+)*+)?\s*+(?P<entry>(?P<old>#~[^\n]*+(?:\n#~[^\n]*+)*+)|"
    rf"(?:msgctxt\s*(?P<context>{_TEXT})\s*+)?(?:msgid\s*(?P<id>{_TEXT})\s*+"
    rf"(?:msgstr\s*(?P<text>{_TEXT})|(?:msgid_plural\s*(?P<plural>{_TEXT}))?(?P<forms>(?:\s*+{_FORM}{_TEXT})++)?))?)\s*+",
    re.DOTALL,
)
_TEXTS = re.compile(_TEXT, re.DOTALL)
_FUZZY = re.compile(r"^#,(?:.*,)?[ \t]*fuzzy[ \t]*(?:,|$)", re.MULTILINE)
_OLD_TEXTS = re.compile(rf"{_STRING}(?:\s*+#~[ \t]*{_STRING})*+")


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
        catalog, is_template = Catalog(source), source.path.lower().endswith(".pot")
        at = len(source.text) - len(source.text.lstrip())
        while at < len(source.text) and (entry := _ENTRY.match(source.text, at)):
            at = entry.end()
            if entry.start("comment") >= 0:
                catalog.note(*entry.span("comment"))
            if entry.start("text") >= 0 or entry.start("forms") >= 0:
                _add(catalog, entry, is_template)
            elif entry["old"]:
                _add_obsolete(catalog, *entry.span("old"))
            elif entry["entry"] or not entry["comment"]:
                raise _malformed(source, at)
        return catalog.roots()

    def escape(self, text: str, value: Node) -> str:
        return backslashed(text).replace(" ", ' "\n"')


def _malformed(source: Source, at: int) -> Blocked:
    detail = Message("not valid PO: an entry needs a msgid and then a msgstr, each with its text in closed quotes")
    at = min(at, len(source.text.rstrip()))
    return Blocked(Cause.MALFORMED, detail, source.locate(at, at))


def _add(catalog: Catalog, entry: re.Match[str], is_template: bool) -> None:
    source = catalog.source
    originals = [_Text.at(source, *entry.span("id"))]
    if entry["plural"]:
        originals.append(_Text.at(source, *entry.span("plural")))
    if entry["forms"]:
        translations = [_Text.at(source, *one.span()) for one in _TEXTS.finditer(source.text, *entry.span("forms"))]
    else:
        translations = [_Text.at(source, *entry.span("text"))]
    key = originals[0].text
    fields: dict[str, Node] = {}
    if entry["context"]:
        fields["context"] = context = _Text.at(source, *entry.span("context"))
        key = f"{context.text}: {key}"
    is_translated = translations[0].text or any(one.text for one in translations)
    if not key:
        fields["other"] = translations[0]
        translations[0].unsearched = Message("headers")
    elif is_template and not is_translated:  # It has one language.
        fields["text"] = catalog.texts(originals, key)
    else:
        fields["source"], fields["text"] = catalog.one_or_list(originals), catalog.texts(translations, key)
        if not is_translated:
            fields["source"].unsearched = Message("source texts with no translation")
    is_fuzzy = any(map(_FUZZY.search, catalog.comments))
    catalog.add(key, entry.span("entry"), fields, is_in_use=not is_fuzzy)


def _add_obsolete(catalog: Catalog, start: int, end: int) -> None:
    source = catalog.source
    if texts := [_Text.at(source, *one.span()) for one in _OLD_TEXTS.finditer(source.text, start, end)]:
        catalog.add(f"#~ {texts[0].text}", (start, end), {"obsolete": catalog.one_or_list(texts)})
