"""What every tab is."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future
from typing import TYPE_CHECKING, ClassVar, TypeVar, cast

from textual.message import Message
from textual.widget import Widget

from workbench.engine.session import Session, Snapshot
from workbench.matching import fold
from workbench.model import Location
from workbench.reports.lines import Line, Span
from workbench.tui.dialogs import Sheet
from workbench.tui.widgets.pane import Pane

if TYPE_CHECKING:
    from workbench.tui.screen import MainScreen

T = TypeVar("T")


class Tab(Widget):
    """Shows snapshots. A method `do_<id>` offers the action of that id while the tab is open."""

    FILTERS: ClassVar[tuple[str, ...]] = ("all",)
    HINTS: ClassVar[dict[str, str]] = {}
    """A word for each action that the footer should name."""

    PROMPTS: ClassVar[dict[str, str]] = {}
    """For each action that has the person type something other than a search, what to ask."""

    class Typing(Message):
        """Asks for the screen's input line."""

        def __init__(self, action: str) -> None:
            super().__init__()
            self.action = action

    def __init__(self, name: str, session: Session) -> None:
        super().__init__(id=name)
        self.session = session
        self.snapshot = Snapshot()
        self.search = ""
        self.filter = self.FILTERS[0]
        self.pane = Pane()

    def show(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.redraw()

    def redraw(self) -> None:
        raise NotImplementedError

    @property
    def location(self) -> Location | None:
        """Where the editor opens."""
        return self.pane.location

    @property
    def narrowing(self) -> list[Span]:
        """What keeps rows from being shown, so that a short list is never taken for the whole."""
        notes = [f"filter: {self.filter}"] if self.filter != self.FILTERS[0] else []
        return [Span(f"  {note}", "accent") for note in (*notes, *([f"/{self.search}"] if self.search else []))]

    def found(self, *texts: str) -> bool:
        """Whether the search, if there is one, matches these texts."""
        words = fold(self.search, ignore_case=True).split()
        haystack = fold(" ".join(texts), ignore_case=True) if words else ""
        return all(word in haystack for word in words)

    def start_trying(self, action: str) -> tuple[str, Callable[[str], None]]:
        """For an action of `PROMPTS`: the text so far, and what to call as it is typed."""
        raise NotImplementedError

    def search_for(self, text: str) -> None:
        self.search = text
        self.redraw()

    def when_done(self, future: Future[T], then: Callable[[T], None]) -> None:
        """Use the answer of another thread on this one."""

        def deliver() -> None:
            if error := future.exception():
                self.app.notify(str(error), severity="error", markup=False)
            else:
                then(future.result())

        future.add_done_callback(lambda _: future.cancelled() or self.call_later(deliver))

    def ask(self, lines: Iterable[Line], then: Callable[[], None]) -> None:
        """Show what is about to happen, and go on only if the person presses Enter."""
        keys = cast("MainScreen", self.screen).keys
        self.app.push_screen(Sheet(lines, keys), lambda yes: then() if yes else None)

    def move(self, rows: int) -> None:
        raise NotImplementedError

    @property
    def page(self) -> int:
        return self.size.height - 1

    def do_down(self) -> None:
        self.move(1)

    def do_up(self) -> None:
        self.move(-1)

    def do_page_down(self) -> None:
        self.move(self.page)

    def do_page_up(self) -> None:
        self.move(-self.page)

    def do_top(self) -> None:
        self.move(-(10**9))

    def do_bottom(self) -> None:
        self.move(10**9)

    def do_filter(self) -> None:
        self.filter = self.FILTERS[(self.FILTERS.index(self.filter) + 1) % len(self.FILTERS)]
        self.redraw()

    def do_back(self) -> None:
        self.search, self.filter = "", self.FILTERS[0]
        self.redraw()
