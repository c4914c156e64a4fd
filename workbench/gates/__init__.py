"""Gate kinds: resolved inputs in, an outcome out.

The names below are what a plug-in kind is written with; see `docs/extending.md`.
"""

from workbench.gates.base import Gate
from workbench.gates.inputs import Content, Entries, Entry
from workbench.gates.mutation import Expected, Mutant, Mutation
from workbench.gates.planting import changed
from workbench.gates.strictness import (
    AnyOrder,
    Checked,
    CheckedAndCounted,
    Fields,
    MoreIsLooser,
    MoreIsStricter,
    NoEffect,
    Ranked,
    Searched,
    SetIsStricter,
    ShorterIsStricter,
    Tried,
    UnsetIsStricter,
)
from workbench.model import Finding, Location, Outcome, judged
from workbench.sources.edits import REMOVE

__all__ = [
    "REMOVE",
    "AnyOrder",
    "Checked",
    "CheckedAndCounted",
    "Content",
    "Entries",
    "Entry",
    "Expected",
    "Fields",
    "Finding",
    "Gate",
    "Location",
    "MoreIsLooser",
    "MoreIsStricter",
    "Mutant",
    "Mutation",
    "NoEffect",
    "Outcome",
    "Ranked",
    "Searched",
    "SetIsStricter",
    "ShorterIsStricter",
    "Tried",
    "UnsetIsStricter",
    "changed",
    "judged",
]
