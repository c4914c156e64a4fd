"""The main screen: the bars, the tabs, and the actions that work in every tab."""

from collections.abc import Mapping
from typing import ClassVar

from rich.cells import cell_len
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widget import Widget

from workbench.model.wording import printable
from workbench.reports.lines import Span
from workbench.tui import status
from workbench.tui.base_screen import BaseScreen
from workbench.tui.halt_review import HALT_REVIEW, HaltReview
from workbench.tui.keys import MOVES, bind, bindings_of
from workbench.tui.palette import Palette
from workbench.tui.tabs import TABS
from workbench.tui.tabs.base import Tab, tab_class
from workbench.tui.widgets.bar import Bar
from workbench.tui.widgets.input_line import TabInput
from workbench.tui.widgets.pane import Pane

_GAP = "  "
_TAB_KEYS = {
    name: bind(f"tab_{name}", str(number), f"Show the {name.title()} tab", f"open_tab('{name}')")
    for number, name in enumerate(TABS, 1)
}


class MainScreen(BaseScreen):
    DEFAULT_CSS = """
    MainScreen > Tab { height: 1fr; }
    MainScreen > Pane { height: 4; background: $panel; }
    """
    BINDINGS: ClassVar = [
        HALT_REVIEW,
        *_TAB_KEYS.values(),
        bind("theme", "T f9", "Next theme"),
        bind("palette", "ctrl+p", "Command palette"),
    ]

    def __init__(self, tab: str) -> None:
        super().__init__()
        self.tab = tab_class(tab)()
        self.tabs: dict[str, Tab] = {tab: self.tab}
        self.top, self.tab_bar, self.news, self.footer = Bar(), Bar("background"), Bar("background"), Bar()
        self.problems = Pane("panel")
        self.input = TabInput()

    def compose(self) -> ComposeResult:
        self.input.display = self.problems.display = False
        yield from (self.top, self.tab_bar, self.problems, self.tab, self.input, self.news, self.footer)

    @property
    def key_target(self) -> Widget:
        return self.input if self.input.display else self.tab

    @property
    def offered(self) -> Mapping[str, Binding]:
        return bindings_of(type(self.tab)) | bindings_of(type(self))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not self.input.display or action in ("quit", "in_tab")

    def redraw(self) -> None:
        snapshot = self.app.snapshot
        self.problems.display = bool(snapshot.problems)
        if snapshot.problems:
            self.problems.styles.height = min(8, 2 + len(snapshot.problems))
            self.problems.show(status.configuration_problems(snapshot))
        self.tab.show(snapshot)
        self.draw_bars()

    @on(events.Resize)
    def draw_bars(self) -> None:
        snapshot, session, width = self.app.snapshot, self.app.session, self.size.width
        activity = status.activity(snapshot, width)
        self.top.show(status.totals(session.project.root.name, snapshot), activity)
        self.tab_bar.show([span for label in self._tab_labels().values() for span in (label, Span(_GAP))])
        self.news.show([*self.tab.narrowing, Span(_GAP if self.tab.narrowing else ""), *status.news(snapshot)])
        notice = status.notice(snapshot)
        room = width - 2 - sum(cell_len(span.text) for span in notice)
        self.footer.show(notice, status.hints(self.tab.HINTS, self.offered, self.app.keys, room))

    def _tab_labels(self) -> dict[str, Span]:
        labels = {}
        for name, binding in _TAB_KEYS.items():
            is_open = self.tabs.get(name) is self.tab
            labels[name] = Span(f"{self.app.keys.of(binding)[0]} {name.title()}", "added" if is_open else "muted")
        return labels

    def on_click(self, event: events.Click) -> None:
        if event.widget is self.tab_bar:
            edge = 1
            for name, label in self._tab_labels().items():
                edge += cell_len(label.text + _GAP)
                if event.x < edge:
                    self.app.call_later(self.action_open_tab, name)  # In turn with the keys.
                    break

    async def action_open_tab(self, name: str) -> None:
        self.tab.display = self.input.display = False
        if name not in self.tabs:
            self.tabs[name] = tab_class(name)()
            await self.mount(self.tabs[name], before=self.input)
        self.tab = self.tabs[name]
        self.tab.display = True
        self.redraw()

    async def action_in_tab(self, action: str) -> None:
        await self.app.run_action(action, self.tab)

    def action_halt_review(self) -> None:
        if status.halted(self.app.halts, self.app.snapshot):
            self.app.push_screen(HaltReview())
        else:
            self.app.say("No design has halted the run.")

    def action_edit(self) -> None:
        self.app.edit(self.problems.location if self.app.snapshot.problems else self.tab.location)

    def action_copy(self) -> None:
        self.copy(self.tab.pane.text)

    def action_theme(self, name: str = "") -> None:
        names = list(self.app.themes)
        self.app.theme = name or names[(names.index(self.app.theme) + 1) % len(names)]
        self.app.say(f"Theme: {self.app.theme}")
        for widget in self.walk_children():
            widget.refresh()

    def action_palette(self) -> None:
        self.app.push_screen(Palette(self.commands()), self.run_command)

    def commands(self) -> dict[str, str]:
        """The action behind each title of the palette. Those that only move about come last."""
        bindings = sorted(self.offered.values(), key=lambda binding: binding in MOVES)
        titled = {f"{one.description}  ({self.app.keys.of(one)[0]})": one.action for one in bindings}
        themes = {f"Theme: {printable(name)}": f"theme({name!r})" for name in self.app.themes}
        return {title: action for title, action in titled.items() if action != "palette"} | themes

    async def run_command(self, action: str | None) -> None:
        if action and not await self.app.run_action(action, self):
            await self.action_in_tab(action)
        self.draw_bars()


def all_bindings() -> list[Binding]:
    """The bindings of every screen and tab. It imports all tabs."""
    classes = (*map(tab_class, TABS), HaltReview, MainScreen)
    return [binding for cls in classes for binding in bindings_of(cls).values()]
