"""The main screen: the bars, the tabs, and the search line."""

from collections.abc import Callable
from importlib import import_module

from textual import events
from textual.app import ComposeResult
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Input

from workbench.engine.session import Session, Snapshot
from workbench.reports.lines import Span
from workbench.tui import status
from workbench.tui.keys import TABS, KeyMap
from workbench.tui.tabs.base import Tab
from workbench.tui.widgets.bar import Bar
from workbench.tui.widgets.pane import Pane

_WHILE_TYPING = ("up", "down", "pageup", "pagedown", "ctrl+c")
_GAP = "  "
_SEARCH = "Search; Enter keeps it, Esc clears it"


class MainScreen(Screen[None]):
    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    MainScreen > Tab { height: 1fr; }
    MainScreen > Pane { height: 4; background: $panel; }
    MainScreen > Input, MainScreen > Input:focus { height: 1; border: none; padding: 0 1; }
    """

    class Pressed(Message):
        """A key that may mean any of these actions."""

        def __init__(self, actions: list[str]) -> None:
            super().__init__()
            self.actions = actions

    def __init__(self, session: Session, keys: KeyMap, tab: str) -> None:
        super().__init__()
        self.session = session
        self.keys = keys
        self.snapshot = Snapshot()
        self.tabs: dict[str, Tab] = {}
        self.tab = self._make(tab)
        self.top, self.tab_bar, self.news, self.footer = Bar(), Bar("background"), Bar("background"), Bar()
        self.problems = Pane("panel")
        self.input = Input(select_on_focus=False)
        self._typed: Callable[[str], None] = self.tab.search_for

    def _make(self, name: str) -> Tab:
        """A tab is imported when it is first opened, so that the first frame waits for only one."""
        cls = getattr(import_module(f"workbench.tui.tabs.{name}"), f"{name.title()}Tab")
        self.tabs[name] = cls(name, self.session)
        return self.tabs[name]

    def compose(self) -> ComposeResult:
        self.input.display = self.problems.display = False
        yield from (self.top, self.tab_bar, self.problems, self.tab, self.input, self.news, self.footer)

    def on_resize(self) -> None:
        self.draw_bars()

    def show(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.problems.display = bool(snapshot.problems)
        if snapshot.problems:
            self.problems.styles.height = min(8, 2 + len(snapshot.problems))
            self.problems.show(status.configuration_problems(snapshot))
        self.tab.show(snapshot)
        self.draw_bars()

    def open_tab(self, name: str) -> None:
        self.tab.display = False
        if name not in self.tabs:
            self.mount(self._make(name), before=self.input)
        self.tab = self.tabs[name]
        self.tab.display = True
        self.show(self.snapshot)

    def draw_bars(self) -> None:
        snapshot, width = self.snapshot, self.size.width
        activity = status.activity(snapshot, width, polling=self.session.watcher.polling)
        self.top.show(status.totals(self.session.project.root.name, snapshot), activity)
        labels = status.tab_labels(self.tab.id or "", self.keys)
        self.tab_bar.show([span for label in labels for span in (label, Span(_GAP))])
        self.news.show([*self.tab.narrowing, Span(_GAP if self.tab.narrowing else ""), *status.news(snapshot)])
        notice = status.notice(snapshot)
        room = width - 2 - sum(len(span.text) for span in notice)
        self.footer.show(notice, status.hints(self.tab.HINTS, self.keys, room))

    def start_typing(self, action: str = "search") -> None:
        text, self._typed, self.input.placeholder = self.tab.search, self.tab.search_for, _SEARCH
        if action in self.tab.PROMPTS:
            text, self._typed = self.tab.start_trying(action)
            self.input.placeholder = self.tab.PROMPTS[action]
        self.input.value = text
        self.input.cursor_position = len(text)
        self.input.display = True
        self.set_focus(self.input)

    def _stop_typing(self) -> None:
        self.set_focus(None)
        self.input.display = False

    def on_input_changed(self, event: Input.Changed) -> None:
        self._typed(event.value)
        self.draw_bars()

    def on_tab_typing(self, message: Tab.Typing) -> None:
        self.start_typing(message.action)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self.tab_bar:
            edge = 1
            for name, label in zip(TABS, status.tab_labels("", self.keys), strict=True):
                if event.x < (edge := edge + len(label.text) + len(_GAP)):
                    self.open_tab(name)
                    break

    def on_key(self, event: events.Key) -> None:
        if self.input.display and event.key in ("enter", "escape", "tab"):
            self._stop_typing()
            if event.key == "escape":
                self.input.value = ""
        elif self.input.display and event.is_printable:
            # Keys typed right behind "/" arrive before the focus has moved.
            self.input.insert_text_at_cursor(event.character or "")
        elif self.input.display and event.key not in _WHILE_TYPING:
            return
        elif actions := self.keys.actions(event.key, event.character):
            prompts = self.tab.PROMPTS
            if typing := next((action for action in actions if action == "search" or action in prompts), None):
                self.start_typing(typing)
            else:
                self.post_message(self.Pressed(actions))
        event.stop()
        event.prevent_default()
