"""What to say of a file whose suffix no format has."""

from pathlib import PurePosixPath

from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message

_OFFICE_FILES = {
    (".pdf",): Message(
        "this is a PDF, which has no reader. Check the document that it was made from, or export its text."
    ),
    (".doc", ".dot", ".docm", ".dotx"): Message("this kind of Word document has no reader. Save it as .docx."),
    (".hwp",): Message("this is a Hangul (HWP) document, which has no reader. Save it as .hwpx."),
    (".xls", ".xlsb", ".xltx"): Message("this kind of Excel workbook has no reader. Save it as .xlsx."),
    (".ppt", ".pptx", ".pptm"): Message(
        "this is a PowerPoint presentation, which has no reader. Export its outline as text."
    ),
    (".odt", ".pages"): Message("this is a word processor's document, which has no reader. Save it as .docx."),
    (".ods", ".numbers", ".cell"): Message("this is a spreadsheet, which has no reader. Save it as .xlsx."),
    (".odp", ".show"): Message("this is a presentation, which has no reader. Export its outline as text."),
    (".rtf",): Message("this is a Rich Text (RTF) document, which has no reader. Save it as .docx."),
}


def refuse_office_file(path: str, cause: Cause = Cause.UNREADABLE) -> None:
    """Raise `Blocked` for a file whose bytes are never its text, so that no version reads it as plain text."""
    suffix = PurePosixPath(path).suffix.lower()
    for suffixes, detail in _OFFICE_FILES.items():
        if suffix in suffixes:
            raise Blocked(cause, detail, Location(path))


def unknown_format(path: str) -> Blocked:
    suffix = PurePosixPath(path).suffix
    what = (
        Message("no reader has the suffix {suffix}", suffix=suffix)
        if suffix
        else Message("the file has no suffix to choose a reader by")
    )
    detail = Message("{what}. Name one in the input, such as `format: text`, or `exclude` the file.", what=what)
    if suffix == ".ts":
        detail += Message(" For a Qt translation, write `format: xml`.")
    return Blocked(Cause.UNKNOWN_FORMAT, detail, Location(path))
