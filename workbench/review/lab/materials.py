"""The token lists, declared rules, sentences and content that a project's gates are given."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from workbench.config.references import PROJECT
from workbench.engine.engine import Engine, Task
from workbench.engine.plan import Plan, PlannedCheck
from workbench.gates.inputs import Entries, Entry, Input
from workbench.gates.roles import Declaration, UsesTokens
from workbench.gates.scanning import Scan
from workbench.matching import MatchRules, fold
from workbench.model import Blocked, Location, Missing

SHARED = PROJECT.name


@dataclass(eq=False)
class TokenList:
    subject: str
    """`SHARED` for a list that is the same for every subject."""
    name: str
    entries: list[Entry] = field(default_factory=list)
    missing: list[Missing] = field(default_factory=list)
    uses: dict[MatchRules, list[str]] = field(default_factory=dict)
    """The gates that search with it, by how they match."""

    @property
    def label(self) -> str:
        return self.name if self.subject == SHARED else f"{self.subject} {self.name}"

    @cached_property
    def forms(self) -> dict[str, Entry]:
        """Its distinct tokens, as a reader sees them."""
        return {fold(entry.text): entry for entry in self.entries}


@dataclass(eq=False)
class DeclaredRule:
    subject: str
    name: str
    location: Location
    entries: list[Entry] = field(default_factory=list)
    other_means: list[str] = field(default_factory=list)

    @property
    def label(self) -> str:
        return self.name if self.subject == SHARED else f"{self.subject} {self.name}"


class Sentence(NamedTuple):
    subject: str
    group: str
    """One of `Sentences.GROUPS`, or `example` for a sentence of a caught or examples gate."""
    text: str
    location: Location
    rules: MatchRules
    tokens: TokenList | None
    """The list that its gate tries on it."""


class SubjectMissing(NamedTuple):
    subject: str
    missing: Missing


def is_about_tokens(task: Task) -> bool:
    return task.gate.has_role(UsesTokens)


def gather(engine: Engine) -> "Materials":
    return Materials((task, engine.plan(task)) for task in engine.tasks().values() if is_about_tokens(task))


class Materials:
    """The token lists, rules, sentences and content in these plans, deferred gates included. It reads no file."""

    def __init__(self, plans: Iterable[tuple[Task, Plan]]) -> None:
        self.lists: list[TokenList] = []
        self.rules: dict[tuple[str, str], DeclaredRule] = {}
        self.sentences: list[Sentence] = []
        self.scans: list[tuple[str, TokenList, Scan]] = []
        self.missing: list[SubjectMissing] = []
        """Rules, sentences and content that could not be had. A list keeps what is missing of it."""
        self.wants_grid = False
        self._known: dict[object, TokenList] = {}
        containing = []
        for task, plan in plans:
            self._take_missing(task, plan)
            for planned in plan.checks:
                if not issubclass(kind := planned.check.options.cls, UsesTokens):
                    continue
                if kind.contains:
                    containing.append((task, planned, *kind.contains))
                else:
                    self._take(task, planned, kind)
        for task, planned, outer, inner in containing:
            self._take_superset(task, planned, planned.inputs[outer], planned.inputs[inner])
        self.sentences = list({(one.location, one.tokens): one for one in self.sentences}.values())
        self.missing = list({(one.subject, str(one.missing)): one for one in self.missing}.values())
        self.lists.sort(key=lambda one: one.subject != SHARED)

    def _take_missing(self, task: Task, plan: Plan) -> None:
        kinds = (check.options.cls for check in task.gate.checks)
        if plan.missing and any(issubclass(kind, UsesTokens) and kind.searches for kind in kinds):
            self._list(task, task.gate.id, (task.key,)).missing += plan.missing
        else:
            self.missing += [SubjectMissing(task.subject.name, one) for one in plan.missing]

    def _list(self, task: Task, name: str, key: object) -> TokenList:
        if key not in self._known:
            self._known[key] = TokenList(task.subject.name, name)
            self.lists.append(self._known[key])
        if self._known[key].subject != task.subject.name:
            self._known[key].subject = SHARED
        return self._known[key]

    def _list_of(self, task: Task, given: Entries) -> TokenList:
        if task.gate.for_each:
            tokens = self._list(task, task.gate.id, (task.key,))
            tokens.entries += given
        else:
            places = tuple((entry.node.source.path, entry.node.start, entry.text) for entry in given)
            tokens = self._list(task, given.name, (given.name, places or task.subject.name))
            tokens.entries = list(given)
        tokens.missing += [one for one in given.missing if str(one) not in map(str, tokens.missing)]
        return tokens

    def _take(self, task: Task, planned: PlannedCheck, kind: type[UsesTokens]) -> None:
        subject, gate, given = task.subject.name, planned.gate, planned.inputs.get("tokens")
        self.wants_grid |= not issubclass(kind, Scan)
        rules = _rules_of(planned)
        tokens = self._list_of(task, given) if isinstance(given, Entries) else None
        own = {str(one) for one in tokens.missing} if tokens else set()
        other_missing = [one for one in planned.missing if str(one) not in own]
        self.missing += [SubjectMissing(subject, one) for one in other_missing]
        if tokens and rules is None:
            tokens.missing += other_missing
        elif tokens and rules and task.gate.id not in tokens.uses.setdefault(rules, []):
            tokens.uses[rules].append(task.gate.id)
        if tokens and isinstance(gate, Scan):
            self.scans.append((subject, tokens, gate))
        try:
            if rules is not None:
                for text, location, group in kind.examples_in(planned.inputs):
                    self.sentences.append(Sentence(subject, group, text, location, rules, tokens))
            if isinstance(gate, UsesTokens):
                self._take_rules(subject, gate.declarations())
        except Blocked as error:
            self.missing.append(SubjectMissing(subject, error.missing(task.gate.id)))

    def _take_rules(self, subject: str, declarations: Iterable[Declaration]) -> None:
        for name, location, entries, other_means in declarations:
            rule = self.rules.setdefault((subject, name), DeclaredRule(subject, name, location))
            rule.entries += entries
            rule.other_means = other_means or rule.other_means

    def _take_superset(self, task: Task, planned: PlannedCheck, of: Input, items: Input) -> None:
        """A list that must hold known tokens is a token list too, although no gate may search with it."""
        if isinstance(items, Entries) and isinstance(of, Entries):
            holders: list[TokenList | DeclaredRule] = [*self.lists, *self.rules.values()]
            known = {entry.node for one in holders if one.subject == task.subject.name for entry in one.entries}
            searched = any(one.name == of.name and not one.entries for one in self.lists if one.subject == SHARED)
            if not searched and any(entry.node in known for entry in items):
                tokens = self._list_of(task, of)
                if not tokens.uses:
                    tokens.uses[_rules_of(planned) or MatchRules()] = []


def _rules_of(planned: PlannedCheck) -> MatchRules | None:
    """How the check matches. None if that depends on a value that is missing."""
    try:
        gate = planned.gate or planned.check.options.complete(planned.scope, **planned.inputs)
    except Blocked:
        return None
    rules: MatchRules = getattr(gate, "match", MatchRules())
    return rules
