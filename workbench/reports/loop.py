"""A loop's items as text."""

from collections import Counter
from collections.abc import Iterator

from workbench.loop.report import ItemStatus, LoopReport, unchecked_text
from workbench.model import Location, Verdict
from workbench.model.message import Message, joined, shown
from workbench.model.wording import listed, plural
from workbench.reports.diffs import file_diff
from workbench.reports.lines import BLANK, Line, Span, badge, indented, line, muted, strong

_MOST_DIFF_LINES = 200
LIMIT = Message("PASS means that the configured layers passed on that output, and no more.")
MAKERS = {"rules": Message("by rules"), "model": Message("by a model"), "hand": Message("by hand")}


def groups(report: LoopReport) -> dict[str, list[ItemStatus]]:
    found: dict[str, list[ItemStatus]] = {
        Message("Verified"): [],
        Message("Manual queue"): [],
        Message("Not proven"): [],
    }
    for one in report.items:
        if one.needs_a_person:
            found["Manual queue"].append(one)
        else:
            found["Verified" if one.verdict is Verdict.PASS else "Not proven"].append(one)
    return {name: items for name, items in found.items() if items}


def figure_lines(report: LoopReport) -> Iterator[Line]:
    figures = report.figures
    if report.trouble:
        yield line(badge(Verdict.BLOCKED), "  " + report.trouble)
        return
    yield line(
        badge(report.verdict),
        "  "
        + Message(
            "{verified} of {items} verified", verified=figures["verified"], items=plural(len(report.items), "item")
        ),
    )
    if figures["verified"]:
        yield line(Message("Made by rules: {rules}; by a model: {model}; by hand: {hand}", **figures["made_by"]))
    if report.not_chosen:
        yield line(
            Span(Message("Not named, so not counted here: {items}", items=plural(report.not_chosen, "item")), "blocked")
        )
    for layer, count in Counter(layer for one in report.items for layer in one.skipped).items():
        yield line(
            Span(
                Message("The layer {layer} does not apply to {items}.", layer=layer, items=plural(count, "item")),
                "blocked",
            )
        )
    if count := figures["partly_checked"]:
        yield line(Span(Message("Checked only in part: {items}", items=plural(count, "item")), "blocked"))
    marks = plural(figures["manual_marks"], "TODO(manual) mark")
    features = plural(figures["unsupported"], "unsupported feature")
    yield line(
        Message(
            "Manual queue: {count}, with {marks} and {features}",
            count=figures["manual_queue"],
            marks=marks,
            features=features,
        )
    )
    if figures["tried"]:
        rates = Message(
            "First try: {rate:.0%}; mean attempts: {mean:.1f}",
            rate=figures["first_try_rate"],
            mean=figures["mean_attempts"],
        )
        yield line(rates, muted(" " + Message("(of {count} tried, failures included)", count=figures["tried"])))
    if figures["tokens_in"] or figures["tokens_out"]:
        yield line(
            Message("Generator: {tokens_in:,} tokens in, {tokens_out:,} out, {generator_seconds:.1f} s", **figures)
        )
    yield line(muted(LIMIT))


def cause_lines(report: LoopReport) -> Iterator[Line]:
    if causes := report.causes:
        yield line(strong(Message("Failures by cause")))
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
    output = muted(" → " + joined(", ", facts))
    yield line(badge(one.verdict, 9), strong(one.item.path), output, hang=2, location=at)
    if one.verdict is not Verdict.PASS:
        most = 1 if attempts and one.record.attempts else 8
        yield from (line(text, indent=2) for text in shown(one.reason).splitlines()[:most])
    if one.accepted:
        yield line(
            muted(Message("Accepted by {by} on {date}.", by=one.accepted.by, date=one.accepted.at[:10])), indent=2
        )
    if one.skipped:
        yield line(Span(Message("Skipped: "), "blocked"), listed(one.skipped), indent=2)
    for layer, what in one.unchecked:
        yield line(Span(unchecked_text(layer, what), "blocked"), indent=2)
    if one.marks:
        yield line(Span(plural(one.marks, "TODO(manual) mark"), "blocked"), indent=2)
    if one.unsupported:
        yield line(Span(Message("Unsupported: "), "blocked"), listed(one.unsupported), indent=2)
    before = ""
    for number, attempt in enumerate(one.record.attempts if attempts else (), 1):
        yield BLANK
        tokens = attempt.tokens_out and Message(
            "{tokens_in:,} tokens in, {tokens_out:,} out", tokens_in=attempt.tokens_in, tokens_out=attempt.tokens_out
        )
        about = (attempt.layer, MAKERS[attempt.made_by], attempt.seconds and f"{attempt.seconds:.1f} s", tokens)
        details = muted("  " + joined(" · ", (str(fact) for fact in about if fact)))
        yield line(strong(Message("Attempt {number}  ", number=number)), badge(attempt.verdict), details, indent=2)
        yield from (line(text, indent=4) for text in attempt.feedback.splitlines())
        if before and attempt.text:
            changes = list(file_diff(before, attempt.text))
            heading = Message("Changed from the last attempt:") if changes else Message("The same as the last attempt.")
            yield line(muted(heading), indent=4)
            yield from indented(changes[:_MOST_DIFF_LINES], 4)
            if len(changes) > _MOST_DIFF_LINES:
                yield line(muted(Message("… and {count} more lines", count=len(changes) - _MOST_DIFF_LINES)), indent=4)
        before = attempt.text or before


def loop_lines(report: LoopReport, *, attempts: bool = False) -> Iterator[Line]:
    for name, items in groups(report).items():
        yield line(strong(name))
        yield from indented((text for one in items for text in item_lines(one, attempts=attempts)), 2)
        yield BLANK
    yield from cause_lines(report)
    if report.regressed:
        yield line(
            Span(Message("Regressed: {items}. The old outputs are kept.", items=listed(report.regressed, 50)), "fail")
        )
    if report.left_out:
        yield line(
            Span(Message("Never passed, so not checked here: {items}.", items=listed(report.left_out)), "blocked")
        )
    yield from figure_lines(report)
