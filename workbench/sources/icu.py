"""ICU messages, such as `{count, plural, one {# file} other {# files}}`, and those of Java's MessageFormat."""

import re
from collections.abc import Sequence

from workbench.sources import limits
from workbench.sources.building import rewritten
from workbench.sources.nodes import Scalar
from workbench.sources.readings import Choice, OtherReadings, Parts, Readings, ReadingWriter, Run

_CHOICE = re.compile(r"\{\s*[\w.]+\s*,\s*(?:plural|select|selectordinal|(?P<java>choice))\s*,\s*(?:offset:\s*\d+\s*)?")
_NEXT = re.compile(rf"(?P<choice>{_CHOICE.pattern})|'[{{}}]+'|\{{[^{{}}]*\}}|(?P<end>\}})|(?P<bar>\|)")
_VARIANT = re.compile(r"\s*+(?:[^{}\s][^{}]*+\{|(?P<end>\}))")
_LIMIT = re.compile(r"\s*-?[\d.∞]+\s*[#<≤]")
_APOSTROPHES = re.compile("''")
_APOSTROPHE_IN_WORD = re.compile(r"\w''\w")


def with_readings(value: Scalar, writer: ReadingWriter) -> Scalar:
    """The value with its variants written out. Any other value, and a message that does not parse, is left as it is.

    Only the program knows whether `''` is one apostrophe, so it is read both ways.
    """
    if "''" not in value.text and ("{" not in value.text or not _CHOICE.search(value.text)):
        return value
    readings = writer.write(_spellings(value), (value.start, value.end), Readings)
    readings.data, readings.unsearched = value.data, value.unsearched
    return readings


def other_readings(values: Sequence[Scalar]) -> list[OtherReadings]:
    """The readings of the messages among one file's values, where its format does not say that they are messages."""
    found: list[OtherReadings] = []
    writer = None
    for value in values:
        if _is_message(value.text) and not isinstance(value, Readings):
            writer = writer or ReadingWriter(value.source)
            readings = writer.write(_spellings(value), (value.start, value.end), OtherReadings)
            readings.typed = value
            found.append(readings)
    return found


def _is_message(text: str) -> bool:
    return bool(("{" in text and _CHOICE.search(text)) or ("''" in text and _APOSTROPHE_IN_WORD.search(text)))


def _spellings(value: Scalar) -> Parts:
    spellings = dict.fromkeys((value, rewritten(value, _APOSTROPHES, lambda _: "'")))
    return [Choice([_message(one) for one in spellings])]


def _message(value: Scalar) -> Parts:
    try:
        return _parts(value, 0, 0)[0]
    except ValueError:
        return [Run(value, 0, len(value.text))]


def _parts(value: Scalar, at: int, depth: int, *, ends_at_bar: bool = False) -> tuple[Parts, int]:
    """The parts up to the end of the text or, inside a variant, up to its closing brace; and where they end."""
    parts: list[Run | Choice] = []
    start = at
    while mark := _NEXT.search(value.text, at):
        at = mark.end()
        if (mark["end"] and depth) or (mark["bar"] and ends_at_bar):
            return [*parts, Run(value, start, mark.start())], at
        if mark["choice"]:
            choice, at = (_java_choice if mark["java"] else _choice)(value, at, depth + 1)
            parts += Run(value, start, mark.start()), choice
            start = at
    if depth:
        raise ValueError("A variant is not closed")
    return [*parts, Run(value, start, len(value.text))], at


def _choice(value: Scalar, at: int, depth: int) -> tuple[Choice, int]:
    variants = []
    while depth < limits.DEPTH and (mark := _VARIANT.match(value.text, at)):
        if not mark["end"]:
            variant, at = _parts(value, mark.end(), depth)
            variants.append(variant)
        elif variants:
            return Choice(variants), mark.end()
        else:
            break
    raise ValueError("A choice has no variants, or is not closed")


def _java_choice(value: Scalar, at: int, depth: int) -> tuple[Choice, int]:
    """The variants of `{0,choice,0#no files|1<many files}`."""
    variants = []
    while depth < limits.DEPTH and (limit := _LIMIT.match(value.text, at)):
        variant, at = _parts(value, limit.end(), depth, ends_at_bar=True)
        variants.append(variant)
        if value.text[at - 1] == "}":
            return Choice(variants), at
    raise ValueError("A variant has no limit")
