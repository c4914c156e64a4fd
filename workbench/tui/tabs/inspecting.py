"""Looks up, in the background, what the Gates and Missing tabs say about a missing input."""

from collections.abc import Iterator, Sequence

from workbench.model import Result
from workbench.reports.explain import explain_missing
from workbench.reports.lines import Line
from workbench.review.why import Inspection, MissingInput, history, previews
from workbench.tui.jobs import Job
from workbench.tui.tabs.listing import ListTab


class InspectingTab(ListTab):
    def __init__(self) -> None:
        super().__init__()
        self._lookup: Job[dict[tuple[str, ...], Inspection]] = Job(self, self.show_details)

    def look_up(self, groups: Sequence[MissingInput]) -> None:
        """Find the history and the previews of these inputs. The earlier answers stay on show until then."""
        key = (self.snapshot.runs, [group.key for group in groups])
        self._lookup.start(lambda: {group.key: self._inspect(group) for group in groups}, key=key)

    def explain(self, group: MissingInput, about: Result | None = None) -> Iterator[Line]:
        source_of = self.app.excerpts.of(about or group.blocks[0])
        return explain_missing(group, (self._lookup.result or {}).get(group.key), source_of, about)

    def _inspect(self, group: MissingInput) -> Inspection:
        with self.app.background_engine() as engine:
            task = engine.tasks().get(group.blocks[0].key)
            previewed = previews(engine, group)
        past = history(self.session.project.root, engine.config, task, group.missing) if task else ""
        return Inspection(past, previewed)
