"""The strings of a file as readers other than ours give them."""

import json
import re

import polib
from fluent.syntax import FluentParser, visitor
from lxml import etree
from translate.storage import aresource, properties, xliff, xliff2


def texts_in(data, keep=lambda key: True, key=None):
    if isinstance(data, dict):
        return [text for name, value in data.items() for text in texts_in(value, keep, name)]
    if isinstance(data, list):
        return [text for value in data for text in texts_in(value, keep, key)]
    return [data] if isinstance(data, str) and keep(key) else []


def targets(store):
    found = (unit.target for unit in store.units if unit.target)
    return [str(text) for target in found for text in getattr(target, "strings", [target])]


def values(store):
    return [unit.source for unit in store.units]


def po(path):
    entries = (entry for entry in polib.pofile(str(path)) if not entry.obsolete)
    return [text for entry in entries for text in entry.msgstr_plural.values() or [entry.msgstr]]


def apple(path):
    data = path.read_bytes()
    reader = properties.stringsfile if data[:2] in (b"\xff\xfe", b"\xfe\xff") else properties.stringsutf8file
    return values(reader.parsestring(data))


def either_xliff(path):
    data = path.read_bytes()
    return targets((xliff2.Xliff2File if b"xliff:document:2" in data else xliff.xlifffile).parsestring(data))


def fluent(path):
    found = []

    class Texts(visitor.Visitor):
        def visit_TextElement(self, node):
            found.append(node.value)

    Texts().visit(FluentParser(with_spans=False).parse(path.read_text("utf-8")))
    return found


def arb(path):
    """The words of ICU's own syntax are cut out."""
    messages = (text for key, text in json.loads(path.read_bytes()).items() if not key.startswith("@"))
    return [re.sub(r"\{\s*\w+\s*,[^{]*\{|\}\s*[=\w]+\s*\{", "|", text) for text in messages]


def xml(path):
    root = etree.fromstring(path.read_bytes())
    return [str(text) for text in root.xpath("//text() | //@*")]


READERS = {
    "po": po,
    "properties": lambda path: values(properties.javautf8file.parsestring(path.read_bytes())),
    "android": lambda path: targets(aresource.AndroidResourceFile.parsestring(path.read_bytes())),
    "strings": apple,
    "xcstrings": lambda path: texts_in(json.loads(path.read_bytes()), lambda key: key == "value"),
    "arb": arb,
    "xliff": either_xliff,
    "fluent": fluent,
    "jsonl": lambda path: texts_in([json.loads(line) for line in path.read_bytes().splitlines()]),
    "xml": xml,
}
