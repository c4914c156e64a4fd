"""Lines to type in."""

from collections.abc import Callable
from dataclasses import replace
from typing import ClassVar

from textual.binding import Binding
from textual.widgets import Input

from workbench.model.message import shown


class InputLine(Input):
    """Its editing keys have priority, so that they act in turn with the text around them."""

    DEFAULT_CSS = "InputLine, InputLine:focus { height: 1; border: none; padding: 0 1; }"
    BINDINGS: ClassVar = [replace(binding, priority=True) for binding in Binding.make_bindings(Input.BINDINGS)]

    def __init__(self, value: str = "") -> None:
        super().__init__(value, select_on_focus=False)


class TabInput(InputLine):
    """The line under the tabs, for a search or a text to try."""

    BINDINGS: ClassVar = [
        Binding("enter,tab", "close", priority=True),
        Binding("escape", "cancel", priority=True),
        Binding("up", "screen.in_tab('move(-1)')", priority=True),
        Binding("down", "screen.in_tab('move(1)')", priority=True),
        Binding("pageup", "screen.in_tab('page(-1)')", priority=True),
        Binding("pagedown", "screen.in_tab('page(1)')", priority=True),
    ]
    _on_change: Callable[[str], None] | None = None

    def open(self, text: str, placeholder: str, on_change: Callable[[str], None]) -> None:
        self._on_change, self.placeholder, self.value = on_change, shown(placeholder), text
        self.cursor_position = len(text)
        self.display = True
        self.screen.set_focus(self)

    def watch_value(self, value: str) -> None:
        if self._on_change:
            self._on_change(value)

    def action_close(self) -> None:
        self.display = False

    def action_cancel(self) -> None:
        self.value, self.display = "", False
