"""What the main screen and the halt review both do."""

from collections.abc import Mapping
from typing import ClassVar

from textual import getters
from textual.binding import Binding
from textual.screen import Screen

from workbench.model.message import Message
from workbench.tui.base_app import BaseApp
from workbench.tui.dialogs import TextDialog, help_lines
from workbench.tui.keys import HELP, QUIT, bind, bindings_of
from workbench.tui.widgets.pane import Pane


class BaseScreen(Screen[None], inherit_bindings=False):
    """A subclass adds `action_edit` and `action_copy`."""

    app = getters.app(BaseApp)
    AUTO_FOCUS = ""
    BINDINGS: ClassVar = [
        bind("edit", "e f4", "Open the editor at the line"),
        bind("copy", "y ctrl+y", "Copy the details"),
        bind("pause", "p f6", "Pause or resume the reruns"),
        bind("rerun", "f5", "Read everything again and rerun"),
        HELP,
        QUIT,
    ]

    @property
    def offered(self) -> Mapping[str, Binding]:
        """The bindings that work now, by id."""
        return bindings_of(Pane) | bindings_of(type(self))

    def copy(self, text: str) -> None:
        self.app.copy_to_clipboard(text)
        self.app.say(Message("Copied the details."))

    def action_pause(self) -> None:
        self.app.session.pause(not self.app.snapshot.paused)

    def action_rerun(self) -> None:
        self.app.session.rerun()

    def action_help(self) -> None:
        self.app.push_screen(TextDialog(help_lines(self.offered.values(), self.app.keys)))

    def action_quit(self) -> None:
        self.app.exit()
