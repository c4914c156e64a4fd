"""Excel workbooks, which are read only as test cases."""

from typing import NoReturn

from workbench.model import Blocked, Cause, Location
from workbench.sources.formats.base import Format
from workbench.sources.source import Source


class WorkbookFormat(Format):
    suffixes = ("xlsx", "xlsm")
    is_binary = True
    is_prose = True  # Nothing has checked its syntax when it is opened.
    case_layout = "sheets"

    def read(self, source: Source) -> NoReturn:
        """Refused, so that no gate passes on seeing no text."""
        detail = "a workbook is read only as test cases. Save the sheet as CSV to use it here."
        raise Blocked(Cause.UNREADABLE, detail, Location(source.path))
