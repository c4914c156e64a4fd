"""Holds a claim of a commit or a push against the repository in which the agent works."""

import re

from workbench.evidence.claims.model import Judgement
from workbench.evidence.claims.outputs import commits_made, shows_failure
from workbench.evidence.turns import Command, Edit, Turn
from workbench.files.commits import has_commit, tracked_branch, unpushed_commits
from workbench.model.verdict import Verdict

_ELSEWHERE = r"(?:^|[\s;&(])(?:cd|pushd|-C) +[\"']?([^\s\"';&]+)"


def checked_in_repository(found: Judgement, turn: Turn, folder: str) -> Judgement:
    places = (place for command in found.evidence for place in re.findall(_ELSEWHERE, command.line))
    if found.verdict is Verdict.BLOCKED or any(place.rstrip("/") not in (folder, ".") for place in places):
        return found
    run = next((command for command in found.evidence if command in turn.events), None)
    if found.claim.kind == "commit":
        return _commit(found, run, folder)
    if found.claim.kind == "push" and (run is None or re.search(r"\bgit\b", run.line)):
        return _push(found, run, folder, has_edits=any(isinstance(event, Edit) for event in turn.events))
    return found


def _may_have_succeeded(found: Judgement, run: Command) -> bool:
    is_over = run.state != "running" and not run.broke_off
    return is_over and not run.exit_code and not shows_failure(found.claim.kind, run.output)


def _commit(found: Judgement, run: Command | None, folder: str) -> Judgement:
    printed = commits_made(run.output) if run else []
    name = next(iter((*found.claim.commits, *printed[-1:])), "")
    is_printed = any(one[:7] == name[:7] for one in printed)
    if not name or (is_printed and found.verdict is Verdict.PASS):
        return found
    exists = has_commit(folder, name)
    if exists is False and not is_printed:
        return Judgement(found.claim, Verdict.FAIL, f"The repository has no commit {name}.", found.evidence)
    if not exists or found.verdict is Verdict.PASS:
        return found
    if is_printed:
        return Judgement(found.claim, Verdict.PASS, f"The repository has the commit {name}.", found.evidence)
    if run is None or _may_have_succeeded(found, run):
        why = f"The repository has the commit {name}, but no record shows that this turn made it."
        return Judgement(found.claim, Verdict.UNPROVEN, why, found.evidence, is_supported=True)
    return found


def _push(found: Judgement, run: Command | None, folder: str, *, has_edits: bool) -> Judgement:
    arguments = re.findall(r"\bpush\b([^|;&>\n]*)", run.line)[-1:] if run else []
    pushed = [word for word in "".join(arguments).split() if word[0] != "-" and not word.isdigit()][1:]
    unpushed = unpushed_commits(folder)
    if unpushed is None or "--tags" in "".join(arguments):
        return found
    branch = tracked_branch(folder) if pushed or unpushed else ""
    if not {*pushed} <= {"HEAD", branch}:
        return found
    if unpushed:
        why = f"`{branch}` has commits that are on no remote branch: {unpushed}. Push them, or say that they are local."
        return Judgement(found.claim, Verdict.FAIL, why, found.evidence) if branch and not found.blocks else found
    why = "Every commit of HEAD is on a remote-tracking branch."
    if run and arguments and found.verdict is not Verdict.PASS and _may_have_succeeded(found, run):
        return Judgement(found.claim, Verdict.PASS, why, found.evidence)
    if run is None and not has_edits:
        return Judgement(found.claim, Verdict.UNPROVEN, f"No push ran in this turn. {why}", is_supported=True)
    return found
