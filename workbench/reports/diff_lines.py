"""A comparison as styled lines, for the terminal and the Changes tab."""

from collections.abc import Iterator
from itertools import islice

from workbench.model import Location, ResultKey
from workbench.model.message import Message
from workbench.model.wording import listed, plural
from workbench.reports.diffs import file_diff
from workbench.reports.lines import BLANK, Line, Role, Span, indented, line, muted, strong
from workbench.review.diff.model import LEVELS, Change, Comparison, FileChange, Level

HEADINGS: dict[Level, str] = {
    "weaker": Message("Weakened"),
    "worse": Message("Worse"),
    "ask": Message("To ask about"),
    "better": Message("Better"),
    "note": Message("Other changes"),
}
MARKS: dict[Level, tuple[str, Role]] = {
    "weaker": ("▼", "fail"),
    "worse": ("✗", "fail"),
    "ask": ("?", "blocked"),
    "better": ("✓", "pass"),
    "note": ("·", "muted"),
}
STATES = {
    "added": Message("added"),
    "removed": Message("removed"),
    "changed": Message("changed"),
    "renamed": Message("renamed"),
}
MOST_LINES = 200


def conclusion(comparison: Comparison) -> str:
    if not comparison.exit_code:
        return Message("Nothing got worse or weaker in {results}.", results=plural(comparison.compared, "result"))
    weaker, worse = (len(comparison.at(level)) for level in ("weaker", "worse"))
    return Message(
        "{weakenings}, {changes} for the worse.",
        weakenings=plural(weaker, "weakening"),
        changes=plural(worse, "change"),
    )


def whose(keys: list[ResultKey], most: int = 6) -> str:
    return listed((f"{subject}/{gate}" for subject, gate in keys), most)


def said(change: Change) -> str:
    return {"finding-new": Message("new: "), "finding-gone": Message("gone: ")}.get(change.kind, "") + change.message


def fate(text: FileChange) -> str:
    return {
        "added": Message("newly read"),
        "removed": Message("no longer read"),
        "renamed": Message("renamed from {path}", path=text.old_path),
    }.get(text.state, Message("changed"))


def text_lines(text: FileChange, most: int | None = MOST_LINES) -> Iterator[Line]:
    if text.state != "changed":
        return
    if text.old is None or text.new is None:
        yield line(muted(Message("It is not UTF-8 text, so no difference is shown.")))
        return
    lines = file_diff(text.old, text.new)
    for one in islice(lines, most):
        number = one.spans[0].text.strip(" │")
        yield one._replace(location=Location(text.path, int(number), 1, int(number), 1)) if number else one
    if next(lines, None):
        yield line(muted(Message("Only the first {most} changed lines are shown.", most=most)))


def comparison_lines(comparison: Comparison) -> Iterator[Line]:
    yield line(strong(Message("Against {baseline}", baseline=comparison.against)))
    for level in LEVELS:
        if changes := comparison.at(level):
            yield from (BLANK, line(strong(f"{HEADINGS[level]} ({len(changes)})")))
        for change in changes:
            place = f"  {change.location}" if change.location else ""
            yield line(Span(*MARKS[level]), f" {said(change)}", indent=2)
            yield line(muted(whose(comparison.changes[change]) + place), indent=4)
    for text in comparison.texts:
        yield from (BLANK, line(strong(text.path), muted(f"  {fate(text)}")))
        yield from indented(text_lines(text), 2)
    yield BLANK
    yield from (line(Span(note, "blocked")) for note in comparison.notes)
    yield line(Span(conclusion(comparison), "fail" if comparison.exit_code else "pass"))
