"""Screens that lie over the app."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Label

from workbench.model import Verdict
from workbench.model.message import Message, shown
from workbench.model.wording import printable
from workbench.reports.lines import BLANK, Line, Span, badge, line, muted, strong
from workbench.tui.keys import BACK, ENTER, HELP, QUIT, KeyMap, actions_first
from workbench.tui.widgets.input_line import InputLine
from workbench.tui.widgets.pane import Pane

_MEANINGS = {
    Verdict.PASS: Message("Checked, and nothing was found."),
    Verdict.FAIL: Message("Checked, and something was found."),
    Verdict.BLOCKED: Message("Could not check. Only the real input changes that."),
    Verdict.UNPROVEN: Message("There is evidence, but it is stale or not enough."),
}


class TextDialog(ModalScreen[bool], inherit_bindings=False):
    """Text to read. If it is a question, Enter answers yes; leaving it in any other way answers no."""

    DEFAULT_CSS = """
    TextDialog { align: center middle; }
    TextDialog > Pane {
        width: 90%; max-width: 100; height: 90%; max-height: 48; border: round $accent; background: $panel;
    }
    """
    BINDINGS: ClassVar = [ENTER, BACK, HELP, QUIT]

    def __init__(self, lines: Iterable[Line]) -> None:
        super().__init__()
        self.key_target = Pane("panel")
        self._lines = lines

    def compose(self) -> ComposeResult:
        yield self.key_target

    def on_mount(self) -> None:
        self.key_target.show(self._lines)

    def action_enter(self) -> None:
        self.dismiss(True)

    def action_back(self) -> None:
        self.dismiss(False)

    action_help = action_quit = action_back


class Prompt(ModalScreen[str | None], inherit_bindings=False):
    """Asks for one line of text. Enter gives the text, and Esc gives None."""

    DEFAULT_CSS = """
    Prompt { align: center middle; }
    Prompt > Vertical {
        width: 90%; max-width: 100; height: auto; padding: 0 1; border: round $accent; background: $panel;
    }
    Prompt Label { width: 100%; }
    Prompt InputLine { margin: 1 0; }
    """
    BINDINGS: ClassVar = [Binding("enter", "submit", priority=True), Binding("escape,ctrl+c", "dismiss", priority=True)]

    def __init__(self, question: str, default: str = "") -> None:
        super().__init__()
        self.question = question
        self.key_target = InputLine(default)

    def compose(self) -> ComposeResult:
        question = Label(printable(shown(self.question)), markup=False)
        yield Vertical(question, self.key_target, Label(shown(Message("Enter confirms, Esc cancels"))))

    def action_submit(self) -> None:
        self.dismiss(self.key_target.value)


def help_lines(bindings: Iterable[Binding], keys: KeyMap) -> Iterator[Line]:
    yield line(strong(Message("Verdicts")))
    for verdict, meaning in _MEANINGS.items():
        yield line(badge(verdict, 16), meaning, hang=18)
    yield line(Span(f"{'*':<18}", "accent"), Message("The last run changed it."))
    yield line(
        Span(f"{'!':<18}", "fail"), Message("It passes, but missed a fault that was planted to test it."), hang=18
    )
    yield BLANK
    yield line(strong(Message("Keys in this tab")), muted("  " + Message("({key} closes this)", key=keys.of(BACK)[0])))
    for binding in actions_first(bindings):
        yield line(Span(f"{'  '.join(keys.of(binding)):<18}", "accent"), binding.description, hang=18)
