"""The command palette: the same actions that keys call, and the themes."""

from collections.abc import Callable, Mapping
from functools import partial

from textual.await_complete import AwaitComplete
from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content


class _Commands(Provider):
    async def discover(self) -> Hits:
        if isinstance(palette := self.app.screen, Palette):
            for title in palette.commands:
                yield DiscoveryHit(Content(title), partial(palette.choose, title), text=title)

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        async for hit in self.discover():
            if score := matcher.match(hit.text or ""):
                yield Hit(score, Content(hit.text or ""), hit.command, text=hit.text)


class Palette(CommandPalette):
    """Textual's palette, which here closes once and runs one command, however many Enters it has been sent."""

    def __init__(self, commands: Mapping[str, str], run: Callable[[str], object]) -> None:
        super().__init__([_Commands])
        self.commands = dict(commands)
        self._run = run

    def choose(self, title: str) -> None:
        if title in self.commands:
            self.app.call_next(self._run, self.commands[title])
        self.commands = {}

    def dismiss(self, result: None = None) -> AwaitComplete:
        return super().dismiss(result) if self.app.screen is self else AwaitComplete()
