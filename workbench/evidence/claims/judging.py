"""Holds each claim of a turn against what ran, and says whether it is worth stopping the agent for."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from workbench.evidence.claims.actions import Action, actions_of, edited_after
from workbench.evidence.claims.extent import is_admitted
from workbench.evidence.claims.model import ABOUT_THE_CODE, Claim, Judgement
from workbench.evidence.claims.one_run import Run
from workbench.evidence.claims.outputs import commits_made, doubt_about, shows_failure
from workbench.evidence.claims.runs import is_ci_report, is_run_of, may_include, never_started, reads_a_log
from workbench.evidence.claims.tools import Tools
from workbench.evidence.redaction import redact
from workbench.evidence.turns import Events, Turn
from workbench.model.verdict import Verdict

_NOUNS = {"tests": "test", "typecheck": "type check", "checks": "test, lint or build"}
_ON_CI = r"\b(?:in|on) CI\b|\bCI(?::|에서| (?:is|are|checks|pass\w*|green)\b)"
_ALL_CLEAN = r"(?i)\W*(?:all |everything(?: is|'s) )?clean(?: now)?\W*"
_TELLS_OF_CHANGES = (
    r"(?i)\b(?:added|fixed|updated|removed|changed|renamed|replaced|moved|refactored|implemented|rewrote|created)\b"
    r"|\bthe (?:fix(?:es)?|changes?)\b|\bsummary of\b|\bchanges( made)?\W*:|(?:수정|추가|변경|삭제|구현)(?:했| 완료"
    r"| 사항)|고쳤"
)
_OPENS_WITH_A_DEED = (
    r"(?im)(?:^|[.!] )\W*(?:i )?(?!pass|fail|verif|valid|confirm|check|test|skip|expect|relat|finish|complet"
    r"|committed (?:as|in) )\w{3,}ed\b"
)
"""As "Rebased the branch" and "Pushed." do. A result, or a commit that is named, may be only recalled."""


def judge(turn: Turn, claims: Sequence[Claim], tools: Tools, earlier: Callable[[], Events] = tuple) -> list[Judgement]:
    """`earlier` gives the events of the turns before this one. It is called only for a claim that has no run."""
    absent = [f"its {what} id is missing" for what, name in (("session", turn.session), ("turn", turn.id)) if not name]
    lacking = absent[0] if absent else turn.damage
    if lacking or not claims:
        why = f"This turn's record cannot be checked: {lacking}."
        return [Judgement(claim, Verdict.BLOCKED, why) for claim in claims]
    actions = actions_of(turn.events, tools)
    # An answer that tells of changes, in a turn with none on record, leaves no earlier run current.
    is_idle = not (turn.events or turn.heard_from_background)
    is_unaccounted = is_idle and any(re.search(sign, turn.answer) for sign in (_TELLS_OF_CHANGES, _OPENS_WITH_A_DEED))
    session = cache(lambda: [] if is_unaccounted else [*actions_of(turn.settled(earlier()), tools), *actions])
    return [
        _in_turn(one, actions, tools) or _of_something_else(one, actions) or _in_session(one, session(), tools)
        for one in claims
    ]


def _of_something_else(claim: Claim, actions: list[Action]) -> Judgement | None:
    """A bare "Clean." is about whatever was looked at last, such as `git status`, if no check ran."""
    last = next((one.command for one in reversed(actions) if one.command.line), None)
    if claim.kind != "checks" or not re.fullmatch(_ALL_CLEAN, claim.text) or last is None or last.exit_code:
        return None
    why = "No test, lint or build command ran in this turn, so this is taken to be about something else."
    return Judgement(claim, Verdict.UNPROVEN, why, (last,), is_supported=True)


def _in_turn(claim: Claim, actions: list[Action], tools: Tools) -> Judgement | None:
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
        if by_report := _by_another_command(claim, [report]):
            return by_report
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
        return _by_log(claim, actions, places) or _by_another_command(claim, actions)
    found = _best_run(claim, actions, places)
    if claim.commits and found.verdict is Verdict.PASS and not any(_names_commit(claim, one) for one in actions):
        why = f"A commit was made, but no output shows that it is {claim.commits[0]}."
        return Judgement(claim, Verdict.UNPROVEN, why, found.evidence, is_supported=True)
    as_quoted = [at for at in places if claim.command and actions[at].step.text.endswith(claim.command)]
    if found.blocks and as_quoted and not (own := Run(claim, actions, as_quoted).judgement()).blocks:
        why = f"`{claim.command}` went well, but a later run with other arguments did not."
        return Judgement(claim, Verdict.UNPROVEN, why, (*found.evidence, *own.evidence), is_supported=True)
    if found.blocks and (logged := _by_log(claim, actions, places)):
        return logged
    if found.blocks and (since := _by_another_command(claim, actions[places[-1] + 1 :])) and not since.blocks:
        is_same_line = since.evidence[-1] is actions[places[-1]].command
        stands = found.verdict is Verdict.FAIL and not edited_after(actions, places[-1])
        stands = stands and not never_started(actions[places[-1]])
        return found if is_same_line or stands else since
    return found


def _in_session(claim: Claim, actions: list[Action], tools: Tools) -> Judgement:
    noun = _NOUNS.get(claim.kind, claim.kind)
    what = f"`{claim.command or claim.tool}` never" if claim.command or claim.tool else f"No {noun} command"
    found = _in_turn(claim, actions, tools)
    if found and not found.blocks and not _is_outdated(claim, found, actions):
        why = f"{what} ran in this turn. An earlier turn supports the claim, and no later edit is on record."
        return Judgement(claim, Verdict.UNPROVEN, why, found.evidence, is_supported=True)
    if claim.commits:
        why = f"No command of this turn made the commit {claim.commits[0]}. Name the commit that was made."
        return Judgement(claim, Verdict.FAIL, why)
    return Judgement(claim, Verdict.FAIL, f"{what} ran in this turn. Run it, or say that it was not run.")


def _is_outdated(claim: Claim, found: Judgement, actions: list[Action]) -> bool:
    """Whether there is newer work than an earlier turn's commit, push or deploy can have held."""
    if claim.commits or claim.kind in (*ABOUT_THE_CODE, "checks", "install"):
        return False
    place = max(index for index, action in enumerate(actions) if action.command is found.evidence[-1])
    return any(later.edited or "commit" in later.invocation.kinds for later in actions[place + 1 :])


def _all_checks(claim: Claim, actions: list[Action], tools: Tools) -> Judgement | None:
    """The worst of the kinds of check that ran."""
    ran = [kind for kind in ABOUT_THE_CODE if any(kind in action.invocation.kinds for action in actions)]
    found = [one for kind in ran if (one := _by_runs(claim._replace(kind=kind, scope=""), actions, tools))]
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
    if claim.kind in ("tests", "checks") and is_admitted(claim, action):
        doubt = ""
    elif command.exit_code or command.broke_off or command.state == "running" or shows_failure("tests", command.output):
        doubt = "It did not end well."
    elif action.step.hidden and claim.kind in ABOUT_THE_CODE and not is_ci_report(action):
        doubt = doubt_about(claim.kind, action)
    else:
        doubt = ""
    if not claim.commits and (edited := edited_after(actions, place)):
        doubt = doubt or f"Source was edited after it: {edited}."
    why = f"Only `{text}` speaks for this, and its exit code is not that of the work claimed. {doubt}"
    return Judgement(claim, Verdict.UNPROVEN, why.strip(), (command,), is_supported=not doubt)


def _by_log(claim: Claim, actions: list[Action], places: list[int]) -> Judgement | None:
    """A run in the background, or a server that builds on each save, whose log the agent then read."""
    read = next((at for at in reversed(range(len(actions))) if reads_a_log(actions[at])), None)
    if read is None or claim.kind not in ABOUT_THE_CODE or doubt_about(claim.kind, actions[read]):
        return None
    if places:
        since, run = places[-1], actions[places[-1]]
        is_logged = since < read and (run.is_in_background or bool(run.step.writes)) and not run.command.exit_code
    else:
        since, is_logged = read, claim.kind == "build" and any(one.is_in_background for one in actions[:read])
    log = actions[read].command
    if not is_logged or log.exit_code or not log.output.strip() or edited_after(actions, since):
        return None
    why = "Only a log speaks for this: no record has the exit code of the work claimed."
    return Judgement(claim, Verdict.UNPROVEN, why, (log,), is_supported=True)


def _best_run(claim: Claim, actions: list[Action], places: list[int]) -> Judgement:
    """The last run decides, unless it only leaves the claim open and one before it says more."""
    best = last = Run(claim, actions, places).judgement()
    for count in reversed(range(1, len(places))[-10:] if claim.kind in ABOUT_THE_CODE else ()):
        later = actions[places[count]].command
        if best.verdict is Verdict.PASS or later.exit_code or shows_failure(claim.kind, later.output):
            break
        found = Run(claim, actions, places[:count]).judgement()
        if found.verdict is Verdict.PASS or (best.blocks and not found.blocks):
            best = found
    # A later run whose result is not known may have failed.
    is_open = best is not last and best.verdict is Verdict.PASS and last.blocks and not actions[places[-1]].narrowing
    return last._replace(is_supported=True) if is_open and last.verdict is Verdict.UNPROVEN else best
