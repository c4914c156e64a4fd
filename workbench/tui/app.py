"""The app: it ties a live session to the screens, and gives them the keys in the order in which they were typed."""

import time
from collections.abc import Callable
from typing import Any

from textual import events
from textual.widget import AwaitMount
from textual.widgets import Input

from workbench.engine.project import Project
from workbench.engine.session import Session, Snapshot
from workbench.model import WorkbenchError
from workbench.model.message import Message, joined
from workbench.model.wording import suggestion
from workbench.review.halts import Halts
from workbench.review.head_start import HeadStart
from workbench.review.second_engine import SecondEngine
from workbench.tui import status
from workbench.tui.base_app import BaseApp
from workbench.tui.excerpts import Excerpts
from workbench.tui.halt_review import HaltReview
from workbench.tui.keys import KeyMap
from workbench.tui.screen import MainScreen, all_bindings
from workbench.tui.settings import load_settings
from workbench.tui.tabs import TABS
from workbench.tui.themes import DEFAULT, load_themes

_PAINT_SECONDS = 0.05
"""By then a snapshot is on the screen. `call_after_refresh` can come before the widgets have asked to be painted."""


class WorkbenchApp(BaseApp):
    TITLE = "workbench"
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False

    def __init__(
        self,
        project: Project,
        *,
        theme: str | None = None,
        tab: str | None = None,
        after_run: Callable[[], None] = lambda: None,
    ) -> None:
        """`after_run` is called each time the screen has been painted with no result out of date."""
        super().__init__()
        self._after_run = after_run
        self._errors: list[str] = []
        settings = load_settings(self._errors)
        self.keys = KeyMap(settings.keys, all_bindings() if settings.keys else (), self._errors)
        self.themes = load_themes(self._errors)
        chosen = theme or settings.theme or DEFAULT
        if chosen not in self.themes:
            self._errors.append(
                Message(
                    'There is no usable theme "{name}". {advice}', name=chosen, advice=suggestion(chosen, self.themes)
                )
            )
            if theme:
                raise WorkbenchError(joined("\n", self._errors))
            chosen = DEFAULT
        for name, one in self.themes.items():
            self.register_theme(one.for_textual(name))
        self.theme = chosen
        self.session = Session.on_disk(project, self._publish)
        self._head_start = self.session.before_first_result = HeadStart(project)
        self.second_engine = SecondEngine(project)
        self.snapshot = Snapshot()
        self.excerpts = Excerpts()
        self.halts = Halts(project)
        self._has_settled = False
        self._warned: set[str] = set()
        self._first_tab = tab or next(iter(TABS))

    def get_default_screen(self) -> MainScreen:
        self.main = MainScreen(self._first_tab)
        return self.main

    def on_mount(self) -> None:
        self.set_keymap(self.keys.for_textual())
        self.call_after_refresh(self.session.start)
        for error in self._errors:
            self.say(error, "warning")

    def on_unmount(self) -> None:
        self.session.stop()
        self._head_start.stop()

    async def on_event(self, event: events.Event) -> None:
        """Finish with each key before the next. Textual would queue text for its widget, and let Enter overtake it."""
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            await super().on_event(event)
            return
        if not self.screen.is_mounted:
            await AwaitMount(self.main, [self.screen])
        self.app_focus = True
        self.last_key_at = time.monotonic()
        self.screen.set_focus(getattr(self.screen, "key_target", self.focused), scroll_visible=False)
        if isinstance(self.focused, Input) and (text := _typed_text(event)):
            self.focused.replace(text, *self.focused.selection)
        else:
            await super().on_event(event)
        self.main.draw_bars()

    async def run_action(self, *arguments: Any, **named: Any) -> bool:
        try:
            return await super().run_action(*arguments, **named)
        except (WorkbenchError, OSError) as error:
            self.say(str(error), "error")
            return True

    def _publish(self, snapshot: Snapshot) -> None:
        """Runs on the engine's thread."""
        self.excerpts.keep(snapshot, self.session.workspace.already_read)
        self.call_later(self._show, snapshot)

    def _show(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.main.redraw()
        is_first = snapshot.is_settled and not self._has_settled
        self._has_settled |= snapshot.is_settled
        if is_first:
            self._head_start.stop()
        if snapshot.is_settled:
            self.set_timer(_PAINT_SECONDS, self._after_run)
        self._follow_halts(is_first=is_first)

    def _follow_halts(self, *, is_first: bool) -> None:
        # Records left by other runs are looked for once; after that, only halts and open ones matter.
        report = self.snapshot.report
        cleared = [result for result in status.halted(self.halts, self.snapshot) if not result.outcome.halts]
        results = report.results if is_first else [*report.halts, *cleared]
        news = self.halts.update(results if self.snapshot.is_settled else ())
        for warning in news.warnings:
            if warning not in self._warned:
                self._warned.add(warning)
                self.say(warning, "warning")
        for key in news.ended:
            self.say(Message("The defects are cleared. The run resumed from {gate}.", gate=status.gate_name(key)))
        if review := next((screen for screen in self.screen_stack if isinstance(screen, HaltReview)), None):
            review.redraw()
        elif news.begun:
            self.main.action_halt_review()


def _typed_text(event: events.Key | events.Paste) -> str | None:
    if isinstance(event, events.Paste):
        return next(iter(event.text.splitlines()), None)
    return event.character if event.is_printable else None
