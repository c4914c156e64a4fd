"""The main screen: the bars, the tabs, and the actions that work in every tab."""

import time
from collections.abc import Mapping
from typing import ClassVar

from rich.cells import cell_len
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widget import Widget

from workbench.files import kind_of
from workbench.model.message import Message, shown
from workbench.model.wording import printable
from workbench.reports.changes import NewProblem, first_new_problem
from workbench.reports.lines import Role, Span
from workbench.tui import status
from workbench.tui.base_screen import BaseScreen
from workbench.tui.halt_review import HALT_REVIEW, HaltReview
from workbench.tui.keys import actions_first, bind, bindings_of
from workbench.tui.palette import Palette
from workbench.tui.tabs import TABS
from workbench.tui.tabs.base import Tab, tab_class
from workbench.tui.tabs.gates import GatesTab
from workbench.tui.widgets.bar import Bar
from workbench.tui.widgets.input_line import TabInput
from workbench.tui.widgets.pane import Pane

_GAP = "  "
_READING_SECONDS = 3
"""How long after a key press a person counts as busy with what is on the screen."""
_TAB_KEYS = {
    name: bind(f"tab_{name}", str(number), Message("Show the {tab} tab", tab=title.text), f"open_tab('{name}')")
    for number, (name, title) in enumerate(TABS.items(), 1)
}


class MainScreen(BaseScreen):
    DEFAULT_CSS = """
    MainScreen > Tab { height: 1fr; }
    MainScreen > Pane { height: 4; background: $panel; }
    """
    BINDINGS: ClassVar = [
        HALT_REVIEW,
        bind("go_to_new", "o !", "Go to what the last save brought"),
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
        self._new: NewProblem | None = None
        self._has_seen_new = False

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
        if (new := first_new_problem(snapshot.before, snapshot.report)) != self._new:
            self._new, self._has_seen_new = new, False
            if not self._is_person_busy():
                self._show_new()
        self.draw_bars()

    def _is_person_busy(self) -> bool:
        is_typing = self.input.display or not self.is_current
        is_reading = self.tab.pane.active or self.tab.is_narrowed
        last_key_at = self.app.last_key_at
        is_moving = last_key_at is not None and time.monotonic() - last_key_at < _READING_SECONDS
        return is_typing or is_reading or is_moving

    def _show_new(self) -> None:
        if self._new and isinstance(self.tab, GatesTab):
            self._has_seen_new = True
            self.tab.go_to_new(self._new)

    async def action_go_to_new(self) -> None:
        if self._new is None:
            self.app.say(Message("The last save brought nothing new."))
            return
        await self.action_open_tab("gates")
        self._show_new()

    @on(events.Resize)
    def draw_bars(self) -> None:
        snapshot, session, width = self.app.snapshot, self.app.session, self.size.width
        self.top.show(
            *status.top_line(session.project.root.name, snapshot, width, is_labelled=self.tab.HAS_OWN_VERDICTS)
        )
        self.tab_bar.show([span for label in self._tab_labels().values() for span in (label, Span(_GAP))])
        notes = list(self.tab.view_notes)
        if self._new and not self._has_seen_new:
            key = self.app.keys.of(self.offered["go_to_new"])[0]
            notes.insert(0, Message("Press {key} to see what is new: {where}", key=key, where=self._new.where))
        self.news.show([*(Span(note + _GAP, "accent") for note in notes), *status.news(snapshot)])
        notice = status.notice(snapshot)
        room = width - 2 - status.cells(notice)
        self.footer.show(notice, status.hints(self.tab.HINTS, self.offered, self.app.keys, room))

    def _tab_labels(self) -> dict[str, Span]:
        """A tab with nothing configured is dimmed."""
        labels, config = {}, self.app.snapshot.config
        for name, title in TABS.items():
            has_file = title.file and kind_of(self.app.session.project.root / title.file)
            role: Role = "" if has_file or (config and title.is_configured(config)) else "muted"
            text = f"{self.app.keys.of(_TAB_KEYS[name])[0]} " + title.text
            labels[name] = Span(text, "added" if self.tabs.get(name) is self.tab else role)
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
            self.app.say(Message("No design has halted the run."))

    def action_edit(self) -> None:
        self.app.edit(self.problems.location if self.app.snapshot.problems else self.tab.location)

    def action_copy(self) -> None:
        self.copy(self.tab.pane.text)

    def action_theme(self, name: str = "") -> None:
        names = list(self.app.themes)
        self.app.theme = name or names[(names.index(self.app.theme) + 1) % len(names)]
        self.app.say(Message("Theme: {name}", name=self.app.theme))
        for widget in self.walk_children():
            widget.refresh()

    def action_palette(self) -> None:
        self.app.push_screen(Palette(self.commands()), self.run_command)

    def commands(self) -> dict[str, str]:
        """The action behind each title of the palette."""
        bindings = actions_first(self.offered.values())
        titled = {f"{shown(one.description)}  ({self.app.keys.of(one)[0]})": one.action for one in bindings}
        themes = {shown(Message("Theme: {name}", name=printable(name))): f"theme({name!r})" for name in self.app.themes}
        return {title: action for title, action in titled.items() if action != "palette"} | themes

    async def run_command(self, action: str | None) -> None:
        if action and not await self.app.run_action(action, self):
            await self.action_in_tab(action)
        self.draw_bars()


def all_bindings() -> list[Binding]:
    """The bindings of every screen and tab. It imports all tabs."""
    classes = (*map(tab_class, TABS), HaltReview, MainScreen)
    return [binding for cls in classes for binding in bindings_of(cls).values()]
