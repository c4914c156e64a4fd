"""What a kind can say of itself to the features that are built on gates: the token lab, the grids and the loop."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, NamedTuple

from workbench.gates.inputs import Entry, Input
from workbench.model import Location


class Example(NamedTuple):
    """A sentence that a gate tries tokens on."""

    text: str
    location: Location
    group: str = "example"


class Declaration(NamedTuple):
    """A rule as one gate sees it, with the tokens or the other keys that enforce it."""

    name: str
    location: Location
    tokens: list[Entry]
    other_means: list[str]


class UsesTokens:
    """A kind whose inputs the token lab and the token grid show."""

    searches: ClassVar[bool] = False
    """Whether it searches with a token list, which is its input `tokens`."""
    contains: ClassVar[tuple[str, str] | None] = None
    """The names of two inputs, if it checks that the first list has every entry of the second."""

    @classmethod
    def examples_in(cls, inputs: Mapping[str, Input]) -> Iterable[Example]:
        """The sentences among these inputs. They are wanted even while a missing input blocks the gate."""
        return ()

    def declarations(self) -> Iterable[Declaration]:
        return ()


class CoversSpec:
    """A kind with a grid of rules and cases, whose input `spec` is frozen into the lock file `rules`."""


class FindsNames:
    """A kind that looks for names. As a layer of a loop it matches whole words, unless it is given `match`."""
