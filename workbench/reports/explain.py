"""One result, or one missing input, explained in full."""

from collections.abc import Iterator, Sequence

from workbench.model import Cause, Finding, Missing, Outcome, Result, Verdict
from workbench.model.wording import listed, plural
from workbench.reports.lines import BLANK, Line, SourceOf, Span, badge, excerpt, indented, line, muted, strong
from workbench.review.why import Inspection, MissingInput

MOST_FINDINGS = 100
_LABEL = 12


def explain_result(result: Result, source_of: SourceOf) -> Iterator[Line]:
    """Everything but the missing inputs, which `explain_missing` covers."""
    outcome = result.outcome
    yield line(badge(result.verdict), "  ", strong(result.gate), f"  {result.title}", hang=2)
    yield line(muted(f"{result.subject} / {result.kind}"))
    yield BLANK
    if result.verdict is Verdict.PASS:
        yield line(f"Checked: {outcome.claim}.")
        if outcome.limit:
            yield line(muted(outcome.limit))
    elif result.verdict is Verdict.BLOCKED:
        partly = "Only part of it was read." if outcome.checked else "Nothing was scanned."
        yield line(f"Could not check. {partly}")
    elif result.verdict is Verdict.UNPROVEN:
        yield line(f"Not proven: {outcome.reason}")
    else:
        yield line(plural(len(outcome.findings), "finding") + ("; there may be more." if outcome.missing else "."))
    yield from findings_in_place(outcome.findings, source_of)
    yield from _accounts(outcome, source_of)


def findings_in_place(findings: Sequence[Finding], source_of: SourceOf, around: int = 1) -> Iterator[Line]:
    for finding in findings[:MOST_FINDINGS]:
        yield BLANK
        yield line(Span(str(finding.location), "accent"), location=finding.location)
        yield line(finding.message)
        yield from excerpt(source_of(finding.location.path), finding.location, around)
    if len(findings) > MOST_FINDINGS:
        yield BLANK
        yield line(muted(f"… and {len(findings) - MOST_FINDINGS} more; `workbench check` lists them all."))


def _accounts(outcome: Outcome, source_of: SourceOf) -> Iterator[Line]:
    if outcome.checked:
        yield BLANK
        yield field("Counted", ", ".join(f"{name} {count:,}" for name, count in outcome.checked.items()))
    for index, (reason, count) in enumerate(outcome.skipped.items()):
        yield field("" if index else "Skipped", f"{reason}: {count:,}")
    for near in outcome.near_misses:
        yield field("Not read", f"{near.location.path}: {near.message}")
    if outcome.exempted:
        yield field("Exempted", str(len(outcome.exempted)))
        yield from indented(findings_in_place(outcome.exempted, source_of, around=0), 2)


def explain_missing(
    group: MissingInput, inspection: Inspection | None, source_of: SourceOf, about: Result | None = None
) -> Iterator[Line]:
    """`about` is the result being looked at, if any. `inspection` is None while it is being looked up."""
    missing = group.missing
    yield line(strong(headline(missing)), muted(f"  {missing.cause}"), location=missing.location)
    for step in missing.trace:
        mark = Span("✓", "muted") if step.ok else Span("✗", "blocked")
        yield line(mark, muted(f" {step.label:<{_LABEL - 1}} "), step.detail, indent=2, hang=_LABEL + 2)
    if missing.location:
        at = missing.location
        yield field("Where", at.path if at == type(at)(at.path) else f"{at.path}:{at.line}")
        if missing.cause is not Cause.DEFERRED:
            yield from indented(excerpt(source_of(at.path), at), 2)
    if missing.near:
        yield field("Near", "; ".join(missing.near))
    if missing.expected:
        yield field("Expected", missing.expected)
    if others := [result for result in group.blocks if about is None or result.key != about.key]:
        yield field("Blocks" if about is None else "Also blocks", _names(others))
    if inspection is None:
        yield field("History", "looking…")
        return
    if inspection.history:
        yield field("History", inspection.history)
    previews = [pair for pair in inspection.previews if about is None or pair[0].key == about.key]
    if previews:
        yield line(muted("Preview only; the verdict stays BLOCKED while the deferral stands:"))
    for result, outcome in previews:
        yield line(f"{result.subject} {result.gate} ", muted(_would(outcome)), indent=2, hang=2)
        for finding in outcome.findings[:5]:
            yield line(muted(f"{finding.location} {finding.message}"), indent=4, hang=2, location=finding.location)


def headline(missing: Missing) -> str:
    if missing.cause is Cause.DEFERRED:
        return "Put off in the configuration"
    if missing.cause is Cause.HALTED:
        return f'Waits for the gate "{missing.input}"'
    if missing.cause is Cause.CRASHED:
        return f'The gate "{missing.input}" crashed'
    return f'Needs input "{missing.input}"'


def field(label: str, text: str) -> Line:
    return line(muted(f"{label:<{_LABEL}}"), text, hang=_LABEL)


def _would(outcome: Outcome) -> str:
    if outcome.verdict is Verdict.PASS:
        return f"would find nothing: {outcome.claim}"
    if outcome.findings:
        return f"would have {plural(len(outcome.findings), 'finding')}:"
    return f"still could not check: {outcome.reason}"


def _names(results: Sequence[Result]) -> str:
    by_subject: dict[str, list[str]] = {}
    for result in results:
        by_subject.setdefault(result.subject, []).append(result.gate)
    groups = [f"{subject} {listed(gates, 30)}" for subject, gates in by_subject.items()]
    return "; ".join(groups[:12]) + (f"; and {len(groups) - 12} more subjects" if len(groups) > 12 else "")
