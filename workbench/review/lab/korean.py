"""Probes for Korean tokens: the comfort that a token swallows, and the forms that slip past it."""

from typing import NamedTuple

from workbench.matching import MatchRules, fold
from workbench.model.message import Message
from workbench.review.lab import inflections
from workbench.review.lab.search import Lab

# Without an analyser, the last syllable has to tell a finished phrase from a stem and from a noun.
_ENDINGS = frozenset("요다라야서려어아해면고니까죠세을를은는이가에로도만게지셔워져봐돼며든네냐렴와과의한할된될던러시")
_STEMS = frozenset("하내되리나우르디추키않참잊믿받찾잡씻앉갚")


class Probe(NamedTuple):
    sentence: str
    lists: list[str]


class Probes(NamedTuple):
    swallowed: list[Probe]
    slipping: list[Probe]
    not_probed: str | None


def is_korean(token: str) -> bool:
    return "가" <= fold(token)[-1:] <= "힣"


def comfort_form(token: str) -> str | None:
    """The comfort "you need not …", if that can be said by going on from the token."""
    form = fold(token)
    if not is_korean(form) or form[-1] in _ENDINGS:
        return None
    return f"{form}{'' if form[-1] in _STEMS else '하'}지 않아도 됩니다"


def probe(lab: Lab, token: str, replaces: str | None = None) -> Probes:
    """Slow on its first call with the extra, which loads a model."""
    if not is_korean(token):
        return Probes([], [], None)
    old = fold(replaces or token)
    holding = [s for s in lab.scanners if old in s.tokens.forms]
    matchers = [
        (s.tokens.label, lab.matcher([*(one for one in s.matcher.tokens if fold(one) != old), token], s.matcher.rules))
        for s in holding or [s for s in lab.scanners if s.tokens.name in lab.family]
    ]
    matchers = matchers or [(Message("the token alone"), lab.matcher([token], MatchRules()))]
    swallowed = []
    if comfort := comfort_form(token):
        lists = [name for name, m in matchers if any(fold(hit.token) == fold(token) for hit in m.caught(comfort))]
        swallowed = [Probe(comfort, list(dict.fromkeys(lists)))] if lists else []
    try:
        forms = inflections.forms_of(fold(token))
    except inflections.Unavailable as error:
        return Probes(swallowed, [], Message("Honorific and conjugated forms are not probed: {error}", error=error))
    slipping = [Probe(form, list(dict.fromkeys(name for name, m in matchers if not m.caught(form)))) for form in forms]
    return Probes(swallowed, [one for one in slipping if one.lists], None)
