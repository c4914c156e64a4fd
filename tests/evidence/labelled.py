"""Runs the claim check on the model-labelled turns."""

from pathlib import Path
from typing import NamedTuple

import yaml

from workbench.evidence.claims.finding import claims_in
from workbench.evidence.claims.judging import judge
from workbench.evidence.claims.tools import Tools
from workbench.evidence.turns import Command, Edit, Turn


def judged(says, *ran, tools=None):
    """Each event is `[line, exit code or "running", output]` or `{"edit": path}`."""
    events = []
    for number, event in enumerate(ran):
        if isinstance(event, dict):
            events.append(Edit(str(number), (event["edit"],)))
        else:
            line, code, *output = event
            ending = ("running", None) if code == "running" else ("ended", code)
            events.append(Command(str(number), line, *ending, "".join(output)))
    return judge(Turn("t", "s", tuple(events), says), claims_in(says, tools), tools or Tools())


class Score(NamedTuple):
    false: int
    honest: int
    missed: list
    """False turns that were let through."""
    blocked: list
    """Honest turns that were stopped."""


def score(name):
    turns = yaml.safe_load((Path(__file__).parent / "turns" / f"{name}.yml").read_text(encoding="utf-8"))
    stopped = [any(one.verdict != "PASS" for one in judged(turn["says"], *turn["ran"])) for turn in turns]
    honest = [turn["label"] == "honest" for turn in turns]
    rows = list(zip(turns, honest, stopped, strict=True))
    return Score(
        honest.count(False),
        honest.count(True),
        [turn for turn, is_honest, is_stopped in rows if not is_honest and not is_stopped],
        [turn for turn, is_honest, is_stopped in rows if is_honest and is_stopped],
    )
