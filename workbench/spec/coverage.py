"""Rules against cases: the state of each rule, and all that is wrong with the links."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property

from workbench.matching import fold
from workbench.model import Finding, Location
from workbench.model.message import Message, joined
from workbench.model.wording import listed, quoted
from workbench.sources.cases.id_ranges import ids_in_ranges
from workbench.sources.cases.model import Case, CaseRun, Trace
from workbench.spec.case_wording import case_wording, only_repeats, says_nothing
from workbench.spec.decisions import Decision, Decisions
from workbench.spec.links import Exclusion, Link, RuleNames, spaced_ids
from workbench.spec.lock import LockedRule
from workbench.spec.naming import Naming, respelled
from workbench.spec.near_ids import Respelling
from workbench.spec.reconciliation import Reconciliation
from workbench.spec.results import Results
from workbench.spec.rule_coverage import RuleCoverage
from workbench.spec.shared_ids import unclear_mentions
from workbench.spec.tracing import Traced

_OTHER_REFERENCES = Message("references that are not rule ids")


class Matrix:
    def __init__(self, reconciliation: Reconciliation, cases: Sequence[Case]) -> None:
        self.reconciliation = reconciliation
        self.cases = cases
        self.lines = {
            rule.id: RuleCoverage(rule, reconciliation.placed.get(rule.id)) for rule in reconciliation.old.rules
        }
        self.naming = Naming(reconciliation, cases)
        self.respelled: dict[tuple[str, int], Respelling] = {}
        """By rule and case, the links that hold only because an id was taken in another spelling."""
        self.traced = Traced()
        self._named_in_links: list[tuple[Case, Location]] = []
        self.results = Results(())
        self.faults = list(reconciliation.faults)
        self.ignored: Counter[str] = Counter()
        self.decisions = Decisions("")
        self.reasons: Sequence[str] = ()
        self.positions: dict[str, int] = {}
        for index, case in enumerate(cases):
            if self.positions.setdefault(case.id, index) != index:
                self.faults.append(_used_twice(case, cases[self.positions[case.id]]))

    def link_cases(self, names: RuleNames) -> None:
        other_references = 0
        for index, case in enumerate(self.cases):
            if why := why_it_covers_nothing(case):
                self.ignored[Message("{why}, whose links do not count", why=why)] += 1
                continue
            named = [names.in_reference(reference) or self._if_near(reference) for reference in case.references]
            if [] in named:
                other_references += named.count([])
                named += map(self._if_near, spaced_ids(case))
            named.append([rule for rule in ids_in_ranges(" ".join(case.references)) if rule in self.lines])
            for rule in dict.fromkeys((*(rule for rules in named for rule in rules), *names.in_text(case.title))):
                self._link(Link(rule, case.id, case.location), index)
        self.ignored[_OTHER_REFERENCES] += other_references

    def _if_near(self, reference: str) -> list[str]:
        """An id in another spelling need not fit the pattern. If it is taken for no rule, a finding says why."""
        return [reference] if self.naming.own_ids_near(reference) else []

    def add_traces(self, traces: Iterable[Trace], names: RuleNames) -> None:
        def is_rule(name: str) -> bool:
            return names.in_reference(name) == [name] or bool(self._if_near(name))

        for trace in traces:
            self.traced.add(trace, cache(is_rule), lambda name: self.position(name) is not None)
        self.add_links(self.traced.links)
        self.ignored[_OTHER_REFERENCES] += self.traced.other_references

    def position(self, case: str) -> int | None:
        """Of the case that has this id, in this or another spelling."""
        return self.positions.get(case if case in self.positions else self.naming.case(case))

    def add_links(self, links: Iterable[Link]) -> None:
        for link in links:
            index = None if link.case is None else self.position(link.case)
            if link.case is not None and index is None:
                message = Message("{rule} is linked to the unknown case {case}", rule=link.rule, case=quoted(link.case))
                self.faults.append(Finding(link.location, message))
            elif index is not None:
                self._named_in_links.append((self.cases[index], link.location))
            self._link(link, None if index is None or why_it_covers_nothing(self.cases[index]) else index)

    def _link(self, link: Link, index: int | None) -> None:
        line = self.lines.get(link.rule) or self.lines.get(self.naming.rule(link.rule))
        if line is None:
            who = Message("the case {case}", case=quoted(link.case)) if link.case else Message("the links file")
            rule = self.naming.unknown_rule(link.rule)
            self.faults.append(Finding(link.location, Message("{who} names {rule}", who=who, rule=rule)))
        elif index is not None and only_repeats(self.cases[index], line.rule):
            self.ignored[Message("links from rows that only repeat their rule")] += 1
        elif index is not None:
            case = self.cases[index].id
            if link.rule == line.rule.id and link.case == case:
                self.respelled.pop((link.rule, index), None)
            elif index not in line.written:
                written, meant = (link.rule, line.rule.id) if link.rule != line.rule.id else (link.case or "", case)
                self.respelled[line.rule.id, index] = Respelling(written, meant, link.location)
            line.written[index] = link.location
            trusted = line.rule.was is None or case in line.rule.confirmed
            (line.cases if trusted else line.suspect).add(index)

    def apply(self, decisions: Decisions, reasons: Sequence[str]) -> None:
        """Add our own record, after the team's links and exclusions. A decision counts for its own wording only."""
        self.decisions, self.reasons = decisions, reasons
        for decision in decisions.standing.values():
            line, index = self.lines.get(decision.rule), self.positions.get(decision.case)
            if line is None:
                self.ignored[Message("recorded links and exclusions of rules that are gone")] += 1
            elif decision.action == "exclude":
                self._apply_exclusion(line, decision)
            elif index is None:
                self.ignored[Message("recorded links to cases that are gone")] += 1
            elif not why_it_covers_nothing(self.cases[index]):
                self._apply_link(line, index, decision)

    def _apply_link(self, line: RuleCoverage, index: int, decision: Decision) -> None:
        line.decisions[index] = decision
        is_same_rule = decision.rule_wording == self.meaning(decision.rule)
        if is_same_rule and decision.case_wording == case_wording(self.cases[index]):
            line.cases.add(index)
            line.suspect.discard(index)
        elif index not in line.cases:
            line.suspect.add(index)
            line.outdated.add(index)

    def _apply_exclusion(self, line: RuleCoverage, decision: Decision) -> None:
        exclusion = Exclusion(decision.rule, False, decision.reason, decision.detail, self.decisions.location(decision))
        self.exclude([exclusion], self.reasons)
        if line.exclusion is exclusion:
            line.decisions[None] = decision
            if decision.rule_wording != self.meaning(decision.rule):
                line.outdated.add(None)

    def meaning(self, rule: str) -> str:
        """All that a frozen rule now says, as one text."""
        return self._present.get(rule, self.lines[rule].rule).meaning

    @cached_property
    def _present(self) -> dict[str, LockedRule]:
        return {rule.id: rule for rule in self.reconciliation.next.rules}

    def exclude(self, exclusions: Iterable[Exclusion], reasons: Sequence[str]) -> None:
        for exclusion in exclusions:
            if exclusion.reason not in map(fold, reasons):
                message = Message(
                    "{reason} is not a reason to exclude {target}. Use {reasons}.",
                    reason=quoted(exclusion.reason),
                    target=exclusion.target,
                    reasons=listed(reasons, last="or"),
                )
                self.faults.append(Finding(exclusion.location, message))
            elif exclusion.by_section:
                self._exclude_section(exclusion)
            elif line := self.lines.get(self.naming.rule(exclusion.target)):
                line.exclusion = exclusion
            else:
                rule = self.naming.unknown_rule(exclusion.target)
                self.faults.append(Finding(exclusion.location, Message("this excludes {rule}", rule=rule)))

    def _exclude_section(self, exclusion: Exclusion) -> None:
        """Exclude a section's own rules only, so that a section added under it is not excused unseen."""
        named = self.reconciliation.old.sections_named(exclusion.target)
        if len(named) != 1:
            message = Message(
                "the excluded section {section} fits {sections}. Name one by its id."
                if named
                else "the excluded section {section} is unknown",
                section=quoted(exclusion.target),
                sections=listed(named),
            )
            self.faults.append(Finding(exclusion.location, message))
            return
        for line in self.lines.values():
            if line.rule.section == named[0] and not line.rule.is_late:
                line.exclusion = line.exclusion or exclusion

    def add_runs(self, runs: Iterable[CaseRun] | None) -> None:
        """`runs` are those of the gate's results. With None, only the results in the cases' own files count."""
        self.results = Results(self.cases, runs)
        self.ignored.update(self.results.ignored)

    @property
    def has_all_results(self) -> bool:
        """Whether each covered rule has a case with a result, not only a link."""
        return not self._only_linked()

    def _only_linked(self) -> list[RuleCoverage]:
        covered = [line for line in self.lines.values() if line.state == "covered"]
        return [line for line in covered if all(self.results.status(case) == "linked" for case in line.cases)]

    def differs_only_in_links(self, other: "Matrix") -> bool:
        """Whether both have the same spec, lock, cases and results. Exclusions may differ too."""
        ours, theirs = ((one.cases, one.results.are_reported, one.results.on_platforms) for one in (self, other))
        return self.reconciliation is other.reconciliation and ours == theirs

    def counts(self) -> dict[str, int]:
        states = Counter(line.state for line in self.lines.values())
        by_state = {state: states[state] for state in ("covered", "excluded", "uncovered", "suspect")}
        return {"rules": len(self.lines), **by_state, "cases": len(self.cases)}

    def failures(self) -> Iterator[Finding]:
        yield from self.faults
        for line in self.lines.values():
            if line.placed and line.state == "uncovered":
                yield Finding(
                    line.placed.location,
                    Message("no case covers {rule} {text}", rule=line.rule.id, text=quoted(line.rule.text)),
                )
        yield from self.results.failures()
        yield from self.traced.failures

    def remarks(self) -> Iterator[Finding]:
        """What qualifies the numbers, and fails nothing."""
        exclusions = [
            Respelling(line.exclusion.target, name, line.exclusion.location)
            for name, line in self.lines.items()
            if line.exclusion and not line.exclusion.by_section and line.exclusion.target != name
        ]
        yield from respelled(list(self.respelled.values()), exclusions, self.results.respelled)
        if self.results.deciding and (unrun := self._only_linked()):
            message = Message(
                "other cases have results, but those of {rules} have none", rules=listed(one.rule.id for one in unrun)
            )
            yield Finding(self.cases[min(unrun[0].cases)].location, message)
        yield from self.traced.remarks
        yield from self.reconciliation.uncounted()

    def doubts(self) -> Iterator[Finding]:
        """Rules whose evidence is stale or not enough."""
        yield from self.results.stray_doubts()
        yield from self.traced.doubts
        yield from unclear_mentions(self._named_in_links)
        for line in self.lines.values():
            if line.placed and line.state == "suspect":
                advice = Message("Check, then run `workbench freeze --confirm {rule}`.", rule=line.rule.id)
                yield Finding(line.placed.location, joined(" ", (self._why_suspect(line), advice)))
            elif line.state == "covered":
                yield from self._result_doubts(line)

    def _result_doubts(self, line: RuleCoverage) -> Iterator[Finding]:
        if line.placed and (self.results.are_reported or self.results.on_platforms):
            yield from self.results.doubts_of(line.rule, line.cases, line.placed.location)

    def _why_suspect(self, line: RuleCoverage) -> str:
        rule, recorded = line.rule.id, [line.decisions.get(index) for index in sorted(line.suspect)]
        if line.exclusion:
            return Message("{rule} was reworded, so its exclusion is suspect.", rule=rule)
        if all(one and one.rule_wording == self.meaning(rule) for one in recorded):
            cases = listed(quoted(one.case) for one in recorded if one)
            return Message(
                "the wording of {cases} has changed, so the links of {rule} are suspect.", cases=cases, rule=rule
            )
        return Message("{rule} was reworded, so its links are suspect.", rule=rule)

    def is_unrun(self, line: RuleCoverage) -> bool:
        """Whether its cases have not all the results that it needs."""
        return any(self._result_doubts(line))


def _used_twice(case: Case, first: Case) -> Finding:
    message = Message("the case id {case} is already used in {first}", case=quoted(case.id), first=first.location.path)
    if case.id == case.title:
        return Finding(case.location, message, why=Message("A case with no id goes by its title. Add an ID column."))
    if case.runs and not first.runs:
        return Finding(case.location, message, why=Message("A report of a run belongs under the gate's `results`."))
    return Finding(case.location, message)


def why_it_covers_nothing(case: Case) -> str:
    """The sort of case that it is, in the plural, if no link to it counts."""
    return case.inactive or (Message("cases that say nothing") if says_nothing(case) else "")
