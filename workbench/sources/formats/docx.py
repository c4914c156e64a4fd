"""Word documents."""

from workbench.model.message import Message
from workbench.sources.formats.office import OfficeFormat
from workbench.sources.outlines.blocks import Outline
from workbench.sources.outlines.docx import docx_outline
from workbench.sources.outlines.office import OfficeFile


class DocxFormat(OfficeFormat):
    suffixes = ("docx",)
    noun = Message("Word document")

    def outline_of(self, file: OfficeFile) -> Outline:
        return docx_outline(file)
