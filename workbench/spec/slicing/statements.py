"""The pieces of a spec's text, as a reader of any format finds them."""

from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

from workbench.spec.slices import Origin

_LONGEST_KEPT = 240


class RowCell(NamedTuple):
    label: str
    text: str
    is_own: bool
    """False below the first row of a row span."""

    def __str__(self) -> str:
        return f"{self.label}: {self.text}" if self.label else self.text


class DataRow(NamedTuple):
    table: int
    """The rows of one table have the same number."""
    labels: tuple[str, ...]
    cells: tuple[RowCell, ...]
    """Those that hold any text."""
    context: str

    def __str__(self) -> str:
        return " · ".join(map(str, self.cells))


@dataclass(slots=True)
class Statement:
    """A sentence, list item or row. It becomes a rule unless it is `skipped_as` something."""

    text: str
    context: str
    origin: Origin
    line: int
    end_line: int
    section: int = 0
    """The number of headings before it."""
    block: int = 0
    """The statements of one paragraph, item or row have the same number."""
    depth: int = 0
    """The number of list items that it is or lies in."""
    row: DataRow | None = None
    bullet: str = ""
    """Its bullet, if that is typed as text."""
    mark: str = ""
    is_bold: bool = False
    is_heading: bool = False
    is_in_code: bool = False
    cut_from: str = ""
    lead_in: str = ""
    formula: str = ""
    title: str = ""
    targets: tuple[str, ...] = ()
    skipped_as: str = ""
    own_id: str = ""

    @property
    def is_paragraph(self) -> bool:
        return self.origin == "prose" and not (self.bullet or self.is_heading or self.is_in_code)


class Exhibit(NamedTuple):
    """Code, or the address of an image, that stands between statements."""

    text: str
    section: int
    block: int


def shortened(text: str) -> str:
    """Long text is kept as its start and a digest, so that the lock stays readable and any change still shows."""
    if len(text) <= _LONGEST_KEPT:
        return text
    return f"{text[:_LONGEST_KEPT]}… {sha256(text.encode()).hexdigest()[:12]}"
