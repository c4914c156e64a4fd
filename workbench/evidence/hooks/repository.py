"""Holds a claim of a commit or a push against the repository in which the agent works."""

import re

from workbench.evidence.claims.model import Judgement
from workbench.evidence.claims.outputs import commits_made
from workbench.evidence.turns import Command, Turn
from workbench.files.commits import has_commit, tracked_branch, unpushed_commits
from workbench.model.verdict import Verdict

_SAYS_LOCAL = r"(?i)\b(?:is|are|stays?|remains?) (?:only |still )?local\b|(?:not|n't) (?:\w+ )?pushed|unpushed|로컬에만"
_ELSEWHERE = r"(?:^|[\s;&(])(?:cd|pushd|-C) +[\"']?([^\s\"';&]+)"


def checked_in_repository(found: Judgement, turn: Turn, folder: str) -> Judgement:
    places = (place for command in found.evidence for place in re.findall(_ELSEWHERE, command.line))
    if found.verdict is Verdict.BLOCKED or any(place.rstrip("/") not in (folder, ".") for place in places):
        return found
    run = next((command for command in found.evidence if command in turn.events), None)
    if found.claim.kind == "commit":
        return _commit(found, run, folder)
    if found.claim.kind == "push" and run and not found.blocks and re.search(r"\bgit\b", run.line):
        return _push(found, run, folder, turn.answer)
    return found


def _commit(found: Judgement, run: Command | None, folder: str) -> Judgement:
    printed = commits_made(run.output) if run else []
    name = next(iter((*found.claim.commits, *printed[-1:])), "")
    is_printed = any(one[:7] == name[:7] for one in printed)
    if not name or (is_printed and found.verdict is Verdict.PASS):
        return found
    exists = has_commit(folder, name)
    if exists is False and not is_printed:
        return Judgement(found.claim, Verdict.FAIL, f"The repository has no commit {name}.", found.evidence)
    if exists and is_printed and found.is_only_hidden:
        return Judgement(found.claim, Verdict.PASS, f"The repository has the commit {name}.", found.evidence)
    return found


def _push(found: Judgement, run: Command, folder: str, answer: str) -> Judgement:
    arguments = "".join(re.findall(r"\bpush\b([^|;&>\n]*)", run.line)[-1:])
    remote, *pushed = [word for word in arguments.split() if word[0] != "-" and not word.isdigit()] or [""]
    unpushed = unpushed_commits(folder)
    if unpushed is None or "--tags" in arguments or "/" in remote:  # A push by address moves no tracking branch.
        return found
    branch = tracked_branch(folder) if pushed or unpushed else ""
    has_sent = " -> " in run.output
    if unpushed:
        is_of_head = (branch and {*pushed} <= {"HEAD", branch}) or "Everything up-to-date" in run.output
        if not is_of_head:
            return found
        why = f"HEAD has commits that are on no remote branch: {unpushed}."
        if has_sent and re.search(_SAYS_LOCAL, answer):
            return Judgement(found.claim, Verdict.UNPROVEN, why, found.evidence, is_supported=True)
        return Judgement(found.claim, Verdict.FAIL, f"{why} Push them, or say that they are local.", found.evidence)
    is_only_hidden = has_sent and {*pushed} <= {"HEAD", branch} and found.is_only_hidden
    why = "Every commit of HEAD is on a remote-tracking branch."
    return Judgement(found.claim, Verdict.PASS, why, found.evidence) if is_only_hidden else found
