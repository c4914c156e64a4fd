"""Bytes to text, without guessing where the bytes leave room for doubt."""

import codecs
import re

from workbench.model import Blocked, Cause, Location
from workbench.sources.source import Source

# UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_ADVICE = "Save it as UTF-8, or name its encoding in the input's `encoding:` key."
_HANGUL_SHARE = 0.8


def decode(path: str, data: bytes, encoding: str | None = None) -> Source:
    """Read by the byte order mark, else `encoding`, else as UTF-8, else as CP949 if that gives Korean."""
    named = next((name for mark, name in _MARKS if data.startswith(mark)), encoding)
    if named and named == encoding and _is_utf8_text(data):
        # Nearly any bytes decode as a legacy encoding, so a file since saved as UTF-8 would turn to noise.
        named = "utf-8"
    try:
        text = data.decode(named or "utf-8")
    except UnicodeError as error:
        korean = None if named else _as_korean(data)
        if korean is None:
            line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
            what = f"not valid {named}" if named else "neither UTF-8 nor CP949 Korean"
            raise Blocked(Cause.UNREADABLE, f"the bytes are {what}. {_ADVICE}", Location.of_line(path, line)) from None
        text = korean
    if "\0" in text:
        detail = f"the file holds NUL bytes: it is binary, or UTF-16 without a byte order mark. {_ADVICE}"
        raise Blocked(Cause.UNREADABLE, detail, Location(path))
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return Source(path, text.removeprefix("\ufeff"))


def _is_utf8_text(data: bytes) -> bool:
    if data.isascii() or b"\0" in data:
        return False
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return False
    return True


def _as_korean(data: bytes) -> str | None:
    """Other legacy encodings often decode as CP949 too, but to rare syllables and Chinese characters."""
    try:
        text = data.decode("cp949")
    except UnicodeDecodeError:
        return None
    letters = [char for char in re.findall(r"[^\x00-\x7f]", text) if char.isalpha()]
    common = sum("가" <= char <= "힣" and min(char.encode("cp949")) >= 0xA1 for char in letters)
    return text if letters and common >= _HANGUL_SHARE * len(letters) else None
