"""Holds a spec against its lock: which rule is which, what differs, and what the next lock would be."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from workbench.matching import fold
from workbench.model import Location
from workbench.sources.source import Source
from workbench.spec.lock import Confirmation, Lock, LockedRule, LockedSection
from workbench.spec.pairing import Pairing
from workbench.spec.slices import Slices, SpecRule

_ALIKE_IN_SECTION = 45
_ALIKE_ANYWHERE = 70
_MARKUP = re.compile(r"^\s*(?:[-*+]|\d+[.)])\s+|[*`]|(?<!\w)_+|_+(?!\w)")


class Spec(NamedTuple):
    source: Source
    slices: Slices


class PlacedRule(NamedTuple):
    """A rule of the spec, under the id of its section in the next lock."""

    rule: SpecRule
    section: str
    source: Source

    @property
    def location(self) -> Location:
        rule = self.rule
        first, last = self.source.line(rule.line), self.source.line(rule.end_line)
        if rule.line == rule.end_line and (at := first.find(rule.text)) >= 0:
            return Location(self.source.path, rule.line, at + 1, rule.line, at + 1 + len(rule.text))
        return Location(self.source.path, rule.line, len(first) - len(first.lstrip()) + 1, rule.end_line, len(last) + 1)


class SpecChange(NamedTuple):
    kind: Literal["added", "removed", "reworded", "moved", "renamed"]
    id: str
    old: str
    new: str
    location: Location | None


@dataclass(frozen=True)
class Reconciliation:
    old: Lock
    next: Lock
    """What freezing now would write."""
    placed: Mapping[str, PlacedRule]
    changes: tuple[SpecChange, ...]


def reconcile(old: Lock, specs: Sequence[Spec]) -> Reconciliation:
    ids = _Ids(old)
    sections, placed, changes = _sections(old, specs, ids)
    fresh = [LockedRule("", now.section, now.rule.text, now.rule.context) for now in placed]
    pairing = _pair_rules(old.rules, fresh)
    rules, by_id = [], {}
    for index, now in enumerate(placed):
        before = pairing.found.get(index)
        rule = replace(fresh[index], id=before.id if before else ids.rule(now.section))
        if before is None:
            changes.append(SpecChange("added", rule.id, "", rule.wording, now.location))
        elif (_plain(before.text) != _plain(rule.text)) if old.imported else (before.wording != rule.wording):
            changes.append(SpecChange("reworded", rule.id, before.wording, rule.wording, now.location))
            was = before.was or before.wording
            # Going back to the old wording clears the links, unless some were confirmed against the one between.
            if was != rule.wording:
                rule = replace(rule, was=was)
            elif before.confirmed:
                rule = replace(rule, was=before.wording)
        else:
            rule = replace(rule, was=before.was, confirmed=before.confirmed)
            if before.section != rule.section and not old.imported:
                changes.append(SpecChange("moved", rule.id, before.section, rule.section, now.location))
        rules.append(rule)
        by_id[rule.id] = now
    changes += [SpecChange("removed", rule.id, rule.wording, "", None) for rule in pairing.old.values()]
    kept = {*by_id, *(section.id for section in sections)}
    gone = [name for name in (*(s.id for s in old.sections), *(r.id for r in old.rules)) if name not in kept]
    new = Lock(tuple(sections), tuple(rules), (*old.retired, *gone), old.confirmations)
    return Reconciliation(old, new, by_id, tuple(changes))


def confirm(lock: Lock, chosen: Mapping[str, Iterable[str]], links: Mapping[str, set[str]], by: str, at: str) -> Lock:
    """Record that a person held these links of reworded rules against the new wording."""
    rules, records = [], list(lock.confirmations)
    for rule in lock.rules:
        if rule.id not in chosen or rule.was is None:
            rules.append(rule)
            continue
        cases = tuple(sorted(chosen[rule.id]))
        records.append(Confirmation(rule.id, cases, rule.wording, by, at))
        done = {*rule.confirmed, *cases}
        settled = done >= links.get(rule.id, set())
        rules.append(replace(rule, was=None, confirmed=()) if settled else replace(rule, confirmed=tuple(sorted(done))))
    return replace(lock, rules=tuple(rules), confirmations=tuple(records))


class _Ids:
    """Gives out ids above any that the lock has ever had."""

    def __init__(self, lock: Lock) -> None:
        self._last: Counter[str] = Counter()
        self._used = {*lock.retired, *(s.id for s in lock.sections), *(r.id for r in lock.rules)}
        for name in self._used:
            for numbered in (re.fullmatch(r"(R-)(\d{1,9})(?:\..*)?", name), re.fullmatch(r"(.*\.)(\d{1,9})", name)):
                if numbered:
                    self._last[numbered[1]] = max(self._last[numbered[1]], int(numbered[2]))

    def _next(self, prefix: str) -> str:
        self._last[prefix] += 1
        return f"{prefix}{self._last[prefix]}"

    def section(self, *, is_preamble: bool) -> str:
        if is_preamble and "R-0" not in self._used:
            self._used.add("R-0")
            return "R-0"
        return self._next("R-")

    def rule(self, section: str) -> str:
        return self._next(f"{section}.")


class _Outline(NamedTuple):
    """What a section is known by."""

    section: LockedSection
    path: tuple[str, ...]
    """Its file and the headings down to it."""
    body: str


def _outlines(sections: Iterable[LockedSection], rules: Iterable[LockedRule | SpecRule]) -> Iterator[_Outline]:
    texts: defaultdict[str, list[str]] = defaultdict(list)
    for rule in rules:
        texts[rule.section].append(rule.text)
    above: list[LockedSection] = []
    for section in sections:
        above = [*(s for s in above if s.spec == section.spec and 0 < s.level < section.level), section]
        yield _Outline(section, (section.spec, *(s.heading for s in above)), "\n".join(texts[section.id]))


def _sections(
    old: Lock, specs: Sequence[Spec], ids: _Ids
) -> tuple[list[LockedSection], list[PlacedRule], list[SpecChange]]:
    fresh: list[_Outline] = []
    for source, slices in specs:
        fresh += _outlines(
            (LockedSection(s.id, s.heading, s.level, source.path) for s in slices.sections), slices.rules
        )
    lines = [section.line for spec in specs for section in spec.slices.sections]
    pairing = _pair_sections(list(_outlines(old.sections, old.rules)), fresh)
    sections, changes, names = [], [], {}
    for index, (section, path, _) in enumerate(fresh):
        before = pairing.found.get(index)
        name = before.section.id if before else ids.section(is_preamble=section.id == "R-0")
        if before and not old.imported and before.path[1:] != path[1:]:
            at = Location.of_line(section.spec, lines[index])
            changes.append(SpecChange("renamed", name, " › ".join(before.path[1:]), " › ".join(path[1:]), at))
        names[section.spec, section.id] = name
        sections.append(replace(section, id=name))
    rules = ((rule, spec.source) for spec in specs for rule in spec.slices.rules)
    placed = [PlacedRule(rule, names[source.path, rule.section], source) for rule, source in rules]
    return sections, placed, changes


def _plain(text: str) -> str:
    return fold(_MARKUP.sub("", text))


def _pair_sections(old: Sequence[_Outline], new: Sequence[_Outline]) -> Pairing[_Outline]:
    pairing = Pairing(old, new)
    pairing.equal(lambda one: (one.path, one.body))
    pairing.equal(lambda one: (one.section.heading, one.body or one.path))
    pairing.equal(lambda one: one.path)
    pairing.equal(lambda one: one.body or one.path)
    pairing.equal(lambda one: one.section.heading)
    pairing.similar(lambda one: f"{one.section.heading}\n{one.body}"[:2000], _ALIKE_IN_SECTION + 10)
    return pairing


def _pair_rules(old: Sequence[LockedRule], new: Sequence[LockedRule]) -> Pairing[LockedRule]:
    pairing = Pairing(old, new)
    pairing.equal(lambda rule: (rule.section, rule.text, rule.context))
    pairing.equal(lambda rule: (rule.text, rule.context))
    pairing.equal(lambda rule: (rule.section, _plain(rule.text)))
    pairing.equal(lambda rule: _plain(rule.text))
    # A wrong guess from here on costs little: the links of a reworded rule do not count until confirmed.
    pairing.similar(lambda rule: rule.wording, _ALIKE_IN_SECTION, group=lambda rule: rule.section)
    pairing.similar(lambda rule: rule.wording, _ALIKE_ANYWHERE)
    return pairing
