"""What docx and HWPX share: a zip of XML parts, paragraphs that can be written back, and counted lists."""

import io
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from html import escape

from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message
from workbench.sources import limits
from workbench.sources.decoding import decode
from workbench.sources.outlines.blocks import Block
from workbench.sources.outlines.formatting import Run
from workbench.sources.source import BinarySource, Source
from workbench.sources.xml_tree import Element, Text, read_xml

_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"
_PLACE = re.compile(r"[%^](\d)")
_SERIES = re.compile(r"[A-Z]{2}|[A-Z][-_.]?0*[%^]")


@dataclass(slots=True)
class StoredBlock(Block):
    """A paragraph that knows where its text is stored."""

    part: str = ""
    stored: list[Text] = field(default_factory=list)
    run_break: str = ""
    """The tags that end a run of its text and begin another."""

    def take(self, text: Text, run: Element, holder: Element, look: Run) -> None:
        self.runs.append(look._replace(text=text.text.replace("\n", " ")))
        self.run_break = self.run_break or f"</{holder.tag}></{run.tag}><{run.tag}><{holder.tag}>"
        self.stored.append(text)


class OfficeFile:
    """The XML parts of a document, within the limits. Raises `Blocked`."""

    def __init__(self, source: BinarySource, noun: str) -> None:
        self.path, self.noun = source.path, noun
        self._parts: dict[str, bytes] = {}
        self._checksums: dict[str, int] = {}
        if source.data.startswith(_OLD_OR_LOCKED):
            raise self.broken(Message("it has a password, or is of the older binary kind"))
        try:
            self._unpack(source.data)
        except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError) as error:
            raise self.broken(str(error) or Message("it is cut short")) from None
        if sum(part.count(b"<") for part in self._parts.values()) > limits.DOCUMENT_TAGS:
            raise self._too_large(Message("has more than {most:,} XML tags", most=limits.DOCUMENT_TAGS))

    def _unpack(self, data: bytes) -> None:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            self._checksums = {one.filename: one.CRC for one in archive.infolist()}
            members = [one for one in archive.infolist() if one.filename.lower().endswith((".xml", ".rels", ".hpf"))]
            if len(members) > limits.WORKBOOK_PARTS or sum(one.file_size for one in members) > limits.WORKBOOK_BYTES:
                most, parts = limits.WORKBOOK_BYTES >> 20, limits.WORKBOOK_PARTS
                raise self._too_large(
                    Message("unpacks to more than {most} MB or {parts:,} parts", most=most, parts=parts)
                )
            for member in members:
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise zipfile.BadZipFile(Message("its compression is unknown"))
                with archive.open(member) as stream:
                    self._parts[member.filename.replace("\\", "/")] = stream.read(member.file_size)

    def broken(self, why: str) -> Blocked:
        detail = Message(
            "not a {noun} that can be read: {why}. Open it, and save it again without a password.",
            noun=self.noun,
            why=why,
        )
        return Blocked(Cause.MALFORMED, detail, Location(self.path))

    def _too_large(self, what: str) -> Blocked:
        return Blocked(Cause.TOO_LARGE, Message("the document {what}. Split it.", what=what), Location(self.path))

    def names(self, pattern: str) -> list[str]:
        """The parts that fit a regex, with `section2` before `section10`."""
        return sorted((name for name in self._parts if re.fullmatch(pattern, name)), key=lambda n: (len(n), n))

    def address(self, name: str) -> str:
        """A file that is stored inside, such as an image, goes by its content: saving may give it another name."""
        return f"file {self._checksums[name]:08x}" if name in self._checksums else ""

    def root(self, name: str) -> Element:
        """The root of a part, or an empty element if there is no such part."""
        if name not in self._parts:
            return Element("", {}, 0, 0)
        try:
            return read_xml(self._source(name), limits.DOCUMENT_TAGS)
        except Blocked as error:
            if error.cause is Cause.TOO_LARGE:
                raise Blocked(error.cause, error.detail, Location(self.path)) from None
            raise self.broken(Message("its part {name} is damaged or encrypted", name=name)) from None

    def _source(self, name: str) -> Source:
        return decode(name, self._parts[name], may_guess=False)

    def saved(self, changes: list[tuple[StoredBlock, str]]) -> bytes:
        """The parts with new text for some paragraphs. It is split into two runs, as a word in bold splits it."""
        edits: defaultdict[str, list[tuple[int, int, str]]] = defaultdict(list)
        for block, text in changes:
            half = len(text) // 2
            written = escape(text[:half]) + block.run_break + escape(text[half:])
            edits[block.part] += [(one.start, one.end, "" if at else written) for at, one in enumerate(block.stored)]
        saved = io.BytesIO()
        with zipfile.ZipFile(saved, "w") as archive:
            for name, data in self._parts.items():
                archive.writestr(name, _spliced(self._source(name).text, edits[name]) if name in edits else data)
        return saved.getvalue()


def _spliced(text: str, edits: list[tuple[int, int, str]]) -> str:
    pieces, at = [], 0
    for start, end, written in sorted(edits):
        pieces += [text[at:start], written]
        at = end
    return "".join(pieces) + text[at:]


class Counters:
    """The numbers that a word processor shows before the items of its lists."""

    def __init__(self) -> None:
        self._lists: defaultdict[Hashable, dict[int, int]] = defaultdict(dict)

    def number(self, block: Block, list_id: Hashable, level: int, start: int, form: str, width: int = 1) -> None:
        """Give an item its step number or, where the form spells an id such as `REQ-%1`, that id."""
        counts = self._lists[list_id] = {at: n for at, n in self._lists[list_id].items() if at <= level}
        counts[level] = counts.get(level, start - 1) + 1
        if _SERIES.search(form):
            block.label = _PLACE.sub(lambda place: str(counts.get(int(place[1]) - 1, 1)).zfill(width), form).strip()
        else:
            block.mark = f"{counts[level]}."
