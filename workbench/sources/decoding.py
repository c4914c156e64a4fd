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
_SURROGATE = re.compile("[\ud800-\udfff]")


def decode(path: str, data: bytes, encoding: str | None = None) -> Source:
    """Read by the byte order mark, else `encoding`, else as UTF-8, else as CP949 if that gives Korean."""
    named = next((name for mark, name in _MARKS if data.startswith(mark)), encoding)
    if named and named == encoding and _is_utf8_text(data):
        # Nearly any bytes decode as a legacy encoding, so a file since saved as UTF-8 would turn to noise.
        named = "utf-8"
    if data and named and named.startswith(("utf-16", "utf-32")) and data.isascii() and b"\0" not in data:
        detail = f"the bytes look like plain ASCII, not {named}. Correct or remove the input's `encoding:` key."
        raise Blocked(Cause.UNREADABLE, detail, Location(path))
    try:
        text = data.decode(named or "utf-8")
    except UnicodeError as error:
        korean = None if named else _as_korean(data)
        if korean is None:
            before = data[: getattr(error, "start", 0)].decode(named or "utf-8", "ignore")
            what = f"not valid {named}" if named else "neither UTF-8 nor CP949 Korean"
            raise Blocked(Cause.UNREADABLE, f"the bytes are {what}. {_ADVICE}", _after(path, before)) from None
        text = korean
    if named and (half := _SURROGATE.search(text)):
        detail = f"the bytes are not valid {named}. {_ADVICE}"
        raise Blocked(Cause.UNREADABLE, detail, _after(path, text[: half.start()]))
    if "\0" in text:
        detail = f"the file holds NUL bytes: it is binary, or UTF-16 without a byte order mark. {_ADVICE}"
        raise Blocked(Cause.UNREADABLE, detail, Location(path))
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return Source(path, text.lstrip("\ufeff"))


def _after(path: str, before: str) -> Location:
    """The line on which this much of a file ends."""
    return Location.of_line(path, len(re.findall(r"\r\n?|\n", before)) + 1)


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
