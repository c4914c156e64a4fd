"""What to say of a file whose suffix no format has."""

from pathlib import PurePosixPath

from workbench.model import Blocked, Cause, Location

_OFFICE_FILES = {
    (".pdf",): "this is a PDF, which has no reader. Check the document that it was made from, or export its text.",
    (".doc", ".dot", ".docm", ".dotx"): "this kind of Word document has no reader. Save it as .docx.",
    (".hwp",): "this is a Hangul (HWP) document, which has no reader. Save it as .hwpx.",
    (".xls", ".xlsb", ".xltx"): "this kind of Excel workbook has no reader. Save it as .xlsx.",
    (".ppt", ".pptx", ".pptm"): "this is a PowerPoint presentation, which has no reader. Export its outline as text.",
    (".odt", ".pages"): "this is a word processor's document, which has no reader. Save it as .docx.",
    (".ods", ".numbers", ".cell"): "this is a spreadsheet, which has no reader. Save it as .xlsx.",
    (".odp", ".show"): "this is a presentation, which has no reader. Export its outline as text.",
    (".rtf",): "this is a Rich Text (RTF) document, which has no reader. Save it as .docx.",
}


def refuse_office_file(path: str, cause: Cause = Cause.UNREADABLE) -> None:
    """Raise `Blocked` for a file whose bytes are never its text, so that no version reads it as plain text."""
    suffix = PurePosixPath(path).suffix.lower()
    for suffixes, detail in _OFFICE_FILES.items():
        if suffix in suffixes:
            raise Blocked(cause, detail, Location(path))


def unknown_format(path: str) -> Blocked:
    suffix = PurePosixPath(path).suffix
    what = f"no reader has the suffix {suffix}" if suffix else "the file has no suffix to choose a reader by"
    detail = f"{what}. Name one in the input, such as `format: text`, or `exclude` the file."
    return Blocked(Cause.UNKNOWN_FORMAT, detail, Location(path))
