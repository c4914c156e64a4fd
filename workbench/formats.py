"""The names that a plug-in format is written with; see `docs/extending.md`."""

from workbench.model import Blocked, Cause
from workbench.sources.building import TextBuilder, list_of, row_of
from workbench.sources.edits import REMOVE
from workbench.sources.formats.base import Format
from workbench.sources.nodes import Scalar
from workbench.sources.paragraphs import Paragraph
from workbench.sources.source import BinarySource, Source

__all__ = [
    "REMOVE",
    "BinarySource",
    "Blocked",
    "Cause",
    "Format",
    "Paragraph",
    "Scalar",
    "Source",
    "TextBuilder",
    "list_of",
    "row_of",
]
