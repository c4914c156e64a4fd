"""Chooses, among the steps that bear on a claim, the one that decides it."""

import re

from workbench.evidence.claims.actions import Action, edited_after
from workbench.evidence.claims.extent import is_admitted
from workbench.evidence.claims.indirect import is_ci_report, may_include
from workbench.evidence.claims.logs import by_log
from workbench.evidence.claims.model import ABOUT_THE_CODE, Claim, Judgement
from workbench.evidence.claims.one_run import Run
from workbench.evidence.claims.outputs import commits_made, doubt_about, shows_failure
from workbench.evidence.claims.runs import is_run_of, never_started
from workbench.evidence.claims.summaries import summary_of
from workbench.evidence.claims.tools import TASK_RUNNERS, Tools, is_known_program
from workbench.evidence.redaction import redact
from workbench.model.verdict import Verdict

_CHECKS_PENDING = 8
"""The exit code of `gh pr checks` while no job has failed and some have not ended."""
_INTERRUPTED = 130
"""A commit that is stopped in a hook which runs after it has still been made."""
_ON_CI = r"\b(?:in|on) CI\b|\bCI(?::|에서| (?:is|are|checks|pass\w*|green)\b)"


def by_actions(claim: Claim, actions: list[Action], tools: Tools) -> Judgement | None:
    """None if nothing bears on the claim."""
    if claim.kind in (*ABOUT_THE_CODE, "checks") and re.search(_ON_CI, claim.text):
        return _on_ci(claim, actions, tools)
    return _by_runs(claim, actions, tools)


def _on_ci(claim: Claim, actions: list[Action], tools: Tools) -> Judgement | None:
    """No command that ran here proves what CI did."""
    reports = [at for at, action in enumerate(actions) if is_ci_report(action)]
    if reports and not edited_after(actions, reports[-1]):
        report = actions[reports[-1]]
        if claim.kind == "checks" and not may_include(claim, report):
            why = "The last report from CI does not show that all of it passed."
            return Judgement(claim, Verdict.UNPROVEN, why, (report.command,))
        if reported := _by_another_command(claim, [report]):
            return reported
    found = _by_runs(claim, actions, tools)
    if found is None or found.verdict is not Verdict.PASS:
        return found
    why = f"{found.reason} That was here, and not on CI."
    return found._replace(verdict=Verdict.UNPROVEN, reason=why, is_supported=True)


def _by_runs(claim: Claim, actions: list[Action], tools: Tools) -> Judgement | None:
    if claim.kind == "checks" and not claim.command:
        return _all_checks(claim, actions, tools) or _by_another_command(claim, actions)
    places = [index for index, action in enumerate(actions) if is_run_of(claim, action, tools)]
    if claim.commits:
        places = _named_commits(claim, actions, places)
    if not places:
        return by_log(claim, actions, places) or _by_another_command(claim, actions)
    found = _best_run(claim, actions, places)
    if claim.commits and found.verdict is Verdict.PASS and not any(_names_commit(claim, one) for one in actions):
        why = f"A commit was made, but no output shows that it is {claim.commits[0]}."
        return Judgement(claim, Verdict.UNPROVEN, why, found.evidence, is_supported=True)
    as_quoted = [at for at in places if claim.command and actions[at].step.text.endswith(claim.command)]
    if found.blocks and as_quoted and not (own := Run(claim, actions, as_quoted).judgement()).blocks:
        why = f"`{claim.command}` went well, but a later run with other arguments did not."
        return Judgement(claim, Verdict.UNPROVEN, why, (*found.evidence, *own.evidence), is_supported=True)
    if found.blocks and (otherwise := by_log(claim, actions, places) or _by_its_count(claim, actions, places[-1])):
        return otherwise
    if found.blocks and (since := _by_another_command(claim, actions[places[-1] + 1 :])) and not since.blocks:
        is_same_line = since.evidence[-1] is actions[places[-1]].command
        stands = found.verdict is Verdict.FAIL and not edited_after(actions, places[-1])
        stands = stands and not never_started(actions[places[-1]])
        stands = stands and not (claim.commits and actions[places[-1]].command.exit_code == _INTERRUPTED)
        return found if is_same_line or stands else since
    return found


def _all_checks(claim: Claim, actions: list[Action], tools: Tools) -> Judgement | None:
    """The worst of the kinds of check that ran."""
    ran = [kind for kind in ABOUT_THE_CODE if any(kind in action.invocation.kinds for action in actions)]
    scope = "each" if claim.scope == "all" else ""
    found = [one for kind in ran if (one := _by_runs(claim._replace(kind=kind, scope=scope), actions, tools))]
    if not found:
        return None
    last_edit = max((index for index, action in enumerate(actions) if action.edited), default=-1)
    since = {id(action.command) for action in actions[last_edit + 1 :]}
    chiefly = "lint" if "clean" in claim.text.lower() else "tests"
    if any(one.claim.kind == chiefly and id(one.evidence[-1]) in since for one in found):
        # Where the check that it chiefly speaks of is current, one from before the last edit may not be meant.
        found = [
            one._replace(is_supported=True) if _was_only_stale(one) and id(one.evidence[-1]) not in since else one
            for one in found
        ]
    worst = max(found, key=lambda one: (one.blocks, one.verdict is Verdict.FAIL, one.verdict is not Verdict.PASS))
    others = [one.evidence[-1] for one in found if one.evidence[-1] not in worst.evidence]
    return worst._replace(claim=claim, evidence=(*dict.fromkeys(others), *worst.evidence))


def _was_only_stale(found: Judgement) -> bool:
    run = found.evidence[-1]
    return found.verdict is Verdict.UNPROVEN and not run.exit_code and not shows_failure(found.claim.kind, run.output)


def _names_commit(claim: Claim, action: Action) -> bool:
    return any(name[:7] in action.command.output for name in claim.commits)


def _named_commits(claim: Claim, actions: list[Action], places: list[int]) -> list[int]:
    """The commits that printed a hash that the claim names, or else those that printed none."""
    named = [at for at in places if _names_commit(claim, actions[at])]
    return named or [at for at in places if not commits_made(actions[at].command.output)]


def _by_another_command(claim: Claim, actions: list[Action]) -> Judgement | None:
    """Work that another command may have done on its way is never proven, but may be supported."""
    place = next((at for at in reversed(range(len(actions))) if may_include(claim, actions[at])), None)
    if place is None:
        return None
    action = actions[place]
    command, text = action.command, redact(action.step.text).partition("\n")[0][:100]
    is_owned_up_to = claim.admits_errors and shows_failure(claim.kind, action.output) and not never_started(action)
    is_owned_up_to = is_owned_up_to or (claim.kind in ("tests", "checks") and is_admitted(claim, action))
    if is_owned_up_to or _is_about_finished_jobs(claim, action):
        doubt = ""
    elif command.exit_code or command.broke_off or command.state == "running" or shows_failure("tests", action.output):
        doubt = "It did not end well."
    elif (
        action.step.hidden
        and claim.kind in ABOUT_THE_CODE
        and not (is_ci_report(action) or commits_made(action.output))
    ):
        # A script of the project's own has no summary that is known.
        is_own = claim.kind == "tests" and not is_known_program(action.program)
        doubt = doubt_about("checks" if is_own else claim.kind, action)
    else:
        doubt = ""
    if not claim.commits and (edited := edited_after(actions, place)):
        doubt = doubt or f"Source was edited after it: {edited}."
    why = f"Only `{text}` speaks for this, and its exit code is not that of the work claimed. {doubt}"
    return Judgement(claim, Verdict.UNPROVEN, why.strip(), (command,), is_supported=not doubt)


def _is_about_finished_jobs(claim: Claim, action: Action) -> bool:
    """While some jobs of CI are pending, a claim may speak of the others."""
    is_of_some = claim.kind != "checks" or re.search("(?i)pending|completed|so far", claim.text)
    return is_ci_report(action) and action.command.exit_code == _CHECKS_PENDING and bool(is_of_some)


def _by_its_count(claim: Claim, actions: list[Action], last: int) -> Judgement | None:
    """A claim that states a count is about the suite that printed it, though another suite ran later."""
    other = actions[last]
    for at in reversed(range(last) if claim.passed and other.narrowing else ()):
        action = actions[at]
        is_run = "tests" in action.invocation.kinds or may_include(claim, action)
        if is_run and summary_of(action.output) == (claim.passed, 0) and not edited_after(actions, at):
            if action.command.exit_code or action.program != other.program or other.program not in TASK_RUNNERS:
                return None
            why = (
                f"`{redact(action.step.text)}` printed that count. `{redact(other.step.text)}` ran later, and did not."
            )
            return Judgement(claim, Verdict.UNPROVEN, why, (other.command, action.command), is_supported=True)
    return None


def _best_run(claim: Claim, actions: list[Action], places: list[int]) -> Judgement:
    """The last run decides, unless it only leaves the claim open and one before it says more."""
    best = last = Run(claim, actions, places).judgement()
    for count in reversed(range(1, len(places))[-10:] if claim.kind in ABOUT_THE_CODE else ()):
        later = actions[places[count]]
        if best.verdict is Verdict.PASS or later.command.exit_code or shows_failure(claim.kind, later.output):
            break
        found = Run(claim, actions, places[:count]).judgement()
        if found.verdict is Verdict.PASS or (best.blocks and not found.blocks):
            best = found
    # A later run whose result is not known may have failed.
    is_open = best is not last and best.verdict is Verdict.PASS and last.blocks and not actions[places[-1]].narrowing
    return last._replace(is_supported=True) if is_open and last.verdict is Verdict.UNPROVEN else best
