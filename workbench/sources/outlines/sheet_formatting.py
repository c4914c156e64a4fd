"""What calamine leaves out of a workbook's cells: struck, raised and lowered text, units, and where links lead."""

import re
from collections.abc import Iterator
from dataclasses import replace
from unicodedata import normalize

from workbench.sources.limits import WORKBOOK_CELLS
from workbench.sources.outlines.blocks import whole_number
from workbench.sources.outlines.formatting import SHIFTS, Run, marked
from workbench.sources.outlines.xml_paths import child, is_on, relations, text_of, value
from workbench.sources.source import Source
from workbench.sources.tables.package import Package
from workbench.sources.tables.table import Table, column_letters
from workbench.sources.xml_tree import Element, read_xml

_FORMATTING = re.compile(rb"""<(?:\w+:)?strike(?!\s+val=["'](?:0|false))|["'](?:super|sub)script["']""")
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e[-+]\d+)?")
_FORMAT_PART = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|([%$₩€£¥])|\[[^\]]*\]|[_*].|(?P<digits>[#0?])')
_LINK = re.compile(rb"<(?:\w+:)?hyperlink\s|HYPERLINK\(")


class FormattedCells:
    """Only the parts that have any such formatting are parsed."""

    def __init__(self, package: Package) -> None:
        self._package = package
        self._parts = {normalize("NFC", name): part for name, part in package.sheet_parts().items()}
        self._fonts: list[Run] = []
        self._strings: list[Element] = []
        self._has_formatting = any(map(_FORMATTING.search, package.parts.values()))
        if self._has_formatting:
            styles = self._root("xl/styles.xml")
            fonts = dict(enumerate(map(_look, _children(styles, "fonts"))))
            self._fonts = [fonts.get(whole_number(one.get("fontId"), 0), Run()) for one in _children(styles, "cellXfs")]
            self._strings = self._root("xl/sharedStrings.xml").elements("si")

    def marked(self, table: Table) -> Table:
        """The table with its formatting written into its text."""
        if not self._has_formatting:
            return table
        cells = {one.get("r"): one for one in self._root(self._part(table)).descendants("c")}
        rows = []
        for line, texts in table.rows:
            stored = (cells.get(f"{column_letters(column)}{line}") for column in range(len(texts)))
            rows.append((line, [self._text(text, cell) for text, cell in zip(texts, stored, strict=True)]))
        merged: dict[int, dict[int, str]] = {}
        for line, columns in sorted(table.merged.items()):
            merged[line] = {at: merged.get(line - 1, {}).get(at, rows[line - 2][1][at]) for at in columns}
        return replace(table, rows=rows, merged=merged)

    def addresses(self, table: Table) -> dict[str, str]:
        """Where links lead, by the name of their first cell, such as `B7`."""
        part = self._part(table)
        if not _LINK.search(self._package.parts.get(part, b"")):
            return {}
        sheet, outside = self._root(part), relations(part, self._root)
        formulas = {one.get("r"): text_of(child(one, "f")) for one in sheet.descendants("c")}
        found = {name: formula for name, formula in formulas.items() if "HYPERLINK(" in formula}
        for link in sheet.descendants("hyperlink"):
            address = "#".join(filter(None, (outside.get(link.get("id")), link.get("location"))))
            found[link.get("ref").partition(":")[0]] = address
        return found

    def _text(self, text: str, cell: Element | None) -> str:
        if not text or cell is None:
            return text
        style = whole_number(cell.get("s"), 0)
        font = self._fonts[style] if style < len(self._fonts) else Run()
        number = whole_number(text_of(child(cell, "v")), len(self._strings))
        is_shared = cell.get("t") == "s" and number < len(self._strings)
        runs = list(_runs(self._strings[number] if is_shared else child(cell, "is"), font))
        runs = runs or [font._replace(text=text)]
        return marked(runs).strip() if any(run.is_struck or run.shift for run in runs) else text

    def _part(self, table: Table) -> str:
        return self._parts.get(table.name, "")

    def _root(self, part: str) -> Element:
        text = self._package.parts.get(part, b"<none/>").decode("utf-8-sig")
        return read_xml(Source(self._package.path, text), WORKBOOK_CELLS)


def with_unit(text: str, number_format: str) -> str:
    """A number with the unit that its format shows: 0.5 under `0%` is 50%, and 900 under `#,##0"원"` is 900원."""
    if not (number_format and _NUMBER.fullmatch(text)):
        return text
    parts = list(_FORMAT_PART.finditer(number_format.partition(";")[0]))
    digits = next((at for at, part in enumerate(parts) if part["digits"]), 0)
    shown = ["" if part["digits"] else "".join(part.groups("")) for part in parts]
    if any(part[0] == "%" for part in parts):
        text = f"{float(text) * 100:.15g}"
    return "".join((*shown[:digits], text, *shown[digits:])).strip()


def _runs(string: Element | None, font: Run) -> Iterator[Run]:
    """A run with no font of its own has that of its cell."""
    for run in string.elements("r") if string else ():
        own = child(run, "rPr")
        yield (_look(own) if own else font)._replace(text=text_of(child(run, "t")))


def _look(font: Element) -> Run:
    return Run(is_struck=is_on(font, "strike"), shift=SHIFTS.get(value(font, "vertAlign") or "", ""))


def _children(parent: Element, name: str) -> list[Element]:
    return [one for holder in parent.elements(name) for one in holder.elements()]
