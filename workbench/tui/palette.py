"""The command palette. Textual's own searches in the background, and fails on keys that come before its list."""

from collections.abc import Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.fuzzy import Matcher

from workbench.model.message import Message, shown
from workbench.reports.lines import Span
from workbench.tui.dialogs import Prompt
from workbench.tui.widgets.rows import ListRow, RowList, RowText


class Palette(Prompt):
    """Enter gives the action of the chosen title."""

    DEFAULT_CSS = "Palette > Vertical { height: 80%; } Palette RowList { height: 1fr; }"
    BINDINGS: ClassVar = [
        Binding(key, f"move({rows})", priority=True)
        for key, rows in (("down", 1), ("up", -1), ("pagedown", 10), ("pageup", -10))
    ]

    def __init__(self, actions: Mapping[str, str]) -> None:
        super().__init__("")
        self.key_target.placeholder = shown(Message("Type part of a command; Enter runs it, Esc cancels"))
        self._actions = actions
        self._list = RowList(lambda row: RowText([Span(f" {row.key}")]))

    def compose(self) -> ComposeResult:
        yield Vertical(self.key_target, self._list)

    def on_mount(self) -> None:
        self.watch(self.key_target, "value", self._search)

    def _search(self, query: str) -> None:
        scores = {title: Matcher(query).match(title) if query else 1 for title in self._actions}
        titles = sorted(filter(scores.get, scores), key=lambda title: -scores[title])
        self._list.show([ListRow(title, self._actions[title]) for title in titles])
        self._list.move_to(0)

    def action_move(self, rows: int) -> None:
        self._list.move_to(self._list.index + rows)

    def on_row_list_clicked(self, message: RowList.Clicked) -> None:
        self._list.move_to(message.index)
        self.action_submit()

    def action_submit(self) -> None:
        if self._list.current and self.app.screen is self:
            self.dismiss(self._list.current.item)
