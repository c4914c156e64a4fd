"""Bytes to text."""

import codecs
import re

import webencodings

from workbench.model import Blocked, Cause, Location
from workbench.model.message import Message
from workbench.sources.charsets import declared_encoding
from workbench.sources.source import Source

_ADVICE = Message("Save it as UTF-8, or name its encoding in the input's `encoding:` key, such as cp949.")
_SURROGATE = re.compile("[\ud800-\udfff]")


class Encoding(str):
    """The name of a text encoding, as Python spells it."""

    def __new__(cls, name: str) -> "Encoding":
        try:
            "a".encode(name)
        except (LookupError, ValueError):
            raise ValueError(Message('"{name}" is not an encoding. Try utf-8, cp949 or utf-16-le', name=name)) from None
        return super().__new__(cls, codecs.lookup(name).name)


def decode(path: str, data: bytes, encoding: str | None = None, *, may_guess: bool = True) -> Source:
    """Read by the byte order mark, else in the named or declared encoding, else as UTF-8. Only version 1 may guess."""
    encoding = encoding or declared_encoding(path, data)
    try:
        text = _declared(data, encoding or "utf-8")
    except UnicodeError as error:
        if may_guess and not encoding and (guessed := _guessed(path, data)):
            return guessed
        detail = Message("the bytes are not valid {encoding}. {advice}", encoding=encoding or "UTF-8", advice=_ADVICE)
        raise Blocked(Cause.UNREADABLE, detail, _line_of(path, error)) from None
    if encoding and (half := _SURROGATE.search(text)):  # UTF-7 lets half a character through.
        at = Source(path, text).locate(*half.span())
        raise Blocked(
            Cause.UNREADABLE,
            Message("the bytes are not valid {encoding}. {advice}", encoding=encoding, advice=_ADVICE),
            at,
        )
    return source_of(path, text)


def source_of(path: str, text: str) -> Source:
    """Text as the readers take it: with plain line ends and no byte order mark."""
    if "\0" in text:
        detail = Message(
            "the file holds NUL bytes: it is binary, or UTF-16 without a byte order mark. {advice}", advice=_ADVICE
        )
        raise Blocked(Cause.UNREADABLE, detail, Location(path))
    return Source(path, normalised(text))


def normalised(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")


def _declared(data: bytes, encoding: str) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):  # The library knows only the other marks.
        return data.decode("utf-32")
    return webencodings.decode(data, webencodings.Encoding(encoding, codecs.lookup(encoding)), "strict")[0]


def _guessed(path: str, data: bytes) -> Source | None:
    """Only CP949 is taken. CP1252 is offered because Western text, such as `Don’t`, can be valid CP949 too."""
    from charset_normalizer import from_bytes

    best = from_bytes(data, threshold=0.5, cp_isolation=["cp949", "cp1252"]).best()
    if best is None or best.encoding != "cp949":
        return None
    source = source_of(path, str(best))
    source.guessed_encoding = best.encoding
    return source


def _line_of(path: str, error: UnicodeError) -> Location:
    before = error.object[: error.start].decode(error.encoding, "ignore") if type(error) is UnicodeDecodeError else ""
    return Location.of_line(path, len(re.findall(r"\r\n?|\n", before)) + 1)
