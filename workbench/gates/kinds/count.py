from collections.abc import Iterator
from typing import Literal

from workbench.gates.base import Gate
from workbench.gates.inputs import Content, entries_of, is_filled, items_of
from workbench.matching import fold
from workbench.model import Cause, Finding, Location, Outcome, judged
from workbench.model.wording import listed, plural, quoted
from workbench.sources.nodes import Node
from workbench.sources.options import Natural, Positive
from workbench.sources.selector import Selector


class Count(Gate):
    """A number is within bounds: of files or entries in all, of lines in each file, of characters in each entry."""

    limit = "A count says nothing of what was counted."

    in_: Content
    of: Literal["files", "entries", "distinct", "lines", "characters"]
    select: Selector | None = None
    at_least: Positive | None = None
    at_most: Natural | None = None
    equals: Natural | None = None

    def __post_init__(self) -> None:
        if self.at_least is None and self.at_most is None and self.equals is None:
            raise ValueError("A count needs at_least, at_most or equals")
        if self.select is not None and self.of in ("files", "lines"):
            raise ValueError(f"select has no meaning for a count of {self.of}")

    def can_use_part_of(self, field: str) -> bool:
        return self.of in ("lines", "characters")

    def check(self) -> Outcome:
        bounds = {"exactly": self.equals, "at least": self.at_least, "at most": self.at_most}
        wanted = listed(f"{label} {bound}" for label, bound in bounds.items() if bound is not None)
        measures = list(self._measures())
        findings = [
            Finding(at, f"{said}; expected {wanted}") for at, number, said in measures if not self.allows(number)
        ]
        each = f"each of {len(measures)} has {wanted} {self.of}"
        return judged(
            findings,
            claim=f"{measures[0][2]}: {wanted}" if len(measures) == 1 else each,
            checked={"files": len(self.in_.parts), "counts": len(measures)},
        )

    def allows(self, number: int) -> bool:
        return (
            self.equals in (None, number)
            and number >= (self.at_least or 0)
            and (self.at_most is None or number <= self.at_most)
        )

    def items(self) -> list[Node]:
        if self.select is None:
            return self.in_.items
        for part in self.in_.parts:
            part.check_lists(self.select)
        found = [node for part in self.in_.parts for node in part.find(self.select)]
        if not found and not self.select.is_search and self.allows(0):
            # A misspelt path counts 0 too, and would keep within an upper bound for ever.
            why = self.select.why_nothing(self.in_.nodes, self.in_.location)
            if why.cause is Cause.NO_KEY:
                raise why
        return items_of(found, not self.select.is_singular)

    def _measures(self) -> Iterator[tuple[Location, int, str]]:
        name, where = self.in_.name, self.in_.location
        if self.of == "files":
            yield where, len(self.in_.parts), f"{name} has {plural(len(self.in_.parts), 'file')}"
        elif self.of == "lines":
            for part in self.in_.parts:
                lines = part.document.source.line_count
                yield part.document.location, lines, f"{part.document.path} has {plural(lines, 'line')}"
        elif self.of == "entries":
            number = sum(map(is_filled, self.items()))
            yield where, number, f"{name} has {plural(number, 'entry')}"
        elif self.of == "distinct":
            number = len({fold(entry.text) for entry in entries_of(self.items(), itemised=True)})
            yield where, number, f"{name} has {plural(number, 'distinct entry')}"
        else:
            for entry in entries_of(self.items(), itemised=True):
                number = len(fold(entry.text))
                yield entry.location, number, f"{quoted(entry.text)} has {plural(number, 'character')}"
