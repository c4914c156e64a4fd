"""A turn's events as single steps, each with the work that it does and the source that it changes."""

from collections.abc import Iterator
from typing import NamedTuple

from workbench.evidence.claims.edits import (
    edited_by,
    is_in_another_language,
    is_source,
    may_be_harmless,
    pulled_nothing,
    scripted_edit,
)
from workbench.evidence.claims.model import ABOUT_THE_CODE
from workbench.evidence.claims.places import folder_of, options_for_packages
from workbench.evidence.claims.sections import outputs_of
from workbench.evidence.claims.shell import ShellStep, steps_of
from workbench.evidence.claims.tools import TASK_RUNNERS, Invocation, Tools, invocation_of, operands
from workbench.evidence.turns import Command, Edit, Events

FILTERS = ("-k", "-t", "-m", "-run", "--lf", "--last-failed", "--tests", "--grep", "--filter", "--testNamePattern")
_EXCLUSIONS = ("--ignore=", "--ignore-glob=", "--deselect=", "--exclude=", "--skip=", "--testPathIgnorePatterns=")
_FOLDERS = frozenset(("test", "tests", "tests/", "src", "src/"))
EVERYTHING = frozenset(("test", "tests", "tests/", "run", ".", "./...", "src", "src/", "check", "discover"))
_HARMLESS = ("echo", "printf", "true", "tail", "head", "cat", "tee", "exit")
_LENIENT = ("grep", "egrep", "fgrep", "rg", "find", "diff", "test", "[", "git diff", "git grep")
_LENIENT_IN_POWERSHELL = ("findstr", "robocopy", "where", "fc")
_TEMPORARY = ("/tmp/", "/private/tmp/", "/var/folders/", "/private/var/folders/")
_NO_COMMAND = Command("", "", "refused")


class Action(NamedTuple):
    """One step of one command, or an edit through a tool."""

    command: Command
    step: ShellStep
    invocation: Invocation
    edited: str
    output: str = ""
    """What this step printed, as far as that can be told from the rest of its line's output."""
    is_last: bool = True
    """Whether nothing after it on its line could have caused a failure."""
    may_have_failed: bool = False
    """Whether its line ends in a command such as grep, whose exit code 1 the host reports as success."""
    folder: str = ""
    """What an option of its own names, or a `cd` before it on its line."""

    @property
    def program(self) -> str:
        return "".join(self.invocation.words[:1])

    @property
    def is_in_background(self) -> bool:
        return self.command.state == "running" or "background" in self.step.hidden

    @property
    def narrowing(self) -> frozenset[str]:
        """The words that pick out only some tests or files."""
        words = self.invocation.words[1:]
        whole = EVERYTHING if "tests" in self.invocation.kinds else EVERYTHING - _FOLDERS
        picked = [word for word in operands(words) if word not in whole and not word.rstrip("smh").isdigit()]
        picked += [word for word in words if word.startswith((*_EXCLUSIONS, "-run=", "--grep=", "--tests="))]
        if "PYTEST_ADDOPTS" in self.command.line and "deselected" in self.command.output:
            picked.append("-k")
        if self.program in TASK_RUNNERS:
            picked = [word for word in picked if word not in ("test:ci", "test:all", "test-all", "test-ci")]
        filters = [word for word in words if word in FILTERS or word.startswith("-Dtest=")]
        return frozenset((*picked, *filters)).difference(options_for_packages(self.program))


def actions_of(events: Events, tools: Tools) -> list[Action]:
    """What ran between `git stash` and `git stash pop` is left out: it ran on other code, and changed nothing."""
    actions: list[Action] = []
    stashed = None
    for action in _steps(events, tools):
        verb = _stash_verb(action)
        if verb in ("pop", "apply") and stashed is not None and _was_restored(actions[stashed], action):
            between = actions[stashed + 1 :]
            actions[stashed:] = [one for one in between if one.invocation.kinds.isdisjoint(ABOUT_THE_CODE)]
        else:
            actions.append(action)
        if action.edited:
            stashed = len(actions) - 1 if verb in ("push", "save") else None
    return actions


def _stash_verb(action: Action) -> str:
    plain = operands(action.invocation.words)
    return "".join(plain[2:3]) or "push" if plain[:2] == ["git", "stash"] else ""


def _was_restored(stash: Action, pop: Action) -> bool:
    ended_well = "Dropped refs/stash" in pop.command.output or (pop.command.exit_code == 0 and not pop.step.hidden)
    is_the_same = len(operands(pop.invocation.words)) == 3 and "No local changes" not in stash.command.output
    return ended_well and is_the_same


def _steps(events: Events, tools: Tools) -> Iterator[Action]:
    read: dict[str, list[tuple[ShellStep, Invocation]]] = {}
    edited_paths = [path for event in events if isinstance(event, Edit) for path in event.paths]
    # Unless the project itself lies there, a temporary folder holds scratch files.
    is_elsewhere = any(path.startswith("/") and not path.startswith(_TEMPORARY) for path in edited_paths)
    for event in events:
        if isinstance(event, Edit):
            own = (path for path in event.paths if not (is_elsewhere and path.startswith(_TEMPORARY)))
            source = next(filter(is_source, own), "" if event.paths else "files")
            yield Action(_NO_COMMAND, ShellStep((), "", ""), Invocation(frozenset(), ()), source)
        elif event.state != "refused":
            if event.line not in read:
                read[event.line] = [(step, invocation_of(step.words, tools)) for step in steps_of(event.line)]
            steps = read[event.line]
            may_fail = (i for i, (step, _) in enumerate(steps) if step.words and step.words[0] not in _HARMLESS)
            last = max(may_fail, default=0)
            ending = steps[-1][1].words if steps else ()
            names = {" ".join(ending[:count]) for count in (1, 2)}
            lenient = event.lenient and not names.isdisjoint(_LENIENT + _LENIENT_IN_POWERSHELL)
            outputs = outputs_of([step for step, _ in steps], event.line, event.output)
            entered = ""
            for index, (step, invocation) in enumerate(steps):
                entered = step.words[-1] if step.words[:1] == ("cd",) else entered
                edited = edited_by(step, invocation.words) or scripted_edit(step, event.line)
                edited = "" if pulled_nothing(invocation.words, event.output) else edited
                folder = folder_of(step.words) or entered
                yield Action(event, step, invocation, edited, outputs[index], index >= last, lenient, folder)


def edited_after(actions: list[Action], place: int) -> str:
    """The first edit that is surely one of source."""
    for at in range(place + 1, len(actions)):
        edited = actions[at].edited
        is_unread = is_in_another_language(edited, actions[place].program)
        if _is_edit(actions[at]) and not (is_unread or _moves_on(actions, at)):
            return edited
    return ""


def _is_edit(action: Action) -> bool:
    return bool(action.edited) and not may_be_harmless(action.edited, action.command.line)


def _moves_on(actions: list[Action], place: int) -> bool:
    """Whether git only brings in other work, after all of the agent's own went into a commit."""
    if not _brings_in(actions[place]):
        return False
    for earlier in reversed(actions[:place]):
        if "commit" in earlier.invocation.kinds or operands(earlier.invocation.words)[:3] == ["gh", "pr", "merge"]:
            return not earlier.command.exit_code
        if _is_edit(earlier) and not _brings_in(earlier):
            break
    return False


def _brings_in(action: Action) -> bool:
    is_merge = operands(action.invocation.words)[:2] in (["git", "pull"], ["git", "rebase"], ["git", "merge"])
    return (is_merge or _stash_verb(action) == "pop") and "CONFLICT" not in action.command.output
