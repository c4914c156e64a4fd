"""Holds each claim of a turn against the commands of that turn."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from workbench.evidence.claims.edits import edited_by, is_source, scripted_edit
from workbench.evidence.claims.model import Claim, Judgement
from workbench.evidence.claims.shell import Step, steps_of
from workbench.evidence.claims.summaries import summary_of
from workbench.evidence.claims.tools import TASK_RUNNERS, Tools, Work, is_known_program, operands, work_of
from workbench.evidence.redaction import redact
from workbench.evidence.turns import Command, Edit, Turn
from workbench.model.verdict import Verdict

_NOUNS = {"tests": "test", "typecheck": "type check"}
_ABOUT_THE_CODE = ("tests", "build", "lint", "typecheck")
_HARMLESS = ("echo", "printf", "true", "tail", "head", "cat", "tee", "exit")
_FILTERS = ("-k", "-t", "-m", "-run", "--lf", "--last-failed", "--tests", "--grep", "--filter", "--testNamePattern")
_EVERYTHING = frozenset(("test", "tests", "tests/", "run", ".", "./...", "src", "check", "discover"))
_NO_TESTS_COLLECTED = 5


class Run(NamedTuple):
    """One step of one command, or an edit through a tool."""

    command: Command | None
    step: Step
    work: Work
    edited: str
    is_last: bool = True
    """Whether nothing after it on its line could have caused a failure."""

    @property
    def narrowing(self) -> frozenset[str]:
        """The words that pick out only some tests."""
        words = self.work.words[1:]
        picked = [word for word in operands(words) if word not in _EVERYTHING and not word.isdigit()]
        return frozenset((*picked, *(word for word in words if word in _FILTERS or word.startswith("-Dtest="))))


def judge(turn: Turn, claims: Sequence[Claim], tools: Tools) -> list[Judgement]:
    lacking = (
        "its session id is missing" if not turn.session else "its turn id is missing" if not turn.id else turn.damage
    )
    if lacking or not claims:
        return [
            Judgement(claim, Verdict.BLOCKED, f"This turn's record cannot be checked: {lacking}.") for claim in claims
        ]
    runs = list(_runs(turn, tools))
    return [_judge(claim, runs, tools) for claim in claims]


def _runs(turn: Turn, tools: Tools) -> Iterator[Run]:
    read: dict[str, list[tuple[Step, Work]]] = {}
    for event in turn.events:
        if isinstance(event, Edit):
            source = next(filter(is_source, event.paths), "" if event.paths else "files")
            yield Run(None, Step((), "", ""), Work(frozenset(), ()), source)
        elif event.state != "refused":
            if event.line not in read:
                read[event.line] = [(step, work_of(step.words, tools)) for step in steps_of(event.line)]
            steps = read[event.line]
            last = max(
                (i for i, (step, _) in enumerate(steps) if step.words and step.words[0] not in _HARMLESS), default=0
            )
            for index, (step, work) in enumerate(steps):
                yield Run(
                    event, step, work, edited_by(step, work.words) or scripted_edit(step, event.line), index >= last
                )


def _matches(claim: Claim, run: Run, tools: Tools) -> bool:
    if claim.kind not in run.work.kinds or run.command is None:
        return False
    words = run.work.words
    if claim.command and (named := work_of(tuple(claim.command.split()), tools)).kinds:
        quoted, ran = operands(named.words), operands(words)
        return quoted[:1] == ran[:1] and {*quoted} - _EVERYTHING <= {*ran}
    # A task such as `make lint` may run the named tool; another tool does not.
    is_task = words[0] in TASK_RUNNERS or not is_known_program(words[0])
    return not claim.tool or is_task or claim.tool in (*words, *run.step.words)


def _judge(claim: Claim, runs: list[Run], tools: Tools) -> Judgement:
    noun = _NOUNS.get(claim.kind, claim.kind)
    places = [index for index, run in enumerate(runs) if _matches(claim, run, tools)]
    if not places:
        what = f"`{claim.command or claim.tool}` never" if claim.command or claim.tool else f"No {noun} command"
        return Judgement(claim, Verdict.FAIL, f"{what} ran in this turn. Run it, or say that it was not run.")
    run = runs[places[-1]]
    command, text = run.command, redact(run.step.text)[:300]
    assert command is not None

    def conclude(verdict: Verdict, reason: str, *others: Command) -> Judgement:
        return Judgement(claim, verdict, reason, (*others, command))

    def unproven(why: str, again: str = text) -> Judgement:
        return conclude(Verdict.UNPROVEN, f"{why} To prove it, run `{again}` by itself, in the foreground.")

    if command.state == "running" or "background" in run.step.hidden:
        return unproven(f"`{text}` is still in the background.")
    if command.exit_code is None:
        return unproven(f"No structural record has the exit code of `{text}`.")
    if not claim.succeeded:
        if command.exit_code in (126, 127) and not run.step.hidden:
            return conclude(Verdict.FAIL, f"`{text}` could not start: exit code {command.exit_code}.")
        return conclude(Verdict.PASS, f"`{text}` ran; its line ended with exit code {command.exit_code}.")
    summary = summary_of(command.output) if claim.kind == "tests" else None
    none_ran = summary is not None and summary.passed == summary.failed == 0
    if command.exit_code and not run.step.hidden and not (none_ran and command.exit_code == _NO_TESTS_COLLECTED):
        if run.is_last or (summary and summary.failed):
            return conclude(
                Verdict.FAIL, f"`{text}` ended with exit code {command.exit_code}. Fix it, or report the failure."
            )
        return unproven(f"The line with `{text}` ended with exit code {command.exit_code}, from one of its commands.")
    earlier = [runs[index] for index in places[:-1]]
    if (
        summary
        and not none_ran
        and claim.passed is not None
        and claim.passed not in _totals(summary.passed, run, earlier)
    ):
        return conclude(Verdict.FAIL, f"The claim says {claim.passed}, and `{text}` says that {summary.passed} passed.")
    if hidden := run.step.hidden or next(
        (f"`{w}`" for w in run.step.words if w in ("--exit-zero", "--if-present")), ""
    ):
        return unproven(f"The exit code of `{text}` is hidden by {hidden}.", text.replace(" --exit-zero", ""))
    if command.lenient and _ends_leniently(command, runs):
        return unproven(
            "The line ends in a command such as grep or diff, whose exit code 1 the host reports as success."
        )
    if none_ran:
        return unproven("No test was collected, or all were skipped: see to that first.")
    if summary and summary.failed:
        return unproven(f"`{text}` ended with exit code 0, but its summary says that {summary.failed} failed.")
    edited = next((later.edited for later in runs[places[-1] + 1 :] if later.edited), "")
    if edited and claim.kind in _ABOUT_THE_CODE:
        return unproven(f"Source was edited after `{text}` ran: {edited}.")
    if claim.kind == "tests" and (wider := _still_failing(claim, run, earlier)) and wider.command:
        again = redact(wider.step.text)
        return conclude(
            Verdict.UNPROVEN,
            f"`{again}` failed, and only other tests ran since. To prove it, run `{again}`.",
            wider.command,
        )
    if claim.scope == "all" and not run.narrowing.isdisjoint(_FILTERS) and claim.passed is None:
        return unproven(f"`{text}` ran only the tests that its filter lets through.", run.work.words[0])
    if claim.scope == "whole" and any(w in _FILTERS or "::" in w or "." in w.rpartition("/")[2] for w in run.narrowing):
        return unproven(
            f"`{text}` ran only some of the tests.", " ".join(w for w in run.step.words if w not in run.narrowing)
        )
    uncounted = " Its output has no count to compare." if claim.passed is not None and summary is None else ""
    return conclude(Verdict.PASS, f"`{text}` ended with exit code 0.{uncounted}")


def _totals(passed: int, last: Run, earlier: list[Run]) -> set[int]:
    """The counts that a claim may state: that of the last run, of another suite's last run, or of all together."""
    suites = {
        run.work.words: run
        for run in earlier
        if run.work.words[0] != last.work.words[0] or run.narrowing != last.narrowing
    }
    summaries = (
        summary_of(run.command.output) for run in suites.values() if run.command and run.command.exit_code == 0
    )
    others = [summary.passed for summary in summaries if summary]
    return {passed, passed + sum(others), *others}


def _ends_leniently(command: Command, runs: list[Run]) -> bool:
    words = [run.work.words for run in runs if run.command is command][-1]
    return words[:1] in (("grep",), ("rg",), ("find",), ("diff",), ("test",), ("[",)) or words[:2] in (
        ("git", "diff"),
        ("git", "grep"),
    )


def _still_failing(claim: Claim, last: Run, earlier: list[Run]) -> Run | None:
    """An earlier failed run that the last one did not repeat."""
    if claim.scope == "part" or claim.command:
        return None
    latest = {(run.work.words[0], run.narrowing): run for run in earlier}
    for run in latest.values():
        if run.command and run.command.exit_code not in (0, None, 126, 127):
            if run.work.words[0] == last.work.words[0]:
                if any(not any(old.startswith(word) for old in run.narrowing) for word in last.narrowing):
                    return run
            elif claim.scope and "make" not in (run.work.words[0], last.work.words[0]):
                return run
    return None
