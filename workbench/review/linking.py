"""Links and exclusions that a person asks for. They go into our own record, never into the case sheet.

Each function here that is given a matrix only works out the decisions, with the wording that the matrix has.
So what is recorded is what the person saw, even if a file changes before `record` runs.
"""

from collections.abc import Sequence

from workbench.engine.project import Project
from workbench.files.journal import Journal
from workbench.files.records import author, inside, now
from workbench.matching import fold
from workbench.model import Result, Verdict, WorkbenchError
from workbench.model.message import Message
from workbench.model.wording import listed, quoted, suggestion
from workbench.spec.case_wording import case_wording
from workbench.spec.coverage import Matrix, why_it_covers_nothing
from workbench.spec.decisions import Decision
from workbench.spec.rule_coverage import RuleCoverage


class GateBlocked(WorkbenchError):
    """Nothing is linked, excluded or suggested for a gate that lacks an input."""


def matrix_of(result: Result) -> Matrix:
    """The rules and cases of a coverage gate that could check all of its inputs."""
    name, outcome = " ".join(result.key), result.outcome
    if result.verdict is Verdict.BLOCKED or outcome.missing:
        raise GateBlocked(
            Message(
                "{name} is BLOCKED, and only its real input changes that: {reason}", name=name, reason=outcome.reason
            )
        )
    if not isinstance(outcome.detail, Matrix):
        raise WorkbenchError(
            Message("{name} has several checks, so it has no one list of rules. Give each its own gate.", name=name)
        )
    return outcome.detail


def link(matrix: Matrix, rule: str, case: str) -> Decision:
    rule = matrix.naming.rule(rule)
    line, found = _frozen_rule(matrix, rule), matrix.cases[_case_position(matrix, case)]
    if line.exclusion:
        raise WorkbenchError(
            Message("{rule} is excluded, so no case would cover it. Take the exclusion back first.", rule=rule)
        )
    if why := why_it_covers_nothing(found):
        raise WorkbenchError(Message("{case} was not linked, because it is among the {why}.", case=case, why=why))
    return Decision("link", rule, found.id, rule_wording=matrix.meaning(rule), case_wording=case_wording(found))


def unlink(matrix: Matrix, rule: str, case: str) -> Decision:
    """It works for a rule or a case that is gone, too."""
    if standing := matrix.decisions.standing.get((rule, case)):
        return standing.taken_back()
    line, position = _rule(matrix, matrix.naming.rule(rule)), _case_position(matrix, case)
    if position in line.decisions:
        return line.decisions[position].taken_back()
    if written := line.written.get(position):
        raise WorkbenchError(
            Message(
                "This link is written at {place}, and workbench never edits that file. Remove it there.", place=written
            )
        )
    raise WorkbenchError(Message("{rule} is not linked to {case}.", rule=rule, case=case))


def exclude(matrix: Matrix, target: str, reason: str, detail: str = "") -> list[Decision]:
    """Of a rule, or of each rule that a section now has with no case. A rule that is added later is not excluded."""
    if fold(reason) not in map(fold, matrix.reasons):
        choices = listed(matrix.reasons, 20, "or")
        raise WorkbenchError(
            Message(
                "{reason} is not a reason to exclude {target}. Use {choices}.",
                reason=quoted(reason),
                target=target,
                choices=choices,
            )
        )
    rules = [_frozen_rule(matrix, line.rule.id).rule.id for line in to_exclude(matrix, target)]
    if all(line.state == "excluded" for name, line in matrix.lines.items() if name not in rules):
        raise WorkbenchError(Message("That would exclude every rule, and leave nothing to check."))
    reason, detail = fold(reason), detail.strip()
    return [Decision("exclude", rule, "", reason, detail, rule_wording=matrix.meaning(rule)) for rule in rules]


def to_exclude(matrix: Matrix, target: str) -> list[RuleCoverage]:
    """The rules that `exclude` would exclude."""
    if line := matrix.lines.get(matrix.naming.rule(target)):
        return [line]
    lines = [line for line in _section(matrix, target) if line.state != "excluded" and not line.cases]
    if not lines:
        raise WorkbenchError(Message("Each rule of {target} has a case or is excluded already.", target=target))
    return lines


def include(matrix: Matrix, target: str) -> list[Decision]:
    """Take back the exclusion of a rule, or those of a section's rules."""
    line = matrix.lines.get(matrix.naming.rule(target))
    lines = [line] if line else _section(matrix, target)
    if recorded := [line.decisions[None].taken_back() for line in lines if None in line.decisions]:
        return recorded
    if written := next((line.exclusion.location for line in lines if line.exclusion), None):
        raise WorkbenchError(
            Message(
                "This exclusion is written at {place}, and workbench never edits that file. Remove it there.",
                place=written,
            )
        )
    raise WorkbenchError(Message("{target} is not excluded.", target=target))


def record(project: Project, path: str, decisions: Sequence[Decision], by: str = "") -> list[Decision]:
    """Add all of them or none, signed. One that is signed already, because an undo puts it back, keeps its name."""
    by, at = by or author(project.root), now()
    signed = [one if one.by else one._replace(by=by, at=at) for one in decisions]
    journal = Journal(inside(project.root, path, allow_outside=project.allow_outside))
    journal.append(*(one.to_json() for one in signed))
    return signed


def _rule(matrix: Matrix, rule: str) -> RuleCoverage:
    if rule in matrix.lines:
        return matrix.lines[rule]
    if rule in matrix.reconciliation.placed:
        raise WorkbenchError(Message("{rule} is not frozen yet. Run `workbench freeze` first.", rule=rule))
    if matrix.naming.own_ids_near(rule):
        raise WorkbenchError(Message("This names {rule}", rule=matrix.naming.unknown_rule(rule)))
    raise WorkbenchError(
        Message("There is no rule {rule}. {advice}", rule=quoted(rule), advice=suggestion(rule, matrix.lines))
    )


def _frozen_rule(matrix: Matrix, rule: str) -> RuleCoverage:
    line = _rule(matrix, rule)
    if any(change.id == rule for change in matrix.reconciliation.changes):
        raise WorkbenchError(Message("{rule} has changed since the freeze. Run `workbench freeze` first.", rule=rule))
    return line


def _section(matrix: Matrix, target: str) -> list[RuleCoverage]:
    named = matrix.reconciliation.old.sections_named(target)
    if len(named) > 1:
        raise WorkbenchError(
            Message(
                "The heading {heading} fits {sections}. Name one by its id.",
                heading=quoted(target),
                sections=listed(named),
            )
        )
    if not named:
        return [_rule(matrix, target)]
    return [line for line in matrix.lines.values() if line.rule.section == named[0]]


def _case_position(matrix: Matrix, case: str) -> int:
    if (position := matrix.position(case)) is None:
        raise WorkbenchError(
            Message("There is no case {case}. {advice}", case=quoted(case), advice=suggestion(case, matrix.positions))
        )
    return position
