"""Word processors' documents, as a list of their paragraphs."""

from collections.abc import Sequence
from typing import ClassVar

from workbench.model import Location
from workbench.model.message import Message
from workbench.sources import limits
from workbench.sources.edits import REMOVE, Changes
from workbench.sources.formats.base import Format
from workbench.sources.nodes import Node
from workbench.sources.nodes import Sequence as ListNode
from workbench.sources.outlines.blocks import Block, Outline, blocks_in
from workbench.sources.outlines.office import OfficeFile, StoredBlock
from workbench.sources.paragraphs import Paragraph
from workbench.sources.sizes import too_many
from workbench.sources.source import BinarySource, Source

_UNSEARCHED = {"deleted": Message("deleted text"), "comment": Message("comments"), "image": Message("images")}


class OfficeParagraphs(ListNode):
    """Every paragraph, also of cells, text boxes and notes, each on a line of its own."""

    __slots__ = ("blocks", "outline")

    def __init__(self, source: BinarySource, outline: Outline) -> None:
        blocks = list(blocks_in(outline))
        if len(blocks) > limits.VALUES:
            raise too_many(Location(source.path), Message("paragraphs"))
        spans = source.lay_out([[block.text] for block in blocks])
        super().__init__(source, 0, len(source.text))
        self.outline = outline
        self.blocks: dict[Node, Block] = {}
        for number, (block, [span]) in enumerate(zip(blocks, spans, strict=True), 1):
            block.line = block.end_line = number
            self.add(paragraph := Paragraph(source, *span, block.text, block.text))
            paragraph.string_key = f"paragraph {number}"
            paragraph.unsearched = _UNSEARCHED.get(block.aside, "")
            self.blocks[paragraph] = block


class OfficeFormat(Format):
    is_binary = True
    is_read_on_use = True
    noun: ClassVar[str]

    def outline_of(self, file: OfficeFile) -> Outline:
        raise NotImplementedError

    def read(self, source: Source) -> list[Node]:
        assert isinstance(source, BinarySource)
        return [OfficeParagraphs(source, self.outline_of(OfficeFile(source, self.noun)))]

    def edit(self, source: Source, roots: Sequence[Node], changes: Changes) -> bytes:
        [paragraphs] = roots
        assert isinstance(source, BinarySource)
        assert isinstance(paragraphs, OfficeParagraphs)
        edits = []
        for node, block in paragraphs.blocks.items():
            if isinstance(block, StoredBlock) and (node in changes or paragraphs in changes):
                data = changes.get(node, REMOVE)
                edits.append((block, "" if data is REMOVE else str(data)))
        return OfficeFile(source, self.noun).saved(edits)
