"""The walk over the outline of a spec that is not Markdown."""

import re
from collections.abc import Iterator
from itertools import dropwhile

from workbench.matching import Regex
from workbench.sources.outlines.blocks import CODE, LINE_BREAK, Block, Grid, GridCell, Outline, blocks_in
from workbench.sources.outlines.formatting import Target
from workbench.sources.source import Source
from workbench.spec.slices import Skipped
from workbench.spec.slicing import non_rules
from workbench.spec.slicing.collector import Collector, Draft
from workbench.spec.slicing.grids import MOST_COLUMNS, Cell, CellRow
from workbench.spec.slicing.inline import VisibleText
from workbench.spec.slicing.language import has_keyword, is_sentence, prescribes, tidy
from workbench.spec.slicing.marks import BLOCK, BREAK, CLOSE_LIST, ITEM, MARKS, OPEN_LIST, OPEN_STEPS
from workbench.spec.slicing.tables import slice_table
from workbench.spec.slicing.targets import addresses
from workbench.spec.slicing.walk import Walk

_CLEAR = str.maketrans({**dict.fromkeys(MARKS, " "), LINE_BREAK: BREAK})
_BOX = re.compile(r"\s*(\[[ xX]\])\s+(?=\S)")
_TYPED_CONTENTS = re.compile(r"\A[^\n]{1,200}?(?:[.·]{5}|…{2})[.·… ]*+\d{1,4}\s*\Z")
_PAGE_NUMBER = re.compile(r"(?:\t|\s\s)\d{1,4}\Z")
_LIKE_AN_ID = re.compile(r"[A-Z]+(?:[-_][A-Z]+)*[-_]\d+")
_WITHDRAWN = ("deleted", "markup", "hidden-sheet")
"""Text that is no rule, even with a MUST in it."""
_SHOWING = ("image", "include")
"""What shows another file in its place."""
_MOST_HEADER_ROWS = 3
_DEEPEST = 30


def outline_draft(source: Source, outline: Outline, own_ids: Regex | None) -> Draft:
    headings = {non_rules.title(tidy(block.text)) for block in blocks_in(outline) if block.level}
    walk = _OutlineWalk(Collector(source, own_ids), headings)
    walk.content(outline)
    return walk.collector.draft()


def account_for_markup(draft: Draft) -> Draft:
    """Of a text file, count the lines that hold only tags and the like."""
    known = {section.line for section in draft.sections}
    for entries in (draft.statements, draft.skipped):
        known.update(number for one in entries for number in range(one.line, one.end_line + 1))
    for number, text in enumerate(draft.source.text.split("\n"), 1):
        if number not in known and any(map(str.isalnum, text)):
            draft.skipped.append(Skipped("markup", number, number))
    return draft


class _OutlineWalk(Walk):
    def __init__(self, collector: Collector, headings: set[str]) -> None:
        super().__init__(collector)
        self.headings = headings
        self.depths: list[int] = []
        """The level that each open item has in its file, which may skip some."""

    def content(self, outline: Outline) -> None:
        for one in outline:
            if isinstance(one, Grid):
                self._close_to(one.depth)
                outer_title = self.collector.title
                self.content([*one.titles])
                self._table(one)
                self.collector.title = outer_title
            elif one.aside:
                self._aside(one)
                if one.aside in _SHOWING:
                    self.collector.images(_targets(one))
            elif self._is_contents(one):
                self.collector.skip("toc", one.line, one.end_line)
            elif one.level:
                self._close_to(0)
                text = tidy(one.marked_text)
                # Word processors' outline levels are used for numbered clauses too.
                is_rule = is_sentence(text) and prescribes(text)
                self.heading(text, one.level, one.line, one.end_line, one.targets, is_rule=is_rule)
            else:
                self._paragraph(one)

    def _is_contents(self, block: Block) -> bool:
        """A line with dots and a page number, or a link within the document that repeats a heading."""
        if _TYPED_CONTENTS.search(block.text):
            return not prescribes(block.text)
        if block.level or not any("#" in run.address for run in block.runs):
            return False
        title = _PAGE_NUMBER.sub("", block.text.rstrip())
        is_one_link = all(run.address.startswith("#") for run in block.runs if run.text.strip())
        return (is_one_link or title != block.text.rstrip()) and non_rules.title(tidy(title)) in self.headings

    def _close_to(self, depth: int) -> None:
        while self.depths and self.depths[-1] > depth:
            self.depths.pop()
            self.close_item()

    def _aside(self, block: Block) -> None:
        if block.aside == CODE:
            self.collector.code(block.marked_text, block.line, block.end_line, block.line)
            return
        text = tidy(block.marked_text)
        if block.aside == "title":
            self.collector.add_title(" ".join((text, *addresses(block.targets))))
        binds = prescribes(text) and is_sentence(text) if block.aside in ("title", "metadata") else False
        is_withdrawn = block.aside in _WITHDRAWN or (block.aside == "toc" and not text.endswith("."))
        if (binds or has_keyword(text)) and not is_withdrawn:
            self.collector.next_block()
            self.collector.rule(text, block.aside, "prose", block.line, block.end_line)
        else:
            self.collector.skip(block.aside, block.line, block.end_line)

    def _paragraph(self, block: Block) -> None:
        text, mark = block.marked_text.translate(_CLEAR), block.mark
        depth = min(block.depth, _DEEPEST)
        self._close_to(depth - block.is_item)
        if block.is_item:
            if box := _BOX.match(text):
                text, mark = text[box.end() :], f"{mark} {box[1].lower()}".strip()
            self.depths.append(depth)
            self.open_item(mark)
        if not (self.in_history and self.skip_history(tidy(text), block.line, block.end_line)):
            visible = VisibleText(text, slack=block.end_line - block.line, targets=block.targets)
            self.text(visible, block.line, listed=self.starts_item, loose=True, is_bold=block.is_bold)

    def _table(self, grid: Grid) -> None:
        rows = grid.rows
        is_frame = all(len(row) <= 1 for row in rows) and not any(cell.is_head for row in rows for cell in row)
        is_frame |= len(rows) == 1 and any(block.level for block in blocks_in([grid]))
        # A frame only lays text out, and a first row of one cell is the table's title.
        titles = len(rows) if is_frame else int(len(rows[0]) == 1 == rows[0][0].rows < rows[0][0].columns)
        self.content([one for row in rows[:titles] for cell in row for one in cell.content])
        rows = rows[titles:]
        head = 0 if any(cell.is_head for row in rows for cell in row) else _header_rows(rows)
        cell_rows: list[CellRow] = []
        for index, row in enumerate(rows):
            blocks = list(blocks_in(one for cell in row for one in cell.content))
            last = cell_rows[-1].end_line if cell_rows else 1
            line = min((block.line for block in blocks), default=last)
            cells = [_cell(cell, line, is_head=cell.is_head or index < head) for cell in row]
            cell_rows.append(CellRow(line, max((block.end_line for block in blocks), default=line), cells))
            for block in blocks:
                if block.aside not in ("", CODE):
                    self._aside(block)
        if any(cell.raw.strip() for row in cell_rows for cell in row.cells):
            slice_table(cell_rows, self.context, VisibleText, self.collector)


def _header_rows(rows: list[list[GridCell]]) -> int:
    """Where no cell says that it is a header, the first row is one, with the rows that its merged cells reach."""
    if not rows or any(_LIKE_AN_ID.fullmatch(tidy(_visible(cell.content))) for cell in rows[0]):
        return 0
    first, second, *_ = *dropwhile(lambda cell: not cell.content, rows[0]), GridCell(), GridCell()
    if first.rows == first.columns == 1 and second.content and second.rows == second.columns == 1:
        return 1  # A merge further right belongs to notes or another table beside this one.
    reach = max((cell.rows for cell in rows[0]), default=1)
    return reach if reach <= _MOST_HEADER_ROWS and reach < len(rows) else 1


def _cell(cell: GridCell, line: int, *, is_head: bool) -> Cell:
    targets = tuple(target for block in blocks_in(cell.content) for target in _targets(block))
    return Cell(_visible(cell.content), line, is_head, min(cell.columns, MOST_COLUMNS), cell.rows, targets)


def _targets(block: Block) -> list[Target]:
    if block.aside in _SHOWING:
        return [Target("", target.address) for target in block.targets]
    return [] if block.aside else block.targets


def _visible(content: Outline) -> str:
    """The text of a cell, with marks for its paragraphs and lists."""
    return "".join(_marked_parts(content))


def _marked_parts(content: Outline) -> Iterator[str]:
    depths: list[int] = []
    for one in content:
        if isinstance(one, Grid):
            rows = (" · ".join(filter(None, (tidy(_visible(cell.content)) for cell in row))) for row in one.rows)
            yield OPEN_LIST + "".join(ITEM + row for row in rows) + CLOSE_LIST
        elif one.aside in ("", CODE):
            while depths and depths[-1] > one.depth:
                depths.pop()
                yield CLOSE_LIST
            if one.is_item and one.depth > (depths[-1] if depths else 0):
                depths.append(one.depth)
                yield OPEN_STEPS if one.mark[:1].isdigit() else OPEN_LIST
            box = f"{one.mark[-3:]} " if one.mark.endswith("]") else ""
            yield (ITEM if one.is_item else BLOCK) + box + one.marked_text.translate(_CLEAR)
