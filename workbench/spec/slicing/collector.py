"""What the slicer has found so far, and its numbering."""

from bisect import bisect_right
from collections import Counter
from operator import attrgetter, itemgetter

from workbench.spec.slices import Origin, Section, Skipped, Slices, SpecRule
from workbench.spec.slicing.language import is_normative


class Collector:
    def __init__(self) -> None:
        self.sections: list[Section] = []
        self._rules: list[tuple[int, int, int, str, str, Origin]] = []
        self._skipped: list[Skipped] = []
        self.accounted: set[int] = set()

    @property
    def heading(self) -> str:
        return self.sections[-1].heading if self.sections else ""

    def section(self, heading: str, level: int, line: int, end_line: int) -> None:
        self.sections.append(Section(f"R-{len(self.sections) + 1}", heading, level, line))
        self.accounted.update(range(line, end_line + 1))

    def rule(self, text: str, context: str, origin: Origin, line: int, end_line: int) -> None:
        self._rules.append((len(self.sections), line, end_line, text, context, origin))
        self.accounted.update(range(line, end_line + 1))

    def stray(self, text: str, line: int) -> None:
        """A rule that is found after the walk has left its section."""
        section = bisect_right(self.sections, line, key=attrgetter("line"))
        self._rules.append((section, line, line, text, "", "prose"))

    def skip(self, reason: str, line: int, end_line: int) -> None:
        self._skipped.append(Skipped(reason, line, end_line))
        self.accounted.update(range(line, end_line + 1))

    def slices(self) -> Slices:
        counts: Counter[int] = Counter()
        rules = []
        for section, line, end_line, text, context, origin in sorted(self._rules, key=itemgetter(0, 1)):
            counts[section] += 1
            name = f"R-{section}"
            rule_id = f"{name}.{counts[section]}"
            rules.append(SpecRule(rule_id, name, text, context, origin, is_normative(text), line, end_line))
        preamble = [Section("R-0", "", 0, 1)] if counts[0] else []
        return Slices((*preamble, *self.sections), tuple(rules), tuple(sorted(self._skipped, key=attrgetter("line"))))
