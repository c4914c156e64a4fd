"""The kind `design`: the structure of a Markdown test design."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal, NamedTuple

from workbench.gates.base import Gate
from workbench.gates.inputs import Input
from workbench.gates.mutation import Expected, Mutant, Mutation
from workbench.gates.planting import JUNK
from workbench.gates.strictness import AnyOrder, CheckedAndCounted, MoreIsLooser
from workbench.model import Blocked, Cause, Outcome, judged
from workbench.model.message import Message
from workbench.model.wording import plural
from workbench.sources.options import Positive
from workbench.sources.selection import Part
from workbench.spec.design.document import audit_design
from workbench.spec.design.profile import ARROW, PROFILES, ColumnNames, DesignProfile, Headings, Wording, overlaid

ROUND_TRIPS = 3


class Designs(Input):
    expected = Message("a Markdown test design with its basic-function table, category tree and allotment table")

    def take(self, part: Part) -> None:
        if not part.document.is_prose or part.selected is not None:
            detail = Message("a design is a whole Markdown file, not data or a selection")
            raise Blocked(Cause.MALFORMED, detail, part.document.location)
        if part.document.is_empty:
            raise Blocked(Cause.EMPTY, Message("the file is empty"), part.document.location)


class DesignTexts(NamedTuple):
    """The text of each design that was checked, and how often a halt may send it back."""

    texts: dict[str, str]
    round_trips: int


class Design(Gate):
    """A test design can be expanded into cases. A defect halts the run until a person mends it."""

    limit = Message("Whether the design is good, or covers the spec, is not checked.")

    in_: Annotated[Designs, CheckedAndCounted]
    profile: Literal["korean", "english"] = "korean"
    round_trips: Annotated[Positive, MoreIsLooser] = ROUND_TRIPS
    headings: Annotated[Headings | None, AnyOrder] = None
    columns: Annotated[ColumnNames | None, AnyOrder] = None
    stages: tuple[str, ...] = ()
    risks: Annotated[tuple[str, ...], AnyOrder] = ()
    platforms: Annotated[tuple[str, ...], AnyOrder] = ()
    tags: Annotated[tuple[str, ...], AnyOrder] = ()
    wording: Annotated[Wording | None, AnyOrder] = None

    def can_use_part_of(self, field: str) -> bool:
        return True

    def check(self) -> Outcome:
        sources, profile = [part.document.source for part in self.in_.parts], self._profile()
        audits = [audit_design(source, profile) for source in sources]
        counts = sum((audit.checked for audit in audits), Counter[str]())
        checked: dict[str, int] = {
            name: counts[name]
            for name in (Message("basic rows"), Message("sub-categories"), Message("leaves"), Message("allotment rows"))
        }
        leaves = Message("{count} leaf" if counts["leaves"] == 1 else "{count} leaves", count=counts["leaves"])
        outcome = judged(
            (defect for audit in audits for defect in audit.defects),
            claim=Message(
                "{rows} and {leaves} can be expanded into cases",
                rows=plural(counts["basic rows"], "basic row"),
                leaves=leaves,
            ),
            checked={Message("files"): len(sources), **checked},
            skipped=sum((audit.skipped for audit in audits), Counter[str]()),
        )
        detail = DesignTexts({source.path: source.text for source in sources}, self.round_trips)
        return replace(outcome, halts=bool(outcome.findings), detail=detail)

    def _profile(self) -> DesignProfile:
        base = PROFILES[self.profile]
        return replace(
            base,
            headings=overlaid(base.headings, self.headings),
            columns=overlaid(base.columns, self.columns),
            stages=self.stages or base.stages,
            risks=self.risks or base.risks,
            platforms=self.platforms or base.platforms,
            tags=self.tags or base.tags,
            wording=overlaid(base.wording, self.wording),
        )

    def mutations(self) -> Iterator[Mutation]:
        source = self.in_.parts[0].document.source
        ends = (leaf.end() for leaf in re.finditer(rf"^[ \t*+-]*?(?:{ARROW}).*", source.text, re.MULTILINE))
        texts = (f"{source.text[:end]} [{JUNK}]{source.text[end:]}" for end in ends)
        ways = (Mutant({source.path: text}, [Expected(source.path, JUNK)]) for text in texts)
        yield Mutation(Message("give a leaf of {path} an unknown tag", path=source.path), ways)
