"""The kind `coverage`: the frozen rules of a spec, held against test cases."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Annotated

from workbench.gates.base import Gate
from workbench.gates.inputs import Content, Input
from workbench.gates.mutation import Expected, Mutant, Mutation
from workbench.gates.planting import JUNK
from workbench.gates.roles import CoversSpec
from workbench.gates.spec_inputs import CaseFiles, Frozen, Reports, Specs
from workbench.gates.strictness import AnyOrder, Checked, MoreIsLooser, MoreIsStricter
from workbench.matching import Regex, fold
from workbench.model import Blocked, Cause, Finding, Outcome, blocked, judged, unproven
from workbench.model.message import Message
from workbench.model.wording import listed, plural, quoted
from workbench.sources.cases import CaseColumns, CaseFile, CaseRun, read_cases, read_results, read_traces
from workbench.sources.cases.model import Trace
from workbench.spec.coverage import Matrix
from workbench.spec.links import RuleNames, exclusions_in_file, links_in_file
from workbench.spec.near_ids import any_spelling
from workbench.spec.reconciliation import CHANGE_WORDS, Reconciliation

REASONS = ("타기획서", "비TC성서술", "중복규칙", "other-spec", "not-testable", "duplicate")
_COUNTED: dict[str, str] = {
    name: name
    for name in (
        Message("rules"),
        Message("covered"),
        Message("excluded"),
        Message("uncovered"),
        Message("suspect"),
        Message("cases"),
    )
}
_NOT_REASONS = ("추후구현", "later")


class Coverage(Gate, CoversSpec):
    """Each frozen rule of a spec has a case, or an exclusion with a reason."""

    limit = Message("That a linked case really tests its rule is not checked.")

    spec: Annotated[Specs, Checked]
    cases: Annotated[CaseFiles, Checked, MoreIsStricter(noun="case")]
    rules: Annotated[Frozen, Checked, MoreIsStricter(noun="rule")]
    links: Annotated[Content | None, Checked] = None
    exclusions: Annotated[Content | None, MoreIsLooser("exclusion-widened")] = None
    results: Annotated[Reports | None, Checked] = None
    columns: Annotated[CaseColumns, AnyOrder] = CaseColumns()
    own_ids: Regex | None = None
    rule_pattern: Regex | None = None
    reasons: Annotated[tuple[str, ...], MoreIsLooser("exclusion-widened")] = REASONS

    def __post_init__(self) -> None:
        for reason in self.reasons if isinstance(self.reasons, tuple) else ():
            if fold(reason, ignore_case=True).replace(" ", "") in (*_NOT_REASONS, ""):
                raise ValueError(
                    Message(
                        "{reason} is not a reason: a rule that is put off is still uncovered", reason=quoted(reason)
                    )
                )

    def compared_entries(self, given: Input) -> dict[str, list[str]]:
        if given is self.cases:
            files = map(self._case_file, range(len(self.cases.parts)))
            return {"case": [case.id for file in files for case in file.cases]}
        if self.exclusions and given is self.exclusions:
            found = exclusions_in_file(self.exclusions.nodes)
            return {"exclusion": [f"section {one.target}" if one.by_section else one.target for one in found]}
        return given.compared_entries()

    def check(self) -> Outcome:
        about: Input = self.spec
        try:
            specs = self.spec.for_lock(self.rules.lock, self.own_ids, self.rule_pattern)
            about = self.cases
            files = [self._case_file(index) for index in range(len(self.cases.parts))]
            if not any(file.cases for file in files):
                raise self._no_cases(files)
            matrix = Matrix(self.spec.reconciled(self.rules.lock, specs), [c for file in files for c in file.cases])
            names, traces = RuleNames(matrix.lines, self.link_pattern), [one for file in files for one in file.traces]
            matrix.link_cases(names)
            about = self.links or about
            for part in self.links.parts if self.links else ():
                found = part.document.derived((Trace, self.columns), partial(read_traces, part.document, self.columns))
                if found and part.selected is None:
                    traces += found
                else:
                    matrix.add_links(links_in_file(part.nodes))
            matrix.add_traces(traces, names)
            if self.exclusions:
                matrix.exclude(exclusions_in_file((about := self.exclusions).nodes), self.reasons)
            matrix.apply(self.rules.decisions, self.reasons)
            about = self.results or self.cases
            matrix.add_runs(self._runs())
        except Blocked as error:
            return blocked([error.missing(about.name, about.selection.trace)])
        skipped = Counter(matrix.ignored)
        for file in files:
            skipped.update(
                {Message("case rows: {reason}", reason=reason): count for reason, count in file.skipped.items()}
            )
        skipped.update(matrix.reconciliation.left_out())
        checked = {_COUNTED.get(name, name): count for name, count in matrix.counts().items()}
        advice = tuple(matrix.remarks())
        return replace(self._judge(matrix), checked=checked, skipped=dict(+skipped), advice=advice, detail=matrix)

    def _no_cases(self, files: Sequence[CaseFile]) -> Blocked:
        if trace := next((one for file in files for one in file.traces), None):
            detail = Message(
                "this traceability table names cases, and does not hold them. Add the file that does to `cases`."
                " If its rows are the cases, name their column with `columns: {{id: …}}`."
            )
            return Blocked(Cause.EMPTY, detail, trace.location)
        return Blocked(Cause.EMPTY, Message("none of the files has a test"), self.cases.location)

    @cached_property
    def link_pattern(self) -> Regex | None:
        """What a reference to a rule looks like. Beside the spec's own ids, unnumbered rules have ours."""
        has_own_ids = self.own_ids or any(rule.has_own_id for rule in self.rules.lock.rules)
        patterns = [f"(?:{one})" for one in (self.own_ids, self.rule_pattern) if one]
        return Regex("|".join((*patterns, r"R-\d+\.\d+"))) if has_own_ids and patterns else self.rule_pattern

    def _case_file(self, index: int) -> CaseFile:
        document = self.cases.parts[index].document
        file = document.derived((CaseFile, self.columns), lambda: read_cases(document, self.columns))
        if not (file.cases or file.is_code or file.traces):
            raise Blocked(Cause.EMPTY, Message("the file has no cases"), document.location)
        return file

    def _runs(self) -> list[CaseRun] | None:
        """A JUnit report that is given as the cases also says how they ended."""
        own = [part for part in self.cases.parts if part.document.path.lower().endswith(".xml")]
        parts = dict.fromkeys((*(self.results.parts if self.results else ()), *own))
        key, documents = (CaseRun, self.columns), [part.document for part in parts]
        runs = [run for one in documents for run in one.derived(key, partial(read_results, one, self.columns))]
        if parts and not runs:
            raise Blocked(Cause.EMPTY, Message("the report has no testcase"), next(iter(parts)).document.location)
        return runs if parts else None

    def _judge(self, matrix: Matrix) -> Outcome:
        counts, failures = matrix.counts(), list(matrix.failures())
        doubts = [*self._drift(matrix.reconciliation), *matrix.doubts()]
        if doubts and not failures:
            changes = Counter(change.kind for change in matrix.reconciliation.changes)
            amounts = listed(
                Message("{count} {change}", count=count, change=CHANGE_WORDS[kind]) for kind, count in changes.items()
            )
            drift = Message(
                "the spec differs from the lock: {changes}. Review it, then run `workbench freeze`.", changes=amounts
            )
            other = Message(
                "{doubts}; the first: {message}", doubts=plural(len(doubts), "doubt"), message=doubts[0].message
            )
            return unproven(drift if changes else other, doubts)
        ran = Message("a case that passed") if matrix.has_all_results else Message("a linked case")
        return judged(
            [*failures, *doubts],
            claim=Message(
                "{covered} of {rules} with {ran}, and {excluded} excluded",
                covered=counts["covered"],
                rules=plural(counts["rules"], "frozen rule"),
                ran=ran,
                excluded=counts["excluded"],
            ),
            checked={Message("rules that are not excluded"): counts["covered"]},
            exempted=(
                Finding(
                    line.placed.location,
                    Message("{id} is excluded: {reason}", id=line.rule.id, reason=line.exclusion.reason),
                )
                for line in matrix.lines.values()
                if line.exclusion and line.placed
            ),
        )

    def _drift(self, reconciliation: Reconciliation) -> Iterator[Finding]:
        for change in reconciliation.changes:
            texts = " → ".join(quoted(text, 200) for text in (change.old, change.new) if text)
            rule = Message("a rule") if change.kind == "added" else change.id
            yield Finding(
                change.location or self.rules.location,
                Message(
                    "since the freeze, {rule} was {change}: {texts}",
                    rule=rule,
                    change=CHANGE_WORDS[change.kind],
                    texts=texts,
                ),
            )

    def mutations(self) -> Iterator[Mutation]:
        matrix = self.check().detail
        assert isinstance(matrix, Matrix)
        line = next(line for line in matrix.lines.values() if line.state == "covered" and line.placed)
        name, path = line.rule.id, line.placed.source.path if line.placed else None

        def ways() -> Iterator[Mutant]:
            spelling = any_spelling(name)
            linking = (part.document for one in (self.cases, self.links) if one for part in one.parts)
            files = {one.path: spelling.sub("unlinked", one.source.text) for one in linking if not one.format.is_binary}
            yield Mutant(files, [Expected(path, f"no case covers {name} ")])
            # A workbook is not text to edit, so there the rule gets an id that no case names.
            lock = self.rules.lock
            rules = tuple(replace(rule, id=JUNK) if rule.id == name else rule for rule in lock.rules)
            renamed = {self.rules.location.path: replace(lock, rules=rules).dumps()}
            yield Mutant(renamed, [Expected(path, f"no case covers {JUNK}")])

        yield Mutation(Message("unlink {name} from its cases", name=name), ways())
