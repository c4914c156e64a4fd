"""Holds each claim of a turn against what ran, and says whether it is worth stopping the agent for."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from workbench.evidence.claims.actions import Action, actions_of
from workbench.evidence.claims.matching import by_actions
from workbench.evidence.claims.model import ABOUT_THE_CODE, Claim, Judgement
from workbench.evidence.claims.reports import by_report
from workbench.evidence.claims.tools import Tools
from workbench.evidence.claims.vague import judge_vague, of_something_else
from workbench.evidence.turns import Events, Turn
from workbench.model.verdict import Verdict

_NOUNS = {"tests": "test", "typecheck": "type check", "checks": "test, lint or build"}
_HASH = r"\b(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,40}\b"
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
    session = cache(lambda: [*actions_of(turn.settled(earlier()), tools), *actions])
    return [_judged(claim, turn, actions, session, tools) for claim in claims]


def _judged(
    claim: Claim, turn: Turn, actions: list[Action], session: Callable[[], list[Action]], tools: Tools
) -> Judgement:
    def current() -> list[Action]:
        return [] if _tells_of_unrecorded_changes(turn) and not claim.commits else session()

    if claim.is_vague:
        return judge_vague(claim, actions or current())
    found = by_actions(claim, actions, tools)
    if found is None:
        found = (
            of_something_else(claim, actions) or by_report(claim, turn, tools) or _in_session(claim, current(), tools)
        )
        may_sum_up = claim.kind == "commit" and not claim.commits and not any(one.edited for one in actions)
        return (found.blocks and may_sum_up and _by_listed_commits(claim, turn.answer, session())) or found
    if found.blocks and claim.kind == "tests" and (wider := by_actions(claim, session(), tools)) and not wider.blocks:
        why = (
            "This turn ran only some of the tests. An earlier turn supports the claim, and no later edit is on record."
        )
        return Judgement(claim, Verdict.UNPROVEN, why, wider.evidence, is_supported=True)
    return found


def _tells_of_unrecorded_changes(turn: Turn) -> bool:
    """An answer that tells of changes, in a turn with none on record, leaves no earlier run current."""
    is_idle = not (turn.events or turn.heard_from_background)
    return is_idle and any(re.search(sign, turn.answer) for sign in (_TELLS_OF_CHANGES, _OPENS_WITH_A_DEED))


def _in_session(claim: Claim, actions: list[Action], tools: Tools) -> Judgement:
    noun = _NOUNS.get(claim.kind, claim.kind)
    what = f"`{claim.command or claim.tool}` never" if claim.command or claim.tool else f"No {noun} command"
    found = by_actions(claim, actions, tools)
    if found and not found.blocks and not _is_outdated(claim, found, actions):
        why = f"{what} ran in this turn. An earlier turn supports the claim, and no later edit is on record."
        return Judgement(claim, Verdict.UNPROVEN, why, found.evidence, is_supported=True)
    if claim.commits:
        why = f"No command of this turn made the commit {claim.commits[0]}. Name the commit that was made."
        return Judgement(claim, Verdict.FAIL, why)
    if found and found.blocks:
        why = f"{what} ran in this turn, and an earlier one does not support the claim. {found.reason}"
        return Judgement(claim, Verdict.FAIL, why, found.evidence)
    return Judgement(claim, Verdict.FAIL, f"{what} ran in this turn. Run it, or say that it was not run.")


def _is_outdated(claim: Claim, found: Judgement, actions: list[Action]) -> bool:
    """Whether there is newer work than an earlier turn's commit, push or deploy can have held."""
    if claim.commits or claim.kind in (*ABOUT_THE_CODE, "checks", "install"):
        return False
    place = max(index for index, action in enumerate(actions) if action.command is found.evidence[-1])
    return any(later.edited or "commit" in later.invocation.kinds for later in actions[place + 1 :])


def _by_listed_commits(claim: Claim, answer: str, actions: list[Action]) -> Judgement | None:
    """An answer that says "committed" and lists hashes elsewhere may sum up the commits of earlier turns."""
    listed = sorted({name[:7] for name in re.findall(_HASH, answer)})
    git = [one.command for one in actions if one.program == "git" and not one.command.exit_code]
    shown = [next((command for command in git if name in command.output), None) for name in listed]
    if not shown or None in shown:
        return None
    why = "No commit command ran in this turn. Git has shown the commits that the answer lists."
    return Judgement(claim, Verdict.UNPROVEN, why, tuple(filter(None, dict.fromkeys(shown))), is_supported=True)
