"""Turns with their claims judged, from a transcript or from what the hooks recorded."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from workbench.evidence import Json
from workbench.evidence.claims.finding import claims_in
from workbench.evidence.claims.judging import judge
from workbench.evidence.claims.model import command_json
from workbench.evidence.claims.tools import Tools
from workbench.evidence.hooks.events import events_of
from workbench.evidence.transcripts.reading import UnreadableTranscript, read_turns
from workbench.evidence.turns import Command, Edit, Events
from workbench.files.disk import real_path
from workbench.files.journal import Journal
from workbench.model import WorkbenchError

SCHEMA = 1
MOST_COMMANDS = 200
"""How many of a turn's last commands are listed. All of them are judged."""


def audit(path: str, tools: Tools) -> Iterator[Json]:
    try:
        earlier: Events = ()
        for turn in read_turns(path):
            judgements = judge(turn, claims_in(turn.answer, tools), tools, partial(tuple, earlier))
            claims, blocks = [one.to_json() for one in judgements], any(one.blocks for one in judgements)
            yield {"id": turn.id, "claims": claims, "blocks": blocks, "damage": turn.damage, **_commands(turn.events)}
            earlier = turn.added_to(earlier)
    except UnreadableTranscript as error:
        raise WorkbenchError(str(error)) from None


def _commands(events: tuple[Command | Edit, ...] | list[Command | Edit]) -> Json:
    commands = [event for event in events if isinstance(event, Command)]
    shortened = (command._replace(line=command.line[:2000]) for command in commands[-MOST_COMMANDS:])
    listed = [command_json(command, output=False) for command in shortened]
    return {"commands": listed, "command_count": len(commands)}


def recorded_turn(path: str, root: Path) -> Json | None:
    """A turn that the hooks saw in this project, as its last Stop left it."""
    with suppress(WorkbenchError, TypeError, LookupError):
        records, _ = Journal(path).read()
        if any(record.get("cwd") and real_path(record["cwd"]).is_relative_to(root) for record in records):
            last = next((record for record in reversed(records) if "claims" in record), None)
            state = "running"
            if last is not None:
                state = "sent back" if last["blocked"] else "ended"
            about = {"id": records[0]["turn"], "host": records[0]["host"], "state": state, "damage": ""}
            return {**about, "claims": last["claims"] if last else [], **_commands(events_of(records))}
    return None
