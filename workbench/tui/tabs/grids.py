"""A tab that shows the project's grids one at a time: its rows, filters and jumps."""

from collections.abc import Iterator
from typing import ClassVar

from workbench.engine.session import Snapshot
from workbench.gates.roles import CoversSpec
from workbench.model import Result, ResultKey, Verdict
from workbench.model.message import Message
from workbench.reports.grid import COVERED, EXCLUDED, SUSPECT, Grid, GridRow
from workbench.reports.grid_export import cases_of
from workbench.reports.lines import BLANK, Line, Span, badge, line, muted, strong
from workbench.reports.spec_grid import spec_grid
from workbench.reports.token_grid import token_grid
from workbench.review.lab.materials import gather, is_about_tokens
from workbench.review.lab.search import Lab
from workbench.tui.jobs import Job
from workbench.tui.keys import bind
from workbench.tui.tabs.base import Tab
from workbench.tui.widgets.bar import Bar
from workbench.tui.widgets.grid import GridLine, GridView
from workbench.tui.widgets.pane import Pane

IDLE = Message("cases that cover nothing")
TOKENS = ("", "tokens")


class GridTab(Tab):
    BINDINGS: ClassVar = [
        bind("page_left", "< ctrl+left", "Page left", "page_across(-1)"),
        bind("page_right", "> ctrl+right", "Page right", "page_across(1)"),
        bind("view", "v =", "Switch between the list and the matrix"),
    ]
    FILTERS = (
        Message("all"),
        Message("uncovered"),
        Message("suspect"),
        Message("excluded"),
        Message("normative"),
        IDLE,
    )

    def __init__(self) -> None:
        super().__init__()
        self.summary, self.view = Bar("background"), GridView()
        self.notices = Pane()
        self.notices.id = "notices"
        self.grids: dict[ResultKey, tuple[Result | None, Grid]] = {}
        """Each grid, with the result that it was made from."""
        self.key: ResultKey | None = None
        self._as_list: dict[ResultKey, bool] = {}
        self._token_grid: Job[Grid | None] = Job(self, self._show_token_grid)

    def describe(self) -> None:
        """Show the details of what is under the cursor."""
        raise NotImplementedError

    def show(self, snapshot: Snapshot) -> None:
        if snapshot.is_settled:
            self._token_grid.start(self._make_token_grid, key=snapshot.runs)
        super().show(snapshot)

    def _show_token_grid(self) -> None:
        """Most projects with a spec have none, and their rules need not be drawn a second time."""
        if self._token_grid.result or TOKENS in self.grids or not self.grids:
            self.redraw_if_open()

    def _make_token_grid(self) -> Grid | None:
        with self.app.background_engine() as engine:
            return token_grid(Lab(gather(engine))) if any(map(is_about_tokens, engine.tasks().values())) else None

    @property
    def grid(self) -> Grid | None:
        return self.grids[self.key][1] if self.key in self.grids else None

    def _collect(self) -> None:
        earlier, self.grids = self.grids, {}
        for result in self.snapshot.report.results:
            if result.outcome.detail is not None:
                made_from, grid = earlier.get(result.key, (None, None))
                if made_from is not result:
                    grid = spec_grid(result, earlier.get(result.key))
                if grid:
                    self.grids[result.key] = (result, grid)
        if tokens := self._token_grid.result:
            self.grids[TOKENS] = (None, tokens)
        if self.key not in self.grids:
            self.key = next(iter(self.grids), None)

    def redraw(self) -> None:
        self._collect()
        grid = self.grid
        self.set_class(grid is None, "-empty")
        if grid is None or self.key is None:
            is_coming = self._token_grid.is_running or not self.snapshot.runs
            self.pane.show(
                [BLANK, line(muted(Message("Running the gates…")))] if is_coming else _no_grid(self._coverage_results())
            )
            return
        self.view.stale = self.snapshot.is_stale(self.key)
        if self.key == TOKENS:
            self.view.stale = not self.snapshot.is_settled or not self._token_grid.result_for(self.snapshot.runs)
        is_new = self.key not in self._as_list
        self.view.compact = self._as_list.setdefault(self.key, True)
        self.view.follows_rows = self.key != TOKENS and self.filter != IDLE
        self.groups = {group.id for group in grid.groups}
        offered = grid.idle_columns if self.filter == IDLE else range(len(grid.columns))
        self.view.show(list(self._entries(grid)), grid.columns, offered)
        self.summary.show(self._headline(self.key, grid), stale=self.view.stale)
        notices = [grid.column_key] if grid.column_key and not self.view.compact else grid.notices
        self.notices.show(
            (line(Span(one, "unproven" if grid.verdict else "muted")) for one in notices), keep_place=True
        )
        self.notices.styles.height = len(notices)
        if is_new and self.key != TOKENS:
            self.view.move_to(0, -1)
            self.action_jump(1)
        self.describe()

    def _headline(self, key: ResultKey, grid: Grid) -> list[Span]:
        which = (
            " " + Message("({number} of {count})", number=list(self.grids).index(key) + 1, count=len(self.grids))
            if len(self.grids) > 1
            else ""
        )
        verdict = badge(grid.verdict) if grid.verdict else muted(Message("advice"))
        head = [verdict, Span(" " + grid.summary + "  "), strong(grid.heading + which)]
        if blocked := [r for r in self._coverage_results() if r.key not in self.grids]:
            head.insert(
                0,
                Span(
                    Message(
                        "? {gate} is {verdict}, with no grid.  ",
                        gate=" ".join(blocked[0].key),
                        verdict=blocked[0].verdict,
                    ),
                    "blocked",
                ),
            )
        return head

    def _coverage_results(self) -> list[Result]:
        gates = self.snapshot.config.gates if self.snapshot.config else {}
        covering = {name for name, gate in gates.items() if gate.has_role(CoversSpec)}
        return [result for result in self.snapshot.report.results if result.gate in covering]

    def _entries(self, grid: Grid) -> Iterator[GridLine]:
        for group in grid.groups:
            rows = [row for row in group.rows if self._passes(grid, row)] if self.is_narrowed else group.rows
            if rows:
                folded = self.is_folded(group.id)
                yield GridLine(group, None, folded)
                yield from () if folded else (GridLine(group, row) for row in rows)

    def _passes(self, grid: Grid, row: GridRow) -> bool:
        by_filter = {
            "uncovered": row.state not in (COVERED, EXCLUDED),
            "suspect": SUSPECT in (row.state, *row.cells.values()),
            "excluded": row.state == EXCLUDED,
            "normative": row.normative,
        }
        is_found = not self.search or self.matches_search(row.id, row.text, cases_of(grid, row))
        return is_found and by_filter.get(self.filter, True)

    def move_cursor(self, rows: int = 0, right: int = 0) -> None:
        self.view.move_to(self.view.y + rows, self.view.x + right)
        self.describe()

    def go_to(self, target: GridLine) -> None:
        """Unless the filter or the search hides it."""
        if target.group.id in self.folded:
            self.folded.discard(target.group.id)
            self.redraw()
        if target.key in (keys := [shown.key for shown in self.view.entries]):
            self.move_cursor(keys.index(target.key) - self.view.y)

    def action_move(self, rows: int) -> None:
        self.move_cursor(rows)

    def action_jump(self, step: int) -> None:
        if self.grid is None or (entry := self.view.entry) is None:
            return
        every = [GridLine(g, row) for g in self.grid.groups for row in (None, *g.rows)]
        start = next(index for index, one in enumerate(every) if one.key == entry.key)
        for one in (every[(start + step * n) % len(every)] for n in range(1, len(every) + 1)):
            gap = one.row and (self.search or one.row.state not in (COVERED, EXCLUDED))
            if one.row and gap and self._passes(self.grid, one.row):
                self.go_to(one)
                return

    def action_page(self, step: int) -> None:
        self.action_move(step * self.view.rows_in_view)

    def action_left(self) -> None:
        self.move_cursor(right=-1)

    def action_right(self) -> None:
        self.move_cursor(right=1)

    def action_page_across(self, step: int) -> None:
        self.move_cursor(right=step * self.view.across)

    def action_enter(self) -> None:
        """Fold a section, or go to the rule's next linked case."""
        if (entry := self.view.entry) is None:
            return
        if entry.row is None:
            self.folded ^= {entry.group.id}
            self.redraw()
        elif linked := [x for x, column in enumerate(self.view.shown) if column in entry.row.cells]:
            self.move_cursor(right=next((x for x in linked if x > self.view.x), linked[0]) - self.view.x)

    def action_switch(self) -> None:
        """Go to the next grid."""
        if self.key in self.grids:
            keys = list(self.grids)
            self.key = keys[(keys.index(self.key) + 1) % len(keys)]
            self.redraw()

    def action_view(self) -> None:
        if self.key:
            self._as_list[self.key] = not self.view.compact
            self.redraw()


def _no_grid(results: list[Result]) -> Iterator[Line]:
    yield BLANK
    for result in results:
        yield line(badge(Verdict.BLOCKED), strong(f" {' '.join(result.key)}"), "  " + result.outcome.reason)
        for missing in result.outcome.missing:
            if missing.expected:
                yield line(muted(Message("Expected: {expected}", expected=missing.expected)), indent=2)
    if not results:
        yield line(Message("This tab shows which rules of a spec no case checks."))
        yield line(
            muted(Message("Set it up with a gate of `kind: coverage` in workbench.yml, then run `workbench freeze`."))
        )
        yield line(muted(Message("A gate of the kind enforced, cases, caught or examples gives a grid of tokens.")))
