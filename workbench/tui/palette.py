"""The command palette: the same actions that keys call, and the themes."""

from collections.abc import Callable
from typing import Protocol, cast

from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

Command = tuple[str, Callable[[], object]]


class _Commanded(Protocol):
    def commands(self) -> list[Command]: ...


class Commands(Provider):
    async def discover(self) -> Hits:
        for title, run in cast("_Commanded", self.app).commands():
            yield DiscoveryHit(Content(title), run, text=title)

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for title, run in cast("_Commanded", self.app).commands():
            if score := matcher.match(title):
                yield Hit(score, Content(title), run, text=title)
