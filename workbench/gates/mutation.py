"""Violations to plant in a gate's inputs, in memory, to show that the gate can go red."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

NewTexts = Mapping[str, str | bytes | None]
"""The new text of each changed file, or its bytes if it is binary; None deletes it."""


class Expected(NamedTuple):
    """A finding that must come. What is left out may be anything."""

    path: str | None = None
    says: str = ""
    """A part of its message."""
    offset: int | None = None
    """Where it begins, in characters of the mutated file."""


class Mutant(NamedTuple):
    files: NewTexts
    expected: Sequence[Expected]
    """The findings that must come. With none, the gate must still pass."""


class Mutation(NamedTuple):
    description: str
    ways: Iterable[Mutant]
    """Ways to make the one change, best first. One may break the file instead; any that works is enough."""
