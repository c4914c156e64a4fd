"""Holds what a coverage gate knows of each case against what it knew: its links, its results, and whether it counts."""

from collections.abc import Iterator

from workbench.model import Outcome
from workbench.model.message import Message
from workbench.model.wording import listed, quoted
from workbench.review.diff.model import Change, Json, weaker


def cases_of(outcome: Outcome) -> Json:
    """By id: the rules that it is linked to, those of them that the team's own files name, and its results."""
    from workbench.spec.coverage import Matrix, why_it_covers_nothing  # Only a project with coverage pays for it.

    matrix = outcome.detail
    if not isinstance(matrix, Matrix):
        return {}
    rows: list[Json] = [{"inactive": True} if why_it_covers_nothing(case) else {} for case in matrix.cases]
    for rule, line in matrix.lines.items():
        for index in line.cases | line.suspect:
            rows[index].setdefault("rules", []).append(rule)
        for index in line.written:
            rows[index].setdefault("written", []).append(rule)
    for index, runs in matrix.results.on_platforms.items():
        rows[index]["results"] = {run.platform: run.status for run in runs}
    return {case.id: row for case, row in zip(matrix.cases, rows, strict=True)}


def case_changes(old: Json, new: Json) -> Iterator[Change]:
    """A case that is gone is reported with its input."""
    for name, before in old.items():
        after = new.get(name)
        if after is None or after == before or before.get("inactive"):
            continue
        if after.get("inactive"):
            message = Message("the case {case} is now deprecated, skipped or empty", case=quoted(name))
            yield weaker("case-removed", message)
        else:
            yield from _link_changes(quoted(name), before, after)
            yield from _result_changes(quoted(name), before, after)


def _link_changes(case: str, before: Json, after: Json) -> Iterator[Change]:
    had, has = before.get("rules", ()), after.get("rules", ())
    if added := [rule for rule in after.get("written", ()) if rule not in had]:
        message = Message(
            "the case {case} now names {rules}. Ask whether it checks that.", case=case, rules=listed(added)
        )
        yield Change("ask", "link-added", message)
    has_passed = set(after.get("results", {}).values()) <= {"passed"}
    if not has_passed and (lost := [rule for rule in had if rule not in has]):
        message = Message(
            "the case {case} has not passed, and is no longer linked to {rules}", case=case, rules=listed(lost)
        )
        yield weaker("result-dropped", message)


def _result_changes(case: str, before: Json, after: Json) -> Iterator[Change]:
    """Only a pass mends a failure. Of a case that is linked to no rule, only a failure matters."""
    results = after.get("results", {})
    for platform, was in before.get("results", {}).items():
        now = results.get(platform)
        if was == "failed" and now == "skipped":
            yield weaker("result-dropped", Message("the case {case} failed, and is now not run", case=case))
        elif now is None and (was == "failed" or before.get("rules")):
            if platform:
                message = Message(
                    "the case {case} no longer has a result on {platform}", case=case, platform=quoted(platform)
                )
                yield weaker("result-dropped", message)
            elif not results:
                yield weaker("result-dropped", Message("the case {case} no longer has a result", case=case))
