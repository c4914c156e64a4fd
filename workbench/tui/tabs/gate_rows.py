"""The rows of the Gates tab: findings first, then what is BLOCKED, then what passes."""

from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from workbench.model import Finding, Report, Result, Verdict
from workbench.model.message import shown
from workbench.tui.widgets.rows import ListRow

MOST_FINDINGS = 500
"""Of one result. New ones are listed in any case."""
_MOST_BLOCKED_APART = 3


class Found(NamedTuple):
    """A finding, or a piece of advice, as a row."""

    result: Result
    fingerprint: str
    finding: Finding
    term: str
    """The words that were found, or else what the gate says."""
    is_advice: bool
    is_new: bool

    @property
    def key(self) -> Hashable:
        return self.result.key, self.fingerprint


class Heading(NamedTuple):
    """A file or a term, above its findings."""

    text: str
    found: Sequence[Found]


class Several(NamedTuple):
    """Results with one verdict and nothing to mend in a file."""

    verdict: Verdict
    results: Sequence[Result]


def found_in(result: Result, before: Result | None) -> list[Found]:
    """`before` is what the result was before the last run."""
    known = before.fingerprints.keys() | before.advice_fingerprints.keys() if before else set()
    found: list[Found] = []
    for is_advice, findings in ((False, result.fingerprints), (True, result.advice_fingerprints)):
        for fingerprint, finding in findings.items():
            is_new = fingerprint not in known
            if len(found) < MOST_FINDINGS * (2 if is_new else 1):
                found.append(
                    Found(result, fingerprint, finding, finding.term or shown(finding.message), is_advice, is_new)
                )
    return sorted(found, key=lambda one: one.finding.location)


def rows_of(
    report: Report, found: Callable[[Result], list[Found]], grouping: str, hidden: Container[Hashable]
) -> Iterator[ListRow]:
    """`grouping` is `gate`, `file` or `term`. The rows inside a `hidden` group are not made."""
    to_mend: list[Result] = []
    others = {verdict: report.by_verdict[verdict] for verdict in (Verdict.BLOCKED, Verdict.PASS)}
    for verdict in sorted(Verdict, key=lambda verdict: -verdict.severity):
        if verdict not in others:
            to_mend += report.by_verdict[verdict]
        elif advised := [result for result in report.advised if result.verdict is verdict]:
            to_mend += advised
            others[verdict] = [result for result in others[verdict] if not result.outcome.advice]
    if grouping == "gate":
        for result in to_mend:
            yield from _rows_of_result(result, found, hidden)
    else:
        yield from _rows_under_headings([one for result in to_mend for one in found(result)], grouping, hidden)
        yield from (ListRow(result.key, result, needs_attention=True) for result in to_mend if not found(result))
    for verdict, alike in others.items():
        is_blocked = verdict is Verdict.BLOCKED
        if is_blocked and len(alike) <= _MOST_BLOCKED_APART:
            yield from (ListRow(result.key, result, needs_attention=True) for result in alike)
        elif alike:
            yield ListRow(verdict, Several(verdict, alike))
            if verdict not in hidden:
                yield from (ListRow(result.key, result, verdict, is_blocked) for result in alike)


def _rows_of_result(
    result: Result, found: Callable[[Result], list[Found]], hidden: Container[Hashable]
) -> Iterator[ListRow]:
    yield ListRow(result.key, result, needs_attention=not (result.outcome.findings or result.outcome.advice))
    if result.key not in hidden:
        for path, grouped in groupby(found(result), lambda one: one.finding.location.path):
            in_file = list(grouped)
            yield ListRow((result.key, "in", path), Heading(path, in_file), result.key)
            yield from (ListRow(one.key, one, result.key, needs_attention=True) for one in in_file)


def _rows_under_headings(found: list[Found], grouping: str, hidden: Container[Hashable]) -> Iterator[ListRow]:
    groups: defaultdict[str, list[Found]] = defaultdict(list)
    for one in sorted(found, key=lambda one: one.finding.location):
        groups[one.finding.location.path if grouping == "file" else one.term.casefold()].append(one)
    names = groups if grouping == "file" else sorted(groups, key=lambda name: -len(groups[name]))
    for name in names:
        key, members = (grouping, "of", name), groups[name]
        yield ListRow(key, Heading(name if grouping == "file" else members[0].term, members))
        if key not in hidden:
            yield from (ListRow(one.key, one, key, needs_attention=True) for one in members)
