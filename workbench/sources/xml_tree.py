"""XML as elements that know their places. expat parses it; nothing is fetched, and entities expand within a limit."""

import re
from collections import Counter
from collections.abc import Iterator
from html.entities import html5
from typing import NamedTuple
from xml.parsers import expat

from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message
from workbench.sources import limits
from workbench.sources.source import ByteOffsets, Source

_START_TAG = re.compile(r"""<(?:[^"'>]++|"[^"]*+"|'[^']*+')*+>""")
_REFERENCE = re.compile(r"&([^\s&;#]++);")
_PREDEFINED = ("amp", "lt", "gt", "quot", "apos")


class Text(NamedTuple):
    """Decoded text, and the range that stands for it: a run of plain characters, or one entity."""

    text: str
    start: int
    end: int


class Comment(NamedTuple):
    """The text between `<!--` and `-->`, and its range."""

    text: str
    start: int
    end: int


class Element:
    """`tag` is its name as typed, and `name` that without a prefix. Its content lies between its two tags."""

    __slots__ = ("attributes", "children", "content_end", "content_start", "end", "name", "start", "tag")

    def __init__(self, tag: str, attributes: dict[str, str], start: int, content_start: int) -> None:
        self.tag = tag
        self.name = tag.rpartition(":")[2]
        self.attributes = attributes
        self.children: list[Element | Text | Comment] = []
        self.start = start
        self.content_start = self.content_end = self.end = content_start

    def get(self, name: str, default: str = "") -> str:
        """The attribute of this name, with any prefix."""
        if name in self.attributes:
            return self.attributes[name]
        return next((value for key, value in self.attributes.items() if key.endswith(f":{name}")), default)

    def elements(self, *names: str) -> list["Element"]:
        """Its child elements with one of these names, or all of them."""
        return [one for one in self.children if isinstance(one, Element) and (not names or one.name in names)]

    def descendants(self, *names: str) -> Iterator["Element"]:
        """The elements below it with one of these names, or all of them, in document order."""
        for child in self.elements():
            if not names or child.name in names:
                yield child
            yield from child.descendants(*names)

    def texts(self) -> Iterator[Text]:
        """All text below it, in document order."""
        for child in self.children:
            if isinstance(child, Text):
                yield child
            elif isinstance(child, Element):
                yield from child.texts()


def read_xml(source: Source, most_elements: int | None = None) -> Element:
    """The root element. Raises `Blocked`, with a line. `most_elements` replaces the usual limit on their number."""
    return _Reader(source, most_elements or limits.VALUES).read()


class _Reader:
    def __init__(self, source: Source, most_elements: int) -> None:
        self.source = source
        self.most_elements = most_elements
        # Blank lines before the declaration are not XML, but a script's output often has them.
        body = source.text.lstrip()
        self.shift = len(source.text) - len(body)
        self.offsets = ByteOffsets(body)
        self.parser = expat.ParserCreate("utf-8")
        self.open = [Element("", {}, 0, 0)]
        self.in_cdata = False
        self.run: list[str] = []
        self.run_start = self.run_end = 0
        self.elements = self.pieces = self.expanded = 0
        self.entity_sizes: dict[str, int] = dict.fromkeys(_PREDEFINED, 1)
        self.entity_uses: Counter[str] | None = None

    def read(self) -> Element:
        parser = self.parser
        parser.specified_attributes = True
        parser.StartElementHandler = self.start
        parser.EndElementHandler = self.end
        parser.CharacterDataHandler = self.characters
        parser.StartCdataSectionHandler = parser.EndCdataSectionHandler = self.cdata
        parser.CommentHandler = self.comment
        parser.EntityDeclHandler = self.declare_entity
        parser.SkippedEntityHandler = self.undeclared_entity
        parser.ExternalEntityRefHandler = self.external_entity
        try:
            parser.Parse(self.offsets.data, True)
        except expat.ExpatError as error:
            at = Location.of_line(self.source.path, error.lineno + self.source.text.count("\n", 0, self.shift))
            raise Blocked(
                Cause.MALFORMED, Message("not valid XML: {error}", error=expat.ErrorString(error.code)), at
            ) from None
        return self.open[0].elements()[0]

    def here(self) -> int:
        """Where the current event begins. Inside an entity, that is where the entity is used."""
        return self.offsets.character(self.parser.CurrentByteIndex) + self.shift

    def blocked(self, cause: Cause, detail: str) -> Blocked:
        return Blocked(cause, detail, self.source.locate(self.here(), self.here()))

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.elements += 1
        if self.elements > self.most_elements:
            detail = Message(
                "the file has more than {most_elements:,} XML elements. Split it.", most_elements=self.most_elements
            )
            raise self.blocked(Cause.TOO_LARGE, detail)
        if len(self.open) > limits.DEPTH:
            raise self.blocked(Cause.TOO_LARGE, Message("nested more than {most} levels deep", most=limits.DEPTH))
        self.end_run()
        at = self.here()
        typed = _START_TAG.match(self.source.text, at)
        element = Element(tag, attributes, at, typed.end() if typed else at)
        self.open[-1].children.append(element)
        self.open.append(element)

    def end(self, _tag: str) -> None:
        self.end_run()
        element, text = self.open.pop(), self.source.text
        if text.startswith("<", element.start) and not text.endswith("/>", element.start, element.content_start):
            element.content_end = self.here()
            element.end = text.index(">", element.content_end) + 1

    def characters(self, text: str) -> None:
        at, typed = self.here(), self.source.text
        if typed.startswith("&", at) and not self.in_cdata:
            self.add(Text(text, at, typed.index(";", at) + 1))
            return
        if at != self.run_end:
            self.end_run()
        if not self.run:
            self.run_start = at
        self.run.append(text)
        self.run_end = at + len(text)

    def cdata(self) -> None:
        self.in_cdata = self.source.text.startswith("<![", self.here())

    def end_run(self) -> None:
        """expat reports text a line at a time. Joined, it takes less memory."""
        if self.run:
            self.open[-1].children.append(Text("".join(self.run), self.run_start, self.run_end))
            self.run.clear()

    def add(self, piece: Text | Comment) -> None:
        self.pieces += 1
        if self.pieces > 4 * self.most_elements:
            detail = Message(
                "the file has more than {most_elements:,} entities and comments. Split it.",
                most_elements=4 * self.most_elements,
            )
            raise self.blocked(Cause.TOO_LARGE, detail)
        self.end_run()
        self.open[-1].children.append(piece)

    def comment(self, text: str) -> None:
        at = self.here()
        if self.source.text.startswith("<!--", at):
            self.add(Comment(text, at + 4, at + 4 + len(text)))

    def declare_entity(self, name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        """What each entity will add to the file is counted before any is expanded."""
        if is_parameter or value is None:
            return
        inner = _REFERENCE.findall(value)
        if unknown := [one for one in inner if one not in self.entity_sizes]:
            detail = Message(
                "the entity &{name}; uses &{unknown};, which has no text above it. Declare that first.",
                name=name,
                unknown=unknown[0],
            )
            raise self.blocked(Cause.MALFORMED, detail)
        if self.entity_uses is None:
            self.entity_uses = Counter(use[1] for use in _REFERENCE.finditer(self.source.text))
        self.entity_sizes[name] = len(value) + sum(self.entity_sizes[one] for one in inner)
        self.expanded += self.entity_sizes[name] * self.entity_uses[name]
        if self.expanded > limits.FILE_BYTES:
            raise self.blocked(
                Cause.TOO_LARGE, Message("entities expand to more than {most:,} characters", most=limits.FILE_BYTES)
            )

    def undeclared_entity(self, name: str, is_parameter: bool) -> None:
        """Its declaration is in a DTD that is not fetched. HTML's names, such as `&nbsp;`, mean the same in all."""
        if is_parameter:
            return
        if f"{name};" not in html5:
            detail = Message(
                "the entity &{name}; is declared in another file, which is not read. Declare it in this one.", name=name
            )
            raise self.blocked(Cause.UNREADABLE, detail)
        self.characters(html5[f"{name};"])

    def external_entity(self, _context: str | None, _base: str | None, address: str | None, _id: str | None) -> int:
        detail = Message(
            "an entity stands for {address}, which is not read. Put its text in this file.", address=address
        )
        raise self.blocked(Cause.UNREADABLE, detail)
