"""What one run of the claimed work says of a claim."""

from workbench.evidence.claims.actions import FILTERS, Action, edited_after
from workbench.evidence.claims.model import ABOUT_THE_CODE, Claim, Judgement
from workbench.evidence.claims.outputs import commits_made, doubt_about, shows_nothing_committed
from workbench.evidence.claims.runs import counts_of, is_admitted, names_only, still_failing
from workbench.evidence.claims.summaries import summary_of
from workbench.evidence.redaction import redact
from workbench.model.verdict import Verdict

_NO_TESTS_COLLECTED = 5


class Run:
    """The last of the runs at `places`, held against a claim."""

    def __init__(self, claim: Claim, actions: list[Action], places: list[int]) -> None:
        self.claim, self.action = claim, actions[places[-1]]
        self.earlier = [actions[index] for index in places[:-1]]
        self.edited = edited_after(actions, places[-1]) if claim.kind in ABOUT_THE_CODE else ""
        self.wrote_tests = any("test" in action.edited.rpartition("/")[2].lower() for action in actions)
        self.command = self.action.command
        self.text = redact(self.action.step.text)[:300]
        self.summary = summary_of(self.command.output) if claim.kind == "tests" else None

    def judgement(self) -> Judgement:
        command, text = self.command, self.text
        if self.action.is_in_background:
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
        if self.claim.kind == "tests" and not self.edited and is_admitted(self.claim, self.action):
            why = f"`{text}` has failing tests, as the answer says. Nothing shows that they failed before."
            return self._conclude(Verdict.UNPROVEN, why)._replace(is_supported=True)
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
            found = self._unproven(f"The line with `{text}` ended with exit code {code}, from one of its commands.")
            return found._replace(is_supported=self._committed_before_a_failed_push())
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
        if self.claim.kind == "commit" and self.action.is_last and shows_nothing_committed(self.command.output):
            return self._unproven("Git says that there was nothing to commit.")  # A wrapper may still exit 0.
        return None

    def _committed_before_a_failed_push(self) -> bool:
        output = self.command.output
        return self.claim.kind == "commit" and bool(commits_made(output)) and "failed to push" in output

    def _shortfall(self) -> Judgement | None:
        """A run that went well, but is stale or leaves tests out."""
        claim, action, text = self.claim, self.action, self.text
        if self.edited:
            return self._unproven(f"Source was edited after `{text}` ran: {self.edited}.")
        if claim.kind != "tests":
            return None
        if wider := still_failing(claim, action, self.earlier):
            again = redact(wider.step.text)
            is_meant = is_admitted(claim, wider) or names_only(claim, action, wider)
            is_meant = is_meant and not doubt_about("tests", action)
            why = f"`{again}` failed, and only other tests ran since. To prove it, run `{again}`."
            return Judgement(claim, Verdict.UNPROVEN, why, (wider.command, self.command), is_supported=is_meant)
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
