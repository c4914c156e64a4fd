"""Holds a spec against its lock: which rule is which, what differs, and what the next lock would be."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from workbench.matching import fold
from workbench.model import Finding, Location
from workbench.model.message import Message
from workbench.model.wording import listed, plural
from workbench.sources.source import Source
from workbench.spec.headings import heading_paths
from workbench.spec.lock import Lock, LockedRule, LockedSection
from workbench.spec.numbering import Numbering, written_id
from workbench.spec.pairing import Pairing
from workbench.spec.sections import paired_sections
from workbench.spec.skip_reasons import worded
from workbench.spec.slices import Section, Spec, SpecRule
from workbench.spec.version_1 import OldReading, is_cut_from, upgraded

CHANGE_WORDS: dict[str, Message] = {
    kind: kind
    for kind in (Message("added"), Message("removed"), Message("reworded"), Message("moved"), Message("renamed"))
}
"""Each kind of `SpecChange` as a word that can be translated."""

_ALIKE_IN_SECTION = 45
_ALIKE_ANYWHERE = 70
_REMOVED = "(removed from the spec)"
_MARKUP = re.compile(r"^\s*(?:[-*+]|\d+[.)])\s+|[*`]|(?<!\w)_+|_+(?!\w)")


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
    """The lock. Where its version does not hold a part of a rule's meaning, that is taken from the spec."""
    next: Lock
    """What freezing now would write."""
    placed: Mapping[str, PlacedRule]
    changes: tuple[SpecChange, ...]
    specs: Sequence[Spec]
    faults: tuple[Finding, ...]
    """Ids that stand for two rules."""

    def left_out(self) -> Counter[str]:
        """What the denominator does not hold, by reason."""
        lines = sum((spec.slices.skipped_lines() for spec in self.specs), Counter[str]())
        counts = Counter[str](
            {Message("spec lines: {reason}", reason=worded(reason)): count for reason, count in lines.items()}
        )
        if self.old.version == 1:
            unheld = sum(any(rule.surroundings) for rule in self.old.rules)
            counts[Message("rules whose whole meaning the lock holds only after `workbench freeze`")] = unheld
        return counts

    def uncounted(self) -> Iterator[Finding]:
        """A remark on the items that are left out as unnumbered, though they look like rules."""
        found = [(name, spec.source.path, line) for spec in self.specs for name, line in spec.slices.uncounted]
        if found:
            message = Message(
                "not counted, for want of an id that `own_ids` fits: {items} ({ids}). Widen it, or give them ids.",
                items=plural(len(found), "item"),
                ids=listed(dict.fromkeys(name for name, _, _ in found), 4),
            )
            yield Finding(Location.of_line(*found[0][1:]), message)

    def frozen(self, at: str, excluded: Collection[str], last_build: str = "") -> Lock:
        """The next lock as it is written at this time, while these sections are excluded by id or heading."""
        before = {rule.id: rule for rule in self.old.rules}
        closed = {section.id for section in self.old.sections if {section.id, section.heading} & set(excluded)}
        rules = []
        for rule in self.next.rules:
            old = before.get(rule.id)
            has_stayed = old is not None and (old.section == rule.section or self.old.imported)
            is_late = rule.section in closed and (rule.is_late or not has_stayed)
            is_reworded = rule.earlier != old.earlier if old else rule.was is not None
            stamped = replace(rule, reworded_at=at, reworded_after_build=last_build) if is_reworded else rule
            rules.append(replace(stamped, is_late=is_late))
        return replace(self.next, rules=tuple(rules))


def reconcile(old: Lock, specs: Sequence[Spec]) -> Reconciliation:
    specs = [_with_locked_labels(spec, old) for spec in specs]
    numbering = Numbering(old, specs)
    reading = OldReading(specs if old.version == 1 else ())
    sections, placed, changes = _sections(old, specs, numbering, reading)
    paths = heading_paths(sections)
    fresh = [_locked(now, paths[now.section]) for now in placed]
    pairing = _pair_rules(old, fresh, placed, reading)
    rules, by_id, upgrades = [], {}, {}
    for index, now in enumerate(placed):
        before = pairing.found.get(index)
        rule = replace(fresh[index], id=before.id if before else numbering.rule(now.rule, now.section))
        if before is None:
            changes.append(SpecChange("added", rule.id, "", rule.wording, now.location))
            rule = replace(rule, was=_REMOVED) if rule.has_own_id and rule.id in old.retired else rule
        else:
            if old.version == 1:
                before = upgrades[rule.id] = _upgraded(before, rule, now.rule, old, reading)
            changes += [one for one in _changes(before, rule, now) if one.kind != "moved" or not old.imported]
            rule = _carried(before, rule)
        rules.append(rule)
        by_id[rule.id] = now
    changes += [SpecChange("removed", rule.id, rule.wording, "", None) for rule in pairing.old.values()]
    kept = {*by_id, *(section.id for section in sections)}
    gone = [name for name in (*(s.id for s in old.sections), *(r.id for r in old.rules)) if name not in kept]
    new = Lock(tuple(sections), tuple(rules), tuple(dict.fromkeys((*old.retired, *gone))), old.confirmations)
    new = replace(new, markdown=tuple(spec.source.path for spec in specs if spec.source.path in old.markdown))
    if upgrades:
        old = replace(old, rules=tuple(upgrades.get(rule.id, rule) for rule in old.rules))
    return Reconciliation(old, new, by_id, tuple(changes), specs, tuple(_faults(specs, by_id)))


def _faults(specs: Sequence[Spec], placed: Mapping[str, PlacedRule]) -> Iterator[Finding]:
    for spec in specs:
        yield from spec.slices.faults
    for name, now in placed.items():
        if (written := written_id(now.rule.text)) and written != name and written in placed:
            advice = Message("Set `own_ids: 'R-\\d+\\.\\d+'` to use the spec's ids, and freeze.")
            message = Message(
                "the spec calls this {written}, which is another rule's id. {advice}", written=written, advice=advice
            )
            yield Finding(now.location, message)


def _locked(now: PlacedRule, headings: str) -> LockedRule:
    rule = now.rule
    is_title_a_heading = f"{headings} › ".startswith(f"{rule.title} › ")
    return LockedRule(
        id=rule.id if rule.has_own_id else "",
        section=now.section,
        text=rule.text,
        context=rule.context,
        lead_in=rule.lead_in,
        mark=rule.mark,
        formula=rule.formula,
        headings=headings,
        has_own_id=rule.has_own_id,
        title="" if is_title_a_heading else rule.title,
        targets=rule.targets,
    )


def _with_locked_labels(spec: Spec, lock: Lock) -> Spec:
    """A label or a line of metadata that the lock has as a rule stays one, with its id and links."""
    slices = spec.slices
    if not slices.optional:
        return spec
    unmatched = Counter(rule.text for rule in lock.rules) - Counter(rule.text for rule in slices.rules)
    kept = [rule for rule in slices.optional if rule.text in unmatched]
    if not kept:
        return spec
    rules = tuple(sorted((*slices.rules, *kept), key=lambda rule: rule.line))
    lines = {rule.line for rule in kept}
    skipped = tuple(one for one in slices.skipped if one.line not in lines or one.reason not in ("label", "metadata"))
    needs_preamble = rules[0].section == "R-0" and all(section.id != "R-0" for section in slices.sections)
    sections = (Section("R-0", "", 0, 1), *slices.sections) if needs_preamble else slices.sections
    return Spec(spec.source, replace(slices, sections=sections, rules=rules, skipped=skipped))


def _upgraded(before: LockedRule, now: LockedRule, rule: SpecRule, old: Lock, reading: OldReading) -> LockedRule:
    """Another tool's lock holds no headings or context, and may hold markup."""
    if old.imported:
        before = replace(before, headings=now.headings, context=now.context)
        return upgraded(before, now, has_same_wording=_plain(before.text) == _plain(now.text), has_same_headings=True)
    is_same = reading.has_same_wording(before, now) or is_cut_from(before, rule, reading)
    return upgraded(
        before,
        now,
        has_same_wording=is_same,
        has_same_headings=reading.has_same_headings(before.headings, now.headings),
    )


def _changes(before: LockedRule, rule: LockedRule, now: PlacedRule) -> Iterator[SpecChange]:
    """A change of headings is reported once, for the section."""
    if before.wording != rule.wording:
        yield SpecChange("reworded", rule.id, before.wording, rule.wording, now.location)
    elif before.section != rule.section:
        yield SpecChange("moved", rule.id, before.section, rule.section, now.location)
    elif before.surroundings != rule.surroundings:
        yield SpecChange("reworded", rule.id, before.meaning, rule.meaning, now.location)


def _carried(before: LockedRule, now: LockedRule) -> LockedRule:
    """The rule as it now reads, with what is known of its links."""
    if before == now:
        return now
    kept = replace(now, reworded_at=before.reworded_at, earlier=before.earlier, is_late=before.is_late)
    kept = replace(kept, reworded_after_build=before.reworded_after_build)
    if before.meaning == now.meaning:
        return replace(kept, was=before.was, confirmed=before.confirmed)
    was: str | None = before.was or before.meaning
    # Going back to the old meaning clears the links, unless some were confirmed against the one between.
    if was == now.meaning:
        was = before.meaning if before.confirmed else None
    return replace(kept, was=was, earlier=(*before.earlier, before.digest))


def _sections(
    old: Lock, specs: Sequence[Spec], numbering: Numbering, reading: OldReading
) -> tuple[list[LockedSection], list[PlacedRule], list[SpecChange]]:
    lines = [section.line for spec in specs for section in spec.slices.sections]
    sections, changes, names = [], [], {}
    for line, (now, before) in zip(lines, paired_sections(old, specs), strict=True):
        section = now.section
        name = before.section.id if before else numbering.section(is_preamble=section.id == "R-0")
        if before and not old.imported and not reading.has_same_headings(before.headings, now.headings):
            at = Location.of_line(section.spec, line)
            changes.append(SpecChange("renamed", name, before.headings, now.headings, at))
        names[section.spec, section.id] = name
        sections.append(replace(section, id=name))
    rules = ((rule, spec.source) for spec in specs for rule in spec.slices.rules)
    placed = [PlacedRule(rule, names[source.path, rule.section], source) for rule, source in rules]
    return sections, placed, changes


def _plain(text: str) -> str:
    return fold(_MARKUP.sub("", text))


def _pair_rules(
    old: Lock, new: Sequence[LockedRule], placed: Sequence[PlacedRule], reading: OldReading
) -> Pairing[LockedRule]:
    pairing = Pairing(old.rules, new)
    # An own id is the rule's identity, whatever becomes of its text.
    own = {rule.id for rule in new if rule.has_own_id}
    pairing.equal(lambda rule: rule.id if rule.id in own else id(rule))
    with pairing.without(lambda rule: rule.has_own_id):
        if old.version == 1:
            pairing.equal(lambda rule: (rule.section, reading.of(rule.text), reading.of(rule.context)))
        pairing.equal(lambda rule: (rule.section, rule.meaning))
        pairing.equal(lambda rule: (rule.section, rule.text, rule.context))
        pairing.equal(lambda rule: (rule.text, rule.context))
        pairing.equal(lambda rule: (rule.section, _plain(rule.text)))
        if old.version == 1:
            _pair_bullets(pairing, placed, reading)
        pairing.equal(lambda rule: _plain(rule.text))
        # A wrong guess from here on costs little: the links of a reworded rule do not count until confirmed.
        pairing.similar(lambda rule: rule.wording, _ALIKE_IN_SECTION, group=lambda rule: rule.section)
        pairing.similar(lambda rule: rule.wording, _ALIKE_ANYWHERE)
    return pairing


def _pair_bullets(pairing: Pairing[LockedRule], placed: Sequence[PlacedRule], reading: OldReading) -> None:
    """Where version 1 held several bullets as one rule, the first of them keeps the id."""
    for index in [index for index in pairing.new if placed[index].rule.cut_from]:
        now = placed[index]
        fits = (
            at for at, one in pairing.old.items() if one.section == now.section and is_cut_from(one, now.rule, reading)
        )
        if (found := next(fits, None)) is not None:
            pairing.pair(found, index)
