"""The zip file of a workbook: its size, checked before calamine allocates for it, and its number formats."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from functools import lru_cache
from xml.parsers import expat

from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message
from workbench.sources.limits import WORKBOOK_BYTES, WORKBOOK_CELLS, WORKBOOK_PARTS

_CELL = re.compile(rb"""<(?:[\w.-]+:)?c(\s(?:[^<>"']++|"[^"<]*+"|'[^'<]*+')*+)?>""")
_PLACE = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]{1,9})(\d{1,12})["']""")
_ROW = re.compile(rb"<(?:[\w.-]+:)?row[\s>/]")
_ROW_NUMBER = re.compile(rb"""\sr\s*=\s*["'](\d{1,12})["']""")
_STYLE = re.compile(rb"""\ss\s*=\s*["'](\d{1,9})["']""")
_STRING = re.compile(rb"<(?:[\w.-]+:)?si[\s>/]")
_SHARED = re.compile(rb"""\st\s*=\s*["']s["'][^<>]*>\s*<(?:[\w.-]+:)?v>\s*(\d{1,9})""")
_COUNT = re.compile(rb"""\suniqueCount\s*=\s*["']\d*["']""")
_ERROR_TYPE = re.compile(rb"""(<(?:[\w.-]+:)?c\s(?:[^<>]*\s)?t=)["']e["']""")
_FOR_ONE_PROGRAM = re.compile(
    rb"<mc:Choice\b.*?(?:</mc:Choice>|\Z)|</?mc:(?:AlternateContent|Fallback)\b[^<>]*+>", re.DOTALL
)
"""Hancom's Cell writes a style twice, for itself and for others. Counted twice, it would shift all later ones."""
_BUILT_IN = {"1": "0", "2": "0.00", "9": "0%", "10": "0.00%"}


@lru_cache(maxsize=1024)
def _column(letters: bytes) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + letter - ord("A") + 1
    return number


class Package:
    def __init__(self, path: str, data: bytes) -> None:
        self.path = path
        self.parts: dict[str, bytes] = {}
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [one for one in archive.infolist() if one.filename.lower().endswith((".xml", ".rels"))]
            if len(members) > WORKBOOK_PARTS or sum(one.file_size for one in members) > WORKBOOK_BYTES:
                raise self.too_large(
                    Message(
                        "unpacks to more than {most} MB or {parts:,} parts",
                        most=WORKBOOK_BYTES >> 20,
                        parts=WORKBOOK_PARTS,
                    )
                )
            for member in members:
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise zipfile.BadZipFile(Message("unknown compression"))
                with archive.open(member) as stream:
                    self.parts[member.filename] = stream.read(member.file_size)
        self.check_size()
        if styles := self.parts.get("xl/styles.xml"):
            self.parts["xl/styles.xml"] = _FOR_ONE_PROGRAM.sub(b"", styles)

    def too_large(self, what: str) -> Blocked:
        detail = Message(
            "the workbook {what}. Delete stray cells and other sheets, or save the sheet as CSV.", what=what
        )
        return Blocked(Cause.TOO_LARGE, detail, Location(self.path))

    def check_size(self) -> None:
        sheets = [part for part in self.parts.values() if b"sheetData" in part]
        if sum(part.count(b"<") for part in self.parts.values()) > WORKBOOK_CELLS:
            raise self.too_large(Message("has more than {most:,} XML tags", most=WORKBOOK_CELLS))
        if sum(map(_area, sheets)) > WORKBOOK_CELLS:
            raise self.too_large(Message("spans more than {most:,} cells", most=WORKBOOK_CELLS))
        # Each cell gets its own copy of a shared string.
        shared = b"".join(part for name, part in self.parts.items() if "sharedstrings" in name.lower())
        sizes = [len(string) for string in _STRING.split(shared)[1:]]
        used = (int(index) for sheet in sheets for index in _SHARED.findall(sheet))
        if sum(sizes[index] for index in used if index < len(sizes)) > WORKBOOK_BYTES:
            raise self.too_large(Message("holds more than {most} MB of text", most=WORKBOOK_BYTES >> 20))

    def checked(self) -> io.BytesIO:
        """A zip of only the bytes that were measured, less the count of strings that calamine would reserve for."""
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, part in self.parts.items():
                if "sharedstrings" in name.lower():
                    archive.writestr(name, _COUNT.sub(b"", part, 1))
                else:  # calamine would give a blank for an error value, such as #REF!, which a reader sees.
                    archive.writestr(name, _ERROR_TYPE.sub(rb'\1"str"', part) if b"v>#" in part else part)
        buffer.seek(0)
        return buffer

    def elements(self, part: str) -> list[tuple[str, dict[str, str]]]:
        """Start tags and attributes, without their prefixes."""
        found: list[tuple[str, dict[str, str]]] = []

        def start(tag: str, attributes: dict[str, str]) -> None:
            found.append((tag.rpartition(":")[2], {key.rpartition(":")[2]: attributes[key] for key in attributes}))

        def entity(*_: object) -> None:
            raise expat.ExpatError(Message("it declares an entity"))

        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EntityDeclHandler = start, entity
        parser.Parse(self.parts.get(part, b"<none/>"), True)
        return found

    def number_formats(self) -> dict[str, dict[tuple[int, int], str]]:
        """By sheet, then by row and column from 0, each format that pads with zeros."""
        styles = dict(self.padded_styles())
        if not styles:
            return {}
        return {
            name: {
                (int(place[2]) - 1, _column(place[1]) - 1): styles[int(style[1])]
                for cell in _CELL.findall(self.parts.get(part, b""))
                if (style := _STYLE.search(cell)) and int(style[1]) in styles and (place := _PLACE.search(cell))
            }
            for name, part in self.sheet_parts().items()
        }

    def sheet_parts(self) -> dict[str, str]:
        """The part of each sheet, by the sheet's name."""
        targets = {one.get("Id"): one.get("Target", "") for _, one in self.elements("xl/_rels/workbook.xml.rels")}
        return {
            sheet["name"]: posixpath.normpath(posixpath.join("/xl", targets.get(sheet.get("id"), "")))[1:]
            for tag, sheet in self.elements("xl/workbook.xml")
            if tag == "sheet"
        }

    def padded_styles(self) -> Iterator[tuple[int, str]]:
        codes, index = dict(_BUILT_IN), -1
        for tag, attributes in self.elements("xl/styles.xml"):
            if tag == "numFmt" and index < 0:
                codes[attributes.get("numFmtId", "")] = attributes.get("formatCode", "")
            elif tag == "cellXfs":
                index = 0
            elif tag == "xf" and index >= 0:
                if "0" in (code := codes.get(attributes.get("numFmtId", "0"), "")):
                    yield index, code
                index += 1


def _area(sheet: bytes) -> int:
    """An upper bound on the cells from A1 to the last one that has content."""
    filled = [cell for cell in _CELL.findall(sheet) if not cell.endswith(b"/")]
    places = _PLACE.findall(b"".join(filled))
    height = max((int(row) for _, row in places), default=0)
    width = max(map(_column, {letters for letters, _ in places}), default=0)
    if len(places) < len(filled):  # A cell with no address follows the one before it.
        rows = _ROW.split(sheet)
        height += len(rows) + max(map(int, _ROW_NUMBER.findall(sheet)), default=0)
        width = max((_column(letters) for letters, _ in _PLACE.findall(sheet)), default=0)
        width += max(len(_CELL.findall(row)) for row in rows)
    return height * width
