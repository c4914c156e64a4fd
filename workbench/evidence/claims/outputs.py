"""Which way a command's output points where its exit code is not known. It never makes a PASS."""

import re

from workbench.evidence.claims.actions import Action
from workbench.evidence.claims.summaries import plain_text, summary_of
from workbench.evidence.claims.tools import TASK_RUNNERS, Words, program
from workbench.evidence.turns import OUTPUT_KEPT

# Patterns stay as text, so that a hook compiles only those that it uses.
_RUNNER_FAILED = (
    r"(?m)^(?:\s*--- FAIL|\(fail\) |FAIL(?:ED)?\b|panic: |npm (?:ERR!|error)|ERROR task failed|make.*: \*\*\*"
    r"|error: (?:script|could not compile|test failed|Recipe)|\W*ELIFECYCLE|.*BUILD FAIL|\*\* \w+ FAILED"
    r"|not ok \d|Result: FAIL|.*Some tests failed|\s*Test (?:Files|Suites:) +\d+ failed|.*Test run with .* failed after"
    r"|.*command not found|(?i:(?:process )?exit(?:ed with)?(?: ?code| status)?)[:= ]+[1-9])"
)
_WORK_FAILED = (
    r"(?im)(?<![\w/.-])(?:errors?(?: ?\[?\w+\d\]?)?:|fatal:|failed\b|\[(?:remote )?rejected\]|aborting\b"
    r"|[1-9]\d* (?:errors?|issues?|offenses?|vulnerable)\b|nothing (?:added )?to commit|traceback \()"
    r"|^\s*\d+:\d+\s+error\b|^\S+\.\w+:\d+:\d+:(?! warning)"
)
_NO_FAILURE = r"(?i)\b(?:0|no) (?:failed|errors?)\b:?|\b(?:failed|errors?): 0\b"
_GO_PASSED = r"(?m)^ok\s+\S+\s+(?:[\d.]+s|\(cached\))(?!.*no tests to run)"
_TESTS_PASSED = (
    r"BUILD SUCCESS|\*\* TEST SUCCEEDED|All (?:\w+ ){0,3}tests passed|100% tests passed|Test Suite '.*' passed"
    r"|(?m:^OK\b)|All tests successful|All specs passed|\b0 failures, 0 errors\."
    r"|congratulations :\)|(?m:\A(?:[.sx]+ +\[ *\d+%\]\n)*[.sx]+ +\[100%\]\s*\Z)"
)
_WHOLE_SUMMARY = r"(?m)^=* ?\d+ passed(?:, \d+ \w+)* in [\d.]+s|! +[-–] [^:,]+: +0, "
_CLOSING_SUCCESS = {
    "build": r"(?m)BUILD SUCCE|^Build (?:complete!|succeeded)|^ *Finished .* target\(s\)|^Output written on"
    r"|^\[SUCCESS\]",
    "lint": r"(?m)^(?:0 issues\.|All checks passed!|Found 0 warnings and 0 errors)",
    "typecheck": r"(?m)^ *Finished .* target\(s\)|^Success: no issues|^0 errors, ",
}
"""What a tool prints last, and only if all went well."""
_A_CHECK_PASSED = r"(?i)\ball\b.*\b(?:passed|matched files use)|\b(?:0|no) (?:errors?|issues|problems)\b|\bsuccess"
_REDIRECTS = r"(?: +[12&]?>>? ?(?:&1|[^\s;&|]+))* *"
_EXIT_CODE = r"(?i)(?:exit|rc|status|code)\w*(?: code)?[ =:]+(\d+)\b"
_NEEDS_A_SIGN = {
    "commit": r"(?m)^\[.+ [0-9a-f]{7,40}\]|^ \d+ files? changed|^ (?:create|delete) mode |^[0-9a-f]{7,40} |^ok\b",
    "push": r"(?m) -> \S|Everything up-to-date|set up to track|^remote:|^ok\b|digest: sha256",
}
_NOTHING_COMMITTED = r"^(?:nothing|no changes) (?:added )?to commit"
_REJECTED = r"^hint: .*(?:git pull|fast-forwards|were rejected)"
_COPIES = ("tail", "tee", "cat", "tr", "xcpretty", "xcbeautify", "Out-String")
_SEARCHES = ("grep", "egrep", "rg", "Select-String")


def shows_failure(kind: str, output: str) -> bool:
    text = plain_text(output)
    if kind == "commit" and commits_made(text):
        return False  # The rest is from its hooks, or from a `git status` after it.
    if re.search(_RUNNER_FAILED, text):
        return True
    summary = summary_of(text)
    if kind == "tests":  # Tests that pass print all sorts of errors.
        return bool(summary and summary.failed)
    if kind in _NEEDS_A_SIGN:  # The rest is the user's own words, as in a commit's subject.
        return bool(
            re.search(rf"(?m)^(?:fatal|error):|\[(?:remote )?rejected\]|{_REJECTED}|{_NOTHING_COMMITTED}", text)
        )
    if re.search(_CLOSING_SUCCESS.get(kind, "(?!)"), text.rstrip().rpartition("\n")[2]):
        return False
    # On a line that also ran tests, their output is no finding of the linter's.
    return not shows_passed_tests(text) and bool(re.search(_WORK_FAILED, re.sub(_NO_FAILURE, "", text)))


def shows_passed_tests(output: str) -> bool:
    summary = summary_of(output)
    if summary is not None:
        return summary.passed > 0 and not summary.failed
    return any(re.search(pattern, plain_text(output)) for pattern in (_GO_PASSED, _TESTS_PASSED))


def commits_made(output: str) -> list[str]:
    """The hashes that `git commit` printed."""
    return re.findall(r"(?m)^\[.+? ([0-9a-f]{7,40})\]", output)


def shows_nothing_committed(output: str) -> bool:
    return bool(re.search(f"(?m){_NOTHING_COMMITTED}", output)) and not commits_made(output)


def doubt_about(kind: str, action: Action) -> str:
    """Why the output does not speak for the run. Empty if it does."""
    output = action.output
    if shows_failure(kind, output):
        return "Its output shows a failure."
    # Tests that pass later on its line were compiled too, and their lines are not the ones that `head` counted.
    is_outrun = kind in ("build", "typecheck") and not action.is_last and shows_passed_tests(output)
    filters = action.step.filters
    if kind != "tests" and any(words[:1] and words[0] in _SEARCHES for words in filters[:-1]) and _is_head(filters[-1]):
        filters = filters[:-1]  # What a search for errors lets through fits on a screen.
    # A line that counts both passes and failures is whole, whichever search let it through.
    is_outrun = is_outrun or (kind == "tests" and bool(re.search(_WHOLE_SUMMARY, plain_text(output))))
    is_outrun = is_outrun or bool(re.search(_CLOSING_SUCCESS.get(kind, "(?!)"), plain_text(not_echoed(action))))
    if not is_outrun and any(_may_drop_a_failure(words, output) for words in filters):
        return "Its output was filtered, or cut before its end."
    if _echoed_success(action):
        return ""
    if action.command.exit_code is None and output.strip() and not action.step.writes:
        return ""  # The host records no codes, so running it again would show no more.
    if kind == "tests":
        is_shown = shows_passed_tests(not_echoed(action)) or hides_only_successes(action)
        # A task may go on to other checks, and only the last of them is at the end of its output.
        is_shown = is_shown or (action.program in TASK_RUNNERS and ends_well(output))
    elif kind in _NEEDS_A_SIGN:
        is_quiet = not {"-q", "--quiet"}.isdisjoint(action.step.words)
        is_shown = is_quiet or bool(re.search(_NEEDS_A_SIGN[kind], plain_text(output)))
    else:  # A compiler or a linter that is content may say nothing, unless what it says is sent elsewhere.
        is_shown = not action.step.writes or bool(output.strip())
    is_shown = is_shown and "/dev/null" not in action.step.writes[: kind != "tests"]
    return "" if is_shown else "Its output has no closing summary of success."


def not_echoed(action: Action) -> str:
    """Its output without what the line itself spells out, which is not the runner's."""
    return "\n".join(line for line in action.output.splitlines() if line.strip() not in action.command.line)


def _echoed_success(action: Action) -> bool:
    """Whether the line printed the step's own exit code as 0, or a word that it prints only if the step succeeds."""
    line, output = action.command.line, action.command.output
    after = line.rpartition(action.step.text)[2] if action.step.text in line else ""
    if re.match(r"[^;\n]*[;\n] *echo [^;\n]*PIPESTATUS\[0", after) or re.match(
        rf"{_REDIRECTS}[;\n] *echo [^;\n]*\$\?", after
    ):
        return set(re.findall(_EXIT_CODE, output)) == {"0"}
    word = re.match(rf"""{_REDIRECTS}&& *echo +["']?([\w :=-]+)""", after)
    return word is not None and word[1].strip() in map(str.strip, output.splitlines())


def ends_well(output: str) -> bool:
    ending = "\n".join(plain_text(output).strip().splitlines()[-6:])
    return bool(re.search(_A_CHECK_PASSED, ending)) and not shows_failure("lint", ending)


def lost_its_first_checks(output: str) -> bool:
    """Whether so many checks ran, as in a git hook, that only the results of the last are on record."""
    return len(output) >= OUTPUT_KEPT and bool(re.search(f"{_A_CHECK_PASSED}|✓", plain_text(output)))


def found_nothing(action: Action) -> bool:
    """Whether its line's exit code 1 may be that of a last `grep -v`, `grep -c` or `grep error` that found nothing."""
    command = action.command
    option = r"-\w*([vc])\w* |(?:-\w+ )?(?=.?error)"
    search = re.search(rf"""\bgrep +(?:{option})(?:"[^"]*"|'[^']*'|[^;&|\n])*\Z""", command.line.strip())
    if command.exit_code != 1 or not search:
        return False
    ending = command.output.strip().rpartition("\n")[2]
    return ending == "0" if search[1] == "c" else ending in ("", "(Bash completed with no output)")


def hides_only_successes(action: Action) -> bool:
    """As `go test ./... 2>&1 | grep -v ^ok` does, which leaves nothing of a run that passes."""
    searches = (" ".join(words[1:]) for words in action.step.filters if words[:1] and words[0] in _SEARCHES)
    drops_ok = any(re.search(r"(?:^| )-[a-zA-Z]*v.*\bok\b", arguments) for arguments in searches)
    return drops_ok and action.program == "go" and "2>&1" in action.command.line


def _is_head(words: Words) -> bool:
    return (words[:1] == ("head",) and "-c" not in words) or words[:2] == ("Select-Object", "-First")


def _may_drop_a_failure(words: Words, output: str) -> bool:
    name, arguments = program(words[0]) if words else "", " ".join(words[1:])
    if name in _COPIES or (name == "Select-Object" and "-Last" in words):
        return False
    if _is_head(words):
        most = re.search(r"\d+", arguments)
        # What is kept of a long output has fewer lines than were printed.
        return len(output) >= OUTPUT_KEPT or len(output.splitlines()) >= (int(most[0]) if most else 10)
    if name in _SEARCHES:
        # A search for a summary's label, such as "Tests:", finds a summary of failure too.
        by_label = re.search("Tests:|Suites|test result", arguments) and not re.search("(?i)pass|ok", arguments)
        names_failure = bool(by_label or re.search(r"(?i)fail|error|\^!", arguments))
        return names_failure == bool(re.search(r"(?:^| )-[a-zA-Z]*v", arguments)) or "-c" in words
    return True
