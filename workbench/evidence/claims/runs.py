"""Which of a turn's steps a claim is about."""

import re
from itertools import takewhile

from workbench.evidence.claims.actions import EVERYTHING, Action
from workbench.evidence.claims.model import Claim
from workbench.evidence.claims.places import are_other_folders, folder_of, packages_of, takes_in_packages
from workbench.evidence.claims.shell import words_of
from workbench.evidence.claims.tools import (
    TASK_RUNNERS,
    Tools,
    Words,
    invocation_of,
    is_known_program,
    operands,
    program,
)

_MISTYPED = (
    "try '--help'",
    "Script not found",
    "Missing script",
    "does not contain main module",
    "no matches found",
    "error: unexpected argument",
    "cd: no such file",
    "cd:1: no such file",
    "xcodeproj' does not exist",
    "ERROR: file or directory not found",
)


def is_run_of(claim: Claim, action: Action, tools: Tools) -> bool:
    words = action.invocation.words
    if claim.kind == "checks":
        checker = invocation_of(words_of(claim.command), tools).words
        return _is_as_quoted(checker, words) and _is_in_place(claim, checker, action)
    if claim.kind not in action.invocation.kinds:
        return False
    if claim.command and (named := invocation_of(words_of(claim.command), tools)).kinds:
        quoted, ran = operands(named.words), operands(words)
        spelt_out = {word for word in quoted if not word.startswith(("...", "…"))}
        is_same = quoted[:1] == ran[:1] and spelt_out - EVERYTHING <= {*ran, *map(program, ran)}
        return is_same and _is_in_place(claim, named.words, action)
    # A task such as `make lint` may run the named tool; another tool does not.
    is_task = words[0] in TASK_RUNNERS or not is_known_program(words[0])
    return not claim.tool or is_task or claim.tool in (*words, *action.step.words)


def _is_in_place(claim: Claim, quoted: Words, action: Action) -> bool:
    """Whether it ran in the packages and the folder that a quoted command names."""
    entered = re.search(rf"`cd (\S+) && {re.escape(claim.command)}", claim.text)
    if are_other_folders(folder_of(quoted) or (entered[1] if entered else ""), action.folder):
        return False
    return takes_in_packages(packages_of(action.invocation.words), packages_of(quoted))


def _is_as_quoted(quoted: Words, ran: Words) -> bool:
    """An answer may leave out the last arguments, and `pnpm check` is `pnpm run check`."""
    said, done = ([program(word) for word in operands(words) if word != "run"] for words in (quoted, ran))
    said = list(takewhile(lambda word: word[:1] not in ".…<", said))
    return bool(said) and done[: len(said)] == said and ("--check" in ran or "--check" not in quoted)


def never_started(action: Action) -> bool:
    """A mistyped command, or one run in the wrong folder, says nothing of the code."""
    command = action.command
    return command.exit_code in (126, 127) or any(sign in command.output[-500:] for sign in _MISTYPED)
