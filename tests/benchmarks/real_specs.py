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

from workbench.model import Blocked
from workbench.sources.document import Document
from workbench.sources.formats import format_of
from workbench.sources.outlines.blocks import blocks_in
from workbench.sources.outlines.html import html_outline
from workbench.sources.source import BinarySource, Source
from workbench.spec.slicing import slice_document


def stored_texts(path):
    if path.suffix in (".docx", ".hwpx", ".xlsx"):
        with zipfile.ZipFile(path) as archive:
            names = [name for name in archive.namelist() if re.match(r"(word|Contents|xl)/(?!glossary).*xml$", name)]
            roots = [ElementTree.fromstring(archive.read(name)) for name in names]
        holders = (one for root in roots for one in root.iter() if one.tag.endswith(("}t", "}delText")))
        return [re.sub("_x00[01][0-9A-F]_", " ", text) for one in holders for text in one.itertext()]
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".rst":
        return [re.sub(r"(?m)^ *(?:\.\. [\w:-]+::|\.\. _.*|:[\w-]+:.*)|:[\w:]+:(?=`)|<[^<>]*>(?=`)", " ", text)]
    return [html.unescape(re.sub(r"(?s)<(script|style)\b.*?</\1>|<[^<>]*>", " ", text))]


def lost_words(path):
    """The number of words, and those that are nowhere. Markup lines excuse none."""
    format_ = format_of(path.name, str)
    source = BinarySource(path.name, path.read_bytes()) if format_.is_binary else Source(path.name, path.read_text())
    slices = slice_document(Document(source, format_))
    kept = [section.heading for section in slices.sections]
    kept += [f"{rule.context} {rule.mark} {rule.text}" for rule in (*slices.rules, *slices.optional)]
    if path.suffix == ".html":  # An export is often one line, so a skipped line would excuse all of it.
        kept += [block.text for block in blocks_in(html_outline(source)) if block.aside not in ("", "markup")]
        reasons = {one.reason for one in slices.skipped}
        for reason, element in (("header-row", r"<th\b.*?</th>"), ("toc", r'<a [^<>]*href="#.*?</a>')):
            kept += [re.sub("<[^<>]*>", "", one) for one in re.findall(element, source.text) if reason in reasons]
    else:
        skipped = (one for one in slices.skipped if one.reason != "markup")
        kept += [source.line(number) for number in {n for one in skipped for n in range(one.line, one.end_line + 1)}]
    shown = re.sub(r"~~|[_^]\(", "", unicodedata.normalize("NFKC", html.unescape(" ".join(kept))))
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", " ".join(stored_texts(path))))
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
