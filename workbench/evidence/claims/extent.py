"""How much of the tests or the code a run covers, and which failures it leaves standing."""

import re
from itertools import pairwise

from workbench.evidence.claims.actions import FILTERS, Action
from workbench.evidence.claims.model import Claim
from workbench.evidence.claims.outputs import shows_failure
from workbench.evidence.claims.places import (
    are_other_folders,
    is_package_folder,
    last_name,
    packages_of,
    takes_in_packages,
)
from workbench.evidence.claims.runs import never_started
from workbench.evidence.claims.summaries import counts_in, summary_of
from workbench.evidence.claims.tools import TASK_RUNNERS, TEST_FILE
from workbench.evidence.turns import OUTPUT_KEPT

_PROJECT_FILES = (".csproj", ".fsproj", ".sln", ".Tests", ".xcodeproj", ".xcworkspace", "Cargo.toml", "pom.xml")
_RUNNERS = {
    "js": "npm pnpm yarn bun turbo node jest vitest mocha playwright cypress ava ng deno tsx",
    "python": "pytest unittest tox nox manage.py",
    "rust": "cargo",
    "go": "go gotestsum",
}


def is_filtered(run: Action) -> bool:
    """Whether it picks tests by their names."""
    is_node_id = run.program not in TASK_RUNNERS and any("::" in word for word in run.narrowing)
    return is_node_id or any(word.partition("=")[0] in FILTERS for word in run.narrowing)


def picks_files(run: Action) -> bool:
    names = (word.rpartition("/")[2].strip(".") for word in run.narrowing)
    return any("." in name and not name.endswith(_PROJECT_FILES) for name in names)


def is_partial(run: Action) -> bool:
    """Whether it names packages, files or folders to run or to leave out."""
    if packages_of(run.invocation.words) or is_package_folder(run.folder):
        return True
    return picks_files(run) or any("/" in word or word[0] == "-" for word in run.narrowing)


def language_of(run: Action) -> str:
    """Of the tests that its program runs. Empty where that may be any, as for `make`."""
    return next((language for language, runners in _RUNNERS.items() if run.program in runners.split()), "")


def file_not_run(claim: Claim, runs: list[Action]) -> str:
    """A test file that the claim names, where every run named other files."""
    named = re.findall(TEST_FILE, claim.text) if all(map(picks_files, runs)) else []
    ran = " ".join(word for run in runs for word in run.narrowing)
    return named[0] if named and "*" not in ran and not any(name in ran for name in named) else ""


def _has_failed(kind: str, action: Action) -> bool:
    command = action.command
    went_wrong = command.exit_code or (action.step.hidden and shows_failure(kind, action.output))
    return bool(went_wrong) and not never_started(action)


def is_admitted(claim: Claim, action: Action) -> bool:
    """Whether the run shows failing tests, and no more of them than the answer owns up to."""
    if not claim.admitted_failures:
        return False
    summary = summary_of(action.command.output)
    failed = summary.failed if summary and summary.failed else 1
    is_shown = shows_failure("tests", action.command.output) and not never_started(action)
    return is_shown and failed <= claim.admitted_failures


def names_only(claim: Claim, run: Action, other: Action) -> bool:
    """Whether the claim calls its tests by a word of this run that the other lacks, as "the unit tests" may."""
    own, others = ({*re.findall(r"[a-z0-9]{3,}", " ".join(one.narrowing).lower())} for one in (run, other))
    said = {*re.findall(r"([a-z0-9]+)`? (?:tests?|specs?|suite|테스트)", claim.text.lower())}
    return bool(said & own - others - {"all", "the"})


def still_failing(claim: Claim, last: Action, earlier: list[Action]) -> Action | None:
    """An earlier failed run that no later one repeated or took in."""
    runs = [*earlier, last]
    for index, action in enumerate(earlier):
        if _has_failed(claim.kind, action) and not any(_takes_in(one, action) for one in runs[index + 1 :]):
            return action
    return None


def _takes_in(later: Action, earlier: Action) -> bool:
    picked, old_picked = packages_of(later.invocation.words), packages_of(earlier.invocation.words)
    if not takes_in_packages(picked, old_picked or {last_name(earlier.folder)}):
        return False
    if are_other_folders(later.folder, earlier.folder) and not earlier.folder.startswith(f"{later.folder}/"):
        return False
    languages = {language_of(later), language_of(earlier)} - {""}
    if len(languages) > 1:
        return False
    if later.program != earlier.program:
        # A project's task runs whichever runner the project has; two runners have different tests.
        is_task = later.program in TASK_RUNNERS
        return is_task or (earlier.program in TASK_RUNNERS and not later.narrowing)
    if later.program in TASK_RUNNERS and "tests" not in later.invocation.kinds:
        return True
    if later.program in TASK_RUNNERS and all(word.startswith("test:") for word in later.narrowing):
        folders = [f"/{word.removeprefix('test:')}/" for word in later.narrowing]  # `test:unit` has tests/unit/.
        if all(any(folder in old for old in earlier.narrowing) for folder in folders):
            return True
    (places, names), (old_places, old_names) = _places_and_names(later), _places_and_names(earlier)
    bearing = {name for name in names if not _leaves_in(name, old_places)}
    return _covers(places, old_places) and _covers(bearing, old_names)


def _leaves_in(option: str, places: set[str]) -> bool:
    """Whether it is an `--ignore` of something else than these files or folders."""
    ignored = option.removeprefix("--ignore=")
    overlaps = any(place.startswith(ignored) or ignored.startswith(place) for place in places)
    return ignored != option and bool(places) and not overlaps


def _places_and_names(run: Action) -> tuple[set[str], set[str]]:
    """The files, folders or tasks that a run is held to, and the other words that narrow it."""
    values = {word for option, word in pairwise(run.invocation.words) if option in FILTERS}
    names = {word for word in run.narrowing if word in values or word[0] == "-"}
    return {*run.narrowing} - names, {name for word in names for name in word.split("|")}


def _covers(later: set[str], earlier: set[str]) -> bool:
    """With no words, a run has everything."""
    prefixes = tuple(word.removesuffix("...").removesuffix("/") for word in later)
    options = {word for word in later if word[:1] == "-"}
    return not later or (bool(earlier) and options <= earlier and all(old.startswith(prefixes) for old in earlier))


def repeats_a_part(later: Action, earlier: Action) -> bool:
    """Whether it runs some of the packages or files that the earlier run listed."""
    return later.program == earlier.program and later.narrowing <= earlier.narrowing


def counts_of(runs: list[Action]) -> set[int]:
    """The counts that a claim may state: that of a suite's last run, of a part of it, or of several together."""
    latest = {action.invocation.words: action for action in runs}
    counted = {(run.command.id, run.output): run for run in latest.values() if not run.command.exit_code}
    groups: list[tuple[list[Action], int]] = [([], 0)]
    parts = set()
    for run in list(counted.values())[-8:]:
        if summary := summary_of(output := run.output):
            apart = [(group, total) for group, total in groups if not any(_overlap(run, one) for one in group)]
            groups += [([*group, run], total + summary.passed) for group, total in apart]
            on_retry = sum(map(int, re.findall(r"(?m)^ +(\d{1,6}) flaky$", output)))
            parts |= {*counts_in(output), sum(counts_in(output)), summary.passed + on_retry}
    return {total for _, total in groups} | parts


def lacks_earlier_counts(run: Action) -> bool:
    """Cargo prints a count for each test binary and npm one for each script, and a cut output may lack the first."""
    is_cut = len(run.command.output) >= OUTPUT_KEPT or any(words[:1] == ("tail",) for words in run.step.filters)
    return is_cut and bool(re.search(r"(?ms)^test result:|pass.*^> \S+@\d", run.command.output.lower()))


def _overlap(one: Action, other: Action) -> bool:
    """Whether one is a runner's whole suite and the other a run of the same runner in the same place."""
    if one.program != other.program or one.program in TASK_RUNNERS or "cd " in one.command.line + other.command.line:
        return False
    return any(not run.narrowing and "-c" not in run.invocation.words for run in (one, other))
