"""Which of a turn's steps a claim is about."""

from itertools import pairwise, takewhile

from workbench.evidence.claims.actions import EVERYTHING, Action
from workbench.evidence.claims.model import Claim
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

_PICKS_A_PACKAGE = ("--filter", "-F", "--workspace", "--package", "-p", "-pl", "--project")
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
        return _is_as_quoted(checker, words) and _has_packages(words, checker)
    if claim.kind not in action.invocation.kinds:
        return False
    if claim.command and (named := invocation_of(words_of(claim.command), tools)).kinds:
        quoted, ran = operands(named.words), operands(words)
        spelt_out = {word for word in quoted if not word.startswith(("...", "…"))}
        is_same = quoted[:1] == ran[:1] and spelt_out - EVERYTHING <= {*ran, *map(program, ran)}
        return is_same and _has_packages(words, named.words)
    # A task such as `make lint` may run the named tool; another tool does not.
    is_task = words[0] in TASK_RUNNERS or not is_known_program(words[0])
    return not claim.tool or is_task or claim.tool in (*words, *action.step.words)


def _has_packages(ran: Words, quoted: Words) -> bool:
    """Whether a run takes in each package that a quoted command picks, as with `--filter web`."""
    picked = _packages(ran)
    return not picked or all(any(name in one or one in name for one in picked) for name in _packages(quoted))


def _packages(words: Words) -> list[str]:
    split = [part for word in words for part in word.split("=", 1)]
    return [word.strip("'\"./") for option, word in pairwise(split) if option in _PICKS_A_PACKAGE]


def _is_as_quoted(quoted: Words, ran: Words) -> bool:
    """An answer may leave out the last arguments, and `pnpm check` is `pnpm run check`."""
    said, done = ([program(word) for word in operands(words) if word != "run"] for words in (quoted, ran))
    said = list(takewhile(lambda word: word[:1] not in ".…<", said))
    return bool(said) and done[: len(said)] == said and ("--check" in ran or "--check" not in quoted)


def never_started(action: Action) -> bool:
    """A mistyped command, or one run in the wrong folder, says nothing of the code."""
    command = action.command
    return command.exit_code in (126, 127) or any(sign in command.output[-500:] for sign in _MISTYPED)
