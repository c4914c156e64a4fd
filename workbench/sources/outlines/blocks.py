"""What an outline is made of."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from workbench.sources.outlines.formatting import Run, Target, marked, targets_in

CODE = "code"
LINE_BREAK = "\n"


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
        """With its label, and with the formatting that changes what it says."""
        return f"{self.label} {marked(self.runs)}" if self.label else marked(self.runs)

    @property
    def targets(self) -> list[Target]:
        """A link with no words, such as a heading's own anchor, says nothing."""
        return [target for target in targets_in(self.runs) if target.label.strip()]

    @property
    def is_bold(self) -> bool:
        return all(run.is_bold for run in self.runs if run.text.strip(": \n"))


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
    titles: list[Block] = field(default_factory=list)
    """The rows above the header of a sheet."""


Outline = list[Block | Grid]


def blocks_in(outline: Iterable[Block | Grid]) -> Iterator[Block]:
    """Every paragraph, also those in cells, in reading order."""
    for one in outline:
        if isinstance(one, Block):
            yield one
        else:
            yield from blocks_in(part for row in one.rows for cell in row for part in cell.content)


def aside(text: str, what: str, address: str = "") -> Outline:
    return [Block([Run(text, address=address)], aside=what)] if text.strip() else []


def whole_number(text: str | None, default: int) -> int:
    """The value of an attribute that counts something."""
    digits = (text or "").strip()
    return int(digits) if digits.isdecimal() and len(digits) < 7 else default
