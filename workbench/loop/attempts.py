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
from workbench.loop.generating import generate
from workbench.loop.items import Item, digest
from workbench.loop.layers import Finding, GateRun, command_lacks, lacking, prepared_name, run_command, shortened
from workbench.loop.standing import Survey
from workbench.loop.state import Attempt, Record, Seal
from workbench.model import Blocked, Cause, Location, Verdict
from workbench.model.wording import listed, plural
from workbench.sources import limits
from workbench.sources.decoding import decode
from workbench.sources.document import Document, format_of, values_under
from workbench.sources.source import Source


class Bench(NamedTuple):
    """What the items of one run share."""

    survey: Survey
    staging: Staging | None
    """None if no layer runs a command."""
    intrusions: Callable[[], list[str]]
    """The paths of the project that have changed since it was last asked."""
    say: Callable[[str], None]
    cancel: threading.Event | None


class Worked(NamedTuple):
    record: Record
    seal: Seal | None = None
    data: bytes = b""


class Work:
    def __init__(self, bench: Bench, item: Item, earlier: Record) -> None:
        self.bench = bench
        self.survey = bench.survey
        self.item = item
        self.record = replace(earlier, inputs=self.survey.inputs(item), attempts=())
        self.gates: dict[str, GateRun] = {}
        self.reads: set[str] = set()

    def run(self, existing: bytes | None = None) -> Worked:
        """With `existing`, verify that and generate nothing."""
        try:
            prepared = self._prepare()
            for name, lack in self._lacks(prepared):
                return self._stop(Verdict.BLOCKED, f"{name}: {lack.details}")
            if existing is not None:
                attempt = self._verify(decode(self.item.output, existing).text, existing)
                return self._done(existing) if attempt.verdict is Verdict.PASS else self._failed(attempt)
            return self._generate(self._prompt(prepared))
        except Blocked as error:
            return self._stop(Verdict.BLOCKED, lacking(error).details)

    def _stop(self, verdict: Verdict, reason: str) -> Worked:
        return Worked(replace(self.record, verdict=verdict, reason=shortened(reason)))

    def _failed(self, attempt: Attempt) -> Worked:
        return self._stop(attempt.verdict, f"{attempt.layer}: {attempt.feedback}")

    def _done(self, data: bytes) -> Worked:
        generated = bool(self.record.attempts) or any(
            s.generated and s.output == digest(data) for s in self.record.seals
        )
        seal = Seal(digest(data), self.survey.inputs(self.item, self.reads), tuple(sorted(self.reads)), generated)
        return Worked(replace(self.record, verdict=Verdict.PASS, reason=""), seal, data)

    def _prepare(self) -> str:
        survey, item = self.survey, self.item
        text = survey.workspace.source(item.path).text
        if program := survey.prepare:
            values = {**item.values, "root": str(survey.project.root)}
            done = process.run(
                [filled(word, values) for word in program.command],
                cwd=survey.project.root,
                timeout=program.timeout_seconds,
                stdin=survey.workspace.data(item.path),
                env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
                keep=limits.FILE_BYTES,
                cancel=self.bench.cancel,
            )
            if done.exit_code != 0 or done.stdout_truncated:
                why = done.start_error or ("timed out" if done.timed_out else f"exit code {done.exit_code}")
                raise Blocked(Cause.CRASHED, f"prepare failed ({why}) {done.stderr.decode(errors='replace')}")
            if changed := self.bench.intrusions():
                raise Blocked(Cause.CRASHED, f"the project changed while prepare ran: {listed(changed)}")
            text = decode(item.path, done.stdout).text
        if not text.strip():
            raise Blocked(Cause.EMPTY, "there is nothing in it to generate from", Location(item.path))
        if selector := survey.options.unsupported:
            name = prepared_name(item, text, is_item=program is None)
            found = selector.in_document(Document(Source(name, text), format_of(name)))
            features = (" ".join(value.text for value in values_under([node])) for node in items_of(found, True))
            self.record = replace(self.record, unsupported=tuple(map(redact, filter(None, features))))
        return text

    def _lacks(self, prepared: str) -> Iterator[tuple[str, Finding]]:
        survey = self.survey
        name = prepared_name(self.item, prepared, is_item=survey.prepare is None)
        for layer in survey.config.layers:
            if isinstance(layer, GateLayer):
                self.gates[layer.id] = GateRun(survey.config, survey.workspace, layer, self.item, (name, prepared))
                lack = self.gates[layer.id].lacks()
            else:
                lack = command_lacks(layer, self.item, survey.workspace)
            if lack:
                yield layer.id, lack

    def _prompt(self, prepared: str) -> str:
        texts = [self.survey.workspace.source(path) for path in self.survey.options.prompt]
        if empty := next((source for source in texts if not source.text.strip()), None):
            raise Blocked(Cause.EMPTY, "the prompt is empty", Location(empty.path))
        return "\n\n".join((*(source.text.rstrip("\n") for source in texts), prepared))

    def _generate(self, prompt: str) -> Worked:
        options, root = self.survey.options, {"root": str(self.survey.project.root)}
        generator = replace(options.generator, command=tuple(filled(word, root) for word in options.generator.command))
        feedback = ""
        for number in range(1, options.attempts + 1):
            self.bench.say(f"{self.item.path}: attempt {number} of {options.attempts}")
            answer = generate(
                generator, prompt + feedback, suffix=PurePosixPath(self.item.output).suffix, cancel=self.bench.cancel
            )
            if self.bench.cancel and self.bench.cancel.is_set():
                raise KeyboardInterrupt
            changed = self.bench.intrusions()
            if changed or answer.state == "contaminated":
                attempt = _contaminated(changed, answer.problem)
            elif answer.state == "whole":
                attempt = self._verify(answer.text, answer.text.encode())
            else:
                attempt = Attempt(
                    Verdict.BLOCKED if answer.state == "blocked" else Verdict.FAIL, "generator", answer.problem
                )
            if attempt.verdict is not Verdict.BLOCKED:
                self.record = replace(
                    self.record, attempts=(*self.record.attempts, replace(attempt, text=redact(answer.text)))
                )
            if attempt.verdict is Verdict.PASS:
                return self._done(answer.text.encode())
            if attempt.verdict is Verdict.BLOCKED or attempt.layer == "isolation":
                return self._failed(attempt)
            feedback = f"\n\n## The last attempt failed\n\nThe check {attempt.layer} said:\n\n{attempt.feedback}\n"
            feedback += f"\nThe attempt was:\n\n{redact(answer.text)}\n" if answer.text else ""
            feedback += "\nAnswer with the whole corrected file.\n"
        return self._stop(
            Verdict.FAIL, f"After {plural(options.attempts, 'attempt')}, {attempt.layer}: {attempt.feedback}"
        )

    def _verify(self, text: str, data: bytes) -> Attempt:
        if self.bench.staging:
            self.bench.staging.settle(self.item.output, None)
        for layer in self.survey.config.layers:
            if isinstance(layer, CommandLayer):
                found = self._in_staging(layer, data)
                if changed := self.bench.intrusions():
                    return _contaminated(changed, "")
            else:
                found = self.gates[layer.id].check(text)
                self.reads.update(found.reads)
            if found.verdict is not Verdict.PASS:
                verdict = Verdict.FAIL if found.verdict is Verdict.FAIL else Verdict.BLOCKED
                return Attempt(verdict, layer.id, shortened(found.details))
        return Attempt(Verdict.PASS)

    def _in_staging(self, layer: CommandLayer, data: bytes) -> Finding:
        staging, path = self.bench.staging, self.item.output
        assert staging is not None
        staging.try_out(path, data)
        found = run_command(layer, self.item, staging, self.survey.workspace, self.bench.cancel)
        if found.verdict is Verdict.PASS and not staging.holds(path, data):
            return Finding(
                Verdict.FAIL, "The output was changed while it was being checked, so it was not what passed."
            )
        return found


def _contaminated(changed: list[str], problem: str) -> Attempt:
    why = f"the project changed while it ran: {listed(changed)}" if changed else problem
    return Attempt(Verdict.FAIL, "isolation", f"The run is contaminated, and does not count: {why}")
