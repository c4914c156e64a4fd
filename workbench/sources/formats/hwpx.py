"""Hangul documents in HWPX."""

from workbench.model.message import Message
from workbench.sources.formats.office import OfficeFormat
from workbench.sources.outlines.blocks import Outline
from workbench.sources.outlines.hwpx import hwpx_outline
from workbench.sources.outlines.office import OfficeFile


class HwpxFormat(OfficeFormat):
    suffixes = ("hwpx",)
    noun = Message("Hangul document")

    def outline_of(self, file: OfficeFile) -> Outline:
        return hwpx_outline(file)
