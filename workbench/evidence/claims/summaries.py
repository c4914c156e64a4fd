"""The counts that a test runner printed. They can count against a claim, and never prove one."""

import re
from typing import NamedTuple

_COLOUR = r"\x1b\[[0-9;]*m"
_TASK_NAME = r"(?m)^(?:\[[a-z][\w:-]*\] |[\w@/.-]+[: ](?:test|lint|build|typecheck)[\w:-]*: )+"
_NONE_RAN = (
    r"no tests ran|collected 0 items|No tests? (?:files? )?(?:were )?found|Ran 0 tests|No tests? (?:to run"
    r"|is available)"
    r"|NO TESTS RAN|No tests executed|:test NO-SOURCE|Tests are skipped"
)
_COUNT = (
    r"\b(\d{1,9}) (passed|passing|pass|failed|failing|fail|failures?|errors?|skipped|pending|deselected|examples?"
    r"|tests?)\b"
)
_DOTNET = r"! +[-–] [^:,]+: +(?P<failed>\d+), [^:,]+: +(?P<passed>\d+), [^:,]+: +\d+, [^:,]+: +\d+"
"""Its words are in the language of the machine."""
_LABELLED = r"(?i)\b(tests run|passed|pass|failed|failures|fail|errors|skipped)[:= ] *(\d{1,9})\b"
_OTHER_WORDINGS = (
    (r"\b(\d+) (?:tests? |specs? )(pass|fail)(?:ed|e?s)?\b", r"\1 \2ed"),  # AVA, Bazel, CTest, Forge, Zig
    (r"\b(\d+) (?:success(?:es)?\b|SUCCESS\b|Passed(?= \|))", r"\1 passed"),  # Busted, Karma, Ginkgo
    (r"\b(\d+) (?:FAILED\b|Failed(?= \|)|fails\b)", r"\1 failed"),
    (r"\bsucceeded(?=:? \d)", "passed"),  # sbt, .NET
    (r"\b(\d+) specs?,", r"\1 examples,"),  # Jasmine
    (r"^\[ +PASSED +\] (\d+) tests?", r"\1 passed"),  # GoogleTest
    (r"Test run with ([1-9]\d*) tests?\b.* passed after", r"\1 passed"),  # Swift Testing
    (r"^DONE (\d+) tests", r"\1 examples"),  # gotestsum
)
"""Each with the usual words for it."""


class Summary(NamedTuple):
    passed: int
    failed: int = 0


def plain_text(output: str) -> str:
    """Without colours, and without the name that a task runner puts before each line."""
    text = re.sub(_COLOUR, "", output) if "\x1b" in output else output
    return re.sub(_TASK_NAME, "", text).replace("ℹ", "#")  # Node marks its counts with this letter.


def counts_in(output: str) -> list[int]:
    """Each count of passed tests, where a run prints one for each of its parts."""
    lines = (line for line in plain_text(output).splitlines() if not re.search("Suites:|Test Files", line))
    return [int(count) for line in lines for count in re.findall(r"\b(\d{1,9}) pass", line)]


def summary_of(output: str) -> Summary | None:
    lines = [line for line in plain_text(output).splitlines() if len(line) < 300]
    if cargo := [line for line in lines if line.startswith("test result:")]:  # One for each test binary.
        return Summary(*map(sum, zip(*(_counted(line) or Summary(0) for line in cargo), strict=True)))
    if go := [line for line in lines if re.match(r"(?:ok|\?)\s+\S+\s+(?:[\d.]+s|[(\[])", line)]:
        return Summary(0) if all("[no test" in line for line in go) else None
    if dotnet := [found for line in lines if (found := re.search(_DOTNET, line))]:  # One for each project.
        return Summary(sum(int(one["passed"]) for one in dotnet), sum(int(one["failed"]) for one in dotnet))
    for index in reversed(range(len(lines))):
        line = lines[index]
        if ran := re.match(r"(\d+) runs, \d+ assertions,(.*)", line):
            return _counted(f"{ran[1]} tests, {ran[2]}")
        if ran := re.match(r"Ran (\d+) tests? in", line):
            return _counted(f"Tests run: {ran[1]} {' '.join(lines[index + 1 : index + 3])}")
        if (ran := re.match(r"Ran (\d+) tests? across", line)) and " pass" not in " ".join(lines[:index][-9:]):
            # The end of Bun's summary, without the count of passes.
            failed = re.search(r"(\d+) fail", " ".join(lines[:index][-3:]))
            return Summary(int(ran[1]) - int(failed[1]), int(failed[1])) if failed else None
        if re.search(_NONE_RAN, line):
            return Summary(0)
        if not re.search("Suites:|Test Files|Snapshots:", line) and _counted(line) is not None:
            # Some runners give each count a line of its own.
            before = lines[max(0, index - 4) : index]
            above = [one for one in before if re.fullmatch(r"\W*(\d+ \w+( \(.*\))?|\w+:? +\d+)\s*", one)]
            return _counted(" , ".join((*above, line)))
    return None


def _counted(line: str) -> Summary | None:
    if not re.search(r"\d", line):
        return None
    for wording, usual in _OTHER_WORDINGS if re.search("(?i)test|spec|succe|passed|fail", line) else ():
        line = re.sub(wording, usual, line)
    pairs = [(word, number) for number, word in re.findall(_COUNT, line)]
    if not any(word.startswith(("pass", "example")) for word, _ in pairs):
        pairs = re.findall(_LABELLED, line) or pairs
    counts = {
        word.lower().removesuffix("s") if word.lower() != "pass" else "passed": int(number) for word, number in pairs
    }

    def total(*prefixes: str) -> int:
        return sum(number for word, number in counts.items() if word.startswith(prefixes))

    failed, skipped = total("fail", "error"), total("skipped", "pending")
    if any(word.startswith("pass") for word in counts):
        return Summary(total("pass"), failed)
    is_unit_total = "test" in counts and ("failure" in counts or line[:4] == "OK (")
    if is_unit_total or "tests run" in counts or "example" in counts:
        return Summary(max(0, total("test", "example") - failed - skipped), failed)
    # "0 failures" alone does not say that no test ran.
    is_summary = total("fail") or skipped or total("deselected")
    return Summary(0, failed) if is_summary else None
