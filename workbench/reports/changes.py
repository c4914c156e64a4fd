"""What the last run changed."""

from collections.abc import Iterator, Mapping

from workbench.model import Report, Result, ResultKey
from workbench.reports.explain import field
from workbench.reports.lines import Line, Span, badge, line, muted

Before = Mapping[ResultKey, Result | None]


def headline_of_changes(before: Before, report: Report, most: int = 6) -> list[Span]:
    """Each verdict that changed, the worst first, as `dawn no-pressure ✓ PASS → ✗ FAIL`."""
    pairs = [(key, old, report.find(*key)) for key, old in before.items()]
    moved = [(key, old, new) for key, old, new in pairs if not (old and new and old.verdict is new.verdict)]
    moved.sort(key=lambda change: -change[2].verdict.severity if change[2] else 0)
    spans: list[Span] = []
    for key, old, new in moved[:most]:
        spans += [Span(f"{' '.join(key)} "), badge(old.verdict) if old else muted("new"), muted(" → ")]
        spans += [badge(new.verdict) if new else Span("removed", "blocked"), Span("   ")]
    return [muted(f"Last run changed {len(moved)}: "), *spans] if moved else []


def explain_change(old: Result | None, new: Result) -> Iterator[Line]:
    if old is None:
        yield field("Last run", "added this result")
        return
    if old.verdict is not new.verdict:
        yield line(muted("Last run    "), badge(old.verdict), " → ", badge(new.verdict))
    for label, mine, theirs in (("New", new, old), ("Fixed", old, new)):
        fresh = [finding for key, finding in mine.fingerprints.items() if key not in theirs.fingerprints]
        for finding in fresh[:10]:
            yield field(label, f"{finding.location} {finding.message}")
    counts = [(name, old.outcome.checked.get(name), count) for name, count in new.outcome.checked.items()]
    if moved := [f"{name} {was:,} → {now:,}" for name, was, now in counts if was not in (None, now)]:
        yield field("Recounted", ", ".join(moved))
