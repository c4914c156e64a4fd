"""Takes one item from its text to a verified candidate, or to the reason why there is none."""

import os
import threading
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from workbench.config.loop_layers import CommandLayer, GateLayer, filled
from workbench.evidence.redaction import redact
from workbench.files import process
from workbench.files.staging import Staging
from workbench.gates.inputs import items_of
from workbench.loop.generating.asking import generate
from workbench.loop.items import Item, digest
from workbench.loop.layers import GateRun, LayerResult, missing_captures, prepared_name, run_command, shortened
from workbench.loop.state import Attempt, ItemRecord, Verification
from workbench.loop.status import LoopView
from workbench.model import Blocked, Cause, Location, Verdict
from workbench.model.wording import listed, plural
from workbench.sources import limits
from workbench.sources.decoding import decode
from workbench.sources.document import Document, values_under
from workbench.sources.formats import format_of
from workbench.sources.source import Source


class RunContext(NamedTuple):
    """What the items of one run share."""

    view: LoopView
    staging: Staging | None
    """None if no layer runs a command."""
    project_changes: Callable[[], list[str]]
    """The paths of the project that have changed since it was last asked."""
    say: Callable[[str], None]
    cancel: threading.Event | None


class ItemResult(NamedTuple):
    record: ItemRecord
    verification: Verification | None = None
    data: bytes = b""


class ItemRun:
    def __init__(self, context: RunContext, item: Item, earlier: ItemRecord) -> None:
        self.context = context
        self.view = context.view
        self.item = item
        self.record = replace(earlier, inputs=self.view.inputs(item), attempts=())
        self.gates: dict[str, GateRun] = {}
        self.reads: set[str] = set()

    def run(self, existing: bytes | None = None) -> ItemResult:
        """With `existing`, verify that and generate nothing."""
        try:
            prepared = self._prepare()
            for name, missing in self._missing_inputs(prepared):
                return self._stop(Verdict.BLOCKED, f"{name}: {missing.details}")
            if existing is not None:
                attempt = self._verify(decode(self.item.output, existing).text, existing)
                return self._done(existing) if attempt.verdict is Verdict.PASS else self._failed(attempt)
            return self._generate(self._prompt(prepared))
        except Blocked as error:
            return self._stop(Verdict.BLOCKED, str(error.missing("")))

    def _stop(self, verdict: Verdict, reason: str) -> ItemResult:
        return ItemResult(replace(self.record, verdict=verdict, reason=shortened(reason)))

    def _failed(self, attempt: Attempt) -> ItemResult:
        return self._stop(attempt.verdict, f"{attempt.layer}: {attempt.feedback}")

    def _done(self, data: bytes) -> ItemResult:
        generated_before = any(one.generated and one.output == digest(data) for one in self.record.verifications)
        generated = bool(self.record.attempts) or generated_before
        inputs = self.view.inputs(self.item, self.reads)
        verification = Verification(digest(data), inputs, tuple(sorted(self.reads)), generated)
        return ItemResult(replace(self.record, verdict=Verdict.PASS, reason=""), verification, data)

    def _prepare(self) -> str:
        view, item = self.view, self.item
        text = view.workspace.source(item.path).text
        if program := view.prepare:
            values = {**item.values, "root": str(view.project.root)}
            done = process.run(
                [filled(word, values) for word in program.command],
                cwd=view.project.root,
                timeout=program.timeout_seconds,
                stdin=view.workspace.data(item.path),
                env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
                keep=limits.FILE_BYTES,
                cancel=self.context.cancel,
            )
            if done.exit_code != 0 or done.stdout_truncated:
                why = done.start_error or ("timed out" if done.timed_out else f"exit code {done.exit_code}")
                raise Blocked(Cause.CRASHED, f"prepare failed ({why}) {done.stderr.decode(errors='replace')}")
            if changed := self.context.project_changes():
                raise Blocked(Cause.CRASHED, f"the project changed while prepare ran: {listed(changed)}")
            text = decode(item.path, done.stdout).text
        if not text.strip():
            raise Blocked(Cause.EMPTY, "there is nothing in it to generate from", Location(item.path))
        if selector := view.options.unsupported:
            name = prepared_name(item, text, is_item=program is None)
            found = selector.in_document(Document(Source(name, text), format_of(name, lambda: text)))
            features = (" ".join(value.text for value in values_under([node])) for node in items_of(found, True))
            self.record = replace(self.record, unsupported=tuple(map(redact, filter(None, features))))
        return text

    def _missing_inputs(self, prepared: str) -> Iterator[tuple[str, LayerResult]]:
        view = self.view
        name = prepared_name(self.item, prepared, is_item=view.prepare is None)
        for layer in view.config.layers:
            if isinstance(layer, GateLayer):
                self.gates[layer.id] = GateRun(view.config, view.workspace, layer, self.item, (name, prepared))
                missing = self.gates[layer.id].missing_inputs()
            else:
                missing = missing_captures(layer, self.item, view.workspace)
            if missing:
                yield layer.id, missing

    def _prompt(self, prepared: str) -> str:
        texts = [self.view.workspace.source(path) for path in self.view.options.prompt]
        if empty := next((source for source in texts if not source.text.strip()), None):
            raise Blocked(Cause.EMPTY, "the prompt is empty", Location(empty.path))
        return "\n\n".join((*(source.text.rstrip("\n") for source in texts), prepared))

    def _generate(self, prompt: str) -> ItemResult:
        options, root = self.view.options, {"root": str(self.view.project.root)}
        generator = replace(options.generator, command=tuple(filled(word, root) for word in options.generator.command))
        feedback, suffix = "", PurePosixPath(self.item.output).suffix
        for number in range(1, options.attempts + 1):
            self.context.say(f"{self.item.path}: attempt {number} of {options.attempts}")
            answer = generate(generator, prompt + feedback, suffix=suffix, cancel=self.context.cancel)
            if self.context.cancel and self.context.cancel.is_set():
                raise KeyboardInterrupt
            changed = self.context.project_changes()
            if changed or answer.state == "contaminated":
                attempt = _contaminated(changed, answer.problem)
            elif answer.state == "whole":
                attempt = self._verify(answer.text, answer.text.encode())
            else:
                verdict = Verdict.BLOCKED if answer.state == "blocked" else Verdict.FAIL
                attempt = Attempt(verdict, "generator", answer.problem)
            if attempt.verdict is not Verdict.BLOCKED:
                kept = replace(attempt, text=redact(answer.text))
                self.record = replace(self.record, attempts=(*self.record.attempts, kept))
            if attempt.verdict is Verdict.PASS:
                return self._done(answer.text.encode())
            if attempt.verdict is Verdict.BLOCKED or attempt.layer == "isolation":
                return self._failed(attempt)
            feedback = f"\n\n## The last attempt failed\n\nThe check {attempt.layer} said:\n\n{attempt.feedback}\n"
            feedback += f"\nThe attempt was:\n\n{redact(answer.text)}\n" if answer.text else ""
            feedback += "\nAnswer with the whole corrected file.\n"
        tries = plural(options.attempts, "attempt")
        return self._stop(Verdict.FAIL, f"After {tries}, {attempt.layer}: {attempt.feedback}")

    def _verify(self, text: str, data: bytes) -> Attempt:
        if self.context.staging:
            self.context.staging.settle(self.item.output, None)
        for layer in self.view.config.layers:
            if isinstance(layer, CommandLayer):
                found = self._in_staging(layer, data)
                if changed := self.context.project_changes():
                    return _contaminated(changed, "")
            else:
                found = self.gates[layer.id].check(text)
                self.reads.update(found.reads)
            if found.verdict is not Verdict.PASS:
                verdict = Verdict.FAIL if found.verdict is Verdict.FAIL else Verdict.BLOCKED
                return Attempt(verdict, layer.id, shortened(found.details))
        return Attempt(Verdict.PASS)

    def _in_staging(self, layer: CommandLayer, data: bytes) -> LayerResult:
        staging, path = self.context.staging, self.item.output
        assert staging is not None
        staging.try_out(path, data)
        found = run_command(layer, self.item, staging, self.view.workspace, self.context.cancel)
        if found.verdict is Verdict.PASS and not staging.holds(path, data):
            why = "The output was changed while it was being checked, so it was not what passed."
            return LayerResult(Verdict.FAIL, why)
        return found


def _contaminated(changed: list[str], problem: str) -> Attempt:
    why = f"the project changed while it ran: {listed(changed)}" if changed else problem
    return Attempt(Verdict.FAIL, "isolation", f"The run is contaminated, and does not count: {why}")
