"""Rules down, cases across."""

from collections.abc import Iterator
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal

from workbench.engine.session import Snapshot
from workbench.files.folders import new_folder
from workbench.files.records import write_atomically
from workbench.gates.roles import CoversSpec
from workbench.model import Location, Result, ResultKey, Verdict
from workbench.reports.grid import COVERED, EXCLUDED, SUSPECT, Grid, GridRow
from workbench.reports.grid_export import EXPORTS, cases_of
from workbench.reports.lines import BLANK, Line, Span, badge, line, muted, strong
from workbench.reports.spec_grid import spec_grid
from workbench.reports.token_grid import token_grid
from workbench.review.lab.materials import gather
from workbench.review.lab.search import Lab
from workbench.tui.jobs import Job
from workbench.tui.keys import bind
from workbench.tui.tabs.base import NO_MATCH, Tab
from workbench.tui.tabs.confirming import ask_to_confirm
from workbench.tui.widgets.bar import Bar
from workbench.tui.widgets.grid import GridLine, GridView
from workbench.tui.widgets.pane import Pane

_IDLE = "cases that cover nothing"
_TOKENS = ("", "tokens")


class CoverageTab(Tab):
    BINDINGS: ClassVar = [
        bind("page_left", "< ctrl+left", "Page left", "page_across(-1)"),
        bind("page_right", "> ctrl+right", "Page right", "page_across(1)"),
        bind("view", "v =", "Switch the compact view on and off"),
        bind("confirm", "c f2", "Confirm the suspect links of this rule or cell"),
        bind("confirm_all", "C f12", "Confirm every suspect link"),
        bind("export", "x f10", "Export the grid as CSV, Markdown and HTML"),
    ]
    FILTERS = ("all", "uncovered", "suspect", "excluded", "normative", _IDLE)
    HINTS: ClassVar = {
        "next": "next gap",
        "filter": "filter",
        "view": "compact",
        "confirm": "confirm",
        "export": "export",
    }
    DEFAULT_CSS = """
    CoverageTab > GridView { height: 1fr; }
    CoverageTab > Horizontal { height: 32%; min-height: 6; max-height: 14; border-top: solid $panel-lighten-2; }
    CoverageTab.-empty > Horizontal { height: 1fr; max-height: 100%; border-top: none; }
    CoverageTab Pane { width: 1fr; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.summary, self.view, self.case_pane = Bar("background"), GridView(), Pane()
        self.grids: dict[ResultKey, tuple[object, Grid]] = {}
        """Each grid, with what it was made from."""
        self.key: ResultKey | None = None
        self._token_grid: Job[Grid | None] = Job(self, self.redraw_if_open)

    def show(self, snapshot: Snapshot) -> None:
        if snapshot.is_settled:
            self._token_grid.start(self._make_token_grid, key=snapshot.runs)
        super().show(snapshot)

    def _make_token_grid(self) -> Grid | None:
        with self.app.background_engine() as engine:
            return token_grid(Lab(gather(engine)))

    def compose(self) -> ComposeResult:
        yield from (self.summary, self.view, Horizontal(self.pane, self.case_pane))

    @property
    def grid(self) -> Grid | None:
        return self.grids[self.key][1] if self.key in self.grids else None

    @property
    def location(self) -> Location | None:
        return self.pane.location if self.view.column is None else self.case_pane.location

    def _collect(self) -> None:
        earlier, self.grids = self.grids, {}
        for result in self.snapshot.report.results:
            if result.outcome.detail is not None:
                made_from, grid = earlier.get(result.key, (None, None))
                if made_from is not result:
                    grid = spec_grid(result)
                if grid:
                    self.grids[result.key] = (result, grid)
        if tokens := self._token_grid.result:
            self.grids[_TOKENS] = (None, tokens)
        for _, grid in self.grids.values():
            if grid.folded:
                self.fold_if_new(group.id for group in grid.groups)
        if self.key not in self.grids:
            self.key = next(iter(self.grids), None)

    def redraw(self) -> None:
        self._collect()
        grid = self.grid
        self.set_class(grid is None, "-empty")
        self.summary.display = self.view.display = self.case_pane.display = grid is not None
        if grid is None or self.key is None:
            self.pane.show(_no_grid(self._coverage_results()))
            return
        self.view.stale = self.snapshot.is_stale(self.key)
        if self.key == _TOKENS:
            self.view.stale = not self.snapshot.is_settled or not self._token_grid.result_for(self.snapshot.runs)
        self.groups = {group.id for group in grid.groups}
        shown = grid.idle_columns if self.filter == _IDLE else range(len(grid.columns))
        self.view.show(list(self._entries(grid)), grid.columns, shown)
        which = f" ({list(self.grids).index(self.key) + 1} of {len(self.grids)})" if len(self.grids) > 1 else ""
        verdict = badge(grid.verdict) if grid.verdict else muted("advice")
        notes = muted("".join(f"; {note}" for note in grid.notes))
        head = [verdict, strong(f" {grid.title}{which}  "), Span(grid.summary), notes]
        if blocked := [r for r in self._coverage_results() if r.key not in self.grids]:
            head.insert(0, Span(f"? {' '.join(blocked[0].key)} is {blocked[0].verdict}, with no grid.  ", "blocked"))
        self.summary.show(head, stale=self.view.stale)
        self._describe()

    def _coverage_results(self) -> list[Result]:
        gates = self.snapshot.config.gates if self.snapshot.config else {}
        covering = {name for name, gate in gates.items() if gate.has_role(CoversSpec)}
        return [result for result in self.snapshot.report.results if result.gate in covering]

    def _entries(self, grid: Grid) -> Iterator[GridLine]:
        for group in grid.groups:
            rows = [row for row in group.rows if self._passes(grid, row)] if self.narrowing else group.rows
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

    @on(GridView.Moved)
    def _describe(self) -> None:
        grid, entry, column = self.grid, self.view.entry, self.view.column
        if grid is None:
            return
        row = entry.row if entry else None
        if row is not None:
            self.pane.show(grid.describe_row(row), stale=self.view.stale)
        elif entry is not None:
            heading = line(strong(f"{entry.group.id} {entry.group.title}"), f"  {entry.group.summary}")
            self.pane.show([heading, *(line(muted(note)) for note in grid.notes)])
        else:
            self.pane.show([NO_MATCH])
        if column is not None:
            lines = list(grid.describe_cell(row, column))
        elif self.filter == _IDLE:
            idle = (grid.columns[index] for index in grid.idle_columns[:200])
            lines = [line(Span(f"{one.id} ", "accent"), one.title, hang=2) for one in idle]
            lines = lines or [line("Each case covers a rule.")]
        elif row is not None and row.cells:
            lines = [one for index in sorted(row.cells)[:20] for one in grid.describe_cell(row, index)]
        else:
            legend = line(*(span for mark in grid.legend for span in (mark.span, Span("  "))))
            lines = list(grid.suggest(row) if row else ()) or [legend]
        self.case_pane.show(lines, stale=self.view.stale)

    def action_move(self, rows: int = 0, right: int = 0) -> None:
        self.view.move_to(self.view.y + rows, self.view.x + right)
        self._describe()

    def action_jump(self, step: int) -> None:
        if self.grid is None or (entry := self.view.entry) is None:
            return
        every = [GridLine(g, row) for g in self.grid.groups for row in (None, *g.rows)]
        start = next(index for index, one in enumerate(every) if one.key == entry.key)
        for one in (every[(start + step * n) % len(every)] for n in range(1, len(every) + 1)):
            gap = one.row and (self.search or one.row.state not in (COVERED, EXCLUDED))
            if one.row and gap and self._passes(self.grid, one.row):
                if one.group.id in self.folded:
                    self.folded.discard(one.group.id)
                    self.redraw()
                self.action_move([shown.key for shown in self.view.entries].index(one.key) - self.view.y)
                return

    def action_page(self, step: int) -> None:
        self.action_move(step * (self.view.size.height - 2))

    def action_left(self) -> None:
        self.action_move(right=-1)

    def action_right(self) -> None:
        self.action_move(right=1)

    def action_page_across(self, step: int) -> None:
        self.action_move(right=step * self.view.across)

    def action_enter(self) -> None:
        """Fold a section, or go to the rule's next linked case."""
        if (entry := self.view.entry) is None:
            return
        if entry.row is None:
            self.folded ^= {entry.group.id}
            self.redraw()
        elif linked := [x for x, column in enumerate(self.view.shown) if column in entry.row.cells]:
            self.action_move(right=next((x for x in linked if x > self.view.x), linked[0]) - self.view.x)

    def action_switch(self) -> None:
        """Go to the next grid."""
        if self.key in self.grids:
            keys = list(self.grids)
            self.key = keys[(keys.index(self.key) + 1) % len(keys)]
            self.redraw()

    def action_view(self) -> None:
        self.view.compact = not self.view.compact
        self.action_move()

    def action_confirm(self) -> None:
        if self.grid and self.key and (entry := self.view.entry) and entry.row:
            ask_to_confirm(self, self.key, self.grid, [entry.row], self.view.column)

    def action_confirm_all(self) -> None:
        if self.grid and self.key:
            ask_to_confirm(self, self.key, self.grid, self.grid.rows, None)

    def action_export(self) -> None:
        if self.grid:
            folder = new_folder("workbench-grid-")
            for suffix, writer in EXPORTS.values():
                write_atomically(folder / f"coverage.{suffix}", "".join(writer(self.grid)).encode())
            self.app.notify(f"Exported as CSV, Markdown and HTML to {folder}", markup=False, timeout=20)


def _no_grid(results: list[Result]) -> Iterator[Line]:
    yield BLANK
    for result in results:
        yield line(badge(Verdict.BLOCKED), strong(f" {' '.join(result.key)}"), f"  {result.outcome.reason}")
        for missing in result.outcome.missing:
            if missing.expected:
                yield line(muted(f"Expected: {missing.expected}"), indent=2)
    if not results:
        yield line("This tab shows which rules of a spec no case checks.")
        yield line(muted("Set it up with a gate of `kind: coverage` in workbench.yml, then run `workbench freeze`."))
        yield line(muted("A gate of the kind enforced, cases, caught or examples gives a grid of tokens."))
