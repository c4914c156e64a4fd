"""Screens that lie over the app."""

from collections.abc import Iterable, Iterator

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input, Label

from workbench.model import Verdict
from workbench.model.wording import printable
from workbench.reports.lines import BLANK, Line, Span, badge, line, muted, strong
from workbench.tui.keys import Action, KeyMap
from workbench.tui.widgets.pane import Pane

_MEANINGS = {
    Verdict.PASS: "Checked, and nothing was found.",
    Verdict.FAIL: "Checked, and something was found.",
    Verdict.BLOCKED: "Could not check. Only the real input changes that.",
    Verdict.UNPROVEN: "There is evidence, but it is stale or not enough.",
}


class Sheet(ModalScreen[bool]):
    """Text to read. If it is a question, Enter answers yes; leaving it in any other way answers no."""

    DEFAULT_CSS = """
    Sheet { align: center middle; }
    Sheet > Pane { width: 90%; max-width: 100; height: 90%; max-height: 48; border: round $accent; background: $panel; }
    """

    def __init__(self, lines: Iterable[Line], keys: KeyMap) -> None:
        super().__init__()
        self.pane = Pane("panel")
        self._lines = lines
        self._keys = keys

    def compose(self) -> ComposeResult:
        yield self.pane

    def on_mount(self) -> None:
        self.pane.show(self._lines)

    def on_key(self, event: events.Key) -> None:
        page = self.pane.size.height - 1
        moves = {"down": 1, "up": -1, "page_down": page, "page_up": -page, "top": -(10**9), "bottom": 10**9}
        for action in self._keys.actions(event.key, event.character)[:1]:
            event.stop()
            if action in moves:
                self.pane.move(moves[action])
            elif action in ("enter", "back", "quit", "help"):
                self.dismiss(action == "enter")


class Prompt(ModalScreen[str | None]):
    """Asks for one line of text. Enter gives the text, and Esc gives None."""

    DEFAULT_CSS = """
    Prompt { align: center middle; }
    Prompt > Vertical {
        width: 90%; max-width: 100; height: auto; padding: 0 1; border: round $accent; background: $panel;
    }
    Prompt Label { width: 100%; }
    Prompt Input, Prompt Input:focus { height: 1; margin: 1 0; padding: 0 1; border: none; }
    """

    def __init__(self, question: str, default: str = "") -> None:
        super().__init__()
        self.question = question
        self.input = Input(default, select_on_focus=False)

    def compose(self) -> ComposeResult:
        yield Vertical(Label(printable(self.question), markup=False), self.input, Label("Enter confirms, Esc cancels"))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        self.dismiss(event.value)

    def on_key(self, event: events.Key) -> None:
        if event.key in ("escape", "ctrl+c"):
            event.stop()
            event.prevent_default()
            self.dismiss(None)


def help_lines(actions: Iterable[Action], keys: KeyMap) -> Iterator[Line]:
    yield line(strong("Verdicts"))
    for verdict, meaning in _MEANINGS.items():
        yield line(badge(verdict, 16), meaning, hang=18)
    yield line(Span(f"{'*':<18}", "accent"), "The last run changed it.")
    yield BLANK
    yield line(strong("Keys in this tab"), muted(f"  ({keys.first('back')} closes this)"))
    for action in actions:
        yield line(Span(f"{'  '.join(keys.keys[action.id]):<18}", "accent"), action.about, hang=18)
