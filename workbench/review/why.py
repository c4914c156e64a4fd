"""Why results are BLOCKED: what is missing, whom it blocks, and when it was last there. All read-only."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from workbench.config.model import Config
from workbench.engine.engine import Engine, Task
from workbench.engine.workspace import Workspace
from workbench.files.git import GitError, Repository
from workbench.model import Cause, Missing, Outcome, Result, ResultKey, Verdict
from workbench.model.message import Message

COMMITS_SEARCHED = 100
_NO_HISTORY = (Cause.DEFERRED, Cause.HALTED, Cause.CRASHED, Cause.UNDECLARED, Cause.OUTSIDE_ROOT)


@dataclass(frozen=True)
class MissingInput:
    missing: Missing
    blocks: tuple[Result, ...]

    @property
    def key(self) -> tuple[str, ...]:
        return identity(self.missing)


@dataclass(frozen=True)
class Inspection:
    """What takes a while to find out about a missing input."""

    history: str = ""
    previews: tuple[tuple[Result, Outcome], ...] = ()
    """For each deferred result, what its gate would find."""


def identity(missing: Missing) -> tuple[str, ...]:
    """What two gates share when the same thing blocks them."""
    return missing.input, missing.cause, missing.path or "", missing.detail


def missing_inputs(results: Iterable[Result]) -> list[MissingInput]:
    """BLOCKED results by what they lack, the input that blocks most first."""
    groups: dict[tuple[str, ...], tuple[Missing, dict[ResultKey, Result]]] = {}
    for result in results:
        if result.outcome.verdict is Verdict.BLOCKED:
            for missing in result.outcome.missing:
                groups.setdefault(identity(missing), (missing, {}))[1][result.key] = result
    found = [MissingInput(missing, tuple(blocks.values())) for missing, blocks in groups.values()]
    return sorted(found, key=lambda group: -len(group.blocks))


def previews(engine: Engine, group: MissingInput) -> tuple[tuple[Result, Outcome], ...]:
    if group.missing.cause is not Cause.DEFERRED:
        return ()
    tasks = engine.tasks()
    return tuple((result, engine.preview(tasks[result.key])) for result in group.blocks if result.key in tasks)


def history(root: Path, config: Config, task: Task, missing: Missing) -> str:
    """A sentence on the last commit in which the input was there, found by resolving it in old commits."""
    if missing.cause in _NO_HISTORY or missing.path is None:
        return ""
    fixed = re.split(r"[*?\[{]", missing.path)[0]
    paths = [fixed if fixed == missing.path else fixed.rpartition("/")[0], *filter(None, [task.subject.file])]
    try:
        with Repository(root) as repository:
            repository.commit("HEAD")
            last = "HEAD"
            commits = repository.commits_touching(paths, COMMITS_SEARCHED)
            for commit in commits:
                if _is_there(Engine(config, Workspace(repository.at(commit))), task, missing.input):
                    since = " " + Message("The change since is not committed.") if last == "HEAD" else ""
                    return Message(
                        "Last present in commit {commit}.{since}", commit=repository.commit(last), since=since
                    )
                last = f"{commit}^"
            if len(commits) == COMMITS_SEARCHED or repository.is_shallow():
                return Message(
                    "Not present in the last {count} commits that touch it; older ones were not searched.",
                    count=len(commits),
                )
            return Message("Never present in this file's git history.")
    except GitError as error:
        return Message("No history: {error}", error=error)


def _is_there(engine: Engine, task: Task, name: str) -> bool:
    plan = engine.plan(task)
    missing = [*plan.missing, *(one for planned in plan.checks for one in planned.missing)]
    if name not in engine.config.inputs:
        return not missing and plan.run().verdict is not Verdict.BLOCKED
    if engine.resolver.member(name, engine.scope(task.subject), task.gate.node).missing:
        return False
    return all(one.input != name for one in (*missing, *plan.run().missing))
