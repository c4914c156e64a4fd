"""The app: it ties a live session to the main screen, and has the actions that work in every tab."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from typing import ClassVar

from textual.app import App, SuspendNotSupported
from textual.message import Message
from textual.notifications import SeverityLevel

from workbench.engine.project import Project
from workbench.engine.session import Session, Snapshot
from workbench.files import kind_of
from workbench.files.process import run_in_terminal
from workbench.model import Location, WorkbenchError
from workbench.model.wording import printable, suggestion
from workbench.review.halts import Halts
from workbench.tui import status
from workbench.tui.dialogs import Sheet, help_lines
from workbench.tui.editor import editor_command
from workbench.tui.halt_review import HaltReview
from workbench.tui.keys import ACTIONS, MOVEMENTS, TABS, Action, KeyMap
from workbench.tui.palette import Command, Commands
from workbench.tui.screen import MainScreen
from workbench.tui.settings import load_settings
from workbench.tui.themes import DEFAULT, load_themes


class Published(Message):
    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__()
        self.snapshot = snapshot


class WorkbenchApp(App[None], inherit_bindings=False):
    TITLE = "workbench"
    COMMANDS: ClassVar = {Commands}
    ALLOW_SELECT = False

    def __init__(
        self,
        project: Project,
        *,
        theme: str | None = None,
        tab: str | None = None,
        on_first_run: Callable[[], None] = lambda: None,
    ) -> None:
        super().__init__()
        self._after_first_run = on_first_run
        self.project = project
        self._errors: list[str] = []
        settings = load_settings(self._errors)
        self.keys = KeyMap(settings.keys, self._errors)
        self.palettes = load_themes(self._errors)
        chosen = theme or settings.theme or DEFAULT
        if chosen not in self.palettes:
            self._errors.append(f'There is no usable theme "{chosen}". {suggestion(chosen, self.palettes)}')
            if theme:
                raise WorkbenchError("\n".join(self._errors))
            chosen = DEFAULT
        for name, palette in self.palettes.items():
            self.register_theme(palette.for_textual(name))
        self.palette, self.theme = self.palettes[chosen], chosen
        self.session = Session.on_disk(project, self._publish)
        self.halts = Halts(project)
        self._has_settled = False
        self._warned: set[str] = set()
        self.main = MainScreen(self.session, self.keys, tab or TABS[0])

    def get_default_screen(self) -> MainScreen:
        return self.main

    def on_mount(self) -> None:
        self.call_after_refresh(self.session.start)
        for error in self._errors:
            self.say(error, "warning")

    def on_unmount(self) -> None:
        self.session.stop()

    def _publish(self, snapshot: Snapshot) -> None:
        self.post_message(Published(snapshot))

    def on_published(self, message: Published) -> None:
        if message.snapshot.number > self.main.snapshot.number:
            self.main.show(message.snapshot)
            if message.snapshot.is_settled and not self._has_settled:
                self._after_first_run()
            self._follow_halts(message.snapshot)

    def _follow_halts(self, snapshot: Snapshot) -> None:
        # Records left by other runs are looked for once; after that, only halts and open ones matter.
        report, is_first = snapshot.report, snapshot.is_settled and not self._has_settled
        self._has_settled |= snapshot.is_settled
        opened = (result for key in self.halts.open if (result := report.find(*key)) and not result.outcome.halts)
        news = self.halts.update(
            report.results if is_first else [*report.halts, *opened] if snapshot.is_settled else ()
        )
        for warning in news.warnings:
            if warning not in self._warned:
                self._warned.add(warning)
                self.say(warning, "warning")
        for key in news.ended:
            self.say(f"The defects are cleared. The run resumed from {status.gate_name(key)}.")
        if review := next((screen for screen in self.screen_stack if isinstance(screen, HaltReview)), None):
            review.show(snapshot)
        elif news.begun:
            self.do_halt_review()

    def do_halt_review(self) -> None:
        if status.halted(self.halts, self.main.snapshot):
            self.push_screen(HaltReview(self, self.main.snapshot))
        else:
            self.say("No design has halted the run.")

    def say(self, text: str, severity: SeverityLevel = "information") -> None:
        lines = "\n".join(map(printable, text.split("\n")))
        self.notify(lines, severity=severity, markup=False, timeout=3 if severity == "information" else 15)

    def handler(self, action: str) -> Callable[[], None] | None:
        if action.startswith("tab_"):
            return partial(self.main.open_tab, action.removeprefix("tab_"))
        return getattr(self.main.tab, f"do_{action}", None) or getattr(self, f"do_{action}", None)

    def offered(self) -> list[Action]:
        """The actions that mean something in the current tab."""
        return [action for action in ACTIONS if self.handler(action.id)]

    def perform(self, action: str) -> None:
        try:
            if handler := self.handler(action):
                handler()
        except (WorkbenchError, OSError) as error:
            self.say(str(error), "error")
        self.main.draw_bars()

    def on_main_screen_pressed(self, message: MainScreen.Pressed) -> None:
        if action := next(filter(self.handler, message.actions), None):
            self.perform(action)

    def commands(self) -> list[Command]:
        actions = [action for action in self.offered() if action.id != "palette"]
        actions = actions[MOVEMENTS:] + actions[:MOVEMENTS]
        return [
            *((f"{a.about}  ({self.keys.first(a.id)})", partial(self.perform, a.id)) for a in actions),
            *((f"Theme: {printable(name)}", partial(self.use_theme, name)) for name in self.palettes),
        ]

    def use_theme(self, name: str) -> None:
        self.palette, self.theme = self.palettes[name], name
        for widget in self.main.walk_children():
            widget.refresh()

    def do_theme(self) -> None:
        names = list(self.palettes)
        self.use_theme(names[(names.index(self.theme) + 1) % len(names)])
        self.say(f"Theme: {self.theme}")

    def do_search(self) -> None:
        self.main.start_typing()

    def do_edit(self) -> None:
        self.edit(self.main.problems.location if self.main.snapshot.problems else self.main.tab.location)

    def edit(self, location: Location | None) -> None:
        if location is None:
            raise WorkbenchError("There is no place to open here.")
        if kind_of(self.project.root / location.path) != "file":
            raise WorkbenchError(f"{location.path} is not a file, so there is nothing to open.")
        command = editor_command(self.project.root, location)
        with ExitStack() as stack:
            with suppress(SuspendNotSupported):
                stack.enter_context(self.suspend())
            run_in_terminal(command, self.project.root)

    def do_copy(self) -> None:
        self.copy_to_clipboard(self.main.tab.pane.text)
        self.say("Copied the details.")

    def do_pause(self) -> None:
        self.session.pause(not self.main.snapshot.paused)

    def do_rerun(self) -> None:
        self.session.rerun()

    def do_palette(self) -> None:
        self.action_command_palette()

    def do_help(self) -> None:
        self.push_screen(Sheet(help_lines(self.offered(), self.keys), self.keys))

    def do_quit(self) -> None:
        self.exit()
