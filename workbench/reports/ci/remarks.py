"""What every CI format says, apart from how it is written."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from workbench.config.model import FILE_NAME
from workbench.files.base import Files
from workbench.model import Cause, Finding, Location, Report, Result, Verdict

NOTHING_RAN = "BLOCKED: no gate ran, so nothing was checked."


class Checkout(NamedTuple):
    """The project that a report is about."""

    config_path: str = FILE_NAME
    files: Files | None = None

    @property
    def configuration(self) -> Location:
        """Where a remark goes that has no file of its own to point at."""
        return Location(self.config_path)


class Remark(NamedTuple):
    """One reason why a result is not a PASS, or one piece of advice."""

    result: Result
    verdict: Verdict
    location: Location
    message: str
    fingerprint: str = ""
    is_advice: bool = False

    @property
    def label(self) -> str:
        return "Advice" if self.is_advice else self.verdict.value


def remarks(result: Result, checkout: Checkout) -> Iterator[Remark]:
    """At least one for every result but a PASS."""
    outcome = result.outcome
    if result.verdict is Verdict.UNPROVEN:
        place = outcome.findings[0].location if outcome.findings else checkout.configuration
        yield Remark(result, result.verdict, place, outcome.reason)
    for fingerprint, finding in result.fingerprints.items():
        yield Remark(result, result.verdict, finding.location, _explained(finding), fingerprint)
    for missing in outcome.missing:
        # A viewer drops or hides a remark on a file that it cannot open. The message still names that file.
        at = None if missing.cause in (Cause.NO_FILE, Cause.OUTSIDE_ROOT) else missing.location
        message = f"{missing.input} ({missing.cause}): {missing}"
        yield Remark(result, Verdict.BLOCKED, at or checkout.configuration, message)
    for fingerprint, finding in result.advice_fingerprints.items():
        yield Remark(result, result.verdict, finding.location, _explained(finding), fingerprint, is_advice=True)


def _explained(finding: Finding) -> str:
    message = f"{finding.place}: {finding.message}" if finding.place else finding.message
    return f"{message}. Why: {finding.why}" if finding.why else message


def most_important_first(listed: list[Remark]) -> list[Remark]:
    """The order for a list that may be cut off, so that one noisy gate or file cannot push the others out.

    First comes one remark of each gate, then one of each result, then each missing input. Findings follow, with the
    files taking turns, and advice comes last.
    """
    of_gate: Counter[str] = Counter()
    of_result: Counter[tuple[str, str]] = Counter()
    of_file: Counter[tuple[str, str]] = Counter()
    ranks = []
    for remark in listed:
        gate, key = remark.result.gate, remark.result.key
        file = (gate, remark.location.path)
        is_finding = remark.verdict is not Verdict.BLOCKED
        ranks.append((remark.is_advice, of_gate[gate] > 0, of_result[key] > 0, is_finding, of_file[file]))
        of_gate[gate] += 1
        of_result[key] += 1
        of_file[file] += 1
    return [listed[index] for index in sorted(range(len(listed)), key=ranks.__getitem__)]


def cut_off_notice(left_out: int, total: int) -> str:
    return (
        f"{left_out:,} of {total:,} entries are left out, because GitHub refuses a longer report. "
        "`workbench check --format json` lists them all."
    )


def headline(report: Report) -> str:
    counts = ", ".join(f"{count} {verdict}" for verdict, count in report.summary.items())
    return f"Overall: {report.verdict} ({counts})"


def near_miss_line(near: Finding) -> str:
    return f"{near.location.path}: {near.message}"
