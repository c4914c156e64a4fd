"""The text that each result was computed from, so that an excerpt is never newer than its finding."""

from workbench.engine.session import Snapshot
from workbench.model import Result, ResultKey
from workbench.reports.lines import SourceOf
from workbench.sources.source import Source


class Excerpts:
    def __init__(self) -> None:
        self._kept: dict[ResultKey, tuple[Result, dict[str, Source | None]]] = {}

    def keep(self, snapshot: Snapshot, source_of: SourceOf) -> None:
        """Call it on the engine's thread as a snapshot is published, when current results and files agree."""
        for result in snapshot.arrived:
            is_kept = result.key in self._kept and self._kept[result.key][0] is result
            if not (is_kept or snapshot.is_stale(result.key)) and (places := result.outcome.places):
                self._kept[result.key] = result, {at.path: source_of(at.path) for at in places}

    def of(self, result: Result) -> SourceOf:
        kept_for, sources = self._kept.get(result.key, (None, {}))
        return sources.get if kept_for is result else lambda _: None
