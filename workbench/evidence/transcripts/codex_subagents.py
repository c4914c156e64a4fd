"""The rollouts of a Codex session's subagents, which lie beside its own."""

import os
import re

from workbench.evidence.transcripts.draft import Reader
from workbench.evidence.transcripts.records import Malformed, lines
from workbench.evidence.turns import Command, Edit
from workbench.files import kind_of, names_in, open_regular

_HEAD = 4096


def subagent_rollouts(path: str, session: str, agents: list[str]) -> list[str]:
    """Those that a spawn named in `agents`, and those whose first record names the session as its parent."""
    folder, own = os.path.dirname(path), os.path.basename(path)
    endings = tuple(f"-{agent}.jsonl" for agent in agents)
    found = []
    for name in sorted(names_in(folder or ".")):
        other = os.path.join(folder, name)
        is_rollout = name != own and name.endswith(".jsonl") and kind_of(other) == "file"
        if is_rollout and (name.endswith(endings) or _parent_of(other) == session):
            found.append(other)
    return found


def _parent_of(path: str) -> str | None:
    try:
        with open_regular(path) as file:
            named = re.search(rb'"parent_thread_id": ?"([\w-]+)"', file.readline(_HEAD))
    except OSError:
        return None
    return named[1].decode() if named else None


def timed_events(reader: Reader) -> list[tuple[str | None, str, Command | Edit]]:
    """The events of all the turns in the reader's file, each after its turn and its time."""
    drafts = [reader.draft]
    with open_regular(reader.path) as file:
        for number, line in enumerate(lines(file), 1):
            if line.endswith((b"\n", b"}")):  # A subagent may still be writing its last line.
                reader.feed(line, f"line {number} of {os.path.basename(reader.path)}")
            if reader.draft is not drafts[-1]:
                drafts.append(reader.draft)
    reader.begin(None)
    if damage := next((draft.damage for draft in drafts if draft.damage), ""):
        raise Malformed(damage)
    return [(one.id, time, event) for one in drafts for time, event in zip(one.times, one.events, strict=True) if event]
