"""How the lists fare on the project's own sentences, and which declared tokens they lack."""

from collections import Counter
from typing import NamedTuple

from workbench.gates.inputs import Sentences
from workbench.matching import fold
from workbench.model import Location
from workbench.review.lab.materials import TokenList
from workbench.review.lab.search import Lab, Scanner


class Surprise(NamedTuple):
    """A sentence that is caught and should not be, or the other way round."""

    group: str
    text: str
    location: Location
    tokens: list[str]


class Score(NamedTuple):
    tokens: str
    size: int
    exercised: list[str]
    """The tokens that catch a must_block sentence."""
    caught: dict[str, int]
    sentences: dict[str, int]
    surprises: list[Surprise]


class AbsentTokens(NamedTuple):
    """Tokens that a subject's rules declare, and a list does not have."""

    subject: str
    name: str
    gates: list[str]
    tokens: list[str]


class Overview(NamedTuple):
    scores: list[Score]
    lacks: list[AbsentTokens]


def overview(lab: Lab) -> Overview:
    return Overview([score for scanner in lab.scanners if (score := _score(lab, scanner))], _lacks(lab))


def _score(lab: Lab, scanner: Scanner) -> Score | None:
    total: Counter[str] = Counter()
    caught = dict.fromkeys(Sentences.GROUPS, 0)
    exercised, surprises = set(), []
    for one in lab.sentences:
        if one.tokens is scanner.tokens and one.group in caught and scanner.tokens.uses[one.rules] is scanner.gates:
            tokens = list(dict.fromkeys(hit.token for hit in scanner.matcher.caught(one.text)))
            total[one.group] += 1
            caught[one.group] += bool(tokens)
            if one.group == "must_block":
                exercised |= set(tokens)
            if bool(tokens) != (one.group == "must_block"):
                surprises.append(Surprise(one.group, one.text, one.location, tokens))
    sizes = {group: total[group] for group in caught}
    size = len(scanner.matcher.tokens)
    return Score(scanner.tokens.label, size, sorted(exercised), caught, sizes, surprises) if total else None


def _lacks(lab: Lab) -> list[AbsentTokens]:
    absent: dict[tuple[str, TokenList], dict[str, None]] = {}
    for rule in lab.rules:
        for tokens in lab.expected_in(rule):
            forms = [form for entry in rule.entries if (form := fold(entry.text)) not in tokens.forms]
            if forms and not tokens.missing:
                absent.setdefault((rule.subject, tokens), {}).update(dict.fromkeys(forms))
    return [
        AbsentTokens(subject, tokens.name, [gate for gates in tokens.uses.values() for gate in gates], list(forms))
        for (subject, tokens), forms in absent.items()
    ]
