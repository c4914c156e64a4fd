"""Where the items of a loop stand, with the figures and the causes of failure over all of them."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple, get_args

from workbench.loop.feedback import cause_in, in_general
from workbench.loop.items import Item
from workbench.loop.state import ISOLATION, Acceptance, Attempt, ItemRecord, Maker
from workbench.model import Verdict
from workbench.model.message import Message

SCHEMA = 1


def unchecked_text(layer: str, what: str) -> str:
    return Message("Not checked by {layer}: {what}", layer=layer, what=what)


class SharedCause(NamedTuple):
    layer: str
    cause: str
    items: tuple[str, ...]


@dataclass(frozen=True)
class ItemStatus:
    item: Item
    verdict: Verdict
    reason: str
    record: ItemRecord
    marks: int = 0
    made_by: Maker | None = None
    """Who made the output that is there, if the loop knows."""
    skipped: tuple[str, ...] = ()
    accepted: Acceptance | None = None
    unchecked: tuple[tuple[str, str], ...] = ()

    @property
    def is_stopped(self) -> bool:
        return self.verdict in (Verdict.FAIL, Verdict.BLOCKED)

    @property
    def unsupported(self) -> tuple[str, ...]:
        """A person who accepts an output answers for the features that needed one."""
        return () if self.accepted else self.record.unsupported

    @property
    def needs_a_person(self) -> bool:
        return self.is_stopped or bool(self.marks or self.unsupported)

    @property
    def cause(self) -> str:
        return (self.record.cause or cause_in(self.reason)) if self.is_stopped else ""

    def to_json(self) -> dict[str, Any]:
        return {
            "item": self.item.path,
            "verdict": self.verdict.value,
            "attempts": len(self.record.attempts),
            "output": self.item.output,
            "reason": self.reason,
            "cause": self.cause,
            "made_by": self.made_by,
            "accepted": self.accepted and {"by": self.accepted.by, "at": self.accepted.at},
            "skipped": list(self.skipped),
            "unchecked": [{"layer": layer, "what": what} for layer, what in self.unchecked],
            "manual": self.needs_a_person,
            "manual_marks": self.marks,
            "unsupported": list(self.unsupported),
            "history": [_attempt_json(one) for one in self.record.attempts],
        }


def _attempt_json(attempt: Attempt) -> dict[str, Any]:
    keys = ("layer", "feedback", "made_by", "seconds", "tokens_in", "tokens_out")
    return {"verdict": attempt.verdict.value, **{key: getattr(attempt, key) for key in keys}}


@dataclass(frozen=True)
class LoopReport:
    items: tuple[ItemStatus, ...]
    trouble: str = ""
    """Why there are no items, if there are none."""
    regressed: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
    """Items that a regression run did not look at, since they have never passed."""
    not_chosen: int = 0
    """How many items are not here, because a person named others."""

    @property
    def verdict(self) -> Verdict:
        return Verdict.overall(one.verdict for one in self.items)

    @property
    def figures(self) -> dict[str, Any]:
        """Rates are over every item that had an attempt, failed ones too. A contaminated attempt is no try."""
        counted = ([one for one in status.record.attempts if one.layer != ISOLATION] for status in self.items)
        tried = [attempts for attempts in counted if attempts]
        verified = [one for one in self.items if one.verdict is Verdict.PASS]
        calls = [one for status in self.items for one in status.record.attempts if one.made_by == "model"]
        return {
            "verified": len(verified),
            "made_by": {maker: sum(one.made_by == maker for one in verified) for maker in get_args(Maker)},
            "skipped_layers": sum(len(one.skipped) for one in self.items),
            "partly_checked": sum(bool(one.unchecked) for one in self.items),
            "manual_queue": sum(one.needs_a_person for one in self.items),
            "manual_marks": sum(one.marks for one in self.items),
            "unsupported": sum(len(one.unsupported) for one in self.items),
            "tried": len(tried),
            "first_try_rate": sum(a[0].verdict is Verdict.PASS for a in tried) / len(tried) if tried else None,
            "mean_attempts": sum(map(len, tried)) / len(tried) if tried else None,
            "tokens_in": sum(one.tokens_in for one in calls),
            "tokens_out": sum(one.tokens_out for one in calls),
            "generator_seconds": round(sum(one.seconds for one in calls), 3),
        }

    @property
    def causes(self) -> list[SharedCause]:
        """The failed and blocked items, grouped where their causes differ only in names and numbers. Largest first."""
        groups: dict[tuple[str, str], list[ItemStatus]] = defaultdict(list)
        for one in self.items:
            if one.is_stopped:
                groups[one.record.stopped_by, in_general(one.cause)].append(one)
        found = []
        for (layer, general), members in groups.items():
            are_equal = len({one.cause for one in members}) == 1
            paths = tuple(one.item.path for one in members)
            found.append(SharedCause(layer, members[0].cause if are_equal else general, paths))
        return sorted(found, key=lambda one: -len(one.items))

    def to_json(self) -> dict[str, Any]:
        return {
            "schema": SCHEMA,
            "verdict": self.verdict.value,
            "trouble": self.trouble,
            "summary": self.figures,
            "causes": [{**one._asdict(), "items": list(one.items)} for one in self.causes],
            "regressed": list(self.regressed),
            "left_out": list(self.left_out),
            "not_chosen": self.not_chosen,
            "items": [one.to_json() for one in self.items],
        }
