"""What the bars around the tabs say."""

from collections.abc import Iterable, Iterator, Mapping

from rich.cells import cell_len, set_cell_size
from textual.binding import Binding

from workbench.config.references import PROJECT
from workbench.engine.session import Snapshot
from workbench.model import Result, ResultKey, Verdict
from workbench.model.message import Message
from workbench.model.report import BLOCKED_IS_NOT_PASS, LIMIT_OF_PASS, NEEDS_A_PERSON
from workbench.model.wording import plural, printable
from workbench.reports.changes import headline_of_changes
from workbench.reports.lines import Line, Span, line, muted, strong, tally
from workbench.review.halts import Halts
from workbench.tui.keys import KeyMap

_FILES_FROM = 100
"""The width from which the top line names the files that were saved."""


def top_line(name: str, snapshot: Snapshot, width: int, *, is_labelled: bool = False) -> tuple[list[Span], list[Span]]:
    """The totals, and what the app is doing. The saved files give way first, then the project's name.

    `is_labelled` says whose totals they are, for a tab with other verdicts.
    """
    counts = tally(snapshot.report.summary)
    counts = counts if snapshot.is_settled else [muted(span.text) for span in counts]
    if is_labelled:
        counts = [muted(Message("Gates") + ": "), *counts] if snapshot.report.results else []
    doing = activity(snapshot)
    room = width - 2 - cells(counts) - cells(doing)
    title = [strong(f"{_cut(name, room - 2)}  ")] if room > 3 else []
    has_rerun = snapshot.runs > 1 and snapshot.is_settled and not snapshot.paused
    if has_rerun and (room := room - cells(title) - 2) > 8:
        time = f"{snapshot.seconds * 1000:.0f} ms  " if width >= _FILES_FROM else ""
        doing.append(muted(f"  {_cut(time + snapshot.trigger, room)}".rstrip()))
    return [*title, *counts], doing


def cells(spans: Iterable[Span]) -> int:
    return sum(cell_len(span.text) for span in spans)


def _cut(text: str, room: int) -> str:
    text = printable(text)
    return text if cell_len(text) <= room else set_cell_size(text, room - 1) + "…"


def activity(snapshot: Snapshot) -> list[Span]:
    waiting = len(snapshot.stale)
    if snapshot.problems:
        return [Span(Message("configuration broken"), "fail")]
    if snapshot.paused:
        return [Span(Message("paused, {count} stale" if waiting else "paused", count=waiting), "blocked")]
    if not snapshot.is_settled:
        return [Span(Message("running, {count} to go" if waiting else "starting", count=waiting), "accent")]
    return [muted(Message("polling" if snapshot.polling else "watching"))]


def news(snapshot: Snapshot) -> list[Span]:
    """What the last run changed; failing that, a file that no gate reads, or one that was read on a guess.

    A file that is not read comes first where it may be why a gate has just come to pass.
    """
    changed = (snapshot.report.find(*key) for key in snapshot.before)
    suspect = [near for one in changed if one and one.verdict is Verdict.PASS for near in one.outcome.near_misses]
    if not suspect and (changes := headline_of_changes(snapshot.before, snapshot.report)):
        return changes
    if near := [*dict.fromkeys((*suspect, *snapshot.report.near_misses))]:
        count = Message("! {files} not read: ", files=plural(len(near), "file"))
        return [Span(count, "blocked"), Span(f"{near[0].location.path}, " + near[0].message)]
    return [Span("! " + notice, "blocked") for notice in snapshot.report.guess_notices[:1]]


def halted(halts: Halts, snapshot: Snapshot) -> list[Result]:
    """The current results of the gates whose halts are open."""
    return [snapshot.report.by_key[key] for key in halts.open if key in snapshot.report.by_key]


def gate_name(key: ResultKey) -> str:
    subject, gate = key
    return gate if subject == PROJECT.name else f"{gate} ({subject})"


def notice(snapshot: Snapshot) -> list[Span]:
    """The one thing to keep in mind about these results."""
    if snapshot.report.halts:
        return [Span(NEEDS_A_PERSON, "fail")]
    if snapshot.report.summary[Verdict.BLOCKED]:
        return [Span(BLOCKED_IS_NOT_PASS, "blocked")]
    return [muted(LIMIT_OF_PASS)] if snapshot.report.verdict is Verdict.PASS else []


def hints(words: Mapping[str, str], bindings: Mapping[str, Binding], keys: KeyMap, room: int) -> list[Span]:
    """The keys of as many of these actions as fit, then the keys for help, which always shows, and for quitting."""
    shown: list[tuple[Span, Span]] = []
    for action, word in {"help": Message("help"), "quit": Message("quit"), **words}.items():
        key = keys.of(bindings[action])[0]
        hint = Span(f"  {key}", "accent"), muted(" " + word)
        room -= cells(hint)
        if room >= 0 or not shown:
            shown.append(hint)
    return [span for hint in shown[2:] + shown[:2] for span in hint]


def configuration_problems(snapshot: Snapshot) -> Iterator[Line]:
    stale = Message("The results below are stale.") if snapshot.report.results else ""
    yield line(Span(Message("✗ The configuration cannot be used.") + " " + stale, "fail"))
    for problem in snapshot.problems:
        yield line(Span(f"{problem.location}: ", "accent"), problem.message, hang=2, location=problem.location)
