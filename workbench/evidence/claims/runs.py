"""Which of a turn's steps a claim is about."""

import re

from workbench.evidence.claims.actions import EVERYTHING, Action
from workbench.evidence.claims.model import ABOUT_THE_CODE, ACTS, Claim
from workbench.evidence.claims.outputs import lost_its_first_checks, shows_passed_tests
from workbench.evidence.claims.shell import words_of
from workbench.evidence.claims.tools import (
    ONLY_PRINT,
    TASK_RUNNERS,
    Tools,
    invocation_of,
    is_known_program,
    is_own_checker,
    names_all_checks,
    operands,
)

_CI_REPORTS = ("gh pr checks", "gh run watch", "gh run view", "gh run list")
_CI_NOT_GREEN = r"(?m)(?:^|[\t\"=: ] ?)(?:fail|failure)(?:$|[\t\",])|\b(?:FAILURE|IN_PROGRESS|QUEUED)\b|^X "
_TRACES = {
    "lint": r"(?i)lint|biome|ruff|clippy|No fixes applied|\b0 issues",
    "typecheck": r"(?i)\btsc\b|type-? ?check|mypy|pyright|TypeScript|validity of types",
    "build": r"(?i)\bbuil[dt]|compil",
    "install": r"(?i)\binstalled\b|\badded \d+ packages",
    "deploy": r"(?i)deploy",
}
_MISTYPED = (
    "try '--help'",
    "Script not found",
    "Missing script",
    "does not contain main module",
    "no matches found",
    "ERROR: file or directory not found",
)
_SHOW_TEXT = (*ONLY_PRINT, "tail", "head", "sed", "awk", "jq", "tee", "find", "diff", "git", "gh", "curl")
_RUN_ANYTHING = ("docker", "podman", "kubectl", "node", "deno")
_COMPILERS = ("go", "cargo", "dotnet", "swift", "gradle", "mvn", "tsc", "golangci-lint", "xcodebuild")


def is_run_of(claim: Claim, action: Action, tools: Tools) -> bool:
    words = action.invocation.words
    if claim.kind == "checks":
        quoted = operands(invocation_of(words_of(claim.command), tools).words)
        return bool(quoted) and operands(words)[: len(quoted)] == quoted
    if claim.kind not in action.invocation.kinds:
        return False
    if claim.command and (named := invocation_of(words_of(claim.command), tools)).kinds:
        quoted, ran = operands(named.words), operands(words)
        return quoted[:1] == ran[:1] and {*quoted} - EVERYTHING - {"...", "…"} <= {*ran}
    # A task such as `make lint` may run the named tool; another tool does not.
    is_task = words[0] in TASK_RUNNERS or not is_known_program(words[0])
    return not claim.tool or is_task or claim.tool in (*words, *action.step.words)


def may_include(claim: Claim, action: Action) -> bool:
    """Whether a step of another kind did the claimed work on its way, as a git hook does, or reports on it."""
    words, output = action.invocation.words, action.command.output
    plain = operands(words)
    if claim.kind in ACTS and claim.kind in plain[1:3] and not is_known_program(action.program):
        return action.program not in ONLY_PRINT  # As in `dolt push`.
    if claim.kind in ("commit", "push"):
        return _shows_git_state(claim, plain, output)
    if claim.kind == "deploy" and action.program in ("ssh", "scp", "rsync"):
        return action.program != "ssh" or bool(re.search(r"\b(?:restart|reload|start|up)\b", action.step.text))
    if is_ci_report(action):
        if plain[1:3] == ["run", "list"] and (newest := re.match(r"\s*(?:\[\{[^}]*|completed\t.*)", output)):
            output = newest[0]
        has_failure = re.search(_CI_NOT_GREEN, output)
        return not claim.command and not has_failure and bool(re.search(r"\b(?:pass|success|SUCCESS)|✓", output))
    is_script = "/" in "".join(action.step.words[:1]) or action.program.endswith((".sh", ".py"))
    if is_script and claim.kind in ("tests", "checks") and action.program in claim.text:
        return True  # As in "`verify.py`: 107/107 pass".
    is_task = action.program in TASK_RUNNERS or is_script or words[:2] in (("node", "--run"), ("workbench", "verify"))
    compiles = action.program in _COMPILERS and not action.invocation.kinds.isdisjoint(ABOUT_THE_CODE)
    if claim.kind in ("build", "typecheck") and compiles and claim.command.split()[:1] == [action.program]:
        return claim.kind not in action.invocation.kinds  # As `cargo test` does what `cargo check` does.
    if claim.command:
        # An agent may name the tool that a task runs.
        stands_for_it = claim.kind in action.invocation.kinds and claim.command.split()[0] not in TASK_RUNNERS
        return is_task and (stands_for_it or f"$ {claim.command}" in output)
    if claim.kind in ("tests", "checks") and not is_task and _is_unknown_runner(action):
        return True
    if action.program in ("tox", "nox") and claim.kind in ("lint", "typecheck"):
        return bool(re.search(rf"(?m)^ *(?:nox > \* )?{claim.kind[:4]}\w*: (?:OK|success)", output))
    if claim.kind in ("checks", "lint") and not claim.tool and is_own_checker(words):
        return True
    if is_task and claim.kind in (*ABOUT_THE_CODE, "checks") and names_all_checks(words):
        return claim.kind == "checks" or action.invocation.kinds <= {"tests"}
    kinds = action.invocation.kinds
    if claim.kind in ("build", "typecheck") and not claim.tool and not kinds.isdisjoint(ABOUT_THE_CODE):
        is_compiled = action.program in _COMPILERS or "go test" in output or "\nok  \t" in output
        if is_compiled or not kinds.isdisjoint(("build", "typecheck")):
            return True
    runs_hooks = "commit" in kinds or action.program in ("pre-commit", "prek")
    if not ((is_task and "install" not in kinds) or runs_hooks or "push" in kinds):
        return False
    if claim.kind == "checks":
        return "commit" in kinds or shows_passed_tests(output)
    is_hooked = runs_hooks and bool(re.search("(?i)hook|pre-commit|훅", claim.text))
    if claim.kind == "tests":
        return is_hooked or shows_passed_tests(output) or ("commit" in kinds and lost_its_first_checks(output))
    return is_hooked or bool(re.search(re.escape(claim.tool) or _TRACES[claim.kind], output))


def _is_unknown_runner(action: Action) -> bool:
    """Whether something else than a known runner was asked for tests, and printed a summary of success."""
    text, command = action.step.text, action.command
    only_shows = action.program in _SHOW_TEXT or re.search(r"\.(?:log|out|output|txt)\b", text)
    is_known = is_known_program(action.program) and action.program not in _RUN_ANYTHING
    if action.invocation.kinds or is_known or only_shows:
        return False
    printed = (line for line in command.output.splitlines() if line.strip() not in command.line)
    return bool(re.search("(?i)test|spec", text)) and shows_passed_tests("\n".join(printed))


def is_ci_report(action: Action) -> bool:
    plain = operands(action.invocation.words)
    return " ".join(plain[:3]) in _CI_REPORTS or (action.program == "gh" and '"conclusion"' in action.command.output)


def _shows_git_state(claim: Claim, plain: list[str], output: str) -> bool:
    if plain[:1] not in (["git"], ["gh"]):
        return False
    if claim.kind == "push":
        is_level = re.search(r"(?m)^## \S+\.\.\.\S+$|^Your branch is up to date with", output)
        return plain[1:3] == ["pr", "create"] or (plain[1:2] == ["status"] and bool(is_level))
    if claim.commits:
        return all(name[:7] in output for name in claim.commits)
    return plain[1:2] in (["merge"], ["rebase"]) or (plain[1:2] == ["status"] and "working tree clean" in output)


def reads_a_log(action: Action) -> bool:
    is_log = any(word.endswith((".output", ".log", ".out")) for word in action.invocation.words)
    return is_log and action.program in ("cat", "tail")


def never_started(action: Action) -> bool:
    """A mistyped command, or one run in the wrong folder, says nothing of the code."""
    command = action.command
    return command.exit_code in (126, 127) or any(sign in command.output[-500:] for sign in _MISTYPED)
