"""A claim, and what is made of it."""

from typing import Any, NamedTuple

from workbench.evidence.redaction import redact
from workbench.evidence.turns import Command
from workbench.model.verdict import Verdict

ABOUT_THE_CODE = ("tests", "build", "lint", "typecheck")
"""Kinds of work whose result an edit makes stale."""
ACTS = ("install", "commit", "push", "deploy")
"""Kinds of work that are done or not: to say that one ran is to say that it succeeded."""
_OUTPUT_SHOWN = 600


class Claim(NamedTuple):
    text: str
    kind: str
    succeeded: bool = True
    """False if it says only that the work was run."""
    passed: int | None = None
    """How many tests it says passed."""
    tool: str = ""
    """The program that it names, if any."""
    command: str = ""
    """The command that it quotes, if any."""
    scope: str = ""
    """`all`, `whole` (the full suite, in so many words), `each` (that ran), `part`, or nothing."""
    commits: tuple[str, ...] = ()
    """The hashes that a claim of a commit names."""
    admitted_failures: int = 0
    """How many failing tests its answer owns up to."""
    admits_errors: bool = False
    """Of lint or a type check: whether its answer owns up to errors that were there before."""
    is_vague: bool = False
    """Whether it says that something passed which is no known kind of work, as "All steps pass" does."""


class Doubt(NamedTuple):
    """Why a command that went well may still not be what a claim says."""

    reason: str
    blocks: bool = True


class Judgement(NamedTuple):
    claim: Claim
    verdict: Verdict
    reason: str
    evidence: tuple[Command, ...] = ()
    is_supported: bool = False
    """Of an UNPROVEN claim: whether the evidence points its way, and nothing contradicts it."""
    is_only_hidden: bool = False
    """Whether all that a supported claim lacks is the exit code of its run."""

    @property
    def blocks(self) -> bool:
        """Whether it is worth stopping the agent for."""
        return self.verdict is not Verdict.PASS and not self.is_supported

    def to_json(self) -> dict[str, Any]:
        return {
            "text": redact(self.claim.text),
            "kind": self.claim.kind,
            "verdict": self.verdict.value,
            "blocks": self.blocks,
            "reason": redact(self.reason),
            "evidence": [command_json(command) for command in self.evidence],
        }


def command_json(command: Command, *, output: bool = True) -> dict[str, Any]:
    shown = {"output": redact(command.output)[-_OUTPUT_SHOWN:]} if output else {}
    return {
        "id": command.id,
        "command": redact(command.line),
        "state": command.state,
        "exit_code": command.exit_code,
        **shown,
    }
