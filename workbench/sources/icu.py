"""ICU messages, such as `{count, plural, one {# file} other {# files}}`, and Java's doubled apostrophes."""

import re

from workbench.sources import limits
from workbench.sources.building import rewritten
from workbench.sources.nodes import Scalar
from workbench.sources.readings import Choice, Parts, ReadingWriter, Run

_CHOICE = re.compile(r"\{\s*[\w.]+\s*,\s*(?:plural|select|selectordinal)\s*,\s*(?:offset:\s*\d+\s*)?")
_NEXT = re.compile(rf"(?P<choice>{_CHOICE.pattern})|'[{{}}]+'|\{{[^{{}}]*\}}|(?P<end>\}})")
_VARIANT = re.compile(r"\s*+(?:[^{}\s][^{}]*+\{|(?P<end>\}))")
_APOSTROPHES = re.compile("''")


def with_readings(value: Scalar, writer: ReadingWriter) -> Scalar:
    """The value with its variants written out. Any other value, and a message that does not parse, is left as it is.

    Only the program knows whether `''` is one apostrophe, so it is read both ways.
    """
    if "''" not in value.text and ("{" not in value.text or not _CHOICE.search(value.text)):
        return value
    spellings = dict.fromkeys((value, rewritten(value, _APOSTROPHES, lambda _: "'")))
    readings = writer.write([Choice([_message(one) for one in spellings])], (value.start, value.end))
    readings.data, readings.unsearched = value.data, value.unsearched
    return readings


def _message(value: Scalar) -> Parts:
    try:
        return _parts(value, 0, 0)[0]
    except ValueError:
        return [Run(value, 0, len(value.text))]


def _parts(value: Scalar, at: int, depth: int) -> tuple[Parts, int]:
    """The parts up to the end of the text or, inside a variant, up to its closing brace; and where they end."""
    parts: list[Run | Choice] = []
    start = at
    while mark := _NEXT.search(value.text, at):
        at = mark.end()
        if mark["end"] and depth:
            return [*parts, Run(value, start, mark.start())], at
        if mark["choice"]:
            choice, at = _choice(value, at, depth + 1)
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
