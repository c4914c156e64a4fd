"""Holds the recorded links and exclusions of a coverage gate against the earlier ones."""

from collections.abc import Iterator
from hashlib import sha256

from workbench.engine.plan import Plan
from workbench.model.message import Message
from workbench.model.wording import quoted
from workbench.review.diff.model import Change, weaker

Row = list[str]
"""The rule, the case or nothing for an exclusion, a digest of their wording, and who decided."""


def decisions_of(plan: Plan) -> list[Row]:
    records = (getattr(planned.inputs.get("rules"), "decisions", None) for planned in plan.checks)
    return sorted(
        [one.rule, one.case, sha256(ascii((one.rule_wording, one.case_wording)).encode()).hexdigest()[:12], one.by]
        for record in records
        if record
        for one in record.standing.values()
    )


def decision_changes(old: list[Row], new: list[Row]) -> Iterator[Change]:
    """Anyone can link any case, so a reviewer is asked about each link. An exclusion always checks less."""
    before = {(rule, case): wording for rule, case, wording, _ in old}
    for rule, case, wording, by in new:
        earlier = before.pop((rule, case), None)
        if earlier == wording:
            continue
        if not case and earlier:
            yield weaker(
                "exclusion-widened", Message("{rule} is now excluded from coverage in its new wording", rule=rule)
            )
        elif not case:
            yield weaker("exclusion-widened", Message("{rule} is now excluded from coverage", rule=rule))
        elif earlier:
            message = Message(
                "{by} confirmed the link of {rule} to {case} for a new wording. Ask whether it holds.",
                by=by,
                rule=rule,
                case=quoted(case),
            )
            yield Change("ask", "link-confirmed", message)
        else:
            message = Message(
                "{by} linked {rule} to {case}. Ask whether the case checks the rule.",
                by=by,
                rule=rule,
                case=quoted(case),
            )
            yield Change("ask", "link-added", message)
    for rule, case in before:
        if case:
            yield Change(
                "note", "link-removed", Message("{rule} is no longer linked to {case}", rule=rule, case=quoted(case))
            )
