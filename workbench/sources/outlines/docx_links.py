"""Where the links of a Word document lead, and which images it shows."""

import posixpath
import re

from workbench.sources.outlines.office import OfficeFile
from workbench.sources.outlines.xml_paths import relations, text_of
from workbench.sources.xml_tree import Element

_LINK_FIELD = re.compile(r'\s*HYPERLINK\s+(?:"([^"]*)"|([^\s\\]+))?(?:.*?\\l\s+"([^"]*)")?', re.IGNORECASE)
_RELATIONS = {"blip": ("embed", "link"), "imagedata": ("id",), "OLEObject": ("id",), "hlinkClick": ("id",)}


class Links:
    """Word stores a link as an element, or as a field: a begin mark, an instruction, the words, and an end mark."""

    def __init__(self, file: OfficeFile) -> None:
        self._file = file
        self._relations: dict[str, dict[str, str]] = {}
        self._instructions: list[str] = []
        """Of each field that is open."""

    def follow_field(self, element: Element) -> None:
        if element.get("fldCharType") == "begin":
            self._instructions.append("")
        elif element.get("fldCharType") == "end":
            del self._instructions[-1:]
        elif element.name == "instrText" and self._instructions:
            self._instructions[-1] += text_of(element)

    @property
    def of_open_field(self) -> str:
        return next(filter(None, map(_in_field, reversed(self._instructions))), "")

    def of_element(self, element: Element, part: str) -> str:
        if element.name == "hyperlink":
            return _with_anchor(self._related(part, element.get("id")), element.get("anchor"))
        return _in_field(element.get("instr")) if element.name == "fldSimple" else ""

    def of_images(self, run: Element, part: str) -> str:
        names = (one.get(attribute) for one in run.descendants(*_RELATIONS) for attribute in _RELATIONS[one.name])
        return " ".join(dict.fromkeys(self._related(part, name) for name in names if name))

    def _related(self, part: str, name: str) -> str:
        if part not in self._relations:
            self._relations[part] = relations(part, self._file.root)
        target = self._relations[part].get(name, "")
        return self._file.address(posixpath.normpath(posixpath.join("/", part, "..", target))[1:]) or target


def _in_field(instruction: str) -> str:
    found = _LINK_FIELD.match(instruction)
    return _with_anchor(found[1] or found[2] or "", found[3]) if found else ""


def _with_anchor(address: str, anchor: str | None) -> str:
    return f"{address}#{anchor}" if anchor else address
