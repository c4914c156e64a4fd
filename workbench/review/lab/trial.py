"""What a new or narrowed token would change. Nothing is saved."""

from typing import NamedTuple

from workbench.matching import fold
from workbench.model import Location, WorkbenchError
from workbench.model.message import Message
from workbench.model.wording import nearest, quoted
from workbench.review.lab.search import Lab


class Effect(NamedTuple):
    caught: bool
    """Whether it is newly caught, or else newly freed."""
    group: str
    """The sentence's group, or `content`."""
    text: str
    location: Location
    lists: list[str]


class TokenTrial(NamedTuple):
    token: str
    replaces: str | None
    lists: list[str]
    effects: list[Effect]


def try_token(lab: Lab, token: str, replaces: str | None = None) -> TokenTrial:
    """Add the token to each list of its sort, or put it in the place of another in the lists that have that."""
    if not fold(token):
        raise WorkbenchError(Message("The token to try is blank."))
    old = None if replaces is None else fold(replaces)
    if old is None:
        scanners = [one for one in lab.scanners if one.tokens.name in lab.family]
    elif not (scanners := [one for one in lab.scanners if old in one.tokens.forms]) and not lab.blocked:
        close = nearest(old, (form for one in lab.lists for form in one.forms))
        advice = " " + Message("Did you mean {token}?", token=quoted(close[0])) if close else ""
        raise WorkbenchError(Message("No list has the token {token}.{advice}", token=quoted(old), advice=advice))
    effects: dict[tuple[bool, Location], Effect] = {}
    for tokens, gates, before in scanners:
        after = lab.matcher([*(one for one in before.tokens if fold(one) != old), token], before.rules)
        found = [
            Effect(now, one.group, one.text, one.location, [])
            for one in lab.sentences_for(tokens)
            if (now := bool(after.caught(one.text))) != bool(before.caught(one.text))
        ]
        texts = [t for t in lab.texts_for(tokens) if t.tokens is not tokens or tokens.uses[t.gate.match] is gates]
        was, will = (list(lab.places(matcher, texts)) for matcher in (before, after))
        for caught, these, those in ((True, will, was), (False, was, will)):
            changed = (p for p in these if not any(_overlap(p.location, other.location) for other in those))
            found += [Effect(caught, Message("content"), place.text, place.location, []) for place in changed]
        for effect in found:
            labels = effects.setdefault((effect.caught, effect.location), effect).lists
            if tokens.label not in labels:
                labels.append(tokens.label)
    return TokenTrial(token, replaces, list(dict.fromkeys(s.tokens.label for s in scanners)), list(effects.values()))


def _overlap(one: Location, other: Location) -> bool:
    return (
        one.path == other.path
        and (one.line, one.column) < (other.end_line, other.end_column)
        and (other.line, other.column) < (one.end_line, one.end_column)
    )
