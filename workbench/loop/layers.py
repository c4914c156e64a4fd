"""Runs one layer on one candidate."""

import os
import re
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from workbench.config.load import load_layer
from workbench.config.loop_layers import OUTPUT, PREPARED, CommandLayer, GateLayer, filled
from workbench.config.model import Config
from workbench.config.references import PROJECT
from workbench.engine.engine import Engine, Task
from workbench.engine.overlay import Overlay
from workbench.engine.workspace import Workspace
from workbench.evidence.contracts.output import Output
from workbench.files import process
from workbench.files.globs import Glob
from workbench.files.staging import Staging
from workbench.loop.feedback import cause_in, without_noise
from workbench.loop.items import Item
from workbench.model import Blocked, Verdict

if TYPE_CHECKING:
    from workbench.loop.replay.exchange import Exchange

NOT_CHECKED = "Not checked:"
"""Begins a line in which a command that passes says what it left out."""


class LayerResult(NamedTuple):
    """What one layer made of a candidate."""

    verdict: Verdict
    details: str = ""
    reads: tuple[str, ...] = ()
    said: str | None = None
    """The part of `details` in which to look for the cause first."""
    unchecked: tuple[str, ...] = ()

    @property
    def cause(self) -> str:
        return cause_in(self.said or "") or cause_in(self.details)


def prepared_name(item: Item, prepared: str, *, is_item: bool) -> str:
    """A name that tells the readers its format."""
    path = PurePosixPath(item.path)
    if is_item:
        return f"(item) {path.name}"
    return f"(prepared) {path.stem}.{'json' if prepared.lstrip().startswith(('{', '[')) else 'txt'}"


class GateRun:
    """A gate layer for one item. It sees the project's files, the prepared item and the candidate, in memory."""

    def __init__(
        self, config: Config, workspace: Workspace, layer: GateLayer, item: Item, prepared: tuple[str, str]
    ) -> None:
        self._workspace = workspace
        self._files = dict([prepared])
        self._output = f"(output) {PurePosixPath(item.output).name}"
        names = {OUTPUT: Glob.escape(self._output), PREPARED: Glob.escape(prepared[0])}
        values = {**item.values, "output": names[OUTPUT]}
        self._config = load_layer(config, layer, names, lambda text: filled(text, values))
        self._task = Task(PROJECT, self._config.gates[layer.id])

    def _engine(self, text: str) -> Engine:
        return Engine(self._config, Overlay(self._workspace, {**self._files, self._output: text}))

    def missing_inputs(self) -> LayerResult | None:
        """What the layer lacks whatever the candidate is, so that no attempt is spent on it."""
        plan = self._engine("x").plan(self._task)
        missing = [one for planned in plan.checks for one in planned.missing if one.path != self._output]
        return LayerResult(Verdict.BLOCKED, "\n".join(f"{one.input}: {one}" for one in missing)) if missing else None

    def check(self, text: str) -> LayerResult:
        engine = self._engine(text)
        outcome = engine.result(self._task).outcome
        reads = tuple(path for path in engine.workspace.paths_read() if path not in (*self._files, self._output))
        lines = [f"{one.location}: {one.message}" for one in outcome.findings] + [str(each) for each in outcome.missing]
        # A candidate that does not parse, or has nothing to check, is the generator's to mend.
        in_output = [one.path == self._output or one.input == OUTPUT for one in outcome.missing]
        is_its_fault = bool(in_output) and all(in_output)
        return LayerResult(Verdict.FAIL if is_its_fault else outcome.verdict, "\n".join(lines) or outcome.reason, reads)


def captured(layer: CommandLayer, item: Item, workspace: Workspace) -> "list[Exchange]":
    """The exchanges that a layer replays for an item, or `Blocked`."""
    if layer.replay is None:
        return []
    from workbench.loop.replay.captures import read_exchanges

    return read_exchanges(workspace.source(filled(layer.replay, item.values)))


def idle_pins(layer: CommandLayer, items: Iterable[Item], workspace: Workspace) -> list[str]:
    """The pins that select nothing in the capture of any item, and so could never fail."""
    from workbench.loop.replay.exchange import pinned

    idle = list(layer.pin)
    for item in items:
        if not idle:
            break
        with suppress(Blocked):
            requests = [exchange.request for exchange in captured(layer, item, workspace)]
            idle = [pin for pin in idle if not any(pinned(request, pin) for request in requests)]
    return list(map(str, idle))


class CommandRun(NamedTuple):
    """A command layer for one item."""

    layer: CommandLayer
    item: Item
    exchanges: "list[Exchange]"
    environment: dict[str, str]
    cancel: threading.Event

    def check(self, staging: Staging) -> LayerResult:
        layer = self.layer
        if layer.replay is None:
            return self._run(staging, None)
        from workbench.loop.replay.exchange import Strictness
        from workbench.loop.replay.server import Replay

        with Replay(self.exchanges, Strictness(layer.pin, layer.once, layer.allow)) as server:
            ran = self._run(staging, server.url)
        if ran.verdict is Verdict.BLOCKED or not (problems := server.problems()):
            return ran
        return LayerResult(Verdict.FAIL, "\n".join((*problems, *ran.details.splitlines()[-3:])), said=problems[0])

    def _run(self, staging: Staging, url: str | None) -> LayerResult:
        layer, environment = self.layer, staging.environment(self.environment)
        values = {**self.item.values, "root": str(staging.root), "output": str(staging.root / self.item.output)}
        if url:
            values["url"] = url
            environment |= {"WORKBENCH_REPLAY_URL": url, "NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"}
        unchecked: list[str] = []
        streams = {name: Output(lambda line: unchecked.extend(_unchecked_in(line))) for name in ("stdout", "stderr")}
        command = [filled(staging.redirected(word), values) for word in layer.command]
        done = process.run(
            command,
            cwd=staging.root,
            timeout=layer.timeout_seconds,
            env=environment,
            on_output=lambda name, data: streams[name].add(data),
            cancel=self.cancel,
        )
        if done.cancelled:
            raise KeyboardInterrupt
        if done.start_error:
            return LayerResult(Verdict.BLOCKED, f"{command[0]} cannot start: {done.start_error}")
        output = "".join(stream.finish() for stream in streams.values())
        if done.exit_code == 0:
            return LayerResult(Verdict.PASS, unchecked=tuple(dict.fromkeys(unchecked)))
        output = without_noise(output.replace(f"file://{staging.root}/", "").replace(f"{staging.root}/", ""))
        if done.timed_out:
            return LayerResult(Verdict.FAIL, f"It ran longer than {layer.timeout_seconds} s.\n{output}", said=output)
        ended = f"It ended with exit code {done.exit_code}."
        if done.exit_code == layer.blocked_exit_code:
            return LayerResult(Verdict.BLOCKED, output.strip() or ended)
        return LayerResult(Verdict.FAIL, f"{ended}\n{output}", said=output)


def _unchecked_in(line: str) -> list[str]:
    if NOT_CHECKED not in line:
        return []
    before, _, what = without_noise(line).partition(NOT_CHECKED)
    return [] if before.strip() else [what.strip()]


def paths_named(words: Iterable[str], item: Item) -> Iterator[str]:
    """What in a command may be a file, a folder or a pattern of the project, also inside a line for a shell."""
    for word in words:
        text = filled(word, {**item.values, "root": ".", "python": ""})
        pieces = {text, *re.split(r"""[\s=;&|<>()'"]+""", text)}
        for piece in pieces | {piece[2:] for piece in pieces if piece.startswith("-")}:
            if piece and "${" not in piece and "\0" not in piece and not piece.startswith(("/", "..")):
                yield os.path.normpath(piece)
                if piece.replace(".", "_").isidentifier():  # As after `python -m`.
                    yield f"{piece.replace('.', '/')}.py"
