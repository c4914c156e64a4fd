"""One result, one finding or one missing input, explained. `full` adds what only a maintainer needs."""

from collections.abc import Iterator, Sequence

from workbench.config.references import PROJECT
from workbench.model import Cause, Finding, Missing, Outcome, Result, ResultKey, Verdict
from workbench.model.message import Message, joined
from workbench.model.wording import key_path, listed, padded, plural
from workbench.reports.lines import BLANK, Line, SourceOf, Span, badge, excerpt, indented, line, muted, strong
from workbench.reports.remedies import expected_shape, headline, remedy
from workbench.review.why import Inspection, MissingInput

MOST_FINDINGS = 100
_LABEL = 12


def explain_result(result: Result, source_of: SourceOf, *, full: bool) -> Iterator[Line]:
    """Everything but the title and the missing inputs, which `result_title` and `explain_missing` cover."""
    outcome = result.outcome
    if result.verdict is Verdict.PASS:
        yield line(Message("Checked: {claim}.", claim=outcome.claim))
        if outcome.limit:
            yield line(muted(outcome.limit))
    elif result.verdict is Verdict.BLOCKED and outcome.checked:
        yield line(Message("Could not check. Only part of it was read."))
    elif result.verdict is Verdict.BLOCKED:
        yield line(Message("Could not check. Nothing was scanned."))
    elif result.verdict is Verdict.UNPROVEN:
        yield line(Message("Not proven: {reason}", reason=outcome.reason))
    else:
        count = plural(len(outcome.findings), "finding")
        yield line(Message("{count}; there may be more.", count=count) if outcome.missing else count)
    yield from findings_in_place(outcome.findings, source_of)
    if outcome.advice:
        yield from (BLANK, line(Span(Message("Advice, which fails nothing"), "unproven")))
        yield from findings_in_place(outcome.advice, source_of)
    if accounts := list(_accounts(outcome, source_of, full=full)):
        yield from (BLANK, *accounts)


def result_name(key: ResultKey) -> str:
    """The gate's id, after the subject's name if it has a subject."""
    subject, gate = key
    return gate if subject == PROJECT.name else f"{subject} {gate}"


def result_title(result: Result, *, full: bool) -> Iterator[Line]:
    yield line(badge(result.verdict), "  ", strong(result.title or result.gate), hang=2)
    names = (*result.key, result.kind) if full else result.key
    if full or result.subject != PROJECT.name:
        yield line(muted(" / ".join(names)))


def explain_finding(finding: Finding, source_of: SourceOf, around: int = 1) -> Iterator[Line]:
    key = [muted("  " + key_path(finding.key))] if finding.key and finding.key != finding.place else []
    yield line(Span(finding.where, "accent"), *key, hang=2, location=finding.location)
    yield line(finding.message)
    yield from excerpt(source_of(finding.location.path), finding.location, around)
    if finding.use:
        yield field(Message("Use"), finding.use)
    if finding.why:
        yield field(Message("Why"), finding.why)


def findings_in_place(findings: Sequence[Finding], source_of: SourceOf, around: int = 1) -> Iterator[Line]:
    for finding in findings[:MOST_FINDINGS]:
        yield BLANK
        yield from explain_finding(finding, source_of, around)
    if (more := len(findings) - MOST_FINDINGS) > 0:
        yield from (BLANK, line(muted(Message("… and {count} more; `workbench check` lists them all.", count=more))))


def _accounts(outcome: Outcome, source_of: SourceOf, *, full: bool) -> Iterator[Line]:
    if outcome.read_as:
        yield field(Message("Read as"), ", ".join(f"{name} {count:,}" for name, count in outcome.read_as.items()))
    if full and outcome.checked:
        yield field(Message("Counted"), joined(", ", (name + f" {n:,}" for name, n in outcome.checked.items())))
    for index, (reason, count) in enumerate(outcome.skipped.items()):
        yield field("" if index else Message("Skipped"), reason + f": {count:,}")
    for near in outcome.near_misses:
        yield field(Message("Not read"), f"{near.location.path}: " + near.message)
    if outcome.exempted:
        yield field(Message("Exempted"), str(len(outcome.exempted)))
        yield from indented(findings_in_place(outcome.exempted, source_of, around=0), 2)


def explain_missing(
    group: MissingInput,
    inspection: Inspection | None,
    source_of: SourceOf,
    about: Result | None = None,
    *,
    full: bool = True,
) -> Iterator[Line]:
    """`about` is the result being looked at, if any. `inspection` is None while it is being looked up."""
    missing = group.missing
    cause = [muted(f"  {missing.cause}")] if full else []
    yield line(strong(headline(missing)), *cause, location=missing.location)
    yield from what_is_missing(missing, source_of)
    if missing.near:
        yield field(Message("Near"), joined("; ", missing.near))
    if missing.expected:
        yield field(Message("Expected"), expected_shape(missing))
    if others := [result for result in group.blocks if about is None or result.key != about.key]:
        yield field(Message("Blocks" if about is None else "Also blocks"), _names(others))
    for step in missing.trace if full else ():
        mark = Span("✓ ", "muted") if step.ok else Span("✗ ", "blocked")
        yield line(mark, muted(padded(step.label, _LABEL - 1) + " "), step.detail, indent=2, hang=_LABEL + 2)
    if inspection is None:
        yield field(Message("History"), Message("looking…"))
        return
    if inspection.history:
        yield field(Message("History"), inspection.history)
    yield from _previews([pair for pair in inspection.previews if about is None or pair[0].key == about.key])


def what_is_missing(missing: Missing, source_of: SourceOf) -> Iterator[Line]:
    """What is wrong, where, and what to do."""
    yield field(Message("Problem"), missing.detail)
    if at := missing.location:
        yield field(Message("Where"), missing.where)
        if missing.cause is not Cause.DEFERRED:
            yield from indented(excerpt(source_of(at.path), at), 2)
    yield field(Message("To do"), Span(remedy(missing), "accent"))


def _previews(previews: Sequence[tuple[Result, Outcome]]) -> Iterator[Line]:
    if previews:
        yield line(muted(Message("Preview only; the verdict stays BLOCKED while the deferral stands:")))
    for result, outcome in previews:
        yield line(f"{result_name(result.key)} ", muted(_would(outcome)), indent=2, hang=2)
        for finding in outcome.findings[:5]:
            yield line(muted(f"{finding.where} " + finding.message), indent=4, hang=2, location=finding.location)


def field(label: str, *text: str | Span) -> Line:
    return line(muted(padded(label, _LABEL)), *text, hang=_LABEL)


def _would(outcome: Outcome) -> str:
    if outcome.verdict is Verdict.PASS:
        return Message("would find nothing: {claim}", claim=outcome.claim)
    if outcome.findings:
        return Message("would have {findings}:", findings=plural(len(outcome.findings), "finding"))
    return Message("still could not check: {reason}", reason=outcome.reason)


def _names(results: Sequence[Result]) -> str:
    by_subject: dict[str, list[str]] = {}
    for result in results:
        by_subject.setdefault(result.subject, []).append(result.gate)
    groups = [
        ("" if subject == PROJECT.name else f"{subject} ") + listed(gates, 30) for subject, gates in by_subject.items()
    ]
    more = [Message("and {count} more subjects", count=len(groups) - 12)] if len(groups) > 12 else []
    return joined("; ", (*groups[:12], *more))
