"""Gives a gate its inputs and options for one subject, runs it, and holds it to the rules."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from workbench.config.load import input_form
from workbench.config.model import Check, GateSpec, InputUse
from workbench.config.references import MissingValue, Scope
from workbench.engine.resolver import Resolver
from workbench.gates import Content, Gate
from workbench.gates.inputs import Entries, Input, items_of
from workbench.gates.token_index import Share
from workbench.model import Blocked, Cause, Missing, Outcome, Step, blocked, combined
from workbench.model.guesses import Guess
from workbench.model.message import Message
from workbench.sources.document import InPlace
from workbench.sources.options import options_of


@dataclass
class PlannedCheck:
    """One check with all that it needs, or with what is missing."""

    check: Check
    scope: Scope
    gate: Gate | None = None
    inputs: dict[str, Input] = field(default_factory=dict)
    missing: list[Missing] = field(default_factory=list)

    def run(self) -> Outcome:
        outcome = self._check().with_missing(self.missing)
        skipped = Counter(outcome.skipped)
        for one in self.inputs.values():
            skipped.update(one.selection.skipped)
            skipped.update(one.skipped)
        near = sorted({near for one in self.inputs.values() for near in one.selection.near_misses})
        return replace(outcome, limit=self.check.options.cls.limit, skipped=dict(skipped), near_misses=tuple(near))

    def _check(self) -> Outcome:
        if self.gate is None:
            return blocked(self.missing)
        try:
            outcome = self.gate.check()
        except Blocked as error:
            if self.missing and error.cause in (Cause.EMPTY, Cause.NO_KEY):
                return blocked(self.missing)
            about = self.inputs.get("in_") or next(iter(self.inputs.values()))
            return blocked([error.missing(about.name, about.selection.trace)])
        if not isinstance(outcome, Outcome):
            raise TypeError(f"check() returned {type(outcome).__name__}, not an Outcome")
        return outcome


@dataclass
class Plan:
    """Everything that one gate checks for one subject."""

    checks: list[PlannedCheck] = field(default_factory=list)
    missing: list[Missing] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    items: Content | None = None
    """The input of `for_each`."""

    def run(self) -> Outcome:
        if not self.checks:
            return blocked(self.missing)
        outcome = combined([planned.run() for planned in self.checks]).with_missing(self.missing)
        inputs = [one for planned in self.checks for one in planned.inputs.values()]
        read_as, guesses = _how_read([*inputs, self.items] if self.items else inputs)
        return replace(outcome, skipped={**outcome.skipped, **self.skipped}, read_as=read_as, guesses=guesses)


def plan(gate: GateSpec, scope: Scope, resolver: Resolver) -> Plan:
    result = Plan()
    scopes = [scope]
    try:
        if gate.for_each:
            result.items = items = resolver.input(Content, gate.for_each, scope)
            result.missing += _with_shape(items)
            result.skipped.update(items.selection.skipped)
            scopes = [scope.at(part, item) for part in items.parts for item in items_of(part.nodes, part.itemised)]
        for one in scopes:
            for check in gate.checks:
                if check.when is None or one.satisfies(check.when):
                    result.checks.append(_plan_check(check, one, resolver))
                else:
                    result.skipped[Message("checks that apply only when {when}", when=check.when)] += 1
        if not result.checks and not result.missing:
            raise Blocked(Cause.EMPTY, Message("none of the gate's checks applies"), gate.node.location)
    except Blocked as error:
        result.missing.append(error.missing("for_each" if gate.for_each else "subject"))
    return result


def _plan_check(check: Check, scope: Scope, resolver: Resolver) -> PlannedCheck:
    planned = PlannedCheck(check, scope)
    for option in options_of(check.options.cls).values():
        use = check.options.known.get(option.field)
        if isinstance(use, InputUse) and (form := input_form(option.type)):
            planned.inputs[option.field] = resolver.input(form, use, scope)
            planned.missing += _with_shape(planned.inputs[option.field])
    try:
        gate = check.options.complete(scope, **planned.inputs)
    except MissingValue as error:
        at = check.options.node.location
        planned.missing.append(error.missing(error.reference, (Step(True, Message("needed"), f"{at.path}:{at.line}"),)))
    except Blocked as error:
        planned.missing.append(error.missing("options"))
    else:
        incomplete = [name for name, one in planned.inputs.items() if one.missing]
        if all(one.is_usable for one in planned.inputs.values()) and all(map(gate.can_use_part_of, incomplete)):
            planned.gate = gate
    return planned


def _with_shape(one: Input) -> list[Missing]:
    """What is missing of an input, each part saying what should have been there."""
    is_list = isinstance(one, Entries)
    return [
        each if each.expected else replace(each, expected=one.expected, wants_entries=is_list) for each in one.missing
    ]


def _how_read(inputs: Iterable[Input]) -> tuple[dict[str, int], frozenset[Guess]]:
    """The number of files in each format, and the guesses. A file that several inputs share counts once."""
    distinct = list(dict.fromkeys(inputs))
    # A pool has counted its files already, for all subjects.
    share = next((one.selection for one in distinct if isinstance(one.selection, Share)), None)
    readers: set[tuple[str, str]] = set()
    guesses: set[Guess] = set()
    for one in distinct:
        for part in () if one.selection is share else one.selection.parts:
            document = part.document
            if not (isinstance(document, InPlace) or (share and share.holds(document))):
                readers.add((document.path, one.read_as(document)))
                guesses.update(guess for guess in document.guesses if guess.encoding or not one.any_suffix)
    counts = Counter(name for _, name in readers)
    if share is None:
        return dict(sorted(counts.items())), frozenset(guesses)
    counts += share.pool.read_as - Counter(part.document.format.name for part in share.left_out)
    return dict(sorted(counts.items())), share.pool.guesses | guesses if guesses else share.pool.guesses
