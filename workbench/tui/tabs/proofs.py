"""Proofs for the results on screen, worked out one at a time while the engine has nothing else to do."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from workbench.engine.engine import Engine
from workbench.model import Result, Verdict
from workbench.tui.tabs.base import Tab

if TYPE_CHECKING:
    from workbench.review.prove import Proof

_QUIET_SECONDS = 0.5
"""How long after a run proving waits, so that it never holds up a burst of saves."""


class Proofs:
    def __init__(self, tab: Tab, on_proof: Callable[[], None]) -> None:
        self._tab = tab
        self._on_proof = on_proof
        self._known: dict[tuple[str, str], tuple[Result, Proof | None]] = {}
        self._wanted: dict[tuple[str, str], Result] = {}
        self._busy = False
        self._not_before = 0.0

    def hold_off(self) -> None:
        self._not_before = time.monotonic() + _QUIET_SECONDS
        self._wanted.clear()

    def of(self, result: Result, *, ask: bool = True) -> Proof | None:
        """The proof of a PASS if it is ready. Asking is what gets it worked out, the latest asked first."""
        proved, proof = self._known.get(result.key, (None, None))
        if proved is result or result.verdict is not Verdict.PASS or not ask:
            return proof if proved is result else None
        self._wanted.pop(result.key, None)
        self._wanted[result.key] = result
        if not self._busy:
            self._busy = True
            self._tab.call_later(self._next)
        return None

    def _next(self) -> None:
        if (wait := self._not_before - time.monotonic()) > 0:
            self._tab.set_timer(wait, self._next)
            return
        self._busy = bool(self._wanted)
        if not self._wanted:
            return
        key, result = self._wanted.popitem()

        def work(engine: Engine) -> Proof | None:
            from workbench.review.prove import (
                prove,
            )  # It imports every kind, which the first frame need not wait for.

            task = engine.tasks().get(key)
            return prove(engine, task) if task and engine.result(task) is result else None

        def done(proof: Proof | None) -> None:
            self._known[key] = (result, proof)
            self._wanted.pop(key, None)
            self._on_proof()
            self._next()

        self._tab.when_done(self._tab.session.ask(work), done)
