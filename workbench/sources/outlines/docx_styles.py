"""What the styles and the numbering of a Word document make of a paragraph."""

import re
from collections.abc import Iterator

from workbench.sources.outlines.blocks import CODE, Block, whole_number
from workbench.sources.outlines.formatting import SHIFTS, Run
from workbench.sources.outlines.office import Counters
from workbench.sources.outlines.xml_paths import by_attribute, child, is_on, value
from workbench.sources.xml_tree import Element

_HEADING = re.compile(r"(?:heading|제목) ?([1-9])")
_LIST = re.compile(r"list (bullet|number|continue) ?([1-9]?)")
_ASIDES = {
    "toc": re.compile(r"(?:toc|목차) ?(?:\d|heading)|table of figures"),
    "title": re.compile(r"title|subtitle"),
    CODE: re.compile(r"(?:source )?code(?: ?block)?|html preformatted|macro(?: text)?"),
}
_LONGEST_CHAIN = 20
_BODY_TEXT = 9


class Styles:
    def __init__(self, styles: Element, numbering: Element) -> None:
        self._styles = by_attribute(styles, "style", "styleId")
        self._lists = by_attribute(numbering, "num", "numId")
        self._definitions = by_attribute(numbering, "abstractNum", "abstractNumId")
        self._counters = Counters()

    def apply(self, block: Block, properties: Element | None) -> None:
        style = value(properties, "pStyle") or ""
        chain = list(self._chain(style))
        name = ((value(chain[0], "name") if chain else None) or style).lower()
        layers = [properties, *(child(one, "pPr") for one in chain)]

        def inherited(*path: str) -> str | None:
            return next((found for layer in layers if (found := value(layer, *path)) is not None), None)

        if what := next((what for what, names in _ASIDES.items() if names.fullmatch(name)), ""):
            block.aside = block.aside or what
        heading, listed = _HEADING.fullmatch(name), _LIST.fullmatch(name)
        outline_level = int(heading[1]) - 1 if heading else whole_number(inherited("outlineLvl"), _BODY_TEXT)
        if (list_id := inherited("numPr", "numId")) not in (None, "0"):
            self._number(block, list_id or "", whole_number(inherited("numPr", "ilvl"), max(0, outline_level) % 9))
        elif listed:
            block.depth, block.is_item = 1, listed[1] != "continue"
        if listed and listed[2]:
            block.depth = max(block.depth, int(listed[2]))
        if outline_level < _BODY_TEXT:
            block.level, block.depth, block.is_item, block.mark = outline_level + 1, 0, False, ""

    def look(self, run: Element, paragraph: Element) -> Run:
        """The formatting of a run. Its own comes before that of its style, and that before its paragraph's style."""
        names = (value(run, "rPr", "rStyle"), value(paragraph, "pPr", "pStyle"))
        styles = (style for name in names if name for style in self._chain(name))
        fonts = [font for one in (run, *styles) for font in one.elements("rPr")]
        holders = {setting.name: font for font in reversed(fonts) for setting in font.elements()}
        return Run(
            is_bold=is_on(run, "rPr", "b"),
            is_struck=any(is_on(holders.get(name), name) for name in ("strike", "dstrike", "vanish")),
            shift=SHIFTS.get(value(holders.get("vertAlign"), "vertAlign") or "", ""),
        )

    def _chain(self, name: str) -> Iterator[Element]:
        for _ in range(_LONGEST_CHAIN):
            if (style := self._styles.get(name)) is None:
                return
            yield style
            name = value(style, "basedOn") or ""

    def _number(self, block: Block, list_id: str, level: int) -> None:
        instance = self._lists.get(list_id)
        definition_id = value(instance, "abstractNumId") or ""
        override = _at_level(instance, "lvlOverride", level)
        form = child(override, "lvl") or _at_level(self._definitions.get(definition_id), "lvl", level)
        kind, shown = value(form, "numFmt") or ("decimal" if form else "bullet"), value(form, "lvlText")
        block.depth, block.is_item = level + 1, shown is None or bool(shown.strip())
        if block.is_item and kind not in ("bullet", "none"):
            start = whole_number(value(override, "startOverride") or value(form, "start"), 1)
            # Lists of one definition count on from each other, unless one is told to start again.
            counted_with = ("list", list_id) if child(instance, "lvlOverride") else definition_id
            self._counters.number(block, counted_with, level, start, shown or "", 2 if kind == "decimalZero" else 1)
        elif shown in ("☐", "☑", "☒"):
            block.mark = "[ ]" if shown == "☐" else "[x]"


def _at_level(parent: Element | None, name: str, level: int) -> Element | None:
    return next((one for one in parent.elements(name) if one.get("ilvl") == str(level)), None) if parent else None
