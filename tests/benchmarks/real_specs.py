"""Whether slicing loses any text of real specs, by an extraction that shares no code with the readers.

Run as `python -m tests.benchmarks.real_specs FOLDER`, on a folder of docx, HWPX, xlsx, HTML and rst files.
A word is accounted for if it is in a heading, a rule, or a line that is skipped with a reason.
"""

import html
import re
import sys
import unicodedata
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import openpyxl

from workbench.model import Blocked
from workbench.sources.document import Document
from workbench.sources.formats import format_of
from workbench.sources.source import BinarySource, Source
from workbench.spec.slicing import slice_document


def stored_texts(path):
    if path.suffix == ".xlsx":
        rows = (row for sheet in openpyxl.load_workbook(path, data_only=True) for row in sheet.values)
        return [value for row in rows for value in row if isinstance(value, str)]
    if path.suffix in (".docx", ".hwpx"):
        with zipfile.ZipFile(path) as archive:
            names = [name for name in archive.namelist() if re.match(r"(word|Contents)/(?!glossary).*xml$", name)]
            roots = [ElementTree.fromstring(archive.read(name)) for name in names]
        holders = (one for root in roots for one in root.iter() if one.tag.endswith(("}t", "}delText")))
        return [text for one in holders for text in one.itertext()]
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".rst":
        return [re.sub(r"(?m)^ *(?:\.\. [\w:-]+::|\.\. _.*|:[\w-]+:.*)|:[\w:]+:(?=`)|<[^<>]*>(?=`)", " ", text)]
    return [html.unescape(re.sub(r"(?s)<(script|style)\b.*?</\1>|<[^<>]*>", " ", text))]


def lost_words(path):
    """The number of words, and those that are nowhere. Markup lines and header rows of text files excuse none."""
    format_ = format_of(path.name, str)
    source = BinarySource(path.name, path.read_bytes()) if format_.is_binary else Source(path.name, path.read_text())
    slices = slice_document(Document(source, format_))
    kept = [section.heading for section in slices.sections]
    kept += [f"{rule.context} {rule.mark} {rule.text}" for rule in slices.rules]
    skipped = (one for one in slices.skipped if one.reason != "markup")
    kept += [source.line(number) for number in {n for one in skipped for n in range(one.line, one.end_line + 1)}]
    shown = unicodedata.normalize("NFC", html.unescape(" ".join(kept))).replace("~~", "")
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", " ".join(stored_texts(path))))
    return slices, len(words), sorted(word for word in set(words) if word not in shown)


def main(folder):
    for path in sorted(Path(folder).iterdir()):
        try:
            slices, words, lost = lost_words(path)
        except Blocked as error:
            print(f"{path.name}: BLOCKED, {error.detail}")
        else:
            print(f"{path.name}: {words} words, {len(slices.rules)} rules, {len(lost)} lost {' '.join(lost[:8])}")


if __name__ == "__main__":
    main(sys.argv[1])
