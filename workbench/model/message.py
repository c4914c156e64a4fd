"""Text for people, which is English as data and is translated only where it is shown.

So JSON, CI formats and fingerprints never depend on the language, nor on how a screen words a message.
"""

from collections.abc import Callable, Iterable
from string import Formatter
from typing import Any

_PARTICLES = {"이": "가", "은": "는", "을": "를", "과": "와", "으로": "로"}
"""Korean particles after a final consonant, and their forms after a vowel."""
_FINALS_OF_DIGITS = dict(zip("0123456789", "영일이삼사오육칠팔구", strict=True))
_PLAIN_VALUES = (str, int, float)
"""A message keeps any other value only as text, so that it holds no parsed file in memory."""


class Language:
    """The language of this process's screen or text output."""

    translate: Callable[[str], str] | None = None
    """From a template to its translation. None for English."""


class Message(str):
    """A template for `str.format`, filled in. The template must be written in place, where the catalogue finds it.

    Adding text to a message keeps it translatable, as does using it as a value of another. An f-string does not.
    """

    __slots__ = ("plain", "template", "values")
    template: str
    values: dict[str, object]
    plain: str
    """The English template to show, where the one for data is jargon."""

    def __new__(cls, template: str, /, **values: object) -> "Message":
        message = super().__new__(cls, template.format_map(values))
        for name, value in values.items():
            if not isinstance(value, _PLAIN_VALUES):
                values[name] = str(value)
        message.template, message.values, message.plain = template, values, ""
        return message

    def shown_as(self, plain: str) -> "Message":
        """Word it otherwise on an English screen. Its text as data, and so its fingerprint, stays."""
        self.plain = plain
        return self

    def __str__(self) -> "Message":
        return self

    def __add__(self, other: str) -> "Message":
        return joined("", (self, other))

    def __radd__(self, other: str) -> "Message":
        return joined("", (other, self))

    def __reduce__(self) -> tuple[Any, ...]:
        return str.__new__, (Message, str.__str__(self)), self.__getstate__()


def joined(separator: str, parts: Iterable[str]) -> Message:
    """`separator.join(parts)`, with each part still translatable."""
    values = {f"part{number}": part for number, part in enumerate(parts)}
    return Message("{separator}".join(f"{{{name}}}" for name in values), separator=separator, **values)


def shown(text: str) -> str:
    """A message in the reader's language. Any other text, such as a user's, is left as it is."""
    if not isinstance(text, Message):
        return text
    template = Language.translate(text.template) if Language.translate and text.template else text.template
    if template == text.template:
        template = text.plain or template
    return _Filler().vformat(template, (), text.values)


class _Filler(Formatter):
    """A translation may ask for the particle that suits a value, as in `{name:을}`."""

    def format_field(self, value: Any, format_spec: str) -> str:
        value = shown(value)
        if format_spec in _PARTICLES:
            return f"{value}{_particle(str(value), format_spec)}"
        return format(value, format_spec)


def _particle(word: str, after_consonant: str) -> str:
    after_vowel = _PARTICLES[after_consonant]
    last = word.rstrip("\"'`)].?!")[-1:]
    last = _FINALS_OF_DIGITS.get(last, last)
    if not "가" <= last <= "힣":
        return "(으)로" if after_consonant == "으로" else f"{after_consonant}({after_vowel})"
    final = (ord(last) - ord("가")) % 28
    is_rieul = final == 8
    return after_vowel if final == 0 or (is_rieul and after_consonant == "으로") else after_consonant
