"""Steps that are no run of the claimed work, and may have done it on their way or report on it. They prove nothing."""

import re

from workbench.evidence.claims.actions import Action
from workbench.evidence.claims.model import ABOUT_THE_CODE, ACTS, Claim
from workbench.evidence.claims.outputs import commits_made, lost_its_first_checks, shows_passed_tests
from workbench.evidence.claims.tools import (
    ONLY_PRINT,
    TASK_RUNNERS,
    is_checker,
    is_known_program,
    is_own_checker,
    names_all_checks,
    operands,
)
from workbench.evidence.claims.unknown_runners import may_do_the_work

_CI_REPORTS = ("gh pr checks", "gh run watch", "gh run view", "gh run list")
_CI_NOT_GREEN = r"(?m)(?:^|[\t\"=: ] ?)(?:fail|failure)(?:$|[\t\",])|\b(?:FAILURE|IN_PROGRESS|QUEUED)\b|^X "
_PUSHED = r"(?m)^ +(?:[0-9a-f]{7,}\.\.[0-9a-f]{7,}|\* \[new \w+\]) +\S+ -> (?!origin/)"
_TRACES = {
    "lint": r"(?i)lint|biome|ruff|clippy|No fixes applied|\b0 issues",
    "typecheck": r"(?i)\btsc\b|type-? ?check|mypy|pyright|TypeScript|validity of types",
    "build": r"(?i)\bbuil[dt]|compil",
    "install": r"(?i)\binstalled\b|\badded \d+ packages",
    "deploy": r"(?i)deploy",
}
_COMPILERS = ("go", "cargo", "dotnet", "swift", "gradle", "mvn", "tsc", "golangci-lint", "xcodebuild")


def may_include(claim: Claim, action: Action) -> bool:
    """Whether a step of another kind did the claimed work on its way, as a git hook does, or reports on it."""
    is_asked = claim.kind in ACTS and claim.kind in operands(action.invocation.words)[1:3]
    if is_asked and not is_known_program(action.program):
        return action.program not in ONLY_PRINT  # As in `dolt push`.
    if claim.kind in ("commit", "push"):
        return _shows_git_state(claim, action)
    if claim.kind == "deploy" and action.program in ("ssh", "scp", "rsync"):
        return action.program != "ssh" or bool(re.search(r"\b(?:restart|reload|start|up)\b", action.step.text))
    if claim.kind == "deploy" and action.program == "curl":
        return bool(re.search(r"\blive\b", claim.text)) and not re.search(r"localhost|127\.0", action.step.text)
    if is_ci_report(action):
        return not claim.command and _ci_is_green(action)
    if _is_named_by(claim, action) or _compiles_too(claim, action):
        return True
    if "await tools." in action.command.line:  # A script for Codex's code mode, which may loop over commands.
        return (claim.command or (" test" if claim.kind in ("tests", "checks") else claim.kind)) in action.command.line
    if claim.command:
        return _may_run_the_command(claim, action)
    return may_do_the_work(claim, action) or _runs_several_checks(claim, action) or _shows_traces(claim, action)


def is_ci_report(action: Action) -> bool:
    plain = operands(action.invocation.words)
    return " ".join(plain[:3]) in _CI_REPORTS or (action.program == "gh" and '"conclusion"' in action.command.output)


def _ci_is_green(report: Action) -> bool:
    output = report.command.output
    is_list = operands(report.invocation.words)[1:3] == ["run", "list"]
    if is_list and (newest := re.match(r"\s*(?:\[\{[^}]*|completed\t.*)", output)):
        output = newest[0]
    return not re.search(_CI_NOT_GREEN, output) and bool(re.search(r"\b(?:pass|success|SUCCESS)|✓", output))


def _shows_git_state(claim: Claim, action: Action) -> bool:
    plain, output = operands(action.invocation.words), action.command.output
    is_git = action.program in ("git", "gh")
    if claim.kind == "push":
        if _is_task(action) or "git push" in action.command.line:  # A line that does not parse has no step for it.
            return bool(re.search(_PUSHED, output))
        is_level = re.search(r"(?m)^## \S+\.\.\.\S+$|^Your branch is up to date with", output)
        return is_git and (plain[1:3] == ["pr", "create"] or (plain[1:2] == ["status"] and bool(is_level)))
    if claim.commits:
        return (is_git or _is_task(action)) and all(name[:7] in output for name in claim.commits)
    if not is_git:
        return _is_task(action) and bool(commits_made(output))
    is_clean = plain[1:2] == ["status"] and "working tree clean" in output
    return is_clean or "merge" in plain[1:3] or plain[1:2] == ["rebase"]


def _is_script(action: Action) -> bool:
    return "/" in "".join(action.step.words[:1]) or action.program.endswith((".sh", ".py"))


def _is_task(action: Action) -> bool:
    runs_a_task = action.invocation.words[:2] in (("node", "--run"), ("workbench", "verify"))
    return action.program in TASK_RUNNERS or runs_a_task or _is_script(action)


def _runs_hooks(action: Action) -> bool:
    commits = "commit" in action.invocation.kinds and "--no-verify" not in action.invocation.words
    return commits or action.program in ("pre-commit", "prek")


def _is_named_by(claim: Claim, action: Action) -> bool:
    """As a script is in "`verify.py`: 107/107 pass", and a commit in "the hook's tests pass"."""
    is_named = bool(action.program) and action.program in claim.text
    if _is_script(action) and claim.kind in ("tests", "checks") and is_named:
        return True
    names_hook = re.search("(?i)hook|pre-commit|훅", claim.text)
    return bool(names_hook) and claim.kind in (*ABOUT_THE_CODE, "checks") and _runs_hooks(action)


def _compiles_too(claim: Claim, action: Action) -> bool:
    """As `cargo test` does what `cargo check` does."""
    kinds, output = action.invocation.kinds, action.command.output
    if claim.kind not in ("build", "typecheck") or kinds.isdisjoint(ABOUT_THE_CODE):
        return False
    if claim.command:
        is_same_compiler = action.program in _COMPILERS and claim.command.split()[0] == action.program
        return is_same_compiler and claim.kind not in kinds
    is_compiled = action.program in _COMPILERS or "go test" in output or "\nok  \t" in output
    return not claim.tool and (is_compiled or not kinds.isdisjoint(("build", "typecheck")))


def _may_run_the_command(claim: Claim, action: Action) -> bool:
    """An agent may name the tool that a task runs."""
    if " " not in claim.command and _runs_linters(claim, action):
        return True
    runner, *task = (word for word in claim.command.split() if word != "run")
    if runner in TASK_RUNNERS and len(task) == 1 and _does_the_task(claim, task[0], action):
        return True
    stands_for_it = claim.kind in action.invocation.kinds and runner not in TASK_RUNNERS
    return _is_task(action) and (stands_for_it or f"$ {claim.command}" in action.command.output)


def _does_the_task(claim: Claim, task: str, action: Action) -> bool:
    """As `biome check` does what `pnpm check` names, and `tsc` what `pnpm typecheck` does."""
    kinds = action.invocation.kinds
    if claim.kind == "checks":
        return "lint" in kinds and task in action.invocation.words
    return task == claim.kind and task in ("lint", "typecheck") and task in kinds


def _runs_linters(claim: Claim, action: Action) -> bool:
    is_run = operands(action.invocation.words)[1:2] in ([], ["run"])
    return claim.kind in ("lint", "typecheck") and action.program in ("pre-commit", "prek", "lefthook") and is_run


def _runs_several_checks(claim: Claim, action: Action) -> bool:
    """As `make ci`, `tox` and a project's own checker do."""
    words, output = action.invocation.words, action.command.output
    if action.program in ("tox", "nox") and claim.kind in ("lint", "typecheck"):
        return bool(re.search(rf"(?m)^ *(?:nox > \* )?{claim.kind[:4]}\w*: (?:OK|success)", output))
    if claim.kind == "checks":
        return is_checker(words)
    if _runs_linters(claim, action) or (claim.kind == "lint" and is_own_checker(words) and claim.tool in output):
        return True
    is_general = _is_task(action) and names_all_checks(words) and action.invocation.kinds <= {"tests"}
    return is_general and claim.kind in ABOUT_THE_CODE


def _shows_traces(claim: Claim, action: Action) -> bool:
    """Whether a task or a git hook printed what the claimed work prints."""
    kinds, output = action.invocation.kinds, action.command.output
    if not ((_is_task(action) and "install" not in kinds) or _runs_hooks(action) or "push" in kinds):
        return False
    if claim.kind == "checks":
        return "commit" in kinds or shows_passed_tests(output)
    if claim.kind == "tests":
        return shows_passed_tests(output) or ("commit" in kinds and lost_its_first_checks(output))
    return bool(re.search(re.escape(claim.tool) or _TRACES[claim.kind], output))
