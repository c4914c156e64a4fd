"""Work that a subagent says it did, where the transcript lacks that subagent's own record."""

from workbench.evidence.claims.actions import actions_of, edited_after
from workbench.evidence.claims.finding import claims_in
from workbench.evidence.claims.model import ABOUT_THE_CODE, Claim, Judgement
from workbench.evidence.claims.tools import Tools
from workbench.evidence.turns import Edit, Turn
from workbench.model.verdict import Verdict


def by_report(claim: Claim, turn: Turn, tools: Tools) -> Judgement | None:
    """A report that makes the same claim supports it, unless an edit or a failed command followed."""
    for report in reversed(turn.reports):
        since = actions_of((Edit("", ("",)), *turn.events[report.place :]), tools)
        if edited_after(since, 0) or since[-1].command.exit_code:
            return None
        if _says_so(claim, report.text, tools):
            why = "Only a subagent's word speaks for this: its commands are not on record."
            return Judgement(claim, Verdict.UNPROVEN, why, is_supported=True)
    return None


def _says_so(claim: Claim, report: str, tools: Tools) -> bool:
    if claim.commits:
        return all(name[:7] in report for name in claim.commits)
    kinds = (*ABOUT_THE_CODE, "checks") if claim.kind == "checks" else (claim.kind,)
    said = [one for one in claims_in(report, tools) if one.kind in kinds]
    return bool(said) and (not claim.succeeded or all(one.succeeded for one in said))
