"""A commit or a push that ended with exit code 0, and still may not be what the answer claims."""

from typing import NamedTuple

from workbench.evidence.claims.actions import Action, edited_after
from workbench.evidence.claims.model import Claim
from workbench.evidence.claims.outputs import commits_made, shows_failure, shows_nothing_committed
from workbench.evidence.claims.tools import operands


class Doubt(NamedTuple):
    reason: str
    blocks: bool = True


def doubt_about_act(claim: Claim, actions: list[Action], place: int) -> Doubt | None:
    if claim.kind == "commit":
        return _about_commit(claim, actions, place)
    return _about_push(actions, place) if claim.kind == "push" else None


def _about_commit(claim: Claim, actions: list[Action], place: int) -> Doubt | None:
    commit = actions[place]
    if commit.is_last and shows_nothing_committed(commit.command.output):  # A wrapper may still exit 0.
        return Doubt("Git says that there was nothing to commit. Commit the work, or say that it is not committed.")
    if claim.commits:
        return None
    if any(map(_drops_a_commit, actions[place + 1 :])):
        return Doubt("A `git reset` took a commit back after it. Commit the work, or say that it is not committed.")
    if claim.scope == "all" and (edited := edited_after(actions, place)):
        return Doubt(f"Source was changed after the last commit: {edited}.", blocks=False)
    if claim.scope == "all" and (path := _never_added(actions[:place])):
        return Doubt(f"No `git add` took in {path}, so it is left out if it is new.", blocks=False)
    return None


def _never_added(actions: list[Action]) -> str:
    """A file that an editing tool wrote, and that no `git add` names by itself or by a folder."""
    adds = (one.invocation.words for one in actions if operands(one.invocation.words)[:2] == ["git", "add"])
    added = {word.removeprefix("./").rstrip("/") for words in adds for word in words[2:]}
    written = (one.edited for one in actions if one.edited and not one.command.line)
    if not added.isdisjoint(("-A", "--all", ".")):
        return ""
    return next((path for path in written if not any(f"/{name.lstrip('/')}/" in f"/{path}/" for name in added)), "")


def _drops_a_commit(action: Action) -> bool:
    words = action.invocation.words
    return words[:2] == ("git", "reset") and any(word.startswith(("HEAD~", "HEAD^", "@~")) for word in words)


def _about_push(actions: list[Action], place: int) -> Doubt | None:
    commit = next((one.command for one in reversed(actions[:place]) if "commit" in one.invocation.kinds), None)
    push = actions[place].command
    is_refused = commit and commit is not push and not commits_made(commit.output)
    if commit and is_refused and (commit.exit_code or shows_failure("commit", commit.output)):
        is_empty = shows_nothing_committed(commit.output)
        return Doubt("The commit before the push did not go through, so the push may lack the work.", not is_empty)
    if "Everything up-to-date" in push.output and " -> " not in push.output:
        return Doubt("Git says that this push sent nothing.", blocks=False)
    return None
