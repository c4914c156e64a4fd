"""Finds a layer that fails whatever the candidate is, so that no attempt is spent on it.

That a layer fails without the candidate shows little, since a test of the candidate does too. It must also fail in the
same words with one, and either never open it or report a compile error in another file.
"""

import re
import threading
from functools import partial

from workbench.config.loop_layers import CommandLayer
from workbench.files.staging import Staging
from workbench.loop.checks import ItemChecks, as_attempt
from workbench.loop.context import RunContext
from workbench.loop.feedback import are_alike
from workbench.loop.layers import CommandRun, LayerResult
from workbench.loop.state import Attempt
from workbench.model import Verdict

_BLANK = b"\n"
_COMPILE_ERROR = re.compile(r"^([^\s(:]+)(?:\(\d+,\d+\)|:\d+(?::\d+)?)(?::| -) (?:fatal )?error\b", re.MULTILINE)


class Baseline:
    def __init__(self, context: RunContext) -> None:
        self._context = context
        self._turn = threading.Lock()
        self._sound: set[str] = set()
        """The layers whose result a candidate can change."""
        self._is_tried_blank = False
        self._broken: dict[str, Attempt] = {}
        """The layers that fail for every item."""

    def fault(self, checks: ItemChecks, failed: tuple[str, bytes] | None = None) -> Attempt | None:
        """Why no candidate can pass, if none can. `failed` is a layer and a candidate that failed it.

        A blank candidate is tried once a run, before the first is made. It may not get as far as a real one.
        """
        with self._context.unlocked():
            self._turn.acquire()
        try:
            if known := next((fault for name, fault in self._broken.items() if name in checks.runs), None):
                return known
            if failed is None and not self._is_tried_blank:
                fault = self._try(checks, _BLANK)
                self._is_tried_blank = fault is None
                return fault
            if failed and isinstance(checks.runs.get(failed[0]), CommandRun) and failed[0] not in self._sound:
                fault = self._try(checks, failed[1])
                self._sound.update(() if fault else [failed[0]])
                return fault
            return None
        finally:
            self._turn.release()

    def _try(self, checks: ItemChecks, candidate: bytes) -> Attempt | None:
        outputs = self._context.outputs
        runs = [run for run in checks.runs.values() if isinstance(run, CommandRun)]
        # A layer may only be waiting for another output.
        blanks = {path: _BLANK for path in outputs.unfinished if outputs.staged[path] is None}
        tried = {**blanks, checks.item.output: candidate}
        with outputs.staging() as staging:
            if staging is None:
                return None
            staging.try_out(tried)
            for run in runs:
                is_untouched = not staging.is_written_to() and staging.mark_unread(tried)
                found = self._context.run(partial(run.check, staging))
                if found.verdict is Verdict.PASS:
                    self._sound.add(run.layer.id)
                    continue
                is_unread = is_untouched and not staging.was_read(tried)
                if (is_unread or self._blames_the_project(found)) and self._fails_without(run, staging, found):
                    return self._fault(run.layer, found)
                break
        return None

    def _blames_the_project(self, found: LayerResult) -> bool:
        imports = self._context.view.imports
        return any(map(imports.has_file, _COMPILE_ERROR.findall(found.details)))

    def _fails_without(self, run: CommandRun, staging: Staging, found: LayerResult) -> bool:
        if self._context.view.imports.named_in(found.details):
            return False
        staging.try_out({run.item.output: None})
        return are_alike(self._context.run(partial(run.check, staging)).details, found.details)

    def _fault(self, layer: CommandLayer, found: LayerResult) -> Attempt:
        if found.verdict is Verdict.FAIL:
            details = f"It fails without any candidate too, so mend the project first. {found.details}"
            found = found._replace(verdict=Verdict.BLOCKED, details=details, said=found.cause)
        fault = as_attempt(layer.id, found)
        if not layer.replay and not any("${item" in word or "${output}" in word for word in layer.command):
            self._broken[layer.id] = fault
        return fault
