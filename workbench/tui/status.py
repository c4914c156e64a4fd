"""What the bars around the tabs say."""

from collections.abc import Iterator, Mapping

from rich.cells import cell_len
from textual.binding import Binding

from workbench.config.references import PROJECT
from workbench.engine.session import Snapshot
from workbench.model import Result, ResultKey, Verdict
from workbench.model.report import BLOCKED_IS_NOT_PASS, LIMIT_OF_PASS, NEEDS_A_PERSON
from workbench.model.wording import plural
from workbench.reports.changes import headline_of_changes
from workbench.reports.lines import Line, Span, line, muted, strong, tally
from workbench.review.halts import Halts
from workbench.tui.keys import KeyMap

_NARROW = 100


def totals(name: str, snapshot: Snapshot) -> list[Span]:
    counts = tally(snapshot.report.summary)
    return [strong(f"{name}  "), *(counts if snapshot.is_settled else [muted(span.text) for span in counts])]


def activity(snapshot: Snapshot, width: int) -> list[Span]:
    if snapshot.problems:
        return [Span("configuration broken", "fail")]
    if snapshot.paused:
        return [Span(f"paused, {len(snapshot.stale)} stale" if snapshot.stale else "paused", "blocked")]
    if not snapshot.is_settled:
        return [Span(f"running, {len(snapshot.stale)} to go" if snapshot.stale else "starting", "accent")]
    trigger = snapshot.trigger if width > _NARROW else ""
    parts = ("polling" if snapshot.polling else "watching", f"{snapshot.seconds * 1000:.0f} ms", trigger)
    return [muted("  ".join(filter(None, parts)))]


def news(snapshot: Snapshot) -> list[Span]:
    """What the last run changed; failing that, a file that no gate reads."""
    if changes := headline_of_changes(snapshot.before, snapshot.report):
        return changes
    if near := snapshot.report.near_misses:
        count = f"{plural(len(near), 'file')} not read: "
        return [Span(f"! {count}", "blocked"), Span(f"{near[0].location.path}, a {near[0].message}")]
    return []


def halted(halts: Halts, snapshot: Snapshot) -> list[Result]:
    """The current results of the gates whose halts are open."""
    return [snapshot.report.by_key[key] for key in halts.open if key in snapshot.report.by_key]


def gate_name(key: ResultKey) -> str:
    subject, gate = key
    return gate if subject == PROJECT.name else f"{gate} ({subject})"


def notice(snapshot: Snapshot) -> list[Span]:
    halt = [Span(f"{NEEDS_A_PERSON} ", "fail")] if snapshot.report.halts else []
    blocked = [Span(f"{BLOCKED_IS_NOT_PASS} ", "blocked")] if snapshot.report.summary[Verdict.BLOCKED] else []
    return [*halt, *blocked, muted(LIMIT_OF_PASS)]


def hints(words: Mapping[str, str], bindings: Mapping[str, Binding], keys: KeyMap, room: int) -> list[Span]:
    """The keys of as many of these actions as fit, then the keys for help, which always shows, and for quitting."""
    shown: list[tuple[Span, Span]] = []
    for action, word in {"help": "help", "quit": "quit", **words}.items():
        key = keys.of(bindings[action])[0]
        room -= cell_len(f"  {key} {word}")
        if room >= 0 or not shown:
            shown.append((Span(f"  {key}", "accent"), muted(f" {word}")))
    return [span for hint in shown[2:] + shown[:2] for span in hint]


def configuration_problems(snapshot: Snapshot) -> Iterator[Line]:
    stale = " The results below are stale." if snapshot.report.results else ""
    yield line(Span(f"✗ The configuration cannot be used.{stale}", "fail"))
    for problem in snapshot.problems:
        yield line(Span(f"{problem.location}: ", "accent"), problem.message, hang=2, location=problem.location)
