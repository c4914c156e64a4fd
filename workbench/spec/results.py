"""How each case ended: which results are its own, which of them decides, and which are too old."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from typing import Literal

from workbench.model import Finding, Location
from workbench.model.message import Message
from workbench.model.wording import quoted
from workbench.sources.cases.model import Case, CaseRun, RunStatus
from workbench.spec.lock import LockedRule
from workbench.spec.near_ids import CaseIds, Respelling
from workbench.spec.run_matching import runs_by_case
from workbench.spec.shared_ids import unclear_mentions

CaseStatus = RunStatus | Literal["not run", "linked"]

_WORST_FIRST: tuple[RunStatus, ...] = ("failed", "skipped", "passed")
_UNMATCHED = {
    "failed": Message("failed results that match no case"),
    "skipped": Message("skipped results that match no case"),
    "passed": Message("passed results that match no case"),
}


class Results:
    def __init__(self, cases: Sequence[Case], reported: Iterable[CaseRun] | None = None) -> None:
        """`reported` are the runs in the gate's results, if it has any. A case may also carry runs of its own."""
        self.cases = cases
        self.are_reported = reported is not None
        self.ignored: Counter[str] = Counter()
        self._strays: list[CaseRun] = []
        self._named: list[tuple[Case, Location]] = []
        runs = defaultdict(list, {index: list(case.runs) for index, case in enumerate(cases) if case.runs})
        self._ids = CaseIds([case.id for case in cases])
        self.respelled: list[Respelling] = []
        for index, run in self._by_any_spelling(list(runs_by_case(cases, reported))) if reported else ():
            if index is not None:
                runs[index].append(run)
                if run.name != cases[index].title:
                    self._named.append((cases[index], run.location))
                continue
            if not run.applies:
                continue
            self.ignored[_UNMATCHED[run.status]] += 1
            self._strays.append(run)
        self._runs = runs
        self.on_platforms = {index: _on_platforms(own) for index, own in runs.items()}
        """For each case, the run that counts on each platform that it applies to."""
        self.deciding = {index: _deciding(own) for index, own in self.on_platforms.items() if own}
        """For each case that has a result, the run that says how it ended."""

    def _by_any_spelling(self, runs: Sequence[tuple[int | None, CaseRun]]) -> Iterator[tuple[int | None, CaseRun]]:
        """Two spellings of an id in one file may be two cases, so there only the exact one counts."""
        positions = {case.id: index for index, case in enumerate(self.cases)}
        spellings = defaultdict(set)
        for name, path in {(name, run.location.path) for _, run in runs for name in run.case_ids}:
            spellings[name if name in positions else self._ids.meant_by(name), path].add(name)
        for index, run in runs:
            meant = self._ids.meant_by(run.case_ids[0]) if index is None and len(run.case_ids) == 1 else None
            if meant and len(spellings[meant, run.location.path]) == 1:
                self.respelled.append(Respelling(run.case_ids[0], meant, run.location))
                yield positions[meant], run
            else:
                yield index, run

    def status(self, case: int) -> CaseStatus:
        if (run := self.deciding.get(case)) is None:
            return "not run" if self.are_reported or case in self.on_platforms else "linked"
        return "not run" if run.is_typed and run.status == "skipped" else run.status

    def last_build(self) -> tuple[int, ...]:
        """The highest number of a build on which any case has passed or failed."""
        ended = (run for own in self._runs.values() for run in own if run.status != "skipped")
        return max(map(_build_number, ended), default=())

    def _are_unrun(self, cases: Iterable[int]) -> bool:
        return all(self.status(case) in ("skipped", "not run") for case in cases)

    def failures(self) -> Iterator[Finding]:
        for index, run in self.deciding.items():
            case = self.cases[index]
            if run.status != "failed" or (case.inactive and run.is_typed):
                continue
            if run.platform:
                yield Finding(
                    run.location,
                    Message(
                        "the case {case} failed on {platform}", case=quoted(case.id), platform=quoted(run.platform)
                    ),
                    run.name,
                )
            else:
                yield Finding(run.location, Message("the case {case} failed", case=quoted(case.id)), run.name)

    def stray_doubts(self) -> Iterator[Finding]:
        yield from unclear_mentions(self._named)
        for run in self._strays:
            name = quoted(run.name)
            if run.is_typed and (near := self._ids.near(run.name)):
                message = Message(
                    "the result of {name} matches no case. There is a case {meant}: {advice}",
                    name=name,
                    meant=quoted(near[0]),
                    advice=self._ids.how_to_mend(run.name),
                )
                yield Finding(run.location, message)
            elif run.status == "failed":
                yield Finding(
                    run.location, Message("{name} failed, and it is not known which case that was", name=name)
                )

    def doubts_of(self, rule: LockedRule, cases: Collection[int], at: Location) -> Iterator[Finding]:
        """Why the results of a rule's cases are not enough."""
        runs = {case: self.deciding[case] for case in sorted(cases) if case in self.deciding}
        unrun = {case: run for case, run in runs.items() if run.is_typed and run.status == "skipped"}
        for case, run in unrun.items():
            yield Finding(run.location, _why_not_passed(self.cases[case], run, rule))
        if not unrun and self._are_unrun(cases):
            yield Finding(at, Message("the cases of {rule} were all skipped or not run", rule=rule.id))
        passes = [case for case, run in runs.items() if run.status == "passed"]
        if not passes or not all(self.may_be_too_old(case, rule) for case in passes):
            return
        if any(self._is_of_unknown_age(case, rule) for case in passes):
            yield Finding(at, _why_age_is_unknown(rule, [runs[case] for case in passes]))
        else:
            yield Finding(at, Message("{rule} was reworded after its cases last passed. Run them again.", rule=rule.id))

    def may_be_too_old(self, case: int, rule: LockedRule) -> bool:
        """Whether the case passed, and nothing shows that it did so after the rule was last reworded."""
        since = _reworded_at(rule)
        if since is None or self.status(case) != "passed":
            return False
        return not all(_is_after(run, since, rule.reworded_after_build) for run in self.on_platforms[case])

    def _is_of_unknown_age(self, case: int, rule: LockedRule) -> bool:
        when, since = self.deciding[case].when, _reworded_at(rule)
        return not (when and since and when < since)


def _is_after(run: CaseRun, time: datetime, build: str) -> bool:
    """By its date or, where that cannot tell, by its build."""
    if run.when and run.when < time:
        return False
    if run.when and run.when - timedelta(days=run.is_whole_day) >= time:
        return True
    then, now = _numbers(build), _build_number(run)
    return bool(then) and len(now) == len(then) and now > then


def _why_age_is_unknown(rule: LockedRule, passes: Sequence[CaseRun]) -> Message:
    if any(run.is_typed for run in passes):
        return Message(
            "{rule} was reworded, and nothing shows that its cases passed after that. Run them again, and write the"
            " date in a Date column, with the time if it is the day of the rewording.",
            rule=rule.id,
        )
    return Message(
        "{rule} was reworded, and nothing shows that its cases passed after that. Run them again, for a report whose"
        " testsuite has a timestamp.",
        rule=rule.id,
    )


def _reworded_at(rule: LockedRule) -> datetime | None:
    try:
        return datetime.fromisoformat(rule.reworded_at).astimezone() if rule.reworded_at else None
    except ValueError:
        return None


def _why_not_passed(case: Case, run: CaseRun, rule: LockedRule) -> str:
    id, says = quoted(case.id), quoted(run.message)
    if run.message and run.platform:
        return Message(
            "the case {case} of {rule} has not passed on {platform}: its result is {says}",
            case=id,
            rule=rule.id,
            platform=quoted(run.platform),
            says=says,
        )
    if run.platform:
        return Message(
            "the case {case} of {rule} has no result on {platform}",
            case=id,
            rule=rule.id,
            platform=quoted(run.platform),
        )
    if run.message:
        return Message(
            "the case {case} of {rule} has not passed: its result is {says}", case=id, rule=rule.id, says=says
        )
    return Message("the case {case} of {rule} has no result", case=id, rule=rule.id)


def _deciding(on_platforms: Sequence[CaseRun]) -> CaseRun:
    """A case must pass on each platform. Of passes, the oldest stands for them all."""
    return min(on_platforms, key=lambda run: (_WORST_FIRST.index(run.status), _seconds(run)))


def _on_platforms(runs: Sequence[CaseRun]) -> list[CaseRun]:
    by_platform = defaultdict(list)
    for run in runs:
        if run.applies:
            by_platform[run.platform].append(run)
    each = [_on_one_platform(own) for own in by_platform.values()]
    if len(each) > 1:  # A blank summary column beside the platforms' own says nothing.
        each = [run for run in each if run.platform or run.message or not run.is_typed]
    return each


def _on_one_platform(runs: list[CaseRun]) -> CaseRun:
    """The worst, and of those the newest. A blank cell or a runner's skip counts only if there is nothing else."""
    runs = [run for run in runs if run.status != "skipped" or (run.is_typed and run.message)] or runs
    if len(runs) > 1 and all(run.is_typed for run in runs):
        runs = _latest(runs)
    elif any(not run.is_typed and run.status == "passed" for run in runs):
        runs = [run for run in runs if run.status != "skipped"]
    return min(runs, key=lambda run: (_WORST_FIRST.index(run.status), -_seconds(run)))


def _latest(runs: list[CaseRun]) -> list[CaseRun]:
    """Those of the last build and day, as far as all of them name one."""
    if all(map(_build_number, runs)):
        last_build = max(map(_build_number, runs))
        runs = [run for run in runs if _build_number(run) == last_build]
    if all(run.when for run in runs):
        last_time = max(map(_seconds, runs))
        runs = [run for run in runs if _seconds(run) == last_time]
    return runs


def _seconds(run: CaseRun) -> float:
    return run.when.timestamp() if run.when else 0


def _build_number(run: CaseRun) -> tuple[int, ...]:
    """Nothing for a build, such as a commit's hash, whose digits are in no order."""
    if re.search(r"\d[A-Za-z]+\d|\b(?=\d*[a-f])[0-9a-f]{7,}\b", run.build):
        return ()
    return _numbers(run.build)


def _numbers(text: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d{1,18}", text)))
