"""A loop's items as text."""

from collections.abc import Iterator

from workbench.loop.status import ItemStatus, LoopReport
from workbench.model import Location, Verdict
from workbench.model.wording import listed, plural
from workbench.reports.diffs import file_diff
from workbench.reports.lines import BLANK, Line, Span, badge, indented, line, muted, strong

_MOST_DIFF_LINES = 200
LIMIT = "PASS means that the configured layers passed on that output, and no more."


def groups(report: LoopReport) -> dict[str, list[ItemStatus]]:
    found: dict[str, list[ItemStatus]] = {"Verified": [], "Manual queue": [], "Not proven": []}
    for one in report.items:
        if one.needs_a_person:
            found["Manual queue"].append(one)
        else:
            found["Verified" if one.verdict is Verdict.PASS else "Not proven"].append(one)
    return {name: items for name, items in found.items() if items}


def figure_lines(report: LoopReport) -> Iterator[Line]:
    figures = report.figures
    if report.trouble:
        yield line(badge(Verdict.BLOCKED), f"  {report.trouble}")
        return
    yield line(badge(report.verdict), f"  {figures['verified']} of {plural(len(report.items), 'item')} verified")
    marks = plural(figures["manual_marks"], "TODO(manual) mark")
    features = plural(figures["unsupported"], "unsupported feature")
    yield line(f"Manual queue: {figures['manual_queue']}, with {marks} and {features}")
    if figures["tried"]:
        rates = f"First try: {figures['first_try_rate']:.0%}; mean attempts: {figures['mean_attempts']:.1f}"
        yield line(rates, muted(f" (of {figures['tried']} tried, failures included)"))
    yield line(muted(LIMIT))


def item_lines(one: ItemStatus, *, attempts: bool) -> Iterator[Line]:
    at = Location(one.item.output if one.verdict is Verdict.PASS else one.item.path)
    tries = plural(len(one.record.attempts), "attempt")
    output = muted(f" → {one.item.output}, {tries}")
    yield line(badge(one.verdict, 9), strong(one.item.path), output, hang=2, location=at)
    if one.verdict is not Verdict.PASS:
        most = 1 if attempts and one.record.attempts else 8
        yield from (line(text, indent=2) for text in one.reason.splitlines()[:most])
    if one.marks:
        yield line(Span(plural(one.marks, "TODO(manual) mark"), "blocked"), indent=2)
    if one.record.unsupported:
        yield line(Span("Unsupported: ", "blocked"), listed(one.record.unsupported), indent=2)
    before = ""
    for number, attempt in enumerate(one.record.attempts if attempts else (), 1):
        yield BLANK
        yield line(strong(f"Attempt {number}  "), badge(attempt.verdict), muted(f"  {attempt.layer}"), indent=2)
        yield from (line(text, indent=4) for text in attempt.feedback.splitlines())
        if before and attempt.text:
            changes = list(file_diff(before, attempt.text))
            heading = "Changed from the last attempt:" if changes else "The same as the last attempt."
            yield line(muted(heading), indent=4)
            yield from indented(changes[:_MOST_DIFF_LINES], 4)
            if len(changes) > _MOST_DIFF_LINES:
                yield line(muted(f"… and {len(changes) - _MOST_DIFF_LINES} more lines"), indent=4)
        before = attempt.text or before


def loop_lines(report: LoopReport, *, attempts: bool = False) -> Iterator[Line]:
    for name, items in groups(report).items():
        yield line(strong(name))
        yield from indented((text for one in items for text in item_lines(one, attempts=attempts)), 2)
        yield BLANK
    if report.regressed:
        yield line(Span(f"Regressed: {listed(report.regressed, 50)}. The old outputs are kept.", "fail"))
    if report.left_out:
        yield line(Span(f"Never passed, so not checked here: {listed(report.left_out)}.", "blocked"))
    yield from figure_lines(report)
