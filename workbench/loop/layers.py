"""Verifies one candidate, layer by layer."""

import json
import os
import re
import threading
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from workbench.config.load import load_layer
from workbench.config.loop_layers import OUTPUT, PREPARED, CommandLayer, GateLayer, filled
from workbench.config.model import Config
from workbench.config.references import PROJECT
from workbench.engine.engine import Engine, Task
from workbench.engine.overlay import Overlay
from workbench.engine.workspace import Workspace
from workbench.evidence.contracts.output import Output
from workbench.evidence.redaction import redact
from workbench.files import process
from workbench.files.globs import Glob
from workbench.files.staging import Staging
from workbench.loop.items import Item
from workbench.model import Blocked, Verdict

_FEEDBACK_CHARACTERS = 6000


class LayerResult(NamedTuple):
    """What one layer made of a candidate."""

    verdict: Verdict
    details: str = ""
    reads: tuple[str, ...] = ()


def shortened(text: str) -> str:
    text, half = redact(text).strip(), _FEEDBACK_CHARACTERS // 2
    return text if len(text) <= 2 * half else f"{text[:half]}\n[…]\n{text[-half:]}"


def prepared_name(item: Item, prepared: str, *, is_item: bool) -> str:
    """A name that tells the readers its format."""
    path = PurePosixPath(item.path)
    if is_item:
        return f"(item) {path.name}"
    try:
        return f"(prepared) {path.stem}.{'json' if isinstance(json.loads(prepared), dict | list) else 'txt'}"
    except (ValueError, RecursionError):
        return f"(prepared) {path.stem}.{'json' if prepared.lstrip()[:1] in ('{', '[') else 'txt'}"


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


def missing_captures(layer: CommandLayer, item: Item, workspace: Workspace) -> LayerResult | None:
    if layer.replay is None:
        return None
    from workbench.loop.replay.captures import read_exchanges

    try:
        read_exchanges(workspace.source(filled(layer.replay, item.values)))
    except Blocked as error:
        return LayerResult(Verdict.BLOCKED, str(error.missing("")))
    return None


def run_command(
    layer: CommandLayer, item: Item, staging: Staging, workspace: Workspace, cancel: threading.Event | None
) -> LayerResult:
    values = {**item.values, "root": str(staging.root), "output": str(staging.root / item.output)}
    if layer.replay is None:
        return _run(layer, values, staging, cancel)
    from workbench.loop.replay.captures import read_exchanges
    from workbench.loop.replay.server import Replay

    with Replay(read_exchanges(workspace.source(filled(layer.replay, item.values)))) as server:
        ran = _run(layer, {**values, "url": server.url}, staging, cancel)
    if ran.verdict is Verdict.BLOCKED or not (problems := server.problems()):
        return ran
    return LayerResult(Verdict.FAIL, "\n".join((*problems, *ran.details.splitlines()[-3:])))


def _run(layer: CommandLayer, values: dict[str, str], staging: Staging, cancel: threading.Event | None) -> LayerResult:
    environment = {**os.environ, "PWD": str(staging.root), "PYTHONDONTWRITEBYTECODE": "1"}
    if url := values.get("url"):
        environment |= {"WORKBENCH_REPLAY_URL": url, "NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"}
    streams = {name: Output(lambda _: None) for name in ("stdout", "stderr")}
    command = [filled(word, values) for word in layer.command]
    done = process.run(
        command,
        cwd=staging.root,
        timeout=layer.timeout_seconds,
        env=environment,
        on_output=lambda name, data: streams[name].add(data),
        cancel=cancel,
    )
    if done.cancelled:
        raise KeyboardInterrupt
    if done.start_error:
        return LayerResult(Verdict.BLOCKED, f"{command[0]} cannot start: {done.start_error}")
    if done.exit_code == 0:
        return LayerResult(Verdict.PASS)
    how = f"ran longer than {layer.timeout_seconds} s" if done.timed_out else f"ended with exit code {done.exit_code}"
    output = "".join(stream.finish() for stream in streams.values()).replace(f"{staging.root}/", "")
    return LayerResult(Verdict.FAIL, f"It {how}.\n{output}")


def paths_named(words: Iterable[str], item: Item) -> Iterator[str]:
    """What in a command may be a file, a folder or a pattern of the project, also inside a line for a shell."""
    for word in words:
        text = filled(word, {**item.values, "root": "."})
        pieces = {text, *re.split(r"""[\s=;&|<>()'"]+""", text)}
        for piece in pieces | {piece[2:] for piece in pieces if piece.startswith("-")}:
            if piece and "${" not in piece and "\0" not in piece and not piece.startswith(("/", "..")):
                yield os.path.normpath(piece)
                if piece.replace(".", "_").isidentifier():  # As after `python -m`.
                    yield f"{piece.replace('.', '/')}.py"
