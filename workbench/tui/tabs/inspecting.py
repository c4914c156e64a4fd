"""Looks up, in the background, what the Gates and Missing tabs say about a missing input."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from workbench.model import Result
from workbench.reports.explain import explain_missing
from workbench.reports.lines import Line
from workbench.review.why import Inspection, MissingInput, history, previews
from workbench.tui.jobs import Job
from workbench.tui.keys import bind
from workbench.tui.tabs.listing import ListTab


class InspectingTab(ListTab):
    BINDINGS: ClassVar = [bind("more", "d .", "Show or hide counts, traces and other technical details")]

    def __init__(self) -> None:
        super().__init__()
        self.is_full = False
        self._lookup: Job[dict[tuple[str, ...], Inspection]] = Job(self, self.show_details)

    def action_more(self) -> None:
        self.is_full = not self.is_full
        self.show_details()

    def look_up(self, groups: Sequence[MissingInput]) -> None:
        """Find the history and the previews of these inputs. The earlier answers stay on show until then."""
        key = (self.snapshot.runs, [group.key for group in groups])
        self._lookup.start(lambda: {group.key: self._inspect(group) for group in groups}, key=key)

    def explain(self, group: MissingInput, about: Result | None = None) -> Iterator[Line]:
        source_of = self.app.excerpts.of(about or group.blocks[0])
        return explain_missing(group, (self._lookup.result or {}).get(group.key), source_of, about, full=self.is_full)

    def _inspect(self, group: MissingInput) -> Inspection:
        with self.app.background_engine() as engine:
            task = engine.tasks().get(group.blocks[0].key)
            previewed = previews(engine, group)
        past = history(self.session.project.root, engine.config, task, group.missing) if task else ""
        return Inspection(past, previewed)
