"""The text of a workbook that is no cell's value."""

import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

from workbench.model.message import Message
from workbench.sources.limits import WORKBOOK_CELLS
from workbench.sources.source import Source
from workbench.sources.tables.package import Package
from workbench.sources.xml_tree import read_xml

_FORMULA_WITHOUT_VALUE = re.compile(rb"<f\b[^<>]*>([^<]+)</f>\s*(?:<v\s*/>|<v></v>)?\s*</c>")
_TEXT_CELL = re.compile(rb"""<c\b[^<>]*\bt=["']str["'][^<>]*>\s*\Z""")


class LooseText(NamedTuple):
    text: str
    key: str
    unsearched: str = ""
    """What it is, if the sheet does not show it."""


def loose_texts(package: Package) -> Iterator[LooseText]:
    for name, part in package.parts.items():
        if re.fullmatch(r"xl/drawings/[^/]*\.xml", name):
            yield from (LooseText(text, "text box") for text in _texts(package, part, "p"))
        elif re.fullmatch(r"xl/comments.*\.xml", name):
            yield from (
                LooseText(text, "comment", Message("comments on cells")) for text in _texts(package, part, "comment")
            )
        elif name.startswith("xl/worksheets/"):
            for match in _FORMULA_WITHOUT_VALUE.finditer(part):
                if not _TEXT_CELL.search(part, max(0, match.start() - 200), match.start()):  # Else its value is "".
                    yield LooseText(unescape(match[1].decode()), "formula", Message("formulas with no saved value"))


def _texts(package: Package, part: bytes, element: str) -> Iterator[str]:
    for one in read_xml(Source(package.path, part.decode("utf-8-sig")), WORKBOOK_CELLS).descendants(element):
        runs = ("".join(piece.text for piece in run.texts()) or "\n" for run in one.descendants("t", "br"))
        if text := "".join(runs).strip():
            yield text
