"""A Hangul document in HWPX (OWPML) as it reads with its tracked changes accepted."""

import re

from workbench.model.message import Message
from workbench.sources.outlines.blocks import CODE, LINE_BREAK, Grid, GridCell, Outline, aside, whole_number
from workbench.sources.outlines.formatting import LOWERED, RAISED, Run
from workbench.sources.outlines.office import Counters, OfficeFile, StoredBlock
from workbench.sources.outlines.xml_paths import by_attribute, child, text_of
from workbench.sources.xml_tree import Element, Text

_SIGNS = {"tab": "\t", "lineBreak": LINE_BREAK, "hyphen": "-", "nbSpace": " ", "fwSpace": " "}
_ASIDES = {"header": "header-or-footer", "footer": "header-or-footer", "hiddenComment": "comment"}
_TEXT_IN_ATTRIBUTE = {"compose": "composeText", "textart": "text", "btn": "caption"}
_HEADING = re.compile(r"(?:개요|제목|outline|heading) ?(\d+)", re.I)
_CONTENTS = re.compile(r"차례 ?(?:\d|제목)|toc ?(?:\d|heading)", re.I)
_NOT_STRUCK = ("", "NONE", "3D")


def hwpx_outline(file: OfficeFile) -> Outline:
    sections = file.names(r"Contents/section\d+\.xml")
    items = {one.get("id"): one.get("href") for one in file.root("Contents/content.hpf").descendants("item")}
    listed = [path.rpartition("/")[2] for path in items.values()]
    lost = [name for name in listed if re.fullmatch(r"section\d+\.xml", name) and f"Contents/{name}" not in sections]
    if lost or not sections:
        raise file.broken(Message("a part with its text is missing"))
    images = {name: file.address(path) or path for name, path in items.items()}
    reader = _HwpxReader(file.root("Contents/header.xml"), images)
    outline = [one for name in sections for one in reader.content(file.root(name), name)]
    for name in file.names(r"Contents/masterpage\d+\.xml"):
        outline += reader.content(file.root(name), name, "header-or-footer")
    return outline


class _HwpxReader:
    def __init__(self, header: Element, images: dict[str, str]) -> None:
        self.images = images
        self.shapes = by_attribute(header, "paraPr", "id")
        self.styles = by_attribute(header, "style", "id")
        self.fonts = by_attribute(header, "charPr", "id")
        self.numberings = by_attribute(header, "numbering", "id")
        self.counters = Counters()
        self.fields: list[str] = []
        """For each open field, where it leads if it is a link."""
        self.is_deleting = False
        """A deletion runs from one mark to another, perhaps over several paragraphs."""

    def content(self, parent: Element, part: str, what: str = "") -> Outline:
        """`what` is the `aside` of all that is in it."""
        found: Outline = []
        for one in parent.elements():
            found += self._paragraph(one, part, what) if one.name == "p" else self.content(one, part, what)
        return found

    def _paragraph(self, element: Element, part: str, what: str) -> Outline:
        """The paragraph, then the tables, text boxes and notes that it holds."""
        block = StoredBlock(part=part, aside=what)
        beside: Outline = []
        for run in element.elements("run"):
            self._inline(run, run, block, beside)
        if not block.text.strip():
            return beside
        self._shape(block, element)
        if not block.stored and any(element.descendants("equation")):
            block.aside = what or CODE
        for one in beside:
            one.depth += block.depth
        return [block, *beside]

    def _inline(self, parent: Element, run: Element, block: StoredBlock, beside: Outline) -> None:
        for one in parent.children:
            if isinstance(one, Text) and parent.name in ("t", "mainText"):
                self._text(one, run, parent, block, beside)
            elif isinstance(one, Element):
                self._element(one, run, block, beside)

    def _text(self, text: Text, run: Element, holder: Element, block: StoredBlock, beside: Outline) -> None:
        if self.is_deleting:
            beside += aside(text.text, "deleted")
            return
        font = self.fonts.get(run.get("charPrIDRef"))
        is_struck = (line := child(font, "strikeout")) is not None and line.get("shape") not in _NOT_STRUCK
        shift = RAISED if child(font, "supscript") else LOWERED if child(font, "subscript") else ""
        look = Run("", child(font, "bold") is not None, is_struck, shift, "".join(self.fields))
        block.take(text, run, holder, look)

    def _element(self, one: Element, run: Element, block: StoredBlock, beside: Outline) -> None:
        if one.name == "fieldBegin":
            self.fields.append(_address(one))
        if one.name == "fieldEnd":
            del self.fields[-1:]
        elif one.name in ("deleteBegin", "deleteEnd"):
            self.is_deleting = one.name == "deleteBegin"
        elif one.name == "tbl":
            beside += self._table(one, block.part, block.aside)
        elif one.name in _ASIDES or (one.name == "fieldBegin" and one.get("type") == "MEMO"):
            beside += self.content(one, block.part, _ASIDES.get(one.name, "comment"))
        elif one.name == "subList":
            beside += self.content(one, block.part, block.aside)
        elif one.name == "switch":  # Its cases all say the same.
            for case in one.elements()[:1]:
                self._inline(case, run, block, beside)
        else:
            if one.name in ("pic", "ole", "chart", "video"):
                shown = (self.images.get(part.get("binaryItemIDRef")) for part in (one, *one.descendants("img")))
                beside += aside("image", "image", " ".join(filter(None, shown)))
            if sign := _sign(one):
                block.runs.append(Run(sign))
            self._inline(one, run, block, beside)

    def _shape(self, block: StoredBlock, element: Element) -> None:
        """Make it a heading or an item, as its style and its paragraph shape say."""
        style = self.styles.get(element.get("styleIDRef"))
        name = style.get("name") if style else ""
        shape = self.shapes.get(element.get("paraPrIDRef"))
        head = next(shape.descendants("heading"), None) if shape else None
        kind, level = (head.get("type"), whole_number(head.get("level"), 0)) if head else ("", 0)
        if _CONTENTS.fullmatch(name):
            block.aside = block.aside or "toc"
        elif kind in ("BULLET", "NUMBER"):
            block.depth, block.is_item = level + 1, True
        elif kind == "OUTLINE":
            block.level = level + 1
        elif named := _HEADING.fullmatch(name):
            block.level = whole_number(named[1], 1)
        if head and kind == "NUMBER":
            numbering = self.numberings.get(head.get("idRef"))
            forms = [one for one in numbering.elements() if one.get("level") == str(level + 1)] if numbering else []
            start = whole_number(forms[0].get("start"), 1) if forms else 1
            form = text_of(forms[0]) if forms else ""
            self.counters.number(block, head.get("idRef"), level, start, form)

    def _table(self, element: Element, part: str, what: str) -> Outline:
        captions = [one for caption in element.elements("caption") for one in self.content(caption, part, what)]
        rows = [[self._cell(cell, part, what) for cell in row.elements("tc")] for row in element.elements("tr")]
        return [*captions, Grid(rows)]

    def _cell(self, element: Element, part: str, what: str) -> GridCell:
        span = child(element, "cellSpan") or element
        columns, rows = (whole_number(span.get(name), 1) or 1 for name in ("colSpan", "rowSpan"))
        return GridCell(self.content(element, part, what), columns, rows, element.get("header") == "1")


def _address(field: Element) -> str:
    """Older files have only the command, which is the escaped address and then options after semicolons."""
    if field.get("type") != "HYPERLINK":
        return ""
    given = {one.get("name"): text_of(one) for one in field.descendants("stringParam")}
    command = re.split(r"(?<!\\);", given.get("Command", ""))[0]
    return re.sub(r"\\(.)", r"\1", command) or given.get("Path", "")


def _sign(element: Element) -> str:
    """The text that an element stands for."""
    if element.name in ("checkBtn", "radioBtn"):
        return f"{'☒' if element.get('value') == 'CHECKED' else '☐'} {element.get('caption')} "
    if element.name in ("script", "text"):  # An equation, or a field of a form.
        return " ".join(text_of(element).split())
    if element.name in _TEXT_IN_ATTRIBUTE:
        return element.get(_TEXT_IN_ATTRIBUTE[element.name])
    return _SIGNS.get(element.name, "")
