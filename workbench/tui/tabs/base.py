"""What every tab is."""

from collections.abc import Callable, Hashable, Iterable
from importlib import import_module
from typing import ClassVar

from textual import getters
from textual.widget import Widget

from workbench.engine.session import Snapshot
from workbench.matching import fold
from workbench.model import Location
from workbench.model.message import Message, shown
from workbench.reports.lines import Line
from workbench.tui.base_app import BaseApp
from workbench.tui.dialogs import TextDialog
from workbench.tui.keys import BACK, ENTER, JUMPS, MOVES, SWITCH, bind
from workbench.tui.widgets.input_line import TabInput
from workbench.tui.widgets.pane import Pane

NO_MATCH = Message("Nothing matches the filter and the search. Esc clears them.")


class Tab(Widget, can_focus=True):
    """Shows snapshots. Its `BINDINGS` work, and are in the help and the palette, while it is open."""

    app = getters.app(BaseApp)
    BINDINGS: ClassVar = [
        *MOVES,
        bind("left", "h left", "Fold, or move left"),
        bind("right", "l right", "Unfold, or move right"),
        ENTER,
        SWITCH,
        BACK,
        *JUMPS,
        bind("search", "/", "Search"),
        bind("filter", "f f3", "Next filter"),
        bind("fold_all", "z -", "Fold or unfold every group"),
    ]
    FILTERS: ClassVar[tuple[str, ...]] = (Message("all"),)
    HINTS: ClassVar[dict[str, str]] = {}
    """A word for each action that the footer should name."""
    HAS_OWN_VERDICTS: ClassVar = False
    """Whether it shows verdicts that the totals of the gates leave out."""

    def __init__(self) -> None:
        super().__init__()
        self.session = self.app.session
        self.snapshot = Snapshot()
        self.search = ""
        self.filter = self.FILTERS[0]
        self.pane = Pane()
        self.groups: set[Hashable] = set()
        self.folded: set[Hashable] = set()
        self._seen: set[Hashable] = set()

    def show(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.redraw()

    def redraw(self) -> None:
        raise NotImplementedError

    def redraw_if_open(self) -> None:
        if self.display:
            self.redraw()

    def fold_if_new(self, groups: Iterable[Hashable]) -> None:
        """Have these groups begin folded."""
        new = set(groups) - self._seen
        self._seen |= new
        self.folded |= new

    def is_folded(self, group: Hashable) -> bool:
        return group in self.folded and not self.is_narrowed

    @property
    def location(self) -> Location | None:
        """Where the editor opens."""
        return self.pane.location

    @property
    def is_narrowed(self) -> bool:
        return bool(self.search) or self.filter != self.FILTERS[0]

    @property
    def view_notes(self) -> list[str]:
        """What keeps rows from being shown, so that a short list is never taken for the whole."""
        notes: list[str] = [Message("filter: {name}", name=self.filter)] if self.filter != self.FILTERS[0] else []
        return [*notes, f"/{self.search}"] if self.search else notes

    def matches_search(self, *texts: str) -> bool:
        words = fold(self.search, ignore_case=True).split()
        haystack = fold(" ".join(map(shown, texts)), ignore_case=True) if words else ""
        return all(word in haystack for word in words)

    def search_for(self, text: str) -> None:
        self.search = text
        self.redraw()

    def ask(self, lines: Iterable[Line], then: Callable[[], None]) -> None:
        """Show what is about to happen, and go on only if the person presses Enter."""
        self.app.push_screen(TextDialog(lines), lambda yes: then() if yes else None)

    def action_move(self, rows: int) -> None:
        raise NotImplementedError

    def action_page(self, step: int) -> None:
        self.action_move(step * (self.size.height - 1))

    def action_search(self) -> None:
        self.screen.query_one(TabInput).open(
            self.search, Message("Search; Enter keeps it, Esc clears it"), self.search_for
        )

    def action_filter(self) -> None:
        self.filter = self.FILTERS[(self.FILTERS.index(self.filter) + 1) % len(self.FILTERS)]
        self.redraw()

    def action_fold_all(self) -> None:
        self.folded = set() if self.folded >= self.groups else set(self.groups)
        self.redraw()

    def action_back(self) -> None:
        self.search, self.filter = "", self.FILTERS[0]
        self.redraw()


def tab_class(name: str) -> type[Tab]:
    """A tab is imported when it is first needed, so that the first frame waits for only one."""
    cls: type[Tab] = getattr(import_module(f"workbench.tui.tabs.{name}"), f"{name.title()}Tab")
    return cls
