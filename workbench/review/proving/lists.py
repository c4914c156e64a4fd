"""Mutations for the kinds that hold lists against each other: take an entry away."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from workbench.gates import Expected, Mutant, Mutation
from workbench.gates.inputs import Entries, Entry
from workbench.gates.kinds.cases import Cases
from workbench.gates.kinds.caught import Caught
from workbench.gates.kinds.examples import Examples, pair_of
from workbench.gates.kinds.mentions import Mentions
from workbench.gates.kinds.subset import Subset
from workbench.matching import MatchRules, TokenMatcher
from workbench.model import Location
from workbench.model.wording import quoted
from workbench.review.proving.edits import JUNK, changed, spliced
from workbench.sources.source import Source


def subset(gate: Subset) -> Iterator[Mutation]:
    item = next(iter(gate.items))
    spellings = gate.spellings(item)
    same = {entry.node: JUNK for entry in gate.of if gate.match.fold(entry.text) in spellings}
    mutant = Mutant(changed(gate.of, same), [Expected(item.location.path, quoted(item.text))])
    yield Mutation(f"drop {quoted(item.text)} from {gate.of.name}", [mutant])


def _uncatch(tokens: Entries, sentence: Entry, rules: MatchRules) -> Mutation:
    catching = {rules.fold(hit.token) for hit in TokenMatcher(tokens.texts, rules).caught(sentence.text)}
    dropped = {entry.node: JUNK for entry in tokens if rules.fold(entry.text) in catching}
    mutant = Mutant(changed(tokens, dropped), [Expected(sentence.location.path, quoted(sentence.text))])
    return Mutation(f"drop the tokens that catch {quoted(sentence.text)}", [mutant])


def caught(gate: Caught) -> Iterator[Mutation]:
    yield _uncatch(gate.tokens, next(iter(gate.sentences)), gate.match)


def cases(gate: Cases) -> Iterator[Mutation]:
    groups = gate.cases.groups
    yield _uncatch(gate.tokens, groups["must_block"][0], gate.match)
    blocked = groups["must_block"][0].text
    for group, says in (("must_pass", "over-blocked"), ("known_bypass", "move it to must_block")):
        for sentence in groups[group][:1]:
            mutant = Mutant(changed(gate.cases, {sentence.node: blocked}), [Expected(sentence.location.path, says)])
            yield Mutation(f"put {quoted(blocked)} under {group}", [mutant])


def examples(gate: Examples) -> Iterator[Mutation]:
    item = gate.examples.items[0]
    token, _ = pair_of(item) or ("", "")
    files = changed(gate.examples, {item: {"token": token, "example": JUNK} if item.children else f"{token}|{JUNK}"})
    mutant = Mutant(files, [Expected(item.source.path, "does not catch its example")])
    yield Mutation(f"take {quoted(token)} out of its example", [mutant])


def erased(places: Iterable[tuple[Source, Location]]) -> dict[str, str | None]:
    """The files with these ranges written over."""
    edits: defaultdict[Source, list[tuple[int, int, str]]] = defaultdict(list)
    for source, at in places:
        edits[source].append((source.offset(at.line, at.column), source.offset(at.end_line, at.end_column), JUNK))
    return {source.path: spliced(source, ranges) for source, ranges in edits.items()}


def mentions(gate: Mentions) -> Iterator[Mutation]:
    found, name = gate.occurrences(), next(iter(gate.names))
    if gate.at_least is None:
        found = [(passage, hit) for passage, hit in found if gate.match.fold(hit.token) == gate.match.fold(name.text)]
        what, expected = quoted(name.text), Expected(name.location.path, quoted(name.text))
    else:
        what, expected = f"every name of {gate.names.name}", Expected(gate.in_.location.path, "at least")
    files = erased((passage.source, passage.locate(hit.start, hit.end)) for passage, hit in found)
    yield Mutation(f"erase {what} from {gate.in_.name}", [Mutant(files, [expected])])


MUTATIONS: dict[str, Callable[[Any], Iterable[Mutation]]] = {
    "cases": cases,
    "caught": caught,
    "examples": examples,
    "mentions": mentions,
    "subset": subset,
}
