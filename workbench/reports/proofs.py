"""Proofs as text."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from workbench.model.message import Message
from workbench.model.wording import listed
from workbench.reports.lines import Line, Role, Span, line, muted

if TYPE_CHECKING:
    from workbench.review.prove import Proof

_BADGES: dict[str, tuple[str, Role]] = {
    "killed": (Message("✓ can fail"), "pass"),
    "survived": (Message("! missed a planted fault"), "fail"),
    "unsupported": (Message("? cannot be tested"), "blocked"),
}


def proof_badge(proof: Proof) -> Span:
    return Span(*_BADGES[proof.status])


def trial_lines(proof: Proof, *, only_survivors: bool = False) -> Iterator[Line]:
    for trial in proof.trials:
        if not trial.held:
            yield line(Span("✗ ", "fail"), trial.description, ": ", Span(trial.observed, "fail"), indent=2, hang=2)
        elif not only_survivors:
            yield line(muted("✓ " + trial.description + ": " + trial.observed), indent=2, hang=2)
    if proof.unsupported:
        note = Message("The plug-in kind {kinds} plants no faults.", kinds=listed(proof.unsupported))
        yield line(muted(note), indent=2)
