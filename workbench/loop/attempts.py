"""Takes one item from its text to a verified candidate, or to the reason why there is none."""

import time
from collections.abc import Generator
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from typing import NamedTuple, TypeVar

from workbench.config.loop import GeneratorOptions, Program
from workbench.evidence.redaction import MASK, redact
from workbench.loop.baseline import Baseline
from workbench.loop.checks import ItemChecks, as_attempt, run_in_project
from workbench.loop.context import Contaminated, RunContext
from workbench.loop.feedback import are_alike, cause_in, shortened
from workbench.loop.generating.asking import generate
from workbench.loop.items import Item, digest
from workbench.loop.layers import CommandRun
from workbench.loop.outputs import Contents
from workbench.loop.state import ISOLATION, Attempt, ItemRecord, Maker, Verification
from workbench.model import Blocked, Cause, Location, Verdict, WorkbenchError
from workbench.model.wording import listed, plural
from workbench.sources.decoding import decode

_BY_HAND = "The file was written by hand, and is kept. Mend it, or delete it to have one made."
_MASKED = f"The answer holds {MASK}, which only hid a secret in the feedback. Keep that code as it was."


class ItemResult(NamedTuple):
    record: ItemRecord
    verification: Verification | None = None
    data: bytes = b""
    """The verified output or, with no verification, the draft that failed."""


class Wait(NamedTuple):
    """A candidate uses outputs that the run still works on."""

    uses: Contents
    has_passed: bool = False


T = TypeVar("T")
Steps = Generator[Wait, None, T]


class _Stopped(Exception):
    """No further attempt can help."""

    def __init__(self, attempt: Attempt, reason: str = "") -> None:
        super().__init__(attempt.feedback)
        self.attempt = attempt
        self.reason = reason or attempt.summary


class ItemRun:
    def __init__(self, context: RunContext, baseline: Baseline, item: Item, earlier: ItemRecord) -> None:
        self._context = context
        self._view = context.view
        self._baseline = baseline
        self.item = item
        self._existing = context.outputs.standing[item.output]
        self._is_by_hand = earlier.is_by_hand(self._existing)
        self._record = replace(earlier, inputs=self._view.inputs(item), found=digest(self._existing))
        self._uses: Contents = {}
        self._imported: set[str] = set()
        self._failed_draft = b""
        self._may_hold_mask = False
        """Whether the mask of secrets is in the prompt or in a candidate's own code, and so no sign of damage."""
        self.has_asked_generator = False

    def steps(self, *, verify_only: bool = False, afresh: bool = False, as_hand: bool = False) -> Steps[ItemResult]:
        """The work on the item, which pauses whenever it must wait for other outputs.

        Unless `afresh`, a model's output that was made from the same prompt is verified before another is asked for.
        """
        keeps_output = verify_only or as_hand or self._is_by_hand
        attempts = self._record.attempts
        self._is_by_hand |= as_hand
        self._record = replace(self._record, attempts=attempts if keeps_output else (), found_by_hand=self._is_by_hand)
        try:
            if keeps_output and not (self._existing or b"").strip():
                raise _blocked("The output is gone or empty.")
            self._checks = ItemChecks(self._context, self.item)
            self._record = replace(self._record, unsupported=self._checks.unsupported())
            for missing in self._checks.missing_inputs():
                raise _Stopped(missing)
            if keeps_output:
                return (yield from self._verify_existing(as_hand))
            if not afresh and (result := (yield from self._still_passing(attempts))):
                return result
            return (yield from self._make())
        except _Stopped as stopped:
            return self._stop(stopped)
        except Contaminated as error:
            return self._stop(_Stopped(_contaminated(error)))
        except Blocked as error:
            return self._stop(_blocked(str(error.missing(""))))
        except WorkbenchError as error:
            return self._stop(_blocked(str(error)))
        except Exception as error:
            return self._stop(_blocked(f"The loop crashed on this item: {error!r}"))

    def _stop(self, stopped: _Stopped) -> ItemResult:
        attempt, reason = stopped.attempt, shortened(stopped.reason)
        record = replace(self._record, verdict=attempt.verdict, reason=reason, stopped_by=attempt.layer)
        return ItemResult(replace(record, cause=attempt.cause or cause_in(attempt.feedback)), None, self._failed_draft)

    def _done(self, data: bytes, made_by: Maker, made_from: str = "") -> ItemResult:
        view, checks = self._view, self._checks
        scripts = filter(view.imports.has_file, map(view.imports.real, view.named(self.item)))
        reads = checks.reads | self._imported | self._context.outputs.reached(scripts)[1]
        reads |= {view.by_output[path].path for path in self._uses}
        uses = tuple((path, digest(content)) for path, content in self._uses.items())
        inputs = view.inputs(self.item, reads)
        verification = Verification(
            digest(data), inputs, tuple(sorted(reads)), made_by, made_from, uses, checks.skipped, checks.unchecked
        )
        record = replace(self._record, verdict=Verdict.PASS, reason="", stopped_by="", cause="")
        return ItemResult(record, verification, data)

    def _verify_existing(self, as_hand: bool) -> Steps[ItemResult]:
        data = self._existing or b""
        attempt = yield from self._verify(data)
        if attempt.verdict is not Verdict.PASS:
            kept = f"\n{_BY_HAND}" if self._is_by_hand and attempt.verdict is Verdict.FAIL else ""
            raise _Stopped(attempt, attempt.summary + kept)
        if as_hand:
            return self._done(data, "hand")
        if earlier := self._record.verification_of(data):
            return self._done(data, earlier.made_by, earlier.made_from)
        if self._is_unaccepted_draft(data):
            self._record = replace(self._record, found_by_hand=False)
            return self._done(data, "rules")
        return self._done(data, "hand")

    def _is_unaccepted_draft(self, data: bytes) -> bool:
        """Whether the rules make these very bytes, as in a new checkout, which has outputs and no record of them."""
        draft = self._view.options.draft
        if draft is None or self.item.output in self._view.acceptances:
            return False
        values = {**self._values(), "attempt": "1"}
        made, ended = run_in_project(self._context, draft, values, self._checks.prepared.encode())
        return ended.verdict is Verdict.PASS and made == data

    def _still_passing(self, attempts: tuple[Attempt, ...]) -> Steps[ItemResult | None]:
        data, earlier = self._existing or b"", self._record.verification_of(self._existing)
        if not (earlier and earlier.made_from and earlier.made_from == digest(self._prompt().encode())):
            return None
        if (yield from self._verify(data)).verdict is not Verdict.PASS:
            return None
        self._record = replace(self._record, attempts=attempts)
        return self._done(data, earlier.made_by, earlier.made_from)

    def _prompt(self) -> str:
        texts = [self._view.workspace.source(path) for path in self._view.options.prompt]
        if empty := next((source for source in texts if not source.text.strip()), None):
            raise Blocked(Cause.EMPTY, "the prompt is empty", Location(empty.path))
        return "\n\n".join((*(source.text.rstrip("\n") for source in texts), self._checks.prepared))

    def _make(self) -> Steps[ItemResult]:
        options = self._view.options
        prompt = self._prompt() if options.generator else ""
        if fault := self._baseline.fault(self._checks):
            raise _Stopped(fault)
        text, retry = "", ""
        if options.draft:
            self._context.say(f"{self.item.path}: draft")
            attempt, data = yield from self._draft(options.draft)
            if attempt.verdict is Verdict.PASS:
                return self._done(data, "rules")
            if options.generator is None:
                raise _Stopped(attempt)
            text = data.decode(errors="replace")
            retry = _retry(attempt, text)
        assert options.generator is not None
        self._may_hold_mask = MASK in prompt or MASK in text
        last: Attempt | None = None
        for number in range(1, options.attempts + 1):
            self._context.say(f"{self.item.path}: attempt {number} of {options.attempts}")
            before = text
            attempt, text = yield from self._ask(options.generator, prompt, retry)
            if attempt.verdict is Verdict.PASS:
                return self._done(text.encode(), "model", digest(prompt.encode()))
            if last and number < options.attempts and self._repeats(last, attempt, text == before):
                raise _Stopped(attempt, f"It failed twice in the same way, {attempt.summary}")
            text = text or before
            last, retry = attempt, _retry(attempt, text)
        raise _Stopped(attempt, f"After {plural(options.attempts, 'attempt')}, {attempt.summary}")

    def _repeats(self, last: Attempt, attempt: Attempt, is_same_text: bool) -> bool:
        """A command that fails in silence shows nothing of why, so with it only the same candidate is a repeat."""
        is_silent = isinstance(self._checks.runs.get(attempt.layer), CommandRun) and "\n" not in attempt.feedback
        is_alike = last.layer == attempt.layer and are_alike(last.feedback, attempt.feedback)
        return is_alike and (is_same_text or not is_silent)

    def _values(self) -> dict[str, str]:
        root = str(self._view.project.root)
        return {**self.item.values, "root": root, "attempt": str(len(self._record.attempts) + 1)}

    def _draft(self, program: Program) -> Steps[tuple[Attempt, bytes]]:
        started, data = time.monotonic(), b""
        made = Attempt(Verdict.PASS, made_by="rules")
        try:
            data, ended = run_in_project(self._context, program, self._values(), self._checks.prepared.encode())
            made = replace(made, seconds=round(time.monotonic() - started, 3))
            if ended.verdict is not Verdict.PASS:
                attempt = as_attempt("draft", ended)
            elif not data.strip():
                attempt = Attempt(Verdict.FAIL, "draft", "It printed nothing.")
            else:
                made = replace(made, text=redact(decode(self.item.output, data).text))
                attempt = yield from self._verify(data)
                self._failed_draft = data if attempt.verdict is Verdict.FAIL else b""
        except Contaminated as error:
            attempt = _contaminated(error)
        return self._count(made, attempt, data), data

    def _ask(self, generator: GeneratorOptions, prompt: str, retry: str) -> Steps[tuple[Attempt, str]]:
        self.has_asked_generator = True
        started, text, made = time.monotonic(), "", Attempt(Verdict.PASS)
        ask = partial(generate, generator, prompt + retry, values=self._values(), cancel=self._context.cancel)
        try:
            answer = self._context.run(partial(ask, suffix=PurePosixPath(self.item.output).suffix))
            text, seconds = answer.text, round(time.monotonic() - started, 3)
            made = replace(made, text=redact(text), seconds=seconds)
            made = replace(made, tokens_in=answer.tokens_in, tokens_out=answer.tokens_out)
            if answer.state == "contaminated":
                raise Contaminated(answer.problem)
            if answer.state != "whole":
                attempt = Attempt(
                    Verdict.BLOCKED if answer.state == "blocked" else Verdict.FAIL, "generator", answer.problem
                )
            elif MASK in retry and MASK in text and not self._may_hold_mask:
                attempt = Attempt(Verdict.FAIL, "generator", _MASKED)
            else:
                attempt = yield from self._verify(text.encode())
        except Contaminated as error:
            attempt = _contaminated(error)
        self._may_hold_mask |= MASK in text and MASK not in retry
        return self._count(made, attempt, text.encode()), text

    def _count(self, made: Attempt, found: Attempt, data: bytes) -> Attempt:
        """Record how an attempt was made and what was found of it. Raises `_Stopped` if no other can help."""
        if found.verdict is Verdict.BLOCKED:
            raise _Stopped(found)
        attempt = replace(made, verdict=found.verdict, layer=found.layer, feedback=found.feedback, cause=found.cause)
        self._record = replace(self._record, attempts=(*self._record.attempts, attempt))
        if found.layer == ISOLATION:
            raise _Stopped(attempt)
        if found.verdict is Verdict.FAIL and found.layer in self._checks.runs:
            named = self._view.imports.named_in(found.feedback)
            if absent := sorted(path for path in named & self._uses.keys() if self._uses[path] is None):
                cause = f"It needs {listed(absent)}, which {'are' if absent[1:] else 'is'} not there yet."
                raise _Stopped(replace(attempt, cause=cause), f"{cause}\n{attempt.summary}")
            if self._view.options.generator and (fault := self._baseline.fault(self._checks, (found.layer, data))):
                raise _Stopped(fault)
        return attempt

    def _verify(self, data: bytes) -> Steps[Attempt]:
        """Verify a candidate beside the outputs that it imports, and those that a failure shows it to lack."""
        outputs, own = self._context.outputs, self.item.output
        if not outputs.stagings:  # Gate layers see one output at a time.
            return self._checks.verify(data, {})
        outputs.unfinished[own] = data
        wanted, awaited = {own}, set[str]()
        while True:
            uses, self._imported = outputs.reached(wanted)
            del uses[own]
            self._uses, unfinished = uses, {path for path in uses if path in outputs.unfinished}
            if unfinished - awaited:
                awaited |= unfinished
                yield Wait(uses)
                continue
            seen = len(outputs.arrivals)
            attempt = self._checks.verify(data, uses)
            missed = outputs.arrivals[seen:]  # Other jobs finished these meanwhile.
            named = self._view.imports.named_in(attempt.feedback) - {own}
            if lacking := {path for path in named - uses.keys() if path in missed or outputs.is_to_come(path)}:
                wanted |= lacking
                continue
            if unfinished and (attempt.verdict is Verdict.PASS or named & unfinished):
                yield Wait(uses, has_passed=attempt.verdict is Verdict.PASS)
            if all(outputs.content(path) == content for path, content in uses.items()):
                return attempt


def _blocked(why: str) -> _Stopped:
    return _Stopped(Attempt(Verdict.BLOCKED, feedback=why))


def _contaminated(error: Contaminated) -> Attempt:
    return Attempt(Verdict.FAIL, ISOLATION, f"The run is contaminated, and does not count: {error}")


def _retry(attempt: Attempt, text: str) -> str:
    """What is added to the prompt. The candidate goes back as it came: a mask in it would end up in the output."""
    failure = f"\n\n## The last attempt failed\n\nThe check {attempt.layer} said:\n\n{attempt.feedback}\n"
    return failure + (f"\nThe attempt was:\n\n{text}\n" if text else "") + "\nAnswer with the whole corrected file.\n"
