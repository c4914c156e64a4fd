"""Prepares one item, and takes a candidate through the layers that apply to it."""

from collections.abc import Iterator
from functools import cached_property, partial

from workbench.config.loop import Program
from workbench.config.loop_layers import GateLayer, Layer, filled
from workbench.evidence.redaction import redact
from workbench.files import process
from workbench.files.staging import Staging
from workbench.gates.inputs import items_of
from workbench.loop.context import Contaminated, RunContext
from workbench.loop.feedback import cause_in, shortened, without_noise
from workbench.loop.generating.asking import told
from workbench.loop.items import Item
from workbench.loop.layers import CommandRun, GateRun, LayerResult, captured, prepared_name
from workbench.loop.outputs import Contents
from workbench.loop.state import Attempt
from workbench.model import Blocked, Cause, Location, Verdict
from workbench.sources import limits
from workbench.sources.decoding import decode
from workbench.sources.document import Document, values_under
from workbench.sources.formats import format_of
from workbench.sources.source import Source


def run_in_project(
    context: RunContext, program: Program, values: dict[str, str], stdin: bytes
) -> tuple[bytes, LayerResult]:
    """What `prepare` or `draft` printed, and whether it ended well."""
    root = context.view.project.root
    command = [filled(word, {**values, "root": str(root)}) for word in program.command]
    run = partial(process.run, command, cwd=root, timeout=program.timeout_seconds, stdin=stdin, cancel=context.cancel)
    done = context.run(partial(run, env=context.environment | told(values), keep=limits.FILE_BYTES))
    if done.start_error:
        return b"", LayerResult(Verdict.BLOCKED, f"{command[0]} cannot start: {done.start_error}")
    if done.exit_code == 0 and not done.stdout_truncated:
        return done.stdout, LayerResult(Verdict.PASS)
    said = without_noise(done.stderr.decode(errors="replace").replace(f"{root}/", ""))
    ended = f"It ended with exit code {done.exit_code}." if done.exit_code else "It printed too much."
    ended = f"It ran longer than {program.timeout_seconds} s." if done.timed_out else ended
    return b"", LayerResult(Verdict.FAIL, f"{ended}\n{said}", said=said)


def as_attempt(layer: str, found: LayerResult) -> Attempt:
    verdict = Verdict.FAIL if found.verdict is Verdict.FAIL else Verdict.BLOCKED
    return Attempt(verdict, layer, shortened(found.details), cause=found.cause)


class ItemChecks:
    def __init__(self, context: RunContext, item: Item) -> None:
        """Raises `Blocked` if the item cannot be prepared."""
        self._context = context
        self._view = context.view
        self.item = item
        self.prepared = self._prepare()
        self._name = prepared_name(item, self.prepared, is_item=self._view.prepare is None)
        layers = self._view.config.layers
        self.skipped = tuple(layer.id for layer in layers if not self._applies(layer))
        self.runs: dict[str, GateRun | CommandRun] = {}
        self.reads: set[str] = set()
        """The files that gate layers have read."""
        self.unchecked: tuple[tuple[str, str], ...] = ()
        """What each layer said that it left out, of the last candidate."""

    def _prepare(self) -> str:
        item, workspace = self.item, self._view.workspace
        text = workspace.source(item.path).text
        if program := self._view.prepare:
            try:
                printed, ended = run_in_project(self._context, program, item.values, workspace.data(item.path))
            except Contaminated as error:
                raise Blocked(Cause.CRASHED, f"prepare is contaminated: {error}") from None
            if ended.verdict is not Verdict.PASS:
                raise Blocked(Cause.CRASHED, f"prepare failed. {ended.details}")
            text = decode(item.path, printed).text
        if not text.strip():
            raise Blocked(Cause.EMPTY, "there is nothing in it to generate from", Location(item.path))
        return text

    @cached_property
    def _document(self) -> Document:
        return Document(Source(self._name, self.prepared), format_of(self._name, lambda: self.prepared))

    def _applies(self, layer: Layer) -> bool:
        if layer.when is None:
            return True
        roots = self._document.roots
        if not any(isinstance(root.data, dict | list) for root in roots) or self._document.format.is_prose:
            detail = f"`when` of the layer {layer.id} needs an item with fields, such as JSON. `prepare` can make one"
            raise Blocked(Cause.MALFORMED, detail, Location(self.item.path))
        return any(layer.when.holds(root.data) for root in roots)

    def unsupported(self) -> tuple[str, ...]:
        if (selector := self._view.options.unsupported) is None:
            return ()
        nodes = items_of(selector.in_document(self._document), True)
        features = (" ".join(value.text for value in values_under([node])) for node in nodes)
        return tuple(map(redact, filter(None, features)))

    def missing_inputs(self) -> Iterator[Attempt]:
        """Set the layers up, and yield what they lack whatever the candidate is."""
        context, view = self._context, self._view
        if len(self.skipped) == len(view.config.layers):
            yield Attempt(Verdict.BLOCKED, "when", "No layer applies to this item, so nothing would be checked.")
        for pattern in view.idle_depends:
            yield Attempt(Verdict.BLOCKED, "depends", f"{pattern} matches no file, so no change would be noticed.")
        for name, pin in view.idle_pins:
            yield Attempt(Verdict.BLOCKED, name, f"The pin {pin} selects nothing in the capture of any item.")
        for layer in (one for one in view.config.layers if one.id not in self.skipped):
            if isinstance(layer, GateLayer):
                gate = GateRun(view.config, view.workspace, layer, self.item, (self._name, self.prepared))
                self.runs[layer.id] = gate
                if missing := gate.missing_inputs():
                    yield as_attempt(layer.id, missing)
                continue
            try:
                exchanges = captured(layer, self.item, view.workspace)
                self.runs[layer.id] = CommandRun(layer, self.item, exchanges, context.environment, context.cancel)
            except Blocked as error:
                missing_capture = str(error.missing(""))
                yield Attempt(Verdict.BLOCKED, layer.id, missing_capture, cause=cause_in(error.detail))

    def verify(self, data: bytes, beside: Contents) -> Attempt:
        """Run the layers in order until one does not pass. `beside` holds the other outputs that the candidate uses."""
        self.unchecked = ()
        with self._context.outputs.staging() as staging:
            if staging:
                staging.try_out({**beside, self.item.output: data})
            for name, run in self.runs.items():
                if isinstance(run, GateRun):
                    found = run.check(decode(self.item.output, data).text)
                    self.reads.update(found.reads)
                else:
                    assert staging is not None
                    found = self._in_staging(run, staging, data)
                if found.verdict is not Verdict.PASS:
                    return as_attempt(name, found)
                self.unchecked += tuple((name, what) for what in found.unchecked)
        return Attempt(Verdict.PASS)

    def _in_staging(self, run: CommandRun, staging: Staging, data: bytes) -> LayerResult:
        found = self._context.run(partial(run.check, staging))
        if found.verdict is Verdict.PASS and not staging.holds(self.item.output, data):
            why = "The output was changed while it was being checked, so it was not what passed."
            return LayerResult(Verdict.FAIL, why)
        return found
