"""Holds a spec against its lock: which rule is which, what differs, and what the next lock would be."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from workbench.matching import fold
from workbench.model import Location
from workbench.sources.source import Source
from workbench.spec.lock import Confirmation, Lock, LockedRule, LockedSection, wording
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
    def wording(self) -> str:
        return wording(self.rule.text, self.rule.context)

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
    pairing = _pair_rules(old, placed)
    rules, by_id = [], {}
    for index, now in enumerate(placed):
        before = pairing.found.get(index)
        rule = LockedRule(before.id if before else ids.rule(now.section), now.section, now.rule.text, now.rule.context)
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


def _paths(sections: Iterable[LockedSection]) -> Iterator[tuple[str, ...]]:
    """Each section's file and the headings down to it."""
    above: list[LockedSection] = []
    for section in sections:
        above = [*(s for s in above if s.spec == section.spec and 0 < s.level < section.level), section]
        yield section.spec, *(s.heading for s in above)


def _sections(
    old: Lock, specs: Sequence[Spec], ids: _Ids
) -> tuple[list[LockedSection], list[PlacedRule], list[SpecChange]]:
    found = [(spec, section) for spec in specs for section in spec.slices.sections]
    fresh = [LockedSection(section.id, section.heading, section.level, spec.source.path) for spec, section in found]
    texts: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for rule in old.rules:
        texts["", rule.section].append(rule.text)
    for spec in specs:
        for sliced in spec.slices.rules:
            texts[spec.source.path, sliced.section].append(sliced.text)
    old_bodies = ("\n".join(texts["", one.id]) for one in old.sections)
    new_bodies = ("\n".join(texts[one.spec, one.id]) for one in fresh)
    old_outlines = list(map(_Outline, old.sections, _paths(old.sections), old_bodies))
    pairing = Pairing(old_outlines, list(map(_Outline, fresh, _paths(fresh), new_bodies)))
    for key in (_Outline.whole, _Outline.headed_body, _Outline.place, _Outline.body_alone, _Outline.heading):
        pairing.equal(key, key)
    pairing.similar(_Outline.gist, _Outline.gist, _ALIKE_IN_SECTION + 10)
    sections, changes, names = [], [], {}
    for index, (section, (_, sliced_section)) in enumerate(zip(fresh, found, strict=True)):
        before = pairing.found.get(index)
        name = before.section.id if before else ids.section(is_preamble=section.id == "R-0")
        if before and not old.imported and before.path[1:] != (path := pairing.all_new[index].path)[1:]:
            at = Location.of_line(section.spec, sliced_section.line)
            changes.append(SpecChange("renamed", name, " › ".join(before.path[1:]), " › ".join(path[1:]), at))
        names[section.spec, section.id] = name
        sections.append(replace(section, id=name))
    rules = ((rule, spec.source) for spec in specs for rule in spec.slices.rules)
    placed = [PlacedRule(rule, names[source.path, rule.section], source) for rule, source in rules]
    return sections, placed, changes


class _Outline(NamedTuple):
    """What a section is known by. Each method is one kind of evidence."""

    section: LockedSection
    path: tuple[str, ...]
    body: str

    def whole(self) -> Hashable:
        return self.path, self.body

    def headed_body(self) -> Hashable:
        return self.section.heading, self.body or self.path

    def place(self) -> Hashable:
        return self.path

    def body_alone(self) -> Hashable:
        return self.body or self.path

    def heading(self) -> Hashable:
        return self.section.heading

    def gist(self) -> tuple[None, str]:
        return None, f"{self.section.heading}\n{self.body}"[:2000]


def _plain(text: str) -> str:
    return fold(_MARKUP.sub("", text))


def _pair_rules(old: Lock, placed: Sequence[PlacedRule]) -> Pairing[LockedRule, PlacedRule]:
    pairing = Pairing(old.rules, placed)
    pairing.equal(lambda r: (r.section, r.text, r.context), lambda p: (p.section, p.rule.text, p.rule.context))
    pairing.equal(lambda r: (r.text, r.context), lambda p: (p.rule.text, p.rule.context))
    pairing.equal(lambda r: (r.section, _plain(r.text)), lambda p: (p.section, _plain(p.rule.text)))
    pairing.equal(lambda r: _plain(r.text), lambda p: _plain(p.rule.text))
    # A wrong guess from here on costs little: the links of a reworded rule do not count until confirmed.
    pairing.similar(lambda r: (r.section, r.wording), lambda p: (p.section, p.wording), _ALIKE_IN_SECTION)
    pairing.similar(lambda r: (None, r.wording), lambda p: (None, p.wording), _ALIKE_ANYWHERE)
    return pairing
