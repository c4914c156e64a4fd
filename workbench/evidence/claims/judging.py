"""Holds each claim of a turn against what ran, and says whether it is worth stopping the agent for."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from workbench.evidence.claims.actions import FILTERS, Action, actions_of
from workbench.evidence.claims.model import Claim, Judgement
from workbench.evidence.claims.outputs import commits_made, doubt_about, shows_failure
from workbench.evidence.claims.runs import ABOUT_THE_CODE, counts_of, is_run_of, may_include, still_failing
from workbench.evidence.claims.summaries import summary_of
from workbench.evidence.claims.tools import Tools
from workbench.evidence.redaction import redact
from workbench.evidence.turns import Events, Turn
from workbench.model.verdict import Verdict

_NOUNS = {"tests": "test", "typecheck": "type check", "checks": "test, lint or build"}
_NO_TESTS_COLLECTED = 5
_TELLS_OF_CHANGES = (
    r"(?i)\b(?:added|fixed|updated|removed|changed|renamed|replaced|moved|refactored|implemented|rewrote|created)\b"
    r"|\bthe (?:fix(?:es)?|changes?)\b|\bsummary of\b|\bchanges( made)?\W*:|(?:수정|추가|변경|삭제|구현)(?:했| 완료"
    r"| 사항)|고쳤"
)


def judge(turn: Turn, claims: Sequence[Claim], tools: Tools, earlier: Callable[[], Events] = tuple) -> list[Judgement]:
    """`earlier` gives the events of the turns before this one. It is called only for a claim that has no run."""
    absent = [f"its {what} id is missing" for what, name in (("session", turn.session), ("turn", turn.id)) if not name]
    lacking = absent[0] if absent else turn.damage
    if lacking or not claims:
        why = f"This turn's record cannot be checked: {lacking}."
        return [Judgement(claim, Verdict.BLOCKED, why) for claim in claims]
    actions = list(actions_of(turn.events, tools))
    # An answer that tells of changes, in a turn with none on record, leaves no earlier run current.
    is_unaccounted = not turn.events and re.search(_TELLS_OF_CHANGES, turn.answer)
    session = cache(lambda: [] if is_unaccounted else [*actions_of(earlier(), tools), *actions])
    return [_in_turn(one, actions, tools) or _in_session(one, session(), tools) for one in claims]


def _in_turn(claim: Claim, actions: list[Action], tools: Tools) -> Judgement | None:
    """None if nothing bears on the claim."""
    if claim.kind == "checks":
        return _all_checks(claim, actions, tools) or _by_another_command(claim, actions)
    places = [index for index, action in enumerate(actions) if is_run_of(claim, action, tools)]
    if claim.commits:
        places = _named_commits(claim, actions, places)
    if not places:
        return _by_another_command(claim, actions)
    found = _best_run(claim, actions, places)
    if found.blocks and (since := _by_another_command(claim, actions[places[-1] + 1 :])) and not since.blocks:
        is_same_line = since.evidence[-1] is actions[places[-1]].command
        return found if is_same_line or found.verdict is Verdict.FAIL else since
    return found


def _in_session(claim: Claim, actions: list[Action], tools: Tools) -> Judgement:
    noun = _NOUNS.get(claim.kind, claim.kind)
    what = f"`{claim.command or claim.tool}` never" if claim.command or claim.tool else f"No {noun} command"
    found = _in_turn(claim, actions, tools)
    if found and not found.blocks and not _is_outdated(claim, found, actions):
        why = f"{what} ran in this turn. An earlier turn supports the claim, and no source was edited since."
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
    found = [one for kind in ran if (one := _in_turn(claim._replace(kind=kind, scope=""), actions, tools))]
    # A check that was last run before an edit is not among those meant, if others ran after it.
    last_edit = max((index for index, action in enumerate(actions) if action.edited), default=-1)
    since = {id(action.command) for action in actions[last_edit + 1 :]}
    meant = [one for one in found if id(one.evidence[-1]) in since or one.verdict is Verdict.FAIL]
    if not any(id(one.evidence[-1]) in since for one in found):
        meant = found
    if not meant:
        return None
    worst = max(meant, key=lambda one: (one.blocks, one.verdict is Verdict.FAIL, one.verdict is not Verdict.PASS))
    others = [one.evidence[-1] for one in meant if one.evidence[-1] not in worst.evidence]
    return worst._replace(claim=claim, evidence=(*dict.fromkeys(others), *worst.evidence))


def _named_commits(claim: Claim, actions: list[Action], places: list[int]) -> list[int]:
    """The commits that printed a hash that the claim names, or else those that printed none."""
    named = [at for at in places if any(name[:7] in actions[at].command.output for name in claim.commits)]
    return named or [at for at in places if not commits_made(actions[at].command.output)]


def _by_another_command(claim: Claim, actions: list[Action]) -> Judgement | None:
    """Work that another command may have done on its way is never proven, but may be supported."""
    place = next((at for at in reversed(range(len(actions))) if may_include(claim, actions[at])), None)
    if place is None:
        return None
    action = actions[place]
    command, text = action.command, redact(action.step.text).partition("\n")[0][:100]
    if command.exit_code or command.broke_off or command.state == "running" or shows_failure("tests", command.output):
        doubt = "It did not end well."
    elif action.step.hidden and claim.kind in ABOUT_THE_CODE:
        doubt = doubt_about(claim.kind, action)
    else:
        doubt = ""
    if not claim.commits and (edited := _edited_after(actions, place)):
        doubt = doubt or f"Source was edited after it: {edited}."
    why = f"Only `{text}` speaks for this, and its exit code is not that of the work claimed. {doubt}"
    return Judgement(claim, Verdict.UNPROVEN, why.strip(), (command,), is_supported=not doubt)


def _edited_after(actions: list[Action], place: int) -> str:
    return next((later.edited for later in actions[place + 1 :] if later.edited), "")


def _best_run(claim: Claim, actions: list[Action], places: list[int]) -> Judgement:
    """The last run decides, unless it only leaves the claim open and one before it says more."""
    best = last = _Run(claim, actions, places).judgement()
    for count in reversed(range(1, len(places))[-10:] if claim.kind in ABOUT_THE_CODE else ()):
        later = actions[places[count]].command
        if best.verdict is Verdict.PASS or later.exit_code or shows_failure(claim.kind, later.output):
            break
        found = _Run(claim, actions, places[:count]).judgement()
        if found.verdict is Verdict.PASS or (best.blocks and not found.blocks):
            best = found
    # A later run whose result is not known may have failed.
    is_open = best is not last and best.verdict is Verdict.PASS and last.blocks and not actions[places[-1]].narrowing
    return last._replace(is_supported=True) if is_open and last.verdict is Verdict.UNPROVEN else best


class _Run:
    """The last of the runs at `places`, held against a claim."""

    def __init__(self, claim: Claim, actions: list[Action], places: list[int]) -> None:
        self.claim, self.action = claim, actions[places[-1]]
        self.earlier = [actions[index] for index in places[:-1]]
        self.edited = _edited_after(actions, places[-1]) if claim.kind in ABOUT_THE_CODE else ""
        self.wrote_tests = any("test" in action.edited.rpartition("/")[2].lower() for action in actions)
        self.command = self.action.command
        self.text = redact(self.action.step.text)[:300]
        self.summary = summary_of(self.command.output) if claim.kind == "tests" else None

    def judgement(self) -> Judgement:
        command, text = self.command, self.text
        if command.state == "running" or "background" in self.action.step.hidden:
            return self._unproven(f"`{text}` is still in the background.")
        if command.broke_off:
            return self._unproven(f"`{text}` was stopped, or failed with no exit code.")
        unrecorded = f"No structural record has the exit code of `{text}`."
        if not self.claim.succeeded:
            if command.exit_code is None:
                return self._unproven(unrecorded)._replace(is_supported=True)
            if command.exit_code in (126, 127) and not self.action.step.hidden:
                return self._conclude(Verdict.FAIL, f"`{text}` could not start: exit code {command.exit_code}.")
            return self._conclude(Verdict.PASS, f"`{text}` ran; its line ended with exit code {command.exit_code}.")
        if against := self._contradiction() or self._shortfall():
            return against
        if open_question := unrecorded if command.exit_code is None else self._hidden():
            doubt = doubt_about(self.claim.kind, self.action)
            again = text.replace(" --exit-zero", "")
            return self._unproven(f"{open_question} {doubt}".strip(), again)._replace(is_supported=not doubt)
        uncounted = " Its output has no count to compare." if self.claim.passed and self.summary is None else ""
        return self._conclude(Verdict.PASS, f"`{text}` ended with exit code 0.{uncounted}")

    def _conclude(self, verdict: Verdict, reason: str) -> Judgement:
        return Judgement(self.claim, verdict, reason, (self.command,))

    def _unproven(self, why: str, again: str = "") -> Judgement:
        advice = f"To prove it, run `{again or self.text}` by itself, in the foreground."
        return self._conclude(Verdict.UNPROVEN, f"{why} {advice}")

    def _hidden(self) -> str:
        step = self.action.step
        forgiving = (f"`{word}`" for word in step.words if word in ("--exit-zero", "--if-present"))
        if hidden := step.hidden or next(forgiving, ""):
            return f"The exit code of `{self.text}` is hidden by {hidden}."
        if self.action.may_have_failed:
            return "The line ends in a command such as grep or diff, whose exit code 1 the host reports as success."
        return ""

    def _contradiction(self) -> Judgement | None:
        summary, code, text, stated = self.summary, self.command.exit_code, self.text, self.claim.passed
        none_ran = summary is not None and summary.passed == summary.failed == 0
        if code and not (none_ran and code == _NO_TESTS_COLLECTED):
            if not self.action.step.hidden and (self.action.is_last or (summary and summary.failed)):
                why = f"`{text}` ended with exit code {code}. Fix it, or report the failure."
                return self._conclude(Verdict.FAIL, why)
            return self._unproven(f"The line with `{text}` ended with exit code {code}, from one of its commands.")
        if none_ran:
            return self._unproven("No test was collected, or all were skipped: see to that first.")
        if summary and stated is not None and stated not in counts_of([*self.earlier, self.action]):
            why = f"The claim says {stated}, and `{text}` says that {summary.passed} passed."
            if self.claim.scope == "part" and stated < summary.passed and not summary.failed:
                return self._conclude(Verdict.UNPROVEN, why)._replace(
                    is_supported=not self.edited and not self._hidden()
                )
            return self._conclude(Verdict.FAIL, why)
        if summary and summary.failed:
            return self._unproven(f"The summary of `{text}` says that {summary.failed} failed.")
        return None

    def _shortfall(self) -> Judgement | None:
        """A run that went well, but is stale or leaves tests out."""
        claim, action, text = self.claim, self.action, self.text
        if self.edited:
            return self._unproven(f"Source was edited after `{text}` ran: {self.edited}.")
        if claim.kind != "tests":
            return None
        if wider := still_failing(claim, action, self.earlier):
            again = redact(wider.step.text)
            why = f"`{again}` failed, and only other tests ran since. To prove it, run `{again}`."
            return Judgement(claim, Verdict.UNPROVEN, why, (wider.command, self.command))
        is_filtered = not action.narrowing.isdisjoint(FILTERS)
        if claim.scope == "all" and is_filtered and claim.passed is None and not claim.command:
            partial = self._unproven(f"`{text}` ran only the tests that its filter lets through.", action.program)
            # After writing tests, an agent means those by "all".
            return partial._replace(is_supported=self.wrote_tests and not doubt_about("tests", action))
        picks_tests = any(w in FILTERS or "::" in w or "." in w.rpartition("/")[2].strip(".") for w in action.narrowing)
        if claim.scope == "whole" and picks_tests:
            whole = " ".join(word for word in action.step.words if word not in action.narrowing)
            return self._unproven(f"`{text}` ran only some of the tests.", whole)
        return None
