"""Could this gate have failed? Plant a violation in memory, run the real gate, and see."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal, NamedTuple

from workbench.config.load import load_config
from workbench.config.model import Config
from workbench.engine.engine import Engine, Task
from workbench.engine.overlay import Overlay
from workbench.gates import Expected, Mutant, Mutation
from workbench.model import Finding, Outcome, Verdict
from workbench.model.message import Message
from workbench.model.wording import listed
from workbench.sources.source import Source

_MOST_WAYS = 8


class Trial(NamedTuple):
    description: str
    held: bool
    """Whether the gate did as it should."""
    observed: str


@dataclass(frozen=True)
class Proof:
    trials: tuple[Trial, ...]
    unsupported: tuple[str, ...] = ()
    """The kinds in the gate that have no mutation."""

    @property
    def status(self) -> Literal["killed", "survived", "unsupported"]:
        if not all(trial.held for trial in self.trials):
            return "survived"
        return "unsupported" if self.unsupported else "killed"

    def to_json(self) -> dict[str, Any]:
        return {"proof": self.status, "mutations": [trial._asdict() for trial in self.trials]}


def prove(engine: Engine, task: Task) -> Proof:
    """Each check of the gate gets its own mutations; under `for_each`, on the first item that it applies to."""
    trials: list[Trial] = []
    unsupported, seen = [], set()
    for planned in engine.plan(task).checks:
        if planned.gate is None or id(planned.check) in seen:
            continue
        seen.add(id(planned.check))
        kind = planned.check.kind
        try:
            if (mutations := planned.gate.mutations()) is None:
                unsupported.append(kind)
                continue
            own = [_try(engine, task, mutation) for mutation in mutations]
        except Exception as error:
            own = [
                Trial(
                    Message("mutate the inputs of {kind}", kind=kind),
                    False,
                    Message("making the mutation failed: {error}", error=repr(error)),
                )
            ]
        trials += own or [
            Trial(Message("make {kind} fail", kind=kind), False, Message("no change to its inputs would do that"))
        ]
    if not seen:
        trials.append(Trial(Message("run the gate"), False, Message("it has no check to run")))
    return Proof(tuple(trials), tuple(unsupported))


def _try(engine: Engine, task: Task, mutation: Mutation) -> Trial:
    misses = []
    for mutant in islice(mutation.ways, _MOST_WAYS):
        outcome = _outcome(engine, task, mutant)
        if (miss := _miss(mutant, outcome)) is None:
            observed = (
                Message("FAIL at {location}", location=outcome.findings[0].location)
                if mutant.expected
                else Message("still PASS, as it should be")
            )
            return Trial(mutation.description, True, observed)
        misses.append(miss)
    return Trial(mutation.description, False, misses[0] if misses else Message("no such change could be made"))


def _outcome(engine: Engine, task: Task, mutant: Mutant) -> Outcome:
    config = engine.config
    path = config.node.source.path
    if isinstance(text := mutant.files.get(path), str) and _has_values_in_place(config):
        config = load_config(Source(path, text))
        task = task._replace(gate=config.gates[task.gate.id])
    # A preview leaves out `after`: a change to a shared file must be seen by this gate, not halt it.
    return Engine(config, Overlay(engine.workspace, mutant.files)).preview(task)


def _has_values_in_place(config: Config) -> bool:
    return any(node.key == "values" for node in config.node.walk())


def _miss(mutant: Mutant, outcome: Outcome) -> str | None:
    """How the outcome differs from what the mutant expects."""
    if not mutant.expected:
        return (
            None
            if outcome.verdict is Verdict.PASS
            else Message("{verdict}, though that text is skipped", verdict=outcome.verdict)
        )
    if outcome.verdict is Verdict.PASS:
        return (
            Message("still PASS; {message}", message=outcome.exempted[0].message)
            if outcome.exempted
            else Message("still PASS")
        )
    if outcome.verdict is not Verdict.FAIL:
        return Message("{verdict}, not FAIL: {reason}", verdict=outcome.verdict, reason=outcome.reason)
    sources = {path: Source(path, text) for path, text in mutant.files.items() if isinstance(text, str)}
    by_start: dict[tuple[str, int, int], list[Finding]] = {}
    for finding in outcome.findings:
        by_start.setdefault(finding.location[:3], []).append(finding)

    def is_found(one: Expected) -> bool:
        findings: Iterable[Finding] = outcome.findings
        if one.path is not None and one.offset is not None:
            findings = by_start.get((one.path, *sources[one.path].position(one.offset)), ())
        return any(one.path in (None, finding.location.path) and one.says in finding.message for finding in findings)

    unseen = [one.says or str(one.path) for one in mutant.expected if not is_found(one)]
    return Message("FAIL, but not for {faults}", faults=listed(unseen)) if unseen else None
