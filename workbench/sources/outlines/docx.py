"""A Word document as it reads with its tracked changes accepted."""

import posixpath
import re

from workbench.model.message import Message
from workbench.sources.outlines.blocks import CODE, LINE_BREAK, Block, Grid, GridCell, Outline, aside, whole_number
from workbench.sources.outlines.docx_links import Links
from workbench.sources.outlines.docx_styles import Styles
from workbench.sources.outlines.formatting import Run
from workbench.sources.outlines.office import OfficeFile, StoredBlock
from workbench.sources.outlines.xml_paths import by_attribute, child, is_on, text_of, value
from workbench.sources.xml_tree import Element

_SIGNS = {"tab": "\t", "ptab": "\t", "br": LINE_BREAK, "cr": LINE_BREAK, "noBreakHyphen": "-"}
_MATH_SIGNS = {"num": "(", "den": "/(", "sup": "^(", "sub": "_(", "rad": "√(", "deg": "(", "d": "("}
"""What stands before each part of an equation. A `)` stands after it."""
_REMOVED = ("del", "moveFrom")
_NO_TEXT = ("pPr", "rPr", "sdtPr", "sectPr", "delInstrText", "rt")
_OTHER_PARTS = {
    r"(?:header|footer)\d*\.xml": "header-or-footer",
    r"comments\.xml": "comment",
    r"(?:diagrams/data|charts/chart)\d*\.xml": "drawing",
}


def docx_outline(file: OfficeFile) -> Outline:
    relations = file.root("_rels/.rels").elements()
    targets = (one.get("Target").lstrip("/") for one in relations if one.get("Type").endswith("/officeDocument"))
    main = next(targets, "word/document.xml")
    if (body := child(file.root(main), "body")) is None:
        raise file.broken(Message("it has no text part"))
    folder = posixpath.dirname(main)
    reader = _DocxReader(file, folder)
    outline = reader.content(body, main)
    while reader.notes:
        outline += reader.note(next(iter(reader.notes)))
    for pattern, what in _OTHER_PARTS.items():
        for name in file.names(f"{re.escape(folder)}/{pattern}"):
            outline += reader.content(file.root(name), name, what)
    return outline


class _DocxReader:
    def __init__(self, file: OfficeFile, folder: str) -> None:
        self.file = file
        self.styles = Styles(file.root(f"{folder}/styles.xml"), file.root(f"{folder}/numbering.xml"))
        self.links = Links(file)
        self.notes = {
            (kind, number): (note, f"{folder}/{kind}s.xml")
            for kind in ("footnote", "endnote")
            for number, note in by_attribute(file.root(f"{folder}/{kind}s.xml"), kind, "id").items()
        }

    def note(self, key: tuple[str, str]) -> Outline:
        return self.content(*self.notes.pop(key)) if key in self.notes else []

    def content(self, parent: Element, part: str, what: str = "") -> Outline:
        """`what` is the `aside` of all that is in it."""
        found: Outline = []
        joined: list[Run] = []
        last = parent.elements("p")[-1:]
        for one in _shown(parent):
            if one.name == "p":
                block, *beside = self._paragraph(one, part, what)
                assert isinstance(block, Block)
                block.runs[:0], joined = joined, []
                # A paragraph whose end was deleted runs on into the next.
                if child(one, "pPr", "rPr", "del") and one not in last:
                    joined, block.runs = block.runs, []
                found += [block, *beside] if block.text.strip() else beside
            elif one.name == "tbl":
                found += self._table(one, part, what)
            elif one.name == "altChunk":
                raise self.file.broken(
                    Message("it embeds another file, whose text Word takes in only when it is opened")
                )
            else:
                is_contents = value(one, "sdtPr", "docPartObj", "docPartGallery") == "Table of Contents"
                found += self.content(one, part, "deleted" if one.name in _REMOVED else "toc" if is_contents else what)
        return found

    def _paragraph(self, element: Element, part: str, what: str) -> Outline:
        """The paragraph, then its text boxes, notes and deleted text."""
        block = StoredBlock(part=part, aside=what)
        beside: Outline = []
        self._inline(element, element, element, block, beside)
        if block.text.strip() or not child(element, "pPr", "rPr", "del"):
            self.styles.apply(block, child(element, "pPr"))
        if element.elements("oMathPara") and not element.elements("r"):
            block.aside = what or CODE
        for one in beside:
            one.depth += block.depth
        return [block, *beside]

    def _inline(self, parent: Element, run: Element, paragraph: Element, block: StoredBlock, beside: Outline) -> None:
        for one in _shown(parent):
            if one.name == "t":
                look = self.styles.look(run, paragraph)._replace(address=self.links.of_open_field)
                for text in one.texts():
                    block.take(text, run, one, look)
            elif one.name in ("fldChar", "instrText"):
                self.links.follow_field(one)
                block.runs += [Run(_check_box(box)) for box in one.descendants("checkBox")]
            elif one.name in _REMOVED:
                beside += aside("".join(map(text_of, one.descendants("t", "delText"))), "deleted")
            elif one.name == "txbxContent":
                beside += self.content(one, block.part, block.aside)
            elif one.name in ("footnoteReference", "endnoteReference"):
                beside += self.note((one.name.removesuffix("Reference"), one.get("id")))
            elif one.name in ("cNvPr", "imagedata", "OLEObject"):
                if parent.name != "wsp":
                    address = self.links.of_images(run, block.part)
                    beside += aside(one.get("descr") or one.get("name") or "image", "image", address)
            else:
                start = len(block.runs)
                self._inline(one, one if one.name == "r" else run, paragraph, block, beside)
                if address := self.links.of_element(one, block.part):
                    block.runs[start:] = [inner._replace(address=address) for inner in block.runs[start:]]
                if one.name in _MATH_SIGNS and block.runs[start:]:
                    block.runs[start:] = [Run(_MATH_SIGNS[one.name]), *block.runs[start:], Run(")")]
                elif sign := _sign(one):
                    block.runs.append(Run(sign))

    def _table(self, element: Element, part: str, what: str) -> Outline:
        grid, beside = Grid(), Outline()
        above: dict[int, GridCell] = {}
        for row in _within(element, "tr"):
            if child(row, "trPr", "del"):
                beside += self.content(row, part, "deleted")
                continue
            column = whole_number(value(row, "trPr", "gridBefore"), 0)
            grid.rows.append(cells := [GridCell(columns=column)] if column else [])
            for one in _within(row, "tc"):
                columns = whole_number(value(one, "tcPr", "gridSpan"), 1) or 1
                cell = GridCell(self.content(one, part, what), columns, is_head=is_on(row, "trPr", "tblHeader"))
                if value(one, "tcPr", "vMerge") in ("", "continue") and column in above:
                    above[column].rows += 1
                    above[column].content += cell.content
                else:
                    cells.append(cell)
                    above[column] = cell
                column += columns
        return [grid, *beside]


def _shown(parent: Element) -> list[Element]:
    """Its children that can hold text. Of alternatives, which all say the same, only the first."""
    children = parent.elements()
    return children[:1] if parent.name == "AlternateContent" else [one for one in children if one.name not in _NO_TEXT]


def _within(parent: Element, name: str) -> list[Element]:
    """The rows of a table or the cells of a row, also those inside content controls."""
    return [found for one in _shown(parent) for found in ([one] if one.name == name else _within(one, name))]


def _check_box(element: Element) -> str:
    return "☒" if is_on(element, "checked" if child(element, "checked") else "default") else "☐"


def _sign(element: Element) -> str:
    """The character that an element stands for."""
    if element.name == "sym" and re.fullmatch("[0-9A-CEFa-cef][0-9A-Fa-f]{3}", element.get("char")):
        return chr(max(ord(" "), int(element.get("char"), 16)))
    if element.name in ("chr", "begChr", "endChr"):  # An operator such as ∑, or a bracket of another shape.
        return element.get("val")
    return _SIGNS.get(element.name, "")
