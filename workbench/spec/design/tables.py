"""The pipe tables of one part.

They are read line by line: a Markdown parser ends a table at a blank line or a comment, and drops surplus cells,
and either would let a row go unchecked.
"""

import re
from typing import NamedTuple

from workbench.model.message import Message
from workbench.model.wording import plural, quoted
from workbench.sources.formats.markdown import DELIMITER_ROW, row_cells
from workbench.spec.design.audit import Audit
from workbench.spec.design.parts import DesignPart
from workbench.spec.design.profile import key, plain

_PIPE = re.compile(r"(?<!\\)\|")


class DesignRow(NamedTuple):
    line: int
    cells: dict[str, str]
    """By column. A column that the table lacks is not here."""


def read_table(audit: Audit, part: DesignPart, title: str, columns: tuple[str, ...]) -> list[DesignRow]:
    records: list[DesignRow] = []
    header: list[str] = []
    places: dict[str, int] = {}
    delimiters = {row.number for row in part.rows if "|" in row.text and DELIMITER_ROW.fullmatch(row.text)}
    for number, text in part.rows:
        if number in delimiters:
            continue
        cells = [plain(cell) for cell in row_cells(text)]
        names = [key(cell) for cell in cells]
        if not _PIPE.search(text):
            audit.skipped[Message("lines of prose beside a table")] += 1
        elif number + 1 in delimiters and (not header or sum(key(column) in names for column in columns) > 1):
            header = names
            places = {column: names.index(key(column)) for column in columns if key(column) in names}
            for column in columns:
                if (times := names.count(key(column))) != 1:
                    message = Message(
                        "the table of {title} has the column {column} twice."
                        if times
                        else "the table of {title} lacks the column {column}.",
                        title=quoted(title),
                        column=quoted(column),
                    )
                    audit.defect(number, message)
        elif not header:
            audit.defect(
                number, Message("this row has no header above it. A table begins with its columns, then |---|.")
            )
        elif names == header or not any(cells):
            audit.skipped[Message("empty rows and repeated headers")] += 1
        else:
            if any(cells[len(header) :]):
                audit.defect(
                    number,
                    Message(
                        "this row has {cells}, and its header has {count}.",
                        cells=plural(len(cells), "cell"),
                        count=len(header),
                    ),
                )
            cells += [""] * (len(header) - len(cells))
            records.append(DesignRow(number, {column: cells[index] for column, index in places.items()}))
    if not records:
        audit.defect(part.line, Message("{title} has no table with a row in it.", title=quoted(title)))
    return records
