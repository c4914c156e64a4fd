"""A Jupyter notebook: its cells and their stored output. Nothing is run."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message
from workbench.sources import nodes
from workbench.sources.building import TextBuilder
from workbench.sources.code import read_code
from workbench.sources.edits import Planted, plant_at
from workbench.sources.extracts import Extract
from workbench.sources.formats.html import read_html
from workbench.sources.formats.json import read_json
from workbench.sources.formats.markdown import MarkdownFormat, read_markdown
from workbench.sources.nodes import Mapping, Node, Scalar
from workbench.sources.paragraphs import COMMENTS, Paragraph
from workbench.sources.source import Source

_ESCAPES = re.compile(r"\\(?:u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|u\w{4}|.)")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_SHOWN = ("text/markdown", "text/html", "text/latex", "text/plain")


class NotebookFormat(MarkdownFormat):
    suffixes = ("ipynb",)
    case_layout = None
    has_syntax = True
    quote = '"'

    def read(self, source: Source) -> list[Node]:
        return read_json(source)

    def paragraphs(self, source: Source) -> list[Paragraph]:
        if not source.text.strip():
            return []
        cells, paragraphs = _cells(source), []
        language = _get(cells.root, "metadata", "language_info", "file_extension")
        suffix = language.text if isinstance(language, Scalar) else ".py"
        for number, cell in enumerate(cells.items, 1):
            for paragraph in _cell_paragraphs(cell, suffix):
                paragraph.string_key = f"cell {number}"
                paragraphs.append(paragraph)
        return paragraphs

    def escape(self, text: str, value: Node) -> str:
        return json.dumps(text)[1:-1]

    def plant_paragraphs(self, source: Source, phrases: Sequence[str], before: str, after: str) -> Planted:
        """In a new first cell, a line to a string, with all but ASCII escaped."""
        cells = _cells(source)
        opening = '{"cell_type": "markdown", "metadata": {}, "source": ["' + _in_json(before)
        closing = _in_json(after) + '"]}' + ("," if cells.items else "")
        around = (opening, _in_json(f"{after}\n\n{before}"), closing)
        return plant_at(source, (cells.start + 1,) * 2, phrases, around, lambda text: _in_json(self.stored(text)))


def _in_json(text: str) -> str:
    return '\\n", "'.join(json.dumps(line)[1:-1] for line in text.split("\n"))


def _get(node: Node | None, *keys: str) -> Node | None:
    for key in keys:
        node = node.get(key) if node else None
    return node


def _malformed(detail: str, location: Location) -> Blocked:
    return Blocked(Cause.MALFORMED, Message("not a notebook of format 4: {detail}", detail=detail), location)


def _cells(source: Source) -> nodes.Sequence:
    cells = _get(next(iter(read_json(source)), None), "cells")
    if not isinstance(cells, nodes.Sequence):
        raise _malformed(Message('it has no list of "cells". Save it again in Jupyter.'), source.locate(0, 0))
    return cells


def _cell_paragraphs(cell: Node, suffix: str) -> Iterator[Paragraph]:
    kind, source, outputs = _get(cell, "cell_type"), _get(cell, "source"), _get(cell, "outputs")
    if kind is None or source is None:
        raise _malformed(Message('this cell lacks "cell_type" or "source"'), cell.location)
    if text := _joined(source):
        if kind.data == "code":
            yield from _code(text, suffix)
        else:
            yield from text.in_file(read_markdown(text)) if kind.data == "markdown" else [text.whole]
    for output in outputs.children if outputs else ():
        if not isinstance(output, Mapping):
            raise _malformed(Message("this output is not a mapping"), output.location)
        for kind_of_data in _SHOWN:
            if text := _joined(_get(output, "data", kind_of_data)):
                yield from _output(text, kind_of_data)
        for key in ("text", "evalue", "traceback"):
            if text := _joined(output.get(key), "\n" if key == "traceback" else ""):
                yield from _output(text, "text/plain")


def _joined(node: Node | None, between: str = "") -> Extract | None:
    """A text that is stored as one string or as a list of lines."""
    if node is None:
        return None
    text = TextBuilder(node.source)
    for line in node.items if isinstance(node, nodes.Sequence) else [node]:
        if not isinstance(line.data, str):
            raise _malformed(Message("this is neither a text nor a list of texts"), line.location)
        text.unescape(line.start + 1, line.end - 1, _ESCAPES, _decoded)
        text.add(between, line.end - 1, line.end)
    return Extract(text.build(Paragraph)) if text else None


def _decoded(escapes: re.Match[str]) -> str:
    text: str = json.loads(f'"{escapes[0]}"')
    return text.replace("\r", "").encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _code(code: Extract, suffix: str) -> list[Paragraph]:
    """A reader of the notebook sees the comments too."""
    text, at = TextBuilder(code), 0
    stretches = read_code(Source(f"cell{suffix}", code.text))
    for stretch in stretches or ():
        text.copy(at, stretch.start, COMMENTS)
        text.copy(stretch.start, at := stretch.end, "code")
    text.copy(at, len(code.text), "code" if stretches is None else COMMENTS)
    return code.in_file([text.build(Paragraph)])


def _output(output: Extract, kind: str) -> list[Paragraph]:
    if kind == "text/markdown":
        return output.in_file(read_markdown(output))
    if kind == "text/html":
        with suppress(Blocked):  # A fragment that is not whole is searched as it is stored.
            return output.in_file(read_html(output))
    text, at = TextBuilder(output), 0
    for colour in _COLOUR.finditer(output.text):
        text.copy(at, colour.start(), "code")
        at = colour.end()
    text.copy(at, len(output.text), "code")
    return output.in_file([text.build(Paragraph)]) if text else []
