"""What every CI format says, apart from how it is written."""

from collections.abc import Iterator
from typing import NamedTuple

from workbench.config.model import FILE_NAME
from workbench.model import Cause, Finding, Location, Report, Result, Verdict

NOTHING_RAN = "BLOCKED: no gate ran, so nothing was checked."
CONFIGURATION = Location(FILE_NAME)
"""Where a remark goes that has no file of its own to point at."""


class Remark(NamedTuple):
    """One reason why a result is not a PASS."""

    verdict: Verdict
    location: Location
    message: str
    fingerprint: str = ""


def remarks(result: Result) -> Iterator[Remark]:
    """At least one for every result but a PASS."""
    outcome = result.outcome
    if result.verdict is Verdict.UNPROVEN:
        yield Remark(
            result.verdict, outcome.findings[0].location if outcome.findings else CONFIGURATION, outcome.reason
        )
    for fingerprint, finding in result.fingerprints.items():
        yield Remark(result.verdict, finding.location, finding.message, fingerprint)
    for missing in outcome.missing:
        # A viewer drops or hides a remark on a file that it cannot open. The message still names that file.
        at = None if missing.cause in (Cause.NO_FILE, Cause.OUTSIDE_ROOT) else missing.location
        yield Remark(Verdict.BLOCKED, at or CONFIGURATION, f"{missing.input} ({missing.cause}): {missing}")


def headline(report: Report) -> str:
    counts = ", ".join(f"{count} {verdict}" for verdict, count in report.summary.items())
    return f"Overall: {report.verdict} ({counts})"


def near_miss_line(near: Finding) -> str:
    return f"{near.location.path}: {near.message}"
