"""What an outline is made of."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

CODE = "code"
LINE_BREAK = "\n"


class Run(NamedTuple):
    text: str
    is_bold: bool = False
    is_struck: bool = False


@dataclass(slots=True)
class Block:
    """A paragraph. A line end in its text is one that a reader sees."""

    runs: list[Run] = field(default_factory=list)
    line: int = 0
    end_line: int = 0
    level: int = 0
    """Its level, if it is a heading."""
    depth: int = 0
    """The level of the list that it lies in, from 1."""
    is_item: bool = False
    """Whether it begins a list item."""
    mark: str = ""
    """The item's step number, as `3.`, or its check box, as `[x]`."""
    label: str = ""
    """Words that automatic numbering puts before it, such as `REQ-3`."""
    aside: str = ""
    """What it is, if it is not the document's running text: `CODE`, "comment", "toc" and so on."""

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)

    @property
    def marked_text(self) -> str:
        """With its label, and with struck text between `~~`, as Markdown has it."""
        groups = [(struck, "".join(run.text for run in runs)) for struck, runs in groupby(self.runs, _is_struck)]
        text = "".join(f"~~{text}~~" if struck and text.strip() else text for struck, text in groups)
        return f"{self.label} {text}" if self.label else text

    @property
    def is_bold(self) -> bool:
        return all(run.is_bold for run in self.runs if run.text.strip(": \n"))


def _is_struck(run: Run) -> bool:
    return run.is_struck


@dataclass(slots=True)
class GridCell:
    content: list["Block | Grid"] = field(default_factory=list)
    columns: int = 1
    rows: int = 1
    is_head: bool = False


@dataclass(slots=True)
class Grid:
    """A table. A merged cell is in its first row only."""

    rows: list[list[GridCell]] = field(default_factory=list)
    depth: int = 0


Outline = list[Block | Grid]


def blocks_in(outline: Iterable[Block | Grid]) -> Iterator[Block]:
    """Every paragraph, also those in cells, in reading order."""
    for one in outline:
        if isinstance(one, Block):
            yield one
        else:
            yield from blocks_in(part for row in one.rows for cell in row for part in cell.content)


def whole_number(text: str | None, default: int) -> int:
    """The value of an attribute that counts something."""
    digits = (text or "").strip()
    return int(digits) if digits.isdecimal() and len(digits) < 7 else default
