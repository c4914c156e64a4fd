"""ruamel.yaml's pure parser, made to accept the tabs that its C parser accepts."""

import re
from collections.abc import Iterator
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.reader import Reader

# Tabs that indent or are escaped stay as they are.
_TABS = re.compile(r"^\t[ \t]*|^[ \t]++(?!$)|\\\t|(\t)", re.MULTILINE)


class _TabReader(Reader):
    """The scanner decides by `peek`, which sees a space for a tab within a line. It takes text by `prefix`."""

    def __init__(self, stream: Any, loader: Any = None) -> None:
        super().__init__(stream, loader)
        self._spaced: str | None = None

    def peek(self, index: int = 0) -> str:
        if self._spaced is None:
            self._spaced = _TABS.sub(lambda tab: " " if tab[1] else tab[0], self.buffer)
        return self._spaced[self.pointer + index]


def pure_events(text: str) -> Iterator[Any]:
    parser = YAML(typ="safe", pure=True)
    parser.Reader = _TabReader
    events: Iterator[Any] = parser.parse(text)
    return events
