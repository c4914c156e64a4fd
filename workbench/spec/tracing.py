"""The links that a traceability table makes. Only the rules and the cases tell which way round it is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from unicodedata import normalize

from workbench.model import Finding
from workbench.model.message import Message
from workbench.model.wording import listed, quoted
from workbench.sources.cases.model import Trace, TraceCell
from workbench.spec.links import Link

_YES = ("✓ ✔ ✅ ☑ √ v", "o ○ ◯ ⭕ ㅇ", "● • ⚫ ■", "◎", "y yes", "1 true", "+", "*")
_CROSS = "x"
_SAME_AS = {mark: marks.split()[0] for marks in (*_YES, f"{_CROSS} ×") for mark in marks.split()}
_NO = (_CROSS, "✗", "✘", "❌", "n", "no")
_BLANK = ("", "-", "–", "—", ".", "·", "n/a", "0", "false")


@dataclass
class Traced:
    links: list[Link] = field(default_factory=list)
    other_references: int = 0
    doubts: list[Finding] = field(default_factory=list)
    failures: list[Finding] = field(default_factory=list)

    _without_cases: list[Finding] = field(default_factory=list)
    _without_rules: list[Finding] = field(default_factory=list)

    @property
    def remarks(self) -> list[Finding]:
        """Beside a table that links, one about other rules is only counted."""
        return [*self._without_cases, *([] if self.links else self._without_rules[:1])]

    def add(self, trace: Trace, is_rule: Callable[[str], bool], is_case: Callable[[str], bool]) -> None:
        rows, columns = {cell.row for cell in trace.cells}, {cell.column for cell in trace.cells}
        cells: Sequence[TraceCell] = trace.cells
        if trace.has_marks and not any(map(is_rule, rows)) and any(map(is_rule, columns)):
            cells = [cell._replace(row=cell.column, column=cell.row) for cell in cells]
        ours = [cell for cell in cells if is_rule(cell.row)]
        # Over a column, a bare number may as well be a sprint or a level.
        if any(is_case(cell.column) and not cell.column.isdigit() for cell in ours):
            self.other_references += len(cells) - len(ours)
            linking = self._marked(trace, ours) if trace.has_marks else ours
            self.links += [Link(cell.row, cell.column, cell.location) for cell in linking]
        elif cells and not trace.holds_cases:
            self.other_references += len(cells) - len(ours)
            remark = Finding(trace.location, _why_no_links(ours, cells))
            (self._without_cases if ours else self._without_rules).append(remark)
        if not trace.holds_cases:  # Else they are the results of its cases.
            self._add_results(trace)

    def _marked(self, trace: Trace, cells: Sequence[TraceCell]) -> list[TraceCell]:
        """One sort of mark is a link. A cross beside it is a no only where no cell is blank: else it may be a fail."""
        marked = [(mark, cell) for cell in cells if (mark := _plain(cell.mark)) not in _BLANK]
        marks = {mark for mark, _ in marked}
        is_full = not trace.has_blanks and len(marked) == len(cells)
        if is_full:
            marks -= set(_NO)
        if len(marks) <= 1 and marks <= set(_SAME_AS) and (marks or not is_full):
            return [cell for mark, cell in marked if mark in marks]
        message = Message(
            "this matrix has {marks}, so it is not plain which cells are links, and none was read."
            " Use one mark, such as x or ✓, and keep results with the cases.",
            marks=listed(map(quoted, dict.fromkeys(cell.mark for _, cell in marked))),
        )
        self.doubts.append(Finding(trace.location, message))
        return []

    def _add_results(self, trace: Trace) -> None:
        for run in trace.results:
            if run.status != "passed" and run.message and run.applies:
                message = Message(
                    "the traceability table gives {name} the result {says}",
                    name=quoted(run.name),
                    says=quoted(run.message),
                )
                (self.failures if run.status == "failed" else self.doubts).append(Finding(run.location, message))


def _plain(mark: str) -> str:
    mark = mark.replace("\ufe0f", "").casefold()
    return _SAME_AS.get(mark) or _SAME_AS.get(normalize("NFKC", mark), mark)


def _why_no_links(ours: Sequence[TraceCell], cells: Sequence[TraceCell]) -> Message:
    if ours:
        return Message(
            "this traceability table links nothing: no case has an id such as {name}, with letters and digits",
            name=quoted(ours[0].column),
        )
    return Message(
        "this traceability table links nothing: neither {row} nor {column} is a rule's id. If the spec has such"
        " ids, set `own_ids`.",
        row=quoted(cells[0].row),
        column=quoted(cells[0].column),
    )
