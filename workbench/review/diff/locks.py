"""Holds a lock against the earlier one. A freeze only adds to what a lock knows, so a loss means it was replaced."""

from collections.abc import Iterator

from workbench.engine.plan import Plan
from workbench.gates.spec_inputs import Frozen
from workbench.model.message import Message
from workbench.model.wording import listed
from workbench.review.diff.model import Change, weaker
from workbench.spec.lock import CONFIRMED, RETIRED

History = dict[str, list[str]]


def lock_histories(plan: Plan) -> list[History]:
    given = (planned.inputs.get("rules") for planned in plan.checks)
    return [one.lock.history() for one in given if isinstance(one, Frozen) and one.parts]


def lock_changes(old: list[History], new: list[History]) -> Iterator[Change]:
    for before in old if new else ():
        if lost := min((_lost(before, after) for after in new), key=len):
            message = Message(
                "the lock has lost the history of {rules}, as it does when deleted and frozen again.",
                rules=listed(lost),
            )
            yield weaker("lock-replaced", Message("{loss} Links made for another wording may now count.", loss=message))
    known = {(name, fact) for before in old for name, facts in before.items() for fact in facts}
    added = ((name, fact) for after in new for name, facts in after.items() for fact in facts)
    if old and (rules := {one[0]: None for one in added if one not in known and one[1].startswith(CONFIRMED)}):
        question = Message("the new wording of {rules} was confirmed. Ask whether the links hold.", rules=listed(rules))
        yield Change("ask", "link-confirmed", question)


def _lost(before: History, after: History) -> list[str]:
    """A rule that is gone is reported as removed. A digest of a version 1 lock is the start of a later one."""
    return [
        name
        for name, facts in before.items()
        if RETIRED not in (kept := after.get(name, []))
        and not all(any(one.startswith(fact) for one in kept) for fact in facts)
    ]
