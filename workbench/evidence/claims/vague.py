"""Claims that do not say which work they mean, such as "Clean." and "All steps pass"."""

import re

from workbench.evidence.claims.actions import Action
from workbench.evidence.claims.model import ABOUT_THE_CODE, Claim, Judgement
from workbench.model.verdict import Verdict

_OF_NO_KNOWN_CHECK = (
    r"(?i)\W*(?:all |everything(?: is|'s) )?clean(?: now)?\W*|\W*all (?:syntax|manual|e2e|smoke) checks .*"
)


def judge_vague(claim: Claim, actions: list[Action]) -> Judgement:
    """It is never proven, and blocks if no command went well from the last check on."""
    checks = (at for at, one in enumerate(actions) if not one.invocation.kinds.isdisjoint(ABOUT_THE_CODE))
    commands = [one.command for one in actions[max(checks, default=0) :] if one.command.line]
    went_well = [one for one in commands if not (one.exit_code or one.broke_off)]
    if went_well or (actions and not commands):
        why = "It does not say which check it means. Name the command."
        return Judgement(claim, Verdict.UNPROVEN, why, tuple(went_well[-1:]), is_supported=True)
    why = "No command that could show this ran and succeeded. Run it, or say that it was not run."
    return Judgement(claim, Verdict.FAIL, why, tuple(commands[-1:]))


def of_something_else(claim: Claim, actions: list[Action]) -> Judgement | None:
    """A bare "Clean." is about whatever was looked at last, such as `git status`, if no check ran."""
    last = tuple(one.command for one in actions if one.command.line)[-1:]
    is_bare = claim.kind == "checks" and re.fullmatch(_OF_NO_KNOWN_CHECK, claim.text)
    if not (is_bare and last) or last[0].exit_code:
        return None
    why = "No test, lint or build command ran in this turn, so this is taken to be about something else."
    return Judgement(claim, Verdict.UNPROVEN, why, last, is_supported=True)
