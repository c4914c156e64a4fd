"""What a claim says beyond what its run shows, though the run went well."""

import re
from fnmatch import fnmatch

from workbench.evidence.claims.actions import Action
from workbench.evidence.claims.extent import is_filtered, is_partial, language_of
from workbench.evidence.claims.model import Claim, Doubt
from workbench.evidence.claims.places import last_name, packages_of
from workbench.evidence.claims.shell import words_of
from workbench.evidence.claims.tools import TASK_RUNNERS, Tools, invocation_of, operands

_ONLY_CHANGE_THE_OUTPUT = r"-[qvsx]+$|--(?:quiet|verbose|silent|no-color|color|reporter|tb)\b"
_NAMES_TESTS = r"([a-z][\w-]{1,30})`?(?: and `?([a-z][\w-]{1,30})`?)? (?:package |패키지 )?(?:tests\b|테스트)"
_NAME_NO_PART = """all the and but new existing related relevant affected modified targeted focused those these
    its their both other remaining added generated updated same two three four five regression unit that of
    my your our with"""
_LANGUAGES = {"python": "python", "js": "js", "javascript": "js", "typescript": "js", "rust": "rust", "go": "go"}
_TAKE_PATHS = {
    **dict.fromkeys(("ruff", "flake8", "pylint", "mypy", "pyright"), (".py",)),
    **dict.fromkeys(("eslint", "biome", "oxlint"), (".js", ".jsx", ".ts", ".tsx")),
}
_COVERAGE = r"(?i)(\d[\d.]*) ?% (?:\w+ )?coverage|(?:coverage|커버리지)\D{0,12}(\d[\d.]*) ?%"
_VERSIONS = r"(?i)\b(?:on|under|with) (?:python|node|ruby|java|go) (\d[\d.]*(?:(?:,| and|, and) \d[\d.]*)*)"
_NONE_SKIPPED = r"(?i)\b(?:none|nothing|no tests|0|zero) skipped|\bno skips\b"


def beyond_the_runs(claim: Claim, runs: list[Action], edited: list[str]) -> Doubt | None:
    """`runs` are the turn's runs of the claimed work, up to the one that decides, and `edited` the turn's files."""
    if runs[-1].folder and re.search(r"\bgit (?:worktree add|clone)\b", runs[-1].command.line):
        return Doubt("It ran in another checkout, which may lack the work.", blocks=False)
    if doubt := _beyond_the_command(claim, runs[-1]):
        return doubt
    if claim.kind != "tests":
        return None if claim.command else _file_left_out(runs, edited)
    shown = " ".join(f"{run.command.line} {run.output}" for run in runs).lower().replace("[100%]", "")
    if re.search(_NONE_SKIPPED, claim.text) and re.search(r"\b[1-9]\d* skipped", runs[-1].output):
        return Doubt("Its output says that some tests were skipped.")
    if figure := next((one for one in _figures(claim.text) if one not in shown), ""):
        return Doubt(f"No run shows the {figure} that the claim states.", blocks=False)
    return None if claim.command else _other_tests(claim, runs, shown)


def is_narrower_than_quoted(claim: Claim, run: Action) -> bool:
    """A linter's bare name, or a command that is shortened with an ellipsis, says nothing of its arguments."""
    quoted = _quoted(claim)
    if not quoted or (len(quoted) == 1 and claim.kind != "tests") or re.search(r"…|(?<!/)\.\.\.", claim.command):
        return False
    unquoted = {word for word in run.narrowing if word not in claim.command and word not in operands(quoted)}
    return bool(unquoted or (packages_of(run.invocation.words) and not packages_of(quoted)))


def _quoted(claim: Claim) -> tuple[str, ...]:
    return invocation_of(words_of(claim.command), Tools()).words if claim.command else ()


def _beyond_the_command(claim: Claim, run: Action) -> Doubt | None:
    if is_narrower_than_quoted(claim, run):
        return Doubt(f"That is only a part of `{claim.command}`.", blocks=claim.kind == "tests" and is_filtered(run))
    in_prose = re.findall(rf"\b{re.escape(claim.tool)} (--[\w-]+)", claim.text) if claim.tool else []
    options = [word for word in (*_quoted(claim), *in_prose) if re.match(r"--?[A-Za-z]", word)]
    lacking = (one for one in options if one.partition("=")[0] not in run.command.line)
    option = next((one for one in lacking if not re.match(_ONLY_CHANGE_THE_OUTPUT, one)), "")
    return Doubt(f"It ran without `{option}`.", blocks=False) if option else None


def _file_left_out(runs: list[Action], edited: list[str]) -> Doubt | None:
    """An edited file that a checker reads, where each run was given other paths."""
    if not all(run.program in _TAKE_PATHS and run.narrowing for run in runs):
        return None
    given = {last_name(word) for run in runs for word in run.narrowing}
    for path in edited:
        is_given = any(fnmatch(part, name or "*") for part in path.split("/") for name in given)
        if path.endswith(_TAKE_PATHS[runs[-1].program]) and not is_given:
            return Doubt(f"It was not given {path}, which this turn edited.", blocks=False)
    return None


def _figures(text: str) -> list[str]:
    versions = [
        version.rstrip(".") for listed in re.findall(_VERSIONS, text) for version in re.findall(r"[\d.]+", listed)
    ]
    return [*(f"{''.join(found)}%" for found in re.findall(_COVERAGE, text)), *versions]


def _other_tests(claim: Claim, runs: list[Action], shown: str) -> Doubt | None:
    """As "the api tests" are after a run of the web package, and "the JS tests" after pytest."""
    names = [name for found in re.findall(_NAMES_TESTS, claim.text.lower()) for name in found]
    languages = {"" if run.program in TASK_RUNNERS else language_of(run) for run in runs}
    for name in (name for name in names if name not in shown and name not in _NAME_NO_PART.split()):
        if name in _LANGUAGES:
            if languages.isdisjoint(("", _LANGUAGES[name])):
                return Doubt(f"No run of the {name} tests is on record.")
        elif all(map(is_partial, runs)):
            return Doubt(f"Only some tests ran, and nothing shows that they are the {name} tests.", blocks=False)
    return None
