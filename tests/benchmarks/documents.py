"""Whether the phrases that other readers give are found in real documents.

Run as `python -m tests.benchmarks.documents FOLDER`, with `pandoc` on the path. Markdown is read as MkDocs does, by
`markdown_py` with pymdown-extensions. MDX needs `node`, and @mdx-js/mdx and remark-gfm installed in or above FOLDER.
"""

import html
import json
import os
import re
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

import html5lib
import nbformat
import pysubs2
import yaml

from tests.sources.second_readers import texts_in
from workbench.matching import Haystack, MatchRules, TokenMatcher, fold
from workbench.model import Blocked
from workbench.sources import limits
from workbench.sources.formats import formats_for
from workbench.sources.source import Source

APART = "\0"
INLINE = re.compile(
    r"[abiqsu]|em|strong|span|code|abbr|small|su[bp]|mark|cite|time|kbd|var|samp|font|label|dfn|del|ins"
)
FRONT_MATTER = re.compile(r"\A---\n(.*?)\n---\n", re.DOTALL)
JSON_ESCAPES = re.compile(r"(?:\\u[0-9a-fA-F]{4})+")
BLANK_LINE = re.compile(r"\n\s*\n")
MKDOCS = ("tables", "footnotes", "admonition", "attr_list", "md_in_html", "def_list")
PYMDOWN = ("superfences", "details", "tabbed", "tasklist")
MDX_TREE = """
import {readFileSync} from 'node:fs'
import {createProcessor} from '@mdx-js/mdx'
import gfm from 'remark-gfm'
const tree = createProcessor({remarkPlugins: [gfm]}).parse(readFileSync(0, 'utf8'))
console.log(JSON.stringify(tree, (key, value) => key == 'data' ? undefined : value))
"""


def output(command, text):
    return subprocess.check_output(command, input=text, text=True, stderr=subprocess.DEVNULL)


def pandoc(text, format):
    return pandoc_text(json.loads(output(["pandoc", "--sandbox", "-f", format, "-t", "json"], text))["blocks"])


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
        case "LineBlock", lines:
            return APART + APART.join(map(pandoc_text, lines)) + APART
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
    if element.tag == "pre":
        text = BLANK_LINE.sub(APART, text)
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


def with_front_matter(read):
    def read_both(text):
        block = FRONT_MATTER.match(text)
        values = texts_in(yaml.safe_load(block[1])) if block else []
        return APART.join([*values, read(text[block.end() :] if block else text)])

    return read_both


def mkdocs(text):
    extensions = [*MKDOCS, *(f"pymdownx.{name}" for name in PYMDOWN)]
    return page(output(["markdown_py", *(f"-x{name}" for name in extensions)], text))


def mdx_text(node):
    if node["type"] in ("text", "inlineCode"):
        return node["value"]
    if node["type"] == "code":
        return APART + node["value"].replace("\n", APART) + APART
    props = [one["value"] for one in node.get("attributes", []) if "name" in one and isinstance(one["value"], str)]
    text = "".join(map(mdx_text, node.get("children", [])))
    if node["type"] in ("emphasis", "strong", "link", "linkReference", "delete"):
        return text
    return APART.join(["", *props, node.get("alt") or "", text, ""])


READERS = {
    "html": page,
    "markdown": with_front_matter(mkdocs),
    "mdx": with_front_matter(
        lambda text: mdx_text(json.loads(output(["node", "--input-type=module", "-e", MDX_TREE], text)))
    ),
    "notebook": notebook,
    "rst": lambda text: pandoc(text, "rst"),
    "subtitles": lambda text: APART.join(cue.plaintext for cue in pysubs2.SSAFile.from_string(text)),
}


def phrases_of(text):
    """Three words from every second word."""
    runs = [run.split() for run in text.split(APART)]
    phrases = {fold(" ".join(words[at : at + 3])) for words in runs for at in range(0, len(words), 2)}
    return {one for one in phrases if len(one) > 3 and re.search(r"\w", one)}


def holds_letters(text, phrase):
    written = iter(fold(text))
    return all(letter in written for letter in phrase if letter.isalnum())


def count(format, source):
    """A phrase is found if the range of a match holds its letters in order."""
    haystack, found = Haystack(format.paragraphs(source)), set()
    phrases = phrases_of(READERS[format.name](source.text))
    for passage, hit in TokenMatcher(phrases, MatchRules()).search(haystack) if phrases else ():
        typed = source.text[slice(*passage.places.file_range(hit.start, hit.end))]
        decoded = html.unescape(JSON_ESCAPES.sub(lambda escapes: json.loads(f'"{escapes[0]}"'), typed))
        if holds_letters(typed, hit.token) or holds_letters(decoded, hit.token):
            found.add(hit.token)
    if missed := sorted(phrases - found):
        print(f"{source.path}: missed {missed}", flush=True)
    return Counter(files=1, phrases=len(phrases), found=len(found))


def main(folder):
    totals = defaultdict(Counter)
    limits.MATCHES = sys.maxsize  # Every phrase of a file is searched for at once.
    os.chdir(folder)
    for path in sorted(Path().rglob("*.*")):
        for format in formats_for(path.name)[:1]:
            if format.name in READERS and path.is_file():
                try:
                    totals[format.name] += count(format, Source(str(path), path.read_text(encoding="utf-8-sig")))
                except (Blocked, UnicodeError, pysubs2.Pysubs2Error, subprocess.CalledProcessError) as error:
                    print(f"{path}: {error}")
                    totals[format.name]["unread"] += 1
    for name, total in totals.items():
        print(name, dict(total))


if __name__ == "__main__":
    main(sys.argv[1])
