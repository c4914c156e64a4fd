"""Tables as the tree that gates see: one list of the rows of all sheets, each row keyed by its sheet's header."""

from collections.abc import Iterable
from collections.abc import Sequence as Listing
from dataclasses import dataclass
from typing import NamedTuple
from unicodedata import normalize

from workbench.model import Blocked, Cause
from workbench.model.message import Message
from workbench.sources.nodes import Mapping, Node, Scalar, Sequence
from workbench.sources.source import Source
from workbench.sources.tables.table import Table, column_letters, header_by_shape


class Address(NamedTuple):
    """Where a spreadsheet program shows a cell. Rows and columns count from 0."""

    sheet: str
    row: int
    column: int

    def __str__(self) -> str:
        cell = f"{column_letters(self.column)}{self.row + 1}"
        return f"{self.sheet}!{cell}" if self.sheet else cell


@dataclass
class Sheet:
    """A table with a node for each cell that is not blank. `cells[i]` has those of `table.rows[i]`, by column."""

    table: Table
    cells: list[dict[int, Scalar]]


class Rows(Sequence):
    """The rows below the headers. Titles and headers are no items of it, and are searched with it."""

    __slots__ = ("_doubts", "outside", "sheets")

    def __init__(self, source: Source, sheets: Listing[Sheet]) -> None:
        super().__init__(source, 0, len(source.text))
        self.sheets = sheets
        self.outside: list[Scalar] = []
        """Text that is in no row of data."""
        self._doubts: dict[Node, Blocked] = {}
        for sheet in sheets:
            self._add_sheet(sheet)

    @property
    def contents(self) -> list[Node]:
        return [*self.outside, *self.items]

    @property
    def is_empty(self) -> bool:
        return not (self.items or self.outside)

    def add_outside(self, texts: Iterable[Scalar]) -> None:
        for text in texts:
            text.parent, text.key = self, text.string_key
            self.outside.append(text)

    def check_selected(self, nodes: list[Node]) -> None:
        """Refuse cells that may not be all that their column was meant to hold."""
        for node in nodes if self._doubts else ():
            if doubt := self._doubts.get(node):
                raise doubt.copy()

    def _add_sheet(self, sheet: Sheet) -> None:
        texts = [cells for _, cells in sheet.table.rows]
        if not any(sheet.cells):
            return
        at = header_by_shape(texts)
        header = texts[at]
        names, repeated = _names(header, max(map(len, texts)))
        for index, cells in enumerate(sheet.cells):
            if index <= at or texts[index] == header:
                self.add_outside(cells.values())
            elif cells:
                self.add(_row(names, cells))
                for column in repeated.keys() & cells.keys():
                    self._doubts[cells[column]] = _repeated(sheet.cells[at][repeated[column]])
                if max(cells) >= len(header):
                    self._doubts.update(dict.fromkeys(cells.values(), _shifted(self.items[-1], texts[index], header)))


def _names(header: Listing[str], width: int) -> tuple[list[str], dict[int, int]]:
    """A key for each column; and for a column whose name a later one has too, that later column."""
    columns: dict[str, int] = {}
    repeated = {}
    for column in range(width):
        label = header[column] if column < len(header) else ""
        name = normalize("NFC", " ".join(label.split())) or f"column {column + 1}"
        while name in columns:
            repeated[columns[name]] = column
            name = f"{name}, column {column + 1}"
        columns[name] = column
    return list(columns), {first: later for first, later in repeated.items() if later < len(header) and header[later]}


def _row(names: Listing[str], cells: dict[int, Scalar]) -> Mapping:
    first, last = cells[min(cells)], cells[max(cells)]
    row = Mapping(first.source, first.start, last.end)
    for column, cell in cells.items():
        row.add(Scalar(cell.source, cell.start, cell.start, names[column], names[column]), cell)
    return row


def _repeated(label: Scalar) -> Blocked:
    detail = Message(
        'two columns are named "{label}", so selecting one would hide the other. Rename {string_key}.',
        label=label.text,
        string_key=label.string_key,
    )
    return Blocked(Cause.MALFORMED, detail, label.location)


def _shifted(row: Node, cells: Listing[str], header: Listing[str]) -> Blocked:
    detail = Message(
        "this row has {count} cells and the header has {width}, so its columns may be shifted. "
        "Put quotes around a cell that holds the separator.",
        count=len(cells),
        width=len(header),
    )
    return Blocked(Cause.MALFORMED, detail, row.location)
