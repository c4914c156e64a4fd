"""Random text, stored by a library other than ours, is read back as it was, each phrase at its own place."""

import json

import javaproperties
import polib
import pytest
from fluent.syntax import FluentSerializer, ast
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from translate.storage import aresource, properties, xliff, xliff2

from workbench.matching import Haystack, MatchRules, TokenMatcher
from workbench.sources.decoding import decode
from workbench.sources.document import Document
from workbench.sources.formats import format_of

PHRASE = "Q무조건 환불Z"
WORDS = st.lists(
    st.sampled_from(
        ["a", "가나다", "😀", "é", "it's", '"', "\\", "n", "u00", " ", "\n", "\t", "&", ">", "#", "=", ":", ";"]
    ),
    max_size=25,
).map("".join)


def po(text):
    catalog = polib.POFile(wrapwidth=20)
    catalog.append(polib.POEntry(msgid="k", msgstr=text))
    return str(catalog).encode()


def toolkit(kind):
    def write(text):
        store = kind()
        dialect = {"personality": store.personality.name} if isinstance(store, properties.propfile) else {}
        unit = store.UnitClass("source", **dialect)
        store.addunit(unit)
        unit.setid("k")
        unit.target = text
        return bytes(store)

    return write


def fluent(text):
    pattern = ast.Pattern([ast.TextElement(text)])
    return FluentSerializer().serialize(ast.Resource([ast.Message(ast.Identifier("k"), pattern)])).encode()


def xml(text):
    root = etree.Element("k")
    root.text = text
    return etree.tostring(root)


WRITERS = [
    ("a.po", po),
    ("a.properties", lambda text: javaproperties.dumps({"k": text}, timestamp=False).encode()),
    ("a.properties", toolkit(properties.javafile)),
    ("a.xml", toolkit(aresource.AndroidResourceFile)),
    ("a.strings", toolkit(properties.stringsfile)),
    ("a.xlf", toolkit(xliff.xlifffile)),
    ("a.xlf", toolkit(xliff2.Xliff2File)),
    ("a.ftl", fluent),
    ("a.xml", xml),
    ("a.arb", lambda text: json.dumps({"k": text}).encode()),
    ("a.xcstrings", lambda text: json.dumps({"strings": {"k": {"stringUnit": {"value": text}}}}).encode()),
    ("a.jsonl", lambda text: json.dumps({"k": text}).encode()),
]


@pytest.mark.parametrize(("name", "write"), WRITERS)
@settings(max_examples=40)
@given(before=WORDS, after=WORDS)
def test_a_planted_phrase_is_found_at_its_place(name, write, before, after):
    text = f"a{before}{PHRASE}{after}a"
    source = decode(name, write(text))
    document = Document(source, format_of(name, lambda: source.text))
    ((value, hit),) = TokenMatcher([PHRASE], MatchRules()).search(Haystack.of(document))
    assert value.text.split() == text.split()
    assert value.places.file_range(hit.start, hit.end) == (source.text.index("Q"), source.text.index("Z") + 1)
