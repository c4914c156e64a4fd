"""Whether the phrases that other readers give are found in real documents.

Run as `python -m tests.benchmarks.documents FOLDER`, with `pandoc` on the path.
"""

import html
import json
import re
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

import html5lib
import nbformat
import pysubs2

from workbench.matching import Haystack, MatchRules, TokenMatcher, fold
from workbench.model import Blocked
from workbench.sources.formats import formats_for
from workbench.sources.source import Source

APART = "\0"
INLINE = re.compile(
    r"[abiqsu]|em|strong|span|code|abbr|small|su[bp]|mark|cite|time|kbd|var|samp|font|label|dfn|del|ins"
)


def pandoc(text, format):
    command = ["pandoc", "--sandbox", "-f", format, "-t", "json"]
    return pandoc_text(
        json.loads(subprocess.check_output(command, input=text, text=True, stderr=subprocess.DEVNULL))["blocks"]
    )


def pandoc_text(node):
    """Less Sphinx's roles and tables of contents, which pandoc does not read, and the titles that it makes up."""
    if isinstance(node, list):
        return "".join(map(pandoc_text, node))
    match (node.get("t"), node.get("c")) if isinstance(node, dict) else ("", None):
        case "", _:
            return ""
        case "Str", text:
            return text
        case "Space" | "SoftBreak" | "LineBreak", _:
            return " "
        case "Code", [[_, classes, _], text]:
            return APART if "interpreted-text" in classes else text
        case "CodeBlock", [_, text]:
            return APART + text.replace("\n", APART) + APART
        case "Div", [[_, classes, _], _] if {"title", "toctree"} & set(classes):
            return APART
        case "Emph" | "Strong" | "Link" | "Span", inner:
            return pandoc_text(inner)
        case _, inner:
            return APART + pandoc_text(inner).removesuffix(" :") + APART


def page_text(element):
    if not isinstance(element.tag, str) or element.tag in ("script", "style"):
        return ""
    if element.tag == "br":
        return " "
    text = (element.text or "") + "".join(page_text(child) + (child.tail or "") for child in element)
    return text if INLINE.fullmatch(element.tag) else APART + text + APART


def page(text):
    root = html5lib.parse(text, namespaceHTMLElements=False)
    shown = [one.get(name, "") for one in root.iter() for name in ("alt", "title", "placeholder")]
    return APART.join([page_text(root), *shown])


def notebook(text):
    cells = nbformat.reads(text, 4).cells
    outputs = [one for cell in cells for one in cell.get("outputs", [])]
    code = [cell.source for cell in cells if cell.cell_type != "markdown"]
    code += [one.get("text") or one.get("data", {}).get("text/plain", "") for one in outputs]
    prose = "\n\n<!-- -->\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    return "\n".join(code).replace("\n", APART) + APART + pandoc(prose, "gfm")


READERS = {
    "html": page,
    "notebook": notebook,
    "rst": lambda text: pandoc(text, "rst"),
    "subtitles": lambda text: APART.join(cue.plaintext for cue in pysubs2.SSAFile.from_string(text)),
}


def phrases_of(text):
    """Three words from every second word."""
    runs = [run.split() for run in text.split(APART)]
    phrases = {fold(" ".join(words[at : at + 3])) for words in runs for at in range(0, len(words), 2)}
    return {one for one in phrases if len(one) > 3 and re.search(r"\w", one)}


def count(format, source):
    """A phrase is found if the range of a match holds its letters in order."""
    haystack, found = Haystack(format.paragraphs(source)), set()
    phrases = phrases_of(READERS[format.name](source.text))
    for passage, hit in TokenMatcher(phrases, MatchRules()).search(haystack) if phrases else ():
        written = iter(fold(html.unescape(source.text[slice(*passage.places.file_range(hit.start, hit.end))])))
        if all(letter in written for letter in hit.token if letter.isalnum()):
            found.add(hit.token)
    return Counter(files=1, phrases=len(phrases), found=len(found))


def main(folder):
    totals = defaultdict(Counter)
    for path in sorted(Path(folder).rglob("*.*")):
        for format in formats_for(path.name)[:1]:
            if format.name in READERS and path.is_file():
                try:
                    totals[format.name] += count(format, Source(str(path), path.read_text(encoding="utf-8-sig")))
                except (Blocked, UnicodeError, pysubs2.Pysubs2Error):
                    totals[format.name]["unread"] += 1
    for name, total in totals.items():
        print(name, dict(total))


if __name__ == "__main__":
    main(sys.argv[1])
