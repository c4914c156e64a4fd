"""One rule, with its cases and its exclusion."""

from dataclasses import dataclass, field
from typing import Literal

from workbench.model import Location
from workbench.spec.decisions import Decision
from workbench.spec.links import Exclusion
from workbench.spec.lock import LockedRule
from workbench.spec.reconciliation import PlacedRule

RuleState = Literal["covered", "uncovered", "suspect", "excluded"]


@dataclass(slots=True)
class RuleCoverage:
    """A frozen rule, with the positions of the cases that are linked to it."""

    rule: LockedRule
    placed: PlacedRule | None
    """Where it stands in the spec, unless it has since been removed."""
    cases: set[int] = field(default_factory=set)
    suspect: set[int] = field(default_factory=set)
    exclusion: Exclusion | None = None
    written: dict[int, Location] = field(default_factory=dict)
    """The links that stand in the team's own files, and where."""
    decisions: dict[int | None, Decision] = field(default_factory=dict)
    """Our record of its links, and under None of its exclusion."""
    outdated: set[int | None] = field(default_factory=set)
    """Those of the decisions that were made for another wording."""

    @property
    def state(self) -> RuleState:
        if None in self.decisions:
            return "suspect" if None in self.outdated else "excluded"
        if self.exclusion:
            return "excluded" if self.rule.was is None else "suspect"
        if self.cases:
            return "covered"
        return "suspect" if self.suspect else "uncovered"
