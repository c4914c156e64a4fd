"""What an agent did in one turn, whichever host recorded it.

A hook process has a tenth of a second, so the modules on its path import little: no dataclasses, for one.
"""

from typing import Literal, NamedTuple

CommandState = Literal["ended", "running", "unknown", "refused"]
"""`unknown`: it ran, and no structural record has its exit code. `refused`: it was denied, and never started."""

OUTPUT_KEPT = 4000
"""How many characters are kept from the end of a command's output, where runners print their summary."""


class Command(NamedTuple):
    id: str
    line: str
    """The shell line, as the agent wrote it."""
    state: CommandState
    exit_code: int | None = None
    """Only ever from a structural record, never from the output."""
    output: str = ""
    lenient: bool = False
    """Whether the host only said "success", which Claude Code also says for exit 1 from grep, diff or test."""
    broke_off: bool = False
    """Whether it has no exit code because it was stopped or failed, and not because the host records none."""


class Edit(NamedTuple):
    """A change through an editing tool. Changes by shell commands are found by reading their lines."""

    id: str
    paths: tuple[str, ...]


class Report(NamedTuple):
    """What a subagent told the agent."""

    place: int
    """How many of the turn's events came before it."""
    text: str


class Turn(NamedTuple):
    id: str | None
    session: str | None
    events: tuple[Command | Edit, ...]
    """In the order in which they began."""
    answer: str
    """The turn's final message."""
    damage: str = ""
    """Why the record of this turn cannot be trusted to be whole, if it cannot."""
    late_exit_codes: tuple[tuple[str, int], ...] = ()
    """Of background commands that an earlier turn began and that ended in this one, by id."""
    heard_from_background: bool = False
    """Whether the host told the agent that a background command or a subagent has ended."""
    offset: int | None = None
    """The byte of its transcript at which it begins, where it was read by itself."""
    reports: tuple[Report, ...] = ()
    """Of subagents whose commands are not on record. Where they are, a subagent's word counts for nothing."""

    def settled(self, earlier: "Events") -> "Events":
        """The events of earlier turns, with what this turn learnt of their ends."""
        codes = dict(self.late_exit_codes)
        return tuple(
            event._replace(state="ended", exit_code=codes[event.id])
            if event.id in codes and isinstance(event, Command) and event.state == "running"
            else event
            for event in earlier
        )

    def added_to(self, earlier: "Events") -> "Events":
        """The events that the next turn may look back on. What cannot be read may have been an edit."""
        return () if self.damage else (*self.settled(earlier), *self.events)[-_EARLIER_KEPT:]


Events = tuple[Command | Edit, ...]
_EARLIER_KEPT = 400
"""How many events of a session's earlier turns are searched for a run."""
