"""A loop's items as text."""

from collections import Counter
from collections.abc import Iterator

from workbench.loop.report import ItemStatus, LoopReport
from workbench.model import Location, Verdict
from workbench.model.wording import listed, plural
from workbench.reports.diffs import file_diff
from workbench.reports.lines import BLANK, Line, Span, badge, indented, line, muted, strong

_MOST_DIFF_LINES = 200
LIMIT = "PASS means that the configured layers passed on that output, and no more."
MAKERS = {"rules": "by rules", "model": "by a model", "hand": "by hand"}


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
    if figures["verified"]:
        yield line("Made by rules: {rules}; by a model: {model}; by hand: {hand}".format(**figures["made_by"]))
    if report.not_chosen:
        yield line(Span(f"Not named, so not counted here: {plural(report.not_chosen, 'item')}", "blocked"))
    for layer, count in Counter(layer for one in report.items for layer in one.skipped).items():
        yield line(Span(f"The layer {layer} does not apply to {plural(count, 'item')}.", "blocked"))
    marks = plural(figures["manual_marks"], "TODO(manual) mark")
    features = plural(figures["unsupported"], "unsupported feature")
    yield line(f"Manual queue: {figures['manual_queue']}, with {marks} and {features}")
    if figures["tried"]:
        rates = f"First try: {figures['first_try_rate']:.0%}; mean attempts: {figures['mean_attempts']:.1f}"
        yield line(rates, muted(f" (of {figures['tried']} tried, failures included)"))
    if figures["tokens_in"] or figures["tokens_out"]:
        yield line(
            "Generator: {tokens_in:,} tokens in, {tokens_out:,} out, {generator_seconds:.1f} s".format(**figures)
        )
    yield line(muted(LIMIT))


def cause_lines(report: LoopReport) -> Iterator[Line]:
    if causes := report.causes:
        yield line(strong("Failures by cause"))
        for layer, cause, items in causes:
            yield line(Span(f"{len(items):>3}  ", "fail"), strong(layer and f"{layer}  "), cause, hang=5)
            yield line(muted(listed((item.rpartition("/")[2] for item in items), 4)), indent=5)
        yield BLANK


def item_lines(one: ItemStatus, *, attempts: bool) -> Iterator[Line]:
    at = Location(one.item.output if one.verdict is Verdict.PASS else one.item.path)
    facts = [one.item.output]
    if one.made_by == "hand" or (one.made_by and one.verdict is Verdict.PASS):
        facts.append(MAKERS[one.made_by])
    if one.made_by != "hand":
        facts.append(plural(len(one.record.attempts), "attempt"))
    output = muted(f" → {', '.join(facts)}")
    yield line(badge(one.verdict, 9), strong(one.item.path), output, hang=2, location=at)
    if one.verdict is not Verdict.PASS:
        most = 1 if attempts and one.record.attempts else 8
        yield from (line(text, indent=2) for text in one.reason.splitlines()[:most])
    if one.accepted:
        yield line(muted(f"Accepted by {one.accepted.by} on {one.accepted.at[:10]}."), indent=2)
    if one.skipped:
        yield line(Span("Skipped: ", "blocked"), listed(one.skipped), indent=2)
    if one.marks:
        yield line(Span(plural(one.marks, "TODO(manual) mark"), "blocked"), indent=2)
    if one.unsupported:
        yield line(Span("Unsupported: ", "blocked"), listed(one.unsupported), indent=2)
    before = ""
    for number, attempt in enumerate(one.record.attempts if attempts else (), 1):
        yield BLANK
        tokens = attempt.tokens_out and f"{attempt.tokens_in:,} tokens in, {attempt.tokens_out:,} out"
        about = (attempt.layer, MAKERS[attempt.made_by], attempt.seconds and f"{attempt.seconds:.1f} s", tokens)
        shown = muted("  " + " · ".join(str(fact) for fact in about if fact))
        yield line(strong(f"Attempt {number}  "), badge(attempt.verdict), shown, indent=2)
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
    yield from cause_lines(report)
    if report.regressed:
        yield line(Span(f"Regressed: {listed(report.regressed, 50)}. The old outputs are kept.", "fail"))
    if report.left_out:
        yield line(Span(f"Never passed, so not checked here: {listed(report.left_out)}.", "blocked"))
    yield from figure_lines(report)
