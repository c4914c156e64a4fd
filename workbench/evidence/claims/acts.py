"""A commit or a push that ended with exit code 0, and still may not be what the answer claims."""

import re

from workbench.evidence.claims.actions import Action, edited_after
from workbench.evidence.claims.edits import may_be_harmless
from workbench.evidence.claims.model import Claim, Doubt
from workbench.evidence.claims.outputs import commits_made, shows_failure, shows_nothing_committed
from workbench.evidence.claims.tools import operands


def doubt_about_act(claim: Claim, actions: list[Action], place: int) -> Doubt | None:
    if claim.kind == "commit":
        return _about_commit(claim, actions, place)
    return _about_push(claim, actions, place) if claim.kind == "push" else None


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
    written = _written(actions[:place])
    left_out = _never_added(written, actions[:place])
    if claim.scope == "all" and left_out:
        return Doubt(f"No `git add` took in {', '.join(left_out[:3])}. What is new of that is left out.", blocks=False)
    takes_tracked = any(re.match(r"-\w*a|--all$", word) for word in commit.invocation.words)
    adds = [one.invocation.words for one in actions[:place] if _is_add(one)]
    takes_tracked = takes_tracked or any("-u" in words for words in adds)
    if written and left_out == written and adds and not takes_tracked:
        return Doubt("No `git add` took in a file that this turn edited.", blocks=False)
    stated = re.search(r"(?i)\b(?:created|made|added) (\d+) (?:\w+ )?commits", claim.text)
    made = [one for one in actions if "commit" in one.invocation.kinds and not one.command.exit_code]
    if stated and int(stated[1][:9]) > max(len(made), len(commits_made(commit.command.output))):
        return Doubt(f"The claim says {stated[1]} commits, and this turn made {len(made)}.", blocks=False)
    return None


def _written(actions: list[Action]) -> list[str]:
    """The files that an editing tool wrote, each once."""
    return [*dict.fromkeys(one.edited for one in actions if one.edited and not one.command.line)]


def _is_add(action: Action) -> bool:
    return operands(action.invocation.words)[:2] == ["git", "add"]


def _never_added(written: list[str], actions: list[Action]) -> list[str]:
    """The files that no `git add` names by themselves or by a folder."""
    adds = (one.invocation.words for one in actions if _is_add(one))
    added = {word.removeprefix("./").strip("/") for words in adds for word in words[2:]}
    if not added.isdisjoint(("-A", "--all", ".")):
        return []
    return [path for path in written if not any(f"/{name}/" in f"/{path}/" for name in added)]


def _drops_a_commit(action: Action) -> bool:
    words = action.invocation.words
    return words[:2] == ("git", "reset") and any(word.startswith(("HEAD~", "HEAD^", "@~")) for word in words)


def _about_push(claim: Claim, actions: list[Action], place: int) -> Doubt | None:
    commit = next((one.command for one in reversed(actions[:place]) if "commit" in one.invocation.kinds), None)
    push = actions[place].command
    is_refused = commit and commit is not push and not commits_made(commit.output)
    has_edits = any(not may_be_harmless(path, "") for path in _written(actions[:place]))
    if commit and is_refused and (commit.exit_code or shows_failure("commit", commit.output)):
        is_empty = shows_nothing_committed(commit.output) and not has_edits
        return Doubt("The commit before the push did not go through, so the push may lack the work.", not is_empty)
    if "Everything up-to-date" in push.output and " -> " not in push.output:
        return Doubt("Git says that this push sent nothing.", blocks=has_edits and commit is None)
    if any("commit" in one.invocation.kinds and one.command.exit_code == 0 for one in actions[place + 1 :]):
        return Doubt("A commit was made after the last push.", blocks=False)
    return _about_targets(claim, [one for one in actions if "push" in one.invocation.kinds])


def _about_targets(claim: Claim, pushes: list[Action]) -> Doubt | None:
    """A branch or a tag that the claim says was pushed, and that git does not list."""
    printed = "\n".join(one.command.output for one in pushes)
    targets = re.findall(r" -> (\S+)", printed)
    named = re.search(r"(?i)\bpushed (?:\w+ ){0,3}to `?origin/([\w./-]*\w)", claim.text)
    if named and targets and named[1] not in targets:
        return Doubt(f"Git says that it pushed to {targets[-1]}, and not to {named[1]}.")
    if targets and re.search(r"(?i)\bpushed (?:\S+ ){0,5}tag\b", claim.text) and "tag]" not in printed:
        return Doubt("Git does not say that a tag was pushed. Push it by its name.")
    return None
