"""Recorded links and exclusions, in words."""

from collections.abc import Iterator, Sequence

from workbench.model.message import Message
from workbench.model.wording import listed
from workbench.spec.coverage import Matrix
from workbench.spec.decisions import Decision
from workbench.spec.lock import Confirmation


def who_and_when(decision: Decision | Confirmation) -> str:
    return f"{decision.by}, {short_time(decision.at)}"


def short_time(stamp: str) -> str:
    """`2026-03-01T09:30:12+00:00` as `2026-03-01 09:30 UTC`."""
    return f"{stamp[:10]} {stamp[11:16]} UTC" if stamp.endswith("+00:00") else stamp


def what_was_done(before: Matrix, decisions: Sequence[Decision]) -> Iterator[str]:
    """Sentences for decisions that were recorded together, and so are all of one action."""
    first, rules = decisions[0], listed(one.rule for one in decisions)
    yield {
        "link": Message("Linked {rule} to {case}.", rule=first.rule, case=first.case),
        "unlink": Message("Unlinked {rule} from {case}.", rule=first.rule, case=first.case),
        "exclude": Message("Excluded {rules}: {reason}.", rules=rules, reason=first.reason),
        "include": Message("Took back the exclusion of {rules}.", rules=rules),
    }[first.action]
    line, case = before.lines.get(first.rule), before.positions.get(first.case)
    if first.action == "unlink" and line and case in line.written:
        yield Message("The same link is written at {place}, and stays.", place=line.written[case])
