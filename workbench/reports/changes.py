"""What the last run changed."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from workbench.model import Report, Result, ResultKey, Verdict
from workbench.model.message import Message, joined
from workbench.reports.explain import field, result_name
from workbench.reports.lines import Line, Span, badge, muted

Before = Mapping[ResultKey, Result | None]


class NewProblem(NamedTuple):
    """A finding that the last run brought, or a result that it kept from passing."""

    key: ResultKey
    fingerprint: str
    where: str


def first_new_problem(before: Before, report: Report) -> NewProblem | None:
    """A new finding comes before a result that turned BLOCKED or UNPROVEN, and that before new advice."""
    pairs = [(old, new) for key, old in before.items() if (new := report.find(*key))]
    for old, new in pairs:
        for fingerprint, finding in new.fingerprints.items():
            if old is None or fingerprint not in old.fingerprints:
                return NewProblem(new.key, fingerprint, finding.where)
    for old, new in pairs:
        if new.verdict in (Verdict.BLOCKED, Verdict.UNPROVEN) and (old is None or old.verdict is not new.verdict):
            return NewProblem(new.key, "", new.title or new.gate)
    for old, new in pairs:
        for fingerprint, finding in new.advice_fingerprints.items():
            if old is None or fingerprint not in old.advice_fingerprints:
                return NewProblem(new.key, fingerprint, finding.where)
    return None


def headline_of_changes(before: Before, report: Report, most: int = 6) -> list[Span]:
    """Each verdict that changed, the worst first, as `dawn no-pressure ✓ PASS → ✗ FAIL`."""
    pairs = [(key, old, report.find(*key)) for key, old in before.items()]
    moved = [(key, old, new) for key, old, new in pairs if not (old and new and old.verdict is new.verdict)]
    moved.sort(key=lambda change: -change[2].verdict.severity if change[2] else 0)
    spans: list[Span] = []
    for key, old, new in moved[:most]:
        spans += [Span(f"{result_name(key)} "), badge(old.verdict) if old else muted(Message("new")), muted(" → ")]
        spans += [badge(new.verdict) if new else Span(Message("removed"), "blocked"), Span("   ")]
    return [muted(Message("Last run changed {count}: ", count=len(moved))), *spans] if moved else []


def explain_change(old: Result | None, new: Result) -> Iterator[Line]:
    if old is None:
        yield field(Message("Last run"), Message("added this result"))
        return
    if old.verdict is not new.verdict:
        yield field(Message("Last run"), badge(old.verdict), " → ", badge(new.verdict))
    comparisons = [(Message("New"), new, old)]
    if not new.outcome.missing:  # Otherwise a finding may be gone only because nothing looked for it.
        comparisons.append((Message("Fixed"), old, new))
    for label, mine, theirs in comparisons:
        fresh = [finding for key, finding in mine.fingerprints.items() if key not in theirs.fingerprints]
        for finding in fresh[:10]:
            yield field(label, f"{finding.where} ", finding.message)
    counts = [(name, old.outcome.checked.get(name), count) for name, count in new.outcome.checked.items()]
    if moved := [name + f" {was:,} → {now:,}" for name, was, now in counts if was not in (None, now)]:
        yield field(Message("Recounted"), joined(", ", moved))
