"""The input under which a file of content is declared."""

import re
from typing import NamedTuple

from workbench.starter.candidates import Candidate

_FORMATS = {
    "strings": ("po", "properties", "android", "strings", "xcstrings", "arb", "xliff", "fluent"),
    "tables": ("csv", "workbook"),
    "data": ("yaml", "json", "jsonl", "xml"),
}
_TRANSLATIONS = re.compile(r"(?:^|/)(?:_?locales?|i18n|l10n|langs?|translations?)/|\.(?:res[xw]|stringsdict)$")

WITH_SYNTAX = tuple(_FORMATS)
"""The inputs that `parses` is given."""


class Script(NamedTuple):
    format: str
    markup: tuple[str, ...]


SCRIPTS = {
    "ink": Script(
        "lines",
        (
            r"\\(?P<keep>.)",
            r"//.*|/\*(?s:.*?)\*/|#.*",
            r"\[(?P<choice>[^\[\]\n]*)\]",
            r"<>\n\s*|\n\s*<>|<>",
        ),
    ),
    "yarn": Script(
        "lines",
        (
            r"\\(?P<keep>.)",
            r"//.*|#\S+",
            r"\[/?\w*(?: ?= ?[^\s\]]*|(?: \w+ ?= ?[\w.]+)*) ?/?\]",
        ),
    ),
    "rpy": Script(
        "text",
        (
            r"(?P<space>\\n|\{p(?:=[\d.]+)?\})",
            r"\\(?P<keep>.)|\{(?P<keep>\{)",
            r"\{[/#]?\w+(?:=[^{}\n]*)?\}",
            r'^[ \t]*#.*|(?<=[":][ \t]+)#[^"\n]*$',
        ),
    ),
}
"""By suffix, how game scripts are read. docs/documents.md explains each regex."""


def is_among_translations(file: Candidate) -> bool:
    return bool(_TRANSLATIONS.search(str(file.name)))


def input_of(file: Candidate) -> str:
    """Empty if there is no way to read the file."""
    if file.name.suffix[1:] in SCRIPTS:
        return file.name.suffix[1:]
    name = next((name for name, formats in _FORMATS.items() if file.format in formats), "documents")
    if name == "data" and is_among_translations(file):
        return "strings"
    return name if file.format else ""
