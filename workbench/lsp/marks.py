"""What the gates have to say about each open file, in the workbench's own terms."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from workbench.engine.engine import Engine, Task
from workbench.model import Cause, Finding, Location, Missing, Result, Verdict
from workbench.model.message import Message
from workbench.reports.remedies import remedy
from workbench.sources.formats import formats_for

_MARKUP = re.compile(r'[*_~`<>\[\]{}"\n]')
"""A match that holds any of these may begin inside markup and end outside it."""
_NEEDS_NO_ESCAPE = re.compile(r"\w[\w ./’-]*")


class Mark(NamedTuple):
    level: Literal["finding", "advice", "not checked"]
    location: Location
    gate: str
    text: str
    finding: Finding | None = None


class MarkFinder:
    """Lives on the engine's thread."""

    def __init__(self) -> None:
        self._of_blocked: dict[Task, tuple[Result, list[Mark]]] = {}

    def forget(self) -> None:
        """Call it when a file is opened: a gate that is held back does not notice new files by itself."""
        self._of_blocked.clear()

    def marks(self, engine: Engine) -> Iterator[Mark]:
        for task in engine.tasks().values():
            result = engine.result(task)
            outcome = result.outcome
            for finding in outcome.findings:
                yield Mark("finding", finding.location, result.gate, finding.message, finding)
            for finding in outcome.advice:
                yield Mark("advice", finding.location, result.gate, finding.message, finding)
            if result.verdict is Verdict.UNPROVEN and not outcome.findings:
                text = Message("UNPROVEN: {reason}", reason=outcome.reason)
                yield Mark("not checked", task.gate.node.location, result.gate, text)
            if outcome.missing:
                known = self._of_blocked.get(task)
                if known is None or known[0] is not result:
                    known = self._of_blocked[task] = result, _blocked(engine, task, result)
                yield from known[1]


def _blocked(engine: Engine, task: Task, result: Result) -> list[Mark]:
    """At each missing input, at the gate, and at the top of each other file that goes unchecked."""
    missing = result.outcome.missing
    places = [(one.location, _why_blocked(result, one)) for one in missing if one.location]
    if result.verdict is Verdict.BLOCKED:
        others = [task.gate.node.location, *map(Location, _files_read(engine, task, result))]
        named, text = {place.path for place, _ in places}, _why_blocked(result, missing[0])
        places += [(place, text) for place in others if place.path not in named]
    return [Mark("not checked", place, result.gate, text) for place, text in places]


def _files_read(engine: Engine, task: Task, result: Result) -> list[str]:
    is_held = any(one.cause in (Cause.DEFERRED, Cause.HALTED) for one in result.outcome.missing)
    if is_held and engine.is_large:
        return []  # Its files are known only by running it, which would hold up typing.
    return engine.files_read(task)


def _why_blocked(result: Result, missing: Missing) -> str:
    return Message(
        'BLOCKED: "{gate}" could not check. {problem} {remedy}',
        gate=result.title or result.gate,
        problem=str(missing) + ("" if missing.detail.endswith(".") else "."),
        remedy=remedy(missing),
    )


def replacements(finding: Finding, typed: str) -> list[str]:
    """What may be written over a finding's text, if that can be done without breaking the file's syntax."""
    if not finding.use or _MARKUP.search(typed):
        return []
    is_prose = any(one.is_prose for one in formats_for(finding.location.path))
    # "A or B" may be a choice or one phrase, which only the author can tell.
    choices = dict.fromkeys((*finding.use.split(" or "), finding.use))
    safe = [use for use in choices if use and (is_prose or _NEEDS_NO_ESCAPE.fullmatch(use))]
    is_capitalised = typed[:1].isupper() and typed[1:].islower()
    return [use.capitalize() if is_capitalised and use.islower() else use for use in safe]
