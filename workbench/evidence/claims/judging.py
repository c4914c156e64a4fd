"""Holds each claim of a turn against the commands of that turn."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from workbench.evidence.claims.edits import edited_by, is_source, scripted_edit
from workbench.evidence.claims.model import Claim, Judgement
from workbench.evidence.claims.shell import ShellStep, steps_of
from workbench.evidence.claims.summaries import summary_of
from workbench.evidence.claims.tools import TASK_RUNNERS, Invocation, Tools, invocation_of, is_known_program, operands
from workbench.evidence.redaction import redact
from workbench.evidence.turns import Command, Edit, Turn
from workbench.model.verdict import Verdict

_NOUNS = {"tests": "test", "typecheck": "type check"}
_ABOUT_THE_CODE = ("tests", "build", "lint", "typecheck")
_HARMLESS = ("echo", "printf", "true", "tail", "head", "cat", "tee", "exit")
_FILTERS = ("-k", "-t", "-m", "-run", "--lf", "--last-failed", "--tests", "--grep", "--filter", "--testNamePattern")
_EVERYTHING = frozenset(("test", "tests", "tests/", "run", ".", "./...", "src", "check", "discover"))
_NO_TESTS_COLLECTED = 5
_LENIENT = (("grep",), ("rg",), ("find",), ("diff",), ("test",), ("[",), ("git", "diff"), ("git", "grep"))


class TurnAction(NamedTuple):
    """One step of one command, or an edit through a tool."""

    command: Command | None
    step: ShellStep
    invocation: Invocation
    edited: str
    is_last: bool = True
    """Whether nothing after it on its line could have caused a failure."""

    @property
    def narrowing(self) -> frozenset[str]:
        """The words that pick out only some tests."""
        words = self.invocation.words[1:]
        picked = [word for word in operands(words) if word not in _EVERYTHING and not word.isdigit()]
        return frozenset((*picked, *(word for word in words if word in _FILTERS or word.startswith("-Dtest="))))


def judge(turn: Turn, claims: Sequence[Claim], tools: Tools) -> list[Judgement]:
    absent = [f"its {what} id is missing" for what, name in (("session", turn.session), ("turn", turn.id)) if not name]
    lacking = absent[0] if absent else turn.damage
    if lacking or not claims:
        why = f"This turn's record cannot be checked: {lacking}."
        return [Judgement(claim, Verdict.BLOCKED, why) for claim in claims]
    actions = list(_actions(turn, tools))
    return [_judge(claim, actions, tools) for claim in claims]


def _actions(turn: Turn, tools: Tools) -> Iterator[TurnAction]:
    read: dict[str, list[tuple[ShellStep, Invocation]]] = {}
    for event in turn.events:
        if isinstance(event, Edit):
            source = next(filter(is_source, event.paths), "" if event.paths else "files")
            yield TurnAction(None, ShellStep((), "", ""), Invocation(frozenset(), ()), source)
        elif event.state != "refused":
            if event.line not in read:
                read[event.line] = [(step, invocation_of(step.words, tools)) for step in steps_of(event.line)]
            steps = read[event.line]
            may_fail = (i for i, (step, _) in enumerate(steps) if step.words and step.words[0] not in _HARMLESS)
            last = max(may_fail, default=0)
            for index, (step, invocation) in enumerate(steps):
                edited = edited_by(step, invocation.words) or scripted_edit(step, event.line)
                yield TurnAction(event, step, invocation, edited, index >= last)


def _matches(claim: Claim, action: TurnAction, tools: Tools) -> bool:
    if claim.kind not in action.invocation.kinds or action.command is None:
        return False
    words = action.invocation.words
    if claim.command and (named := invocation_of(tuple(claim.command.split()), tools)).kinds:
        quoted, ran = operands(named.words), operands(words)
        return quoted[:1] == ran[:1] and {*quoted} - _EVERYTHING <= {*ran}
    # A task such as `make lint` may run the named tool; another tool does not.
    is_task = words[0] in TASK_RUNNERS or not is_known_program(words[0])
    return not claim.tool or is_task or claim.tool in (*words, *action.step.words)


def _judge(claim: Claim, actions: list[TurnAction], tools: Tools) -> Judgement:
    noun = _NOUNS.get(claim.kind, claim.kind)
    places = [index for index, action in enumerate(actions) if _matches(claim, action, tools)]
    if not places:
        what = f"`{claim.command or claim.tool}` never" if claim.command or claim.tool else f"No {noun} command"
        return Judgement(claim, Verdict.FAIL, f"{what} ran in this turn. Run it, or say that it was not run.")
    action = actions[places[-1]]
    command, text = action.command, redact(action.step.text)[:300]
    assert command is not None

    def conclude(verdict: Verdict, reason: str, *others: Command) -> Judgement:
        return Judgement(claim, verdict, reason, (*others, command))

    def unproven(why: str, again: str = text) -> Judgement:
        return conclude(Verdict.UNPROVEN, f"{why} To prove it, run `{again}` by itself, in the foreground.")

    if command.state == "running" or "background" in action.step.hidden:
        return unproven(f"`{text}` is still in the background.")
    if command.exit_code is None:
        return unproven(f"No structural record has the exit code of `{text}`.")
    if not claim.succeeded:
        if command.exit_code in (126, 127) and not action.step.hidden:
            return conclude(Verdict.FAIL, f"`{text}` could not start: exit code {command.exit_code}.")
        return conclude(Verdict.PASS, f"`{text}` ran; its line ended with exit code {command.exit_code}.")
    summary = summary_of(command.output) if claim.kind == "tests" else None
    none_ran = summary is not None and summary.passed == summary.failed == 0
    if command.exit_code and not action.step.hidden and not (none_ran and command.exit_code == _NO_TESTS_COLLECTED):
        if action.is_last or (summary and summary.failed):
            why = f"`{text}` ended with exit code {command.exit_code}. Fix it, or report the failure."
            return conclude(Verdict.FAIL, why)
        return unproven(f"The line with `{text}` ended with exit code {command.exit_code}, from one of its commands.")
    earlier = [actions[index] for index in places[:-1]]
    counted = _totals(summary.passed, action, earlier) if summary and not none_ran else None
    if summary and counted and claim.passed not in (None, *counted):
        return conclude(Verdict.FAIL, f"The claim says {claim.passed}, and `{text}` says that {summary.passed} passed.")
    forgiving = (f"`{word}`" for word in action.step.words if word in ("--exit-zero", "--if-present"))
    if hidden := action.step.hidden or next(forgiving, ""):
        return unproven(f"The exit code of `{text}` is hidden by {hidden}.", text.replace(" --exit-zero", ""))
    if command.lenient and _ends_leniently(command, actions):
        why = "The line ends in a command such as grep or diff, whose exit code 1 the host reports as success."
        return unproven(why)
    if none_ran:
        return unproven("No test was collected, or all were skipped: see to that first.")
    if summary and summary.failed:
        return unproven(f"`{text}` ended with exit code 0, but its summary says that {summary.failed} failed.")
    edited = next((later.edited for later in actions[places[-1] + 1 :] if later.edited), "")
    if edited and claim.kind in _ABOUT_THE_CODE:
        return unproven(f"Source was edited after `{text}` ran: {edited}.")
    if claim.kind == "tests" and (wider := _still_failing(claim, action, earlier)) and wider.command:
        again = redact(wider.step.text)
        why = f"`{again}` failed, and only other tests ran since. To prove it, run `{again}`."
        return conclude(Verdict.UNPROVEN, why, wider.command)
    if claim.scope == "all" and not action.narrowing.isdisjoint(_FILTERS) and claim.passed is None:
        return unproven(f"`{text}` ran only the tests that its filter lets through.", action.invocation.words[0])
    picks_tests = any(word in _FILTERS or "::" in word or "." in word.rpartition("/")[2] for word in action.narrowing)
    if claim.scope == "whole" and picks_tests:
        whole = " ".join(word for word in action.step.words if word not in action.narrowing)
        return unproven(f"`{text}` ran only some of the tests.", whole)
    uncounted = " Its output has no count to compare." if claim.passed is not None and summary is None else ""
    return conclude(Verdict.PASS, f"`{text}` ended with exit code 0.{uncounted}")


def _totals(passed: int, last: TurnAction, earlier: list[TurnAction]) -> set[int]:
    """The counts that a claim may state: that of the last run, of another suite's last run, or of all together."""
    suites = {
        action.invocation.words: action
        for action in earlier
        if action.invocation.words[0] != last.invocation.words[0] or action.narrowing != last.narrowing
    }
    commands = (action.command for action in suites.values() if action.command)
    summaries = (summary_of(command.output) for command in commands if command.exit_code == 0)
    others = [summary.passed for summary in summaries if summary]
    return {passed, passed + sum(others), *others}


def _ends_leniently(command: Command, actions: list[TurnAction]) -> bool:
    words = [action.invocation.words for action in actions if action.command is command][-1]
    return any(words[: len(start)] == start for start in _LENIENT)


def _still_failing(claim: Claim, last: TurnAction, earlier: list[TurnAction]) -> TurnAction | None:
    """An earlier failed run that the last one did not repeat."""
    if claim.scope == "part" or claim.command:
        return None
    latest = {(action.invocation.words[0], action.narrowing): action for action in earlier}
    for action in latest.values():
        if action.command and action.command.exit_code not in (0, None, 126, 127):
            if action.invocation.words[0] == last.invocation.words[0]:
                if any(not any(old.startswith(word) for old in action.narrowing) for word in last.narrowing):
                    return action
            elif claim.scope and "make" not in (action.invocation.words[0], last.invocation.words[0]):
                return action
    return None
