"""A run as text, for a terminal or a CI log."""

from collections.abc import Iterator
from itertools import groupby

from workbench.model import Finding, Report, Result, Verdict
from workbench.model.message import Message, joined
from workbench.model.wording import plural
from workbench.reports.lines import BLANK, Line, Span, badge, line, muted, strong, tally


def report_lines(report: Report, *, quiet: bool = False) -> Iterator[Line]:
    width = max(len(result.gate) for result in report.results)
    shown = [result for result in report.results if not quiet or _has_news(result)]
    for subject, results in groupby(shown, lambda result: result.subject):
        yield line(strong(subject))
        for result in results:
            yield from _result_lines(result, width)
        yield BLANK
    yield from closing_lines(report)


def closing_lines(report: Report) -> Iterator[Line]:
    for near in report.near_misses:
        yield line(Span("! ", "blocked"), f"{near.location.path}: ", near.message)
    yield line(*tally(report.summary), Message("Overall: "), badge(report.verdict))
    hints = [Message("`workbench why` says what is missing.")] if report.summary[Verdict.BLOCKED] else []
    yield line(muted(joined(" ", (*report.notices, *hints))))


def _result_lines(result: Result, width: int) -> Iterator[Line]:
    outcome = result.outcome
    head = (badge(result.verdict, 8), " ", strong(f"{result.gate:<{width}}"), "  ")
    formats = ", ".join(f"{count} {name}" for name, count in outcome.read_as.items())
    read_as = [muted(" " + Message("(read as: {formats})", formats=formats))] if formats else []
    if result.verdict is Verdict.PASS:
        yield line(*head, muted(outcome.claim), *read_as, indent=2)
    elif result.verdict is Verdict.UNPROVEN:
        yield line(*head, outcome.reason, *read_as, indent=2)
    else:
        fallback = plural(len(outcome.findings), "finding") if outcome.findings else Message("Could not check")
        yield line(*head, result.title or fallback, *read_as, indent=2)
    if result.kind == "coverage" and outcome.skipped:  # Its numbers are only as whole as its denominator.
        reasons = joined(
            ", ",
            (Message("{reason} ({count})", reason=reason, count=count) for reason, count in outcome.skipped.items()),
        )
        yield line(muted(Message("Skipped: {reasons}", reasons=reasons)), indent=6)
    for finding in outcome.findings:
        yield from _finding_lines(finding)
    for finding in outcome.advice:
        yield from _finding_lines(finding, Span(Message("advice: "), "unproven"))
    for missing in outcome.missing:
        yield line(muted(f"{missing.input} ({missing.cause}): "), str(missing), indent=6)


def _finding_lines(finding: Finding, *label: Span) -> Iterator[Line]:
    key = [muted(f"  [{finding.key}]")] if finding.key and finding.key != finding.place else []
    yield line(Span(f"{finding.where}: ", "accent"), *label, finding.message, *key, indent=6)
    if finding.why:
        yield line(muted(Message("Why: ")), finding.why, indent=8)


def _has_news(result: Result) -> bool:
    return result.verdict is not Verdict.PASS or bool(result.outcome.advice)
