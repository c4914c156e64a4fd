"""Proofs for the results that pass, worked out one at a time in a process of their own."""

import time
from collections.abc import Iterable
from functools import partial

from workbench.config.model import Config
from workbench.model import Result, ResultKey, Verdict
from workbench.review.prove import Proof
from workbench.review.proving_apart import Prover
from workbench.tui.jobs import Job
from workbench.tui.tabs.listing import ListTab

_QUIET_SECONDS = 0.5
"""How long after a run proving waits, so that a burst of saves starts no proofs that nobody will see."""


class Proofs:
    def __init__(self, tab: ListTab) -> None:
        self._tab = tab
        self._prover = Prover(tab.session.project)
        self._job: Job[tuple[Result, Proof | None]] = Job(tab, self._take)
        self._known: dict[ResultKey, tuple[Result, Proof | None]] = {}
        self._doubted: dict[ResultKey, tuple[Result, Proof]] = {}
        self._not_before = 0.0

    def hold_off(self) -> None:
        self._not_before = time.monotonic() + _QUIET_SECONDS

    def of(self, result: Result) -> Proof | None:
        """The proof of a PASS, if it is ready."""
        proved, proof = self._known.get(result.key, (None, None))
        return proof if proved is result else None

    def doubted(self) -> list[tuple[Result, Proof]]:
        """The current PASS results that missed a planted fault."""
        report = self._tab.snapshot.report
        return [(result, proof) for result, proof in self._doubted.values() if report.find(*result.key) is result]

    def prove_first(self, results: Iterable[Result]) -> None:
        """Begin on the first PASS that has not been tried, unless a proof is under way."""
        untried = (one for one in results if self._known.get(one.key, (None,))[0] is not one)
        result = next((one for one in untried if one.verdict is Verdict.PASS), None)
        if self._job.is_running:
            return
        if result and (config := self._tab.snapshot.config):
            self._known[result.key] = (result, None)
            self._job.start(partial(self._prove_when_quiet, result, config))
        else:
            self.stop()

    def stop(self) -> None:
        self._prover.stop()

    def _prove_when_quiet(self, result: Result, config: Config) -> tuple[Result, Proof | None]:
        while (wait := self._not_before - time.monotonic()) > 0:
            time.sleep(wait)
        return result, self._prover.proof_of(result, config)

    def _take(self) -> None:
        if proved := self._job.result:
            result, proof = self._known[proved[0].key] = proved
            if proof and proof.status == "survived":
                self._doubted[result.key] = result, proof
        self._tab.list.refresh_changed()
        self._tab.show_details()
