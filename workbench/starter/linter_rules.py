"""Finds the rules of Vale and prh."""

import posixpath
import re
from collections.abc import Sequence
from pathlib import Path

from workbench.files.folders import own_files
from workbench.model import Blocked
from workbench.starter.candidates import Candidate
from workbench.starter.not_content import can_be_read
from workbench.starter.vale_settings import ValeSettings

_VALE_RULE = re.compile(
    r"^extends:\s*['\"]?(?:existence|substitution|occurrence|repetition|consistency|conditional|capitalization"
    r"|metric|readability|spelling|sequence|script)\b",
    re.MULTILINE,
)
_PRH_RULE = re.compile(r"^rules:[\s\S]*?^\s*-?\s*expected:", re.MULTILINE)
_PRH_KEYS = re.compile(r"^(?:imports|rules):", re.MULTILINE)
_VOCABULARY = re.compile(r"(?:^|/)vocab(?:ularies)?/[^/]+/(?:accept|reject)\.txt$")


def linter_of(file: Candidate) -> str:
    """`vale`, `prh`, or nothing."""
    text = (file.text or "") if file.format == "yaml" else ""
    if _VALE_RULE.search(text) or _VOCABULARY.search(str(file.name)):
        return "vale"
    return "prh" if _PRH_RULE.search(text) or ("prh" in file.name.stem and _PRH_KEYS.search(text)) else ""


def style_files(root: Path, settings: ValeSettings) -> list[str]:
    """The files in the folder that Vale's settings name. It is often hidden, or ignored by git."""
    if (folder := settings.styles_folder) is None:
        return []
    return [posixpath.normpath(f"{folder}/{path}") for path in own_files(root / folder)[0]]


def reason_to_leave_out(file: Candidate, linter: str, settings: Sequence[ValeSettings]) -> str:
    if linter == "vale" and file.format == "yaml" and settings and not any(one.turns_on(file) for one in settings):
        return "Vale rules that its settings do not turn on"
    try:
        document = file.document(linter)
        is_empty = document.is_empty and not document.format.imports(document.source)
    except Blocked:
        if file.format == "yaml" and not can_be_read(file):  # It stays, so that `check` says what is broken.
            return ""
        return f"rules that only {'Vale' if linter == 'vale' else linter} itself can check"
    return "empty files" if is_empty else ""
