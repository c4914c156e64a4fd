"""The latest results of a live session, kept sorted as a report sorts them, so that a save goes over only its own."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from workbench.model import Finding, Report, Result, ResultKey, Verdict


class LatestResults:
    def __init__(self, keys: Iterable[ResultKey]) -> None:
        """`keys` are in the order of the report."""
        self._places = {key: place for place, key in enumerate(keys)}
        self._all = _InOrder()
        self._by_verdict = {verdict: _InOrder() for verdict in Verdict}
        self._with_remarks = _InOrder()

    def put(self, result: Result) -> Result | None:
        """Returns the result that it replaces."""
        place, outcome = self._places[result.key], result.outcome
        if old := self._all.put(place, result):
            self._by_verdict[old.verdict].put(place, None)
        self._by_verdict[outcome.verdict].put(place, result)
        has_remark = outcome.advice or outcome.halts or outcome.near_misses or outcome.guesses
        self._with_remarks.put(place, result if has_remark else None)
        return old

    def report(self, unread_subjects: tuple[Finding, ...]) -> Report:
        return _SortedReport(
            tuple(self._all.results),
            unread_subjects,
            places=self._places,
            grouped={verdict: alike.results.copy() for verdict, alike in self._by_verdict.items()},
            remarks=Report(tuple(self._with_remarks.results), unread_subjects),
        )


class _InOrder:
    """Some of the results, by their places in the report."""

    def __init__(self) -> None:
        self.results: list[Result] = []
        self._places: list[int] = []

    def put(self, place: int, result: Result | None) -> Result | None:
        start = bisect_left(self._places, place)
        end = start + (self._places[start : start + 1] == [place])
        old = self.results[start] if end > start else None
        self._places[start:end], self.results[start:end] = ([place], [result]) if result else ([], [])
        return old


@dataclass(frozen=True, kw_only=True)
class _SortedReport(Report):
    """Answers what the app asks after each save without a pass over all results."""

    places: Mapping[ResultKey, int] = field(compare=False, repr=False)
    grouped: dict[Verdict, list[Result]] = field(compare=False, repr=False)
    remarks: Report = field(compare=False, repr=False)
    """Only the results with advice, a halt, a near miss or a guess."""

    def find(self, subject: str, gate: str) -> Result | None:
        place = self.places.get((subject, gate))
        if place is None or len(self.results) < len(self.places):
            return super().find(subject, gate)
        return self.results[place]

    @cached_property
    def by_verdict(self) -> dict[Verdict, list[Result]]:
        return self.grouped

    @cached_property
    def advised(self) -> list[Result]:
        return self.remarks.advised

    @cached_property
    def halts(self) -> list[Result]:
        return self.remarks.halts

    @cached_property
    def guess_notices(self) -> list[str]:
        return self.remarks.guess_notices

    @cached_property
    def near_misses(self) -> list[Finding]:
        return self.remarks.near_misses
