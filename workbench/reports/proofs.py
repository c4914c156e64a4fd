"""Proofs as text."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from workbench.model.wording import listed
from workbench.reports.lines import Line, Span, line, muted

if TYPE_CHECKING:
    from workbench.review.prove import Proof

_BADGES = {
    "killed": Span("✓ killed", "pass"),
    "survived": Span("! survived", "fail"),
    "unsupported": Span("? unsupported", "blocked"),
}


def proof_badge(proof: Proof) -> Span:
    return _BADGES[proof.status]


def trial_lines(proof: Proof, *, only_survivors: bool = False) -> Iterator[Line]:
    for trial in proof.trials:
        if not trial.held:
            yield line(Span("✗ ", "fail"), f"{trial.description}: ", Span(trial.observed, "fail"), indent=2, hang=2)
        elif not only_survivors:
            yield line(muted(f"✓ {trial.description}: {trial.observed}"), indent=2, hang=2)
    if proof.unsupported:
        yield line(muted(f"The plug-in kind {listed(proof.unsupported)} has no mutation."), indent=2)
