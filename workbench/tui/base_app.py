"""What every screen, tab and widget may use of the app."""

from contextlib import AbstractContextManager, ExitStack, suppress

from textual.app import App, SuspendNotSupported
from textual.notifications import SeverityLevel

from workbench.engine.engine import Engine
from workbench.engine.session import Session, Snapshot
from workbench.files import kind_of
from workbench.files.process import run_in_terminal
from workbench.model import Location, WorkbenchError
from workbench.model.message import Message, shown
from workbench.model.wording import printable
from workbench.review.halts import Halts
from workbench.review.second_engine import SecondEngine
from workbench.tui.editor import editor_command
from workbench.tui.excerpts import Excerpts
from workbench.tui.keys import KeyMap
from workbench.tui.themes import Theme


class BaseApp(App[None], inherit_bindings=False):
    session: Session
    second_engine: SecondEngine
    snapshot: Snapshot
    excerpts: Excerpts
    halts: Halts
    last_key_at: float | None = None
    """By the monotonic clock."""
    keys: KeyMap
    themes: dict[str, Theme]

    def background_engine(self) -> AbstractContextManager[Engine]:
        """For a job's thread, once there is a configuration. No save waits for it."""
        assert self.snapshot.config is not None
        return self.second_engine.using(self.snapshot.config)

    def say(self, text: str, severity: SeverityLevel = "information") -> None:
        lines = "\n".join(map(printable, shown(text).split("\n")))
        self.notify(lines, severity=severity, markup=False, timeout=3 if severity == "information" else 15)

    def edit(self, location: Location | None) -> None:
        root = self.session.project.root
        if location is None:
            raise WorkbenchError(Message("There is no place to open here."))
        if kind_of(root / location.path) != "file":
            raise WorkbenchError(Message("{path} is not a file, so there is nothing to open.", path=location.path))
        command = editor_command(root, location)
        with ExitStack() as stack:
            with suppress(SuspendNotSupported):
                stack.enter_context(self.suspend())
            run_in_terminal(command, root)
