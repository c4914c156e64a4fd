"""Finding a spec's own ids in a piece of text."""

import re
import unicodedata
from typing import NamedTuple

from workbench.matching import Regex
from workbench.spec.slicing.marks import BLOCK, BREAK

_OPENING = re.compile(r"[\s\[(<{【〔「#*\u2600-\u27bf\u2b50\ufe0f\U0001f300-\U0001faff]*")
"""Brackets and emoji."""
_NOUN = r"req(?:uirement)?|rule|use ?case|요구 ?사항|규칙|기능|유[스즈] ?케이스"
ID_LABEL = re.compile(rf"(?:(?:{_NOUN})[ _]?)?(?:u?id|identifier|고유 ?번호|식별자|아이디|번호|no\.?)", re.I)
_BEFORE = re.compile(rf"{_OPENING.pattern}(?:{ID_LABEL.pattern}|{_NOUN}) ?[:：]?{_OPENING.pattern}", re.I)
_NUMBER = re.compile(rf"\d+(?:\.\d+)*[.)]?\s{_OPENING.pattern}")
_SEPARATOR = re.compile(r"[\])>}】〕」*]*(?:\s*[:：.|](?=\s|$)|\s*[:：]|\s+[-–—](?=\s))?\s*")
_GOES_ON = re.compile(r"\w|[-.]\d|-[A-Z]\b|['’]s\b|\]\(")
_JOINS = re.compile(r"[\s,;/~&·–—-]*(?:and|or|to|및|또는)?[\s\[(]*")
_BETWEEN_IDS = re.compile(r"[\s,/&\[\]()]*")
_LOOSE_DASH = re.compile(r"(?<=[A-Z])[-\s_‐-―]*(?=\d)")
_SUFFIX = re.compile(r"(?:[a-z]|(?:[-.][A-Za-z0-9]+)+)(?![\w'’])")
_SERIES_AND_NUMBER = re.compile(r"(.*?)\d+(?:[-_.]\d+)*[a-z]?")
_LONGEST_ID = 60
_LINE_END = re.compile(f"([\n{BREAK}])")


ANY_ID = Regex(
    r"(?<![\w~-])(?:[a-z]+~[\w.-]+~\d+"
    r"|(?!(?i:UTF|ISO|SHA|RFC|IEC|IEEE|AES|MD|CVE|HTTP|TLS|ES)[-_. ]?\d|[HPQVF]\.?\d)"
    r"(?:(?:[A-Z][A-Z0-9]*|Req|Rule)(?:[-_.][A-Z][A-Za-z0-9]*)*[-_.]?|(?:[A-Z][a-z]+|[가-힣]+)-"
    r"|(?:[A-Z]{2,4} |[a-z]{2,}-)(?=[\d.]+:)|[a-z]{2,}(?:[-_][a-z]+)*[-_](?=0\d+(?![\w.-])))"
    r"\d+(?:[-_.]\d+)*(?:[a-z]\b)?)"
)
"""What looks like an id, less the names of standards, keys and versions."""


class WrittenId(NamedTuple):
    id: str
    rest: str
    """The text without the id."""


def leading_id(text: str, pattern: Regex, *, in_heading: bool = False) -> WrittenId | None:
    """The id that a text begins with. `REQ-1은` and `REQ-1, REQ-2` only mention theirs.

    It may follow an outline number, and in a heading it may come last.
    """
    spans = pattern.spans(text)
    if not spans:
        return None
    (start, end), before = spans[0], text[: spans[0][0]]
    if _GOES_ON.match(text, end) or (len(spans) > 1 and _JOINS.fullmatch(text, end, spans[1][0])):
        return None
    separator = _SEPARATOR.match(text, end)
    rest = text[separator.end() if separator else end :]
    if _OPENING.fullmatch(before) or _BEFORE.fullmatch(before) or _NUMBER.fullmatch(before):
        return WrittenId(text[start:end], rest)
    if in_heading and not rest and not before[-1].isalnum():
        return WrittenId(text[start:end], before.rstrip(" [(<{【〔「:-–—"))
    return None


def begins_with_mistyped_id(text: str, pattern: Regex) -> bool:
    """Whether it begins with an id but for letter case, width or the dash, as `req 7` and `REQ–7` do.

    So does one with an ending that the pattern lacks, such as `REQ-7a` or `REQ-7.1`.
    """
    start = unicodedata.normalize("NFKC", text[:_LONGEST_ID])
    mended = _LOOSE_DASH.sub("-", start.upper(), count=1)
    if (spans := pattern.spans(start)) and (suffix := _SUFFIX.match(start, spans[0][1])):
        mended = start[: suffix.start()] + start[suffix.end() :]
    return bool(leading_id(mended, pattern)) and not leading_id(text, pattern)


def series_of(name: str) -> str:
    """What stands before the number of an id: `FR-PAY-` of `FR-PAY-1.2`, and `req~` of `req~pay~1`."""
    if "~" in name:
        return name[: name.index("~") + 1]
    parts = _SERIES_AND_NUMBER.fullmatch(name)
    return parts[1] if parts else name


def ids_in(text: str, pattern: Regex) -> list[str]:
    """Not those that end a longer id, as `FR-1` ends `NFR-1`."""
    return [
        text[start:end] for start, end in pattern.spans(text) if not re.match("[A-Za-z0-9-]", text[start - 1 : start])
    ]


def only_ids(text: str, pattern: Regex) -> list[str]:
    """The ids of a text that is nothing else, such as `REQ-1 / REQ-2`."""
    spans = pattern.spans(text)
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    gaps = (text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return [text[start:end] for start, end in spans] if all(_BETWEEN_IDS.fullmatch(gap) for gap in gaps) else []


def cut_at_ids(text: str, pattern: Regex | None) -> str:
    """Make a paragraph of each line that begins with an id, unless it only continues a sentence."""
    if pattern is None or not _LINE_END.search(text):
        return text
    parts = _LINE_END.split(text)
    first = leading_id(parts[0], pattern)
    for index in range(2, len(parts), 2):
        is_after_stop = parts[index - 2].rstrip().endswith((".", ":", "!", "?", "。"))
        if (first or is_after_stop) and (found := leading_id(parts[index], pattern)) and not continues(found.rest):
            parts[index] = BLOCK + parts[index]
    if first and not first.rest.strip():
        parts[0] += BLOCK
    return "".join(parts)


def continues(rest: str) -> bool:
    """Whether the words after an id make it the subject of a sentence, as in `REQ-1 applies here too`."""
    return bool(re.match(r"[a-z]+\b(?![_(.]\w)|\([^()]*\)$|[,;]|참[조고]|[은는이가을를의와과에] ", rest))
