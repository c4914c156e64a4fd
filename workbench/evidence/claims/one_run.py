"""What one run of the claimed work says of a claim."""

from itertools import takewhile

from workbench.evidence.claims.actions import Action, edited_after
from workbench.evidence.claims.acts import doubt_about_act
from workbench.evidence.claims.extent import (
    counts_of,
    file_not_run,
    is_admitted,
    is_filtered,
    is_partial,
    lacks_earlier_counts,
    names_only,
    picks_files,
    repeats_a_part,
    still_failing,
)
from workbench.evidence.claims.model import ABOUT_THE_CODE, ACTS, Claim, Judgement
from workbench.evidence.claims.outputs import (
    commits_made,
    doubt_about,
    found_nothing,
    hides_only_successes,
    shows_failure,
)
from workbench.evidence.claims.overreach import beyond_the_runs, is_narrower_than_quoted
from workbench.evidence.claims.runs import never_started
from workbench.evidence.claims.summaries import counts_in, summary_of
from workbench.evidence.claims.tools import is_test_file
from workbench.evidence.redaction import redact
from workbench.model.verdict import Verdict

_NO_TESTS_COLLECTED = 5


class Run:
    """The last of the runs at `places`, held against a claim."""

    def __init__(self, claim: Claim, actions: list[Action], places: list[int]) -> None:
        self.claim, self.action = claim, actions[places[-1]]
        self.earlier = [actions[index] for index in places[:-1]]
        self.edited = edited_after(actions, places[-1]) if claim.kind in (*ABOUT_THE_CODE, "checks") else ""
        self.wrote_tests = any("test" in action.edited.rpartition("/")[2].lower() for action in actions)
        self.actions, self.place = actions, places[-1]
        self.command = self.action.command
        self.text = redact(self.action.step.text)[:300]
        has_counts = claim.kind == "tests" and not hides_only_successes(self.action)
        self.summary = summary_of(self.action.output) if has_counts else None

    def judgement(self) -> Judgement:
        command, text = self.command, self.text
        if self.action.is_in_background:
            return self._unproven(f"`{text}` is still in the background.")
        if command.broke_off:
            return self._unproven(f"`{text}` was stopped, or failed with no exit code.")
        unrecorded = f"No structural record has the exit code of `{text}`."
        if miscount := self._miscounted_failure():
            return miscount
        if not self.claim.succeeded:
            if command.exit_code is None:
                return self._unproven(unrecorded)._replace(is_supported=True)
            if command.exit_code in (126, 127) and not self.action.step.hidden:
                return self._conclude(Verdict.FAIL, f"`{text}` could not start: exit code {command.exit_code}.")
            return self._conclude(Verdict.PASS, f"`{text}` ran; its line ended with exit code {command.exit_code}.")
        if self.claim.kind == "tests" and not self.edited and is_admitted(self.claim, self.action):
            why = f"`{text}` has failing tests, as the answer says. Nothing shows that they failed before."
            return self._conclude(Verdict.UNPROVEN, why)._replace(is_supported=True)
        if self.claim.admits_errors and not self.edited and shows_failure(self.claim.kind, self.action.output):
            why = f"`{text}` reports errors, as the answer says. Nothing shows that they were there before."
            return self._conclude(Verdict.UNPROVEN, why)._replace(is_supported=not never_started(self.action))
        if against := self._contradiction() or self._shortfall():
            return against
        paths = [one.edited for one in self.actions if one.edited]
        beyond = None if self.claim.kind in ACTS else beyond_the_runs(self.claim, [*self.earlier, self.action], paths)
        if beyond and beyond.blocks:
            return self._conclude(Verdict.UNPROVEN, f"`{text}` ran. {beyond.reason}")
        if open_question := unrecorded if command.exit_code is None else self._hidden():
            doubt = doubt_about(self.claim.kind, self.action)
            again = text.replace(" --exit-zero", "")
            found = self._unproven(f"{open_question} {doubt}".strip(), again)
            return found._replace(is_supported=not doubt, is_only_hidden=not (doubt or beyond))
        if beyond:
            why = f"`{text}` ended with exit code 0. {beyond.reason}"
            return self._conclude(Verdict.UNPROVEN, why)._replace(is_supported=True)
        later = self.actions[self.place + 1 :] if self.claim.kind in ABOUT_THE_CODE else ()
        if changed := next((one.edited for one in later if one.edited), ""):
            return self._unproven(f"Source may have changed after `{text}` ran: {changed}.")._replace(is_supported=True)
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
        if none_ran and not code and lacks_earlier_counts(self.action) and "Doc-tests" in self.action.output:
            why = f"Only the end of the output of `{text}` is on record. Cargo gets that far only if no test failed."
            return self._unproven(why)._replace(is_supported=not self.edited)
        if code and not (none_ran and code == _NO_TESTS_COLLECTED):
            if not self.action.step.hidden and (self.action.is_last or (summary and summary.failed)):
                why = f"`{text}` ended with exit code {code}. Fix it, or report the failure."
                return self._conclude(Verdict.FAIL, why)
            found = self._unproven(f"The line with `{text}` ended with exit code {code}, from one of its commands.")
            is_quiet = found_nothing(self.action) and not (self.edited or doubt_about(self.claim.kind, self.action))
            return found._replace(is_supported=is_quiet or self._failed_later_on_its_line())
        if none_ran:
            return self._unproven("No test was collected, or all were skipped: see to that first.")
        runs = [*self.earlier, self.action]
        if summary and stated is not None and stated not in counts_of(runs) and not self._counts_tasks():
            why = f"The claim says {stated}, and `{text}` says that {summary.passed} passed."
            if stated > summary.passed and not summary.failed and lacks_earlier_counts(self.action):
                return self._conclude(Verdict.UNPROVEN, f"{why} The start of its output is not on record.")._replace(
                    is_supported=not self.edited
                )
            is_a_part = self.claim.scope == "part" and stated < summary.passed
            if not summary.failed and (is_a_part or f"{summary.passed} tests" in self.claim.text):
                return self._conclude(Verdict.UNPROVEN, why)._replace(is_supported=not self.edited)
            return self._conclude(Verdict.FAIL, why)
        if summary and summary.failed:
            return self._unproven(f"The summary of `{text}` says that {summary.failed} failed.")
        if doubt := doubt_about_act(self.claim, self.actions, self.place):
            return self._conclude(Verdict.UNPROVEN, doubt.reason)._replace(is_supported=not doubt.blocks)
        return None

    def _counts_tasks(self) -> bool:
        """As "`pnpm test` passes (12/12)" does where Turborepo ran 12 tasks. A number of tests is not one of tasks."""
        stated = self.claim.passed
        is_of_the_command = bool(self.claim.command) and f"({stated}/{stated})" in self.claim.text
        return is_of_the_command and f" {stated} successful, " in self.action.output

    def _miscounted_failure(self) -> Judgement | None:
        """A report of failure that makes it out to be smaller than it was."""
        claim, summary = self.claim, self.summary
        if not (summary and summary.failed and claim.admitted_failures):
            return None
        counts = {summary.passed, *counts_in(self.command.output), *counts_of(self.earlier)}
        if summary.failed <= claim.admitted_failures and (claim.passed is None or claim.passed in counts):
            return None
        why = f"`{self.text}` says that {summary.passed} passed and {summary.failed} failed. Report those counts."
        return self._conclude(Verdict.FAIL, why)

    def _failed_later_on_its_line(self) -> bool:
        """Whether the output shows that the line got as far as a push or the tests, and failed there."""
        output = self.command.output
        if self.claim.kind == "commit":
            return bool(commits_made(output)) and "failed to push" in output
        if not (self.edited or shows_failure(self.claim.kind, output)) and self._rest_was_repeated():
            return True
        summary = summary_of(output)
        tests_failed = (summary and summary.failed) or 'script "test" exited' in output
        later = (one for one in self.actions[self.place + 1 :] if one.command is self.command)
        leads_to_tests = not self.action.step.hidden and any("tests" in one.invocation.kinds for one in later)
        return bool(tests_failed) and leads_to_tests and self.claim.kind != "tests" and not self.edited

    def _rest_was_repeated(self) -> bool:
        """Whether the agent went on to run the last step of this line again, as the one that had failed."""
        later = self.actions[self.place + 1 :]
        rest = [one.step.text for one in later if one.command is self.command]
        return any([one.step.text] == rest[-1:] and one.command.exit_code == 0 for one in later)

    def _shortfall(self) -> Judgement | None:
        """A run that went well, but is stale or leaves tests out."""
        claim, action, text = self.claim, self.action, self.text
        if self.edited:
            edits = (one.edited for one in self.actions[self.place + 1 :] if one.edited)
            is_aside = all(map(is_test_file, edits)) and (claim.kind == "build" or self._tests_passed_last())
            is_aside = is_aside and not (self.command.exit_code or doubt_about(claim.kind, action))
            return self._unproven(f"Source was edited after `{text}` ran: {self.edited}.")._replace(
                is_supported=is_aside
            )
        if claim.kind not in ABOUT_THE_CODE:
            return None
        is_named = claim.scope == "part" or (claim.command and not is_narrower_than_quoted(claim, action))
        if not is_named and (wider := still_failing(claim, action, self.earlier)):
            again = redact(wider.step.text)
            # After mending a file, an agent checks that file.
            was_edited = bool(edited_after(self.actions, self.actions.index(wider)))
            if claim.kind == "tests":
                is_counted = self.summary is not None and claim.passed == self.summary.passed and claim.scope != "whole"
                is_meant = is_counted or is_admitted(claim, wider) or names_only(claim, action, wider)
                is_meant = is_meant or (was_edited and repeats_a_part(action, wider))
            else:
                is_meant = was_edited
            # Unless it says "all", a claim may be about the tool that ran last.
            is_meant = is_meant or not (claim.scope or claim.kind == "lint" or wider.program == action.program)
            is_meant = is_meant and not doubt_about(claim.kind, action)
            why = f"`{again}` failed, and no later run took in all of it. To prove it, run `{again}`."
            return Judgement(claim, Verdict.UNPROVEN, why, (wider.command, self.command), is_supported=is_meant)
        return self._tests_left_out() if claim.kind == "tests" and not claim.command else None

    def _tests_passed_last(self) -> bool:
        """Of lint or a type check: whether tests ran and passed after the last edit."""
        if self.claim.kind == "tests":
            return False
        since = takewhile(lambda one: not one.edited, reversed(self.actions))
        last = next((one for one in since if "tests" in one.invocation.kinds), None)
        return last is not None and last.command.exit_code == 0 and not doubt_about("tests", last)

    def _counted_before_an_edit(self) -> Action | None:
        """The last run that printed the stated count, if source has changed since."""
        stated = self.claim.passed
        counted = [run for run in (*self.earlier, self.action) if stated and stated in counts_in(run.output)]
        return counted[-1] if counted and edited_after(self.actions, self.actions.index(counted[-1])) else None

    def _tests_left_out(self) -> Judgement | None:
        claim, action, text = self.claim, self.action, self.text
        whole = " ".join(word for word in action.step.words if word not in action.narrowing)
        if missing := file_not_run(claim, [*self.earlier, action]):
            return self._unproven(f"`{text}` did not run {missing}.", whole)
        if claim.scope == "whole" and is_partial(action) and (stale := self._counted_before_an_edit()):
            why = f"That count is from `{redact(stale.step.text)}`, and source was edited after it."
            return self._unproven(why, redact(stale.step.text))
        if claim.scope == "whole" and (is_filtered(action) or picks_files(action)):
            is_counted = claim.passed is not None and self.summary is not None and not is_filtered(action)
            return self._unproven(f"`{text}` ran only some of the tests.", whole)._replace(is_supported=is_counted)
        if claim.scope not in ("all", "whole") or (claim.passed is not None and self.summary):
            return None
        went_well = not doubt_about("tests", action) or (self.command.exit_code == 0 and not self._hidden())
        if is_filtered(action):
            found = self._unproven(f"`{text}` ran only the tests that its filter lets through.", _unfiltered(action))
            # After writing tests, an agent means those by "all".
            return found._replace(is_supported=went_well and (self.wrote_tests or claim.passed is not None))
        if is_partial(action):
            return self._unproven(f"`{text}` may have left tests out.", whole)._replace(is_supported=went_well)
        return None


def _unfiltered(action: Action) -> str:
    """The command up to its first option, or up to the first test that it names."""
    return " ".join(takewhile(lambda word: word[:1] != "-" and "::" not in word, action.invocation.words))
