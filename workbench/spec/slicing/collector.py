"""What a walk over a spec has found so far, and its numbering."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from workbench.matching import Regex
from workbench.model import Finding
from workbench.sources.outlines.formatting import Target
from workbench.sources.source import Source
from workbench.spec.slices import Origin, Section, Skipped, Slices, SpecRule
from workbench.spec.slicing import meaning, metadata, targets
from workbench.spec.slicing.language import binds_in_code, is_normative, tidy
from workbench.spec.slicing.statements import Exhibit, Statement, shortened

_OPTIONAL = ("label", "metadata")
_NO_BODY = ("code", "comment", "markup", "link-definition", "empty-row", "header-or-footer", "deleted")
_FORMULA = re.compile(r"\$\$.*\$\$")


@dataclass(frozen=True)
class Draft:
    """One file's statements, before they have ids."""

    source: Source
    sections: list[Section]
    statements: list[Statement]
    skipped: list[Skipped]
    faults: tuple[Finding, ...] = ()
    unmarked: Mapping[str, str] = field(default_factory=dict)
    uncounted: Sequence[tuple[str, int]] = ()

    def slices(self) -> Slices:
        counts: Counter[int] = Counter()
        rules, optional, skipped = [], [], list(self.skipped)
        for one in self.statements:
            if one.skipped_as:
                skipped.append(Skipped(one.skipped_as, one.line, one.end_line))
                if one.skipped_as in _OPTIONAL:
                    optional.append(_rule("", one))
            else:
                counts[one.section] += not one.own_id
                rules.append(_rule(one.own_id or f"R-{one.section}.{counts[one.section]}", one))
        preamble = [Section("R-0", "", 0, 1)] if 0 in counts else []
        skipped = sorted(dict.fromkeys(skipped), key=attrgetter("line"))
        sections = (*preamble, *self.sections)
        return Slices(
            sections, tuple(rules), tuple(skipped), tuple(optional), self.faults, self.unmarked, self.uncounted
        )


def _rule(name: str, one: Statement) -> SpecRule:
    return SpecRule(
        id=name,
        section=f"R-{one.section}",
        text=one.text,
        context=one.context,
        origin=one.origin,
        normative=is_normative(one.text),
        line=one.line,
        end_line=one.end_line,
        lead_in=one.lead_in,
        mark=one.mark,
        formula=one.formula,
        title=shortened(one.title),
        targets=one.targets,
        has_own_id=bool(one.own_id),
        cut_from=one.cut_from,
    )


class Collector:
    def __init__(self, source: Source, own_ids: Regex | None) -> None:
        self.source = source
        self.own_ids = own_ids
        self.sections: list[Section] = []
        self.accounted: set[int] = set()
        self.marks: list[str] = []
        """The step number and check box of each list item that the walk is in."""
        self.title = ""
        """The titles, other than headings, that stand over the statements to come."""
        self._heading_targets: dict[int, tuple[str, ...]] = {}
        self._images: list[Exhibit] = []
        self._statements: list[Statement] = []
        self._skipped: list[Skipped] = []
        self._code: list[Exhibit] = []
        self._block = 0
        self._with_body: set[int] = set()

    @property
    def heading(self) -> str:
        return self.sections[-1].heading if self.sections else ""

    def section(self, heading: str, level: int, line: int, end_line: int) -> None:
        self.sections.append(Section(f"R-{len(self.sections) + 1}", heading, level, line))
        self.accounted.update(range(line, end_line + 1))

    def link_heading(self, links: Iterable[Target]) -> None:
        """These are in the last heading."""
        if addresses := targets.addresses(links):
            self._heading_targets[len(self.sections)] = addresses

    def add_title(self, text: str) -> None:
        self.title = metadata.with_title(self.title, text)

    def images(self, shown: Iterable[Target]) -> None:
        """Images that stand in no statement's text."""
        self._images += [
            Exhibit(address, len(self.sections), self.next_block()) for address in targets.addresses(shown)
        ]

    def next_block(self) -> int:
        """Begin a paragraph, an item or a row, and give its number."""
        self._block += 1
        return self._block

    def rule(self, text: str, context: str, origin: Origin, line: int, end_line: int, mark: str = "") -> Statement:
        found = Statement(text, context, origin, line, end_line, len(self.sections), self._block, len(self.marks))
        found.mark = " ".join(filter(None, (*self.marks, mark)))
        found.title = self.title
        if _FORMULA.fullmatch(text):
            self._code.append(Exhibit(text, len(self.sections), self._block))
        self._statements.append(found)
        self.accounted.update(range(line, end_line + 1))
        return found

    def stray(self, text: str, line: int) -> None:
        """A rule that is found after the walk has left its section."""
        self.next_block()
        self.rule(text, "", "prose", line, line).section = bisect_right(self.sections, line, key=attrgetter("line"))

    def code(self, text: str, line: int, end_line: int, first: int) -> None:
        """A block of code, whose text begins on the line `first`."""
        self.skip("code", line, end_line)
        self._code.append(Exhibit(tidy(text), len(self.sections), self.next_block()))
        for number, typed in enumerate(text.split("\n"), first):
            if binds_in_code(typed):
                self.next_block()
                at = min(number, end_line)
                self.rule(tidy(typed), "code", "prose", at, at).is_in_code = True

    def skip(self, reason: str, line: int, end_line: int) -> None:
        self._skipped.append(Skipped(reason, line, end_line))
        if reason not in _NO_BODY:
            self._with_body.add(len(self.sections))
        self.accounted.update(range(line, end_line + 1))

    def draft(self) -> Draft:
        statements = self._statements + meaning.bare_headings(self.sections, self._statements, self._with_body)
        statements.sort(key=attrgetter("section", "line"))
        metadata.mark_metadata(self.sections, statements)
        meaning.nest_typed_bullets(statements)
        meaning.attach_code(statements, self._code)
        meaning.attach_lead_ins(statements)
        meaning.attach_images(statements, self._images)
        if self._heading_targets or any(one.targets for one in statements):
            targets.inherit(self.sections, statements, self._heading_targets)
        return Draft(self.source, self.sections, statements, self._skipped)
