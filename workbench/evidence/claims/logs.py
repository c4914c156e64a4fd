"""A run in the background, or a server that builds on each save, whose log the agent then read."""

from workbench.evidence.claims.actions import Action, edited_after
from workbench.evidence.claims.model import ABOUT_THE_CODE, Claim, Judgement
from workbench.evidence.claims.outputs import doubt_about, ends_well, shows_failure
from workbench.evidence.claims.tools import TASK_RUNNERS
from workbench.model.verdict import Verdict


def by_log(claim: Claim, actions: list[Action], places: list[int]) -> Judgement | None:
    """`places` are the runs of the claimed work, if there are any."""
    reads = [at for at, action in enumerate(actions) if _reads_a_log(action) and action.output.strip()]
    if not reads or claim.kind not in ABOUT_THE_CODE:
        return None
    if places:
        since, run = places[-1], actions[places[-1]]
        is_sent_elsewhere = run.is_in_background or bool(run.step.writes) or not run.command.output
        is_logged = is_sent_elsewhere and not run.command.exit_code
    else:
        since, run = reads[-1], actions[reads[-1]]
        is_logged = claim.kind == "build" and any(one.is_in_background for one in actions[:since])
    logs = [actions[at] for at in reads if at >= since]
    if not is_logged or edited_after(actions, since) or any(shows_failure(claim.kind, log.output) for log in logs):
        return None
    good = [log.command for log in logs if _shows_success(claim, run, log)]
    why = "Only a log speaks for this: no record has the exit code of the work claimed."
    return Judgement(claim, Verdict.UNPROVEN, why, (good[-1],), is_supported=True) if good else None


def _reads_a_log(action: Action) -> bool:
    is_log = any(word.endswith((".output", ".log", ".out", ".txt")) for word in action.invocation.words)
    return is_log and action.program in ("cat", "tail", "Read")


def _shows_success(claim: Claim, run: Action, log: Action) -> bool:
    if log.command.exit_code:
        return False
    return not doubt_about(claim.kind, log) or (run.program in TASK_RUNNERS and ends_well(log.output))
