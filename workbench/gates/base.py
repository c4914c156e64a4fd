"""What every gate kind is."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, dataclass_transform

from workbench.gates.inputs import Input
from workbench.gates.mutation import Mutation
from workbench.model import Outcome


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Gate:
    """A kind declares its inputs and options as annotated fields, and implements `check`.

    `check` runs only when every input is there and not empty. `__post_init__` may refuse a combination
    of options with `ValueError`; it also runs on loading, before values are known, so it should only
    ask which options are set.
    """

    limit: ClassVar[str] = ""
    """What a PASS of this kind does not claim."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True, eq=False, repr=False)(cls)

    def check(self) -> Outcome:
        raise NotImplementedError

    def mutations(self) -> Iterable[Mutation] | None:
        """Violations that `workbench prove` should plant. None means that it has none."""
        return None

    def can_use_part_of(self, field: str) -> bool:
        """Whether a finding stands although some files of this input could not be read.

        The gate then runs on the rest. It may FAIL; anything else becomes BLOCKED.
        """
        return False

    def compared_entries(self, given: Input) -> dict[str, list[str]]:
        """What `workbench diff` holds against the earlier version of one of the gate's inputs, in named groups."""
        return given.compared_entries()
