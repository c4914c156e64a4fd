"""Asks why a rule needs no case."""

from collections.abc import Sequence
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Label

from workbench.model.message import Message, shown
from workbench.model.wording import printable
from workbench.reports.lines import Span
from workbench.tui.widgets.input_line import InputLine
from workbench.tui.widgets.rows import ListRow, RowList, RowText


class ReasonDialog(ModalScreen[tuple[str, str] | None], inherit_bindings=False):
    """Enter gives the chosen reason and whatever was typed. Esc gives None."""

    DEFAULT_CSS = """
    ReasonDialog { align: center middle; }
    ReasonDialog > Vertical {
        width: 90%; max-width: 100; height: auto; padding: 0 1; border: round $accent; background: $panel;
    }
    ReasonDialog Label { width: 100%; max-height: 5; }
    ReasonDialog RowList { max-height: 8; margin-top: 1; }
    ReasonDialog InputLine { margin: 1 0; }
    """
    BINDINGS: ClassVar = [
        Binding("enter", "submit", priority=True),
        Binding("escape,ctrl+c", "dismiss", priority=True),
        Binding("down,tab", "move(1)", priority=True),
        Binding("up", "move(-1)", priority=True),
    ]

    def __init__(self, question: str, reasons: Sequence[str]) -> None:
        super().__init__()
        self.question = question
        self.key_target = InputLine()
        self.key_target.placeholder = shown(Message("More about it, if you like"))
        self.reasons = RowList(lambda row: RowText([Span(f" {row.item}")]))
        self.reasons.rows = [ListRow(reason, reason) for reason in reasons]
        self.reasons.styles.height = len(reasons)

    def compose(self) -> ComposeResult:
        question = Label(printable(shown(self.question)), markup=False)
        keys = Label(shown(Message("↑ ↓ choose a reason, Enter excludes, Esc cancels")))
        yield Vertical(question, self.reasons, self.key_target, keys)

    def on_mount(self) -> None:
        self.reasons.show(self.reasons.rows)

    @on(RowList.Clicked)
    def _choose(self, event: RowList.Clicked) -> None:
        self.reasons.move_to(event.index)

    def action_move(self, rows: int) -> None:
        self.reasons.move_to(self.reasons.index + rows)

    def action_submit(self) -> None:
        row = self.reasons.current
        self.dismiss((row.item, self.key_target.value) if row else None)
