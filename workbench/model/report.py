"""The results of a run."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, groupby
from operator import attrgetter
from typing import Any

from workbench.model.finding import Finding
from workbench.model.guesses import Guess, notices_of
from workbench.model.message import Message
from workbench.model.missing import Missing
from workbench.model.outcome import Outcome
from workbench.model.verdict import ExitCode, Verdict
from workbench.model.wording import listed

SCHEMA = 1
BLOCKED_IS_NOT_PASS = Message("BLOCKED is not PASS.")
NEEDS_A_PERSON = Message("Halted: design needs a person.")
LIMIT_OF_PASS = Message("PASS covers the declared surface forms only.").shown_as(
    "PASS covers only what the gates look for."
)

ResultKey = tuple[str, str]
"""A subject's name and a gate's id."""


@dataclass(frozen=True)
class Result:
    """One gate on one subject."""

    subject: str
    gate: str
    kind: str
    title: str
    outcome: Outcome

    @property
    def key(self) -> ResultKey:
        return self.subject, self.gate

    @property
    def verdict(self) -> Verdict:
        return self.outcome.verdict

    @cached_property
    def fingerprints(self) -> dict[str, Finding]:
        """Each finding under an id made from its content, so that the id survives a move."""
        return self._by_fingerprint(self.outcome.findings)

    @cached_property
    def advice_fingerprints(self) -> dict[str, Finding]:
        return self._by_fingerprint(self.outcome.advice)

    def _by_fingerprint(self, findings: Iterable[Finding]) -> dict[str, Finding]:
        seen: Counter[tuple[str, ...]] = Counter()
        by_id = {}
        for finding in findings:
            content = (self.subject, self.gate, finding.location.path, finding.message, finding.context)
            seen[content] += 1
            data = "\0".join((*content, str(seen[content]))).encode(errors="backslashreplace")
            by_id[hashlib.sha256(data).hexdigest()[:16]] = finding
        return by_id

    def to_json(self) -> dict[str, Any]:
        outcome = self.outcome
        return {
            "subject": self.subject,
            "gate": self.gate,
            "kind": self.kind,
            "title": self.title,
            "verdict": outcome.verdict.value,
            "reason": outcome.reason,
            "claim": outcome.claim,
            "limit": outcome.limit,
            "checked": dict(outcome.checked),
            "skipped": dict(outcome.skipped),
            "read_as": dict(outcome.read_as),
            "findings": [{**finding_json(f), "fingerprint": key} for key, f in self.fingerprints.items()],
            "advice": [{**finding_json(f), "fingerprint": key} for key, f in self.advice_fingerprints.items()],
            "exempted": [finding_json(finding) for finding in outcome.exempted],
            "near_misses": [finding_json(finding) for finding in outcome.near_misses],
            "missing": [missing_json(missing) for missing in outcome.missing],
        }


@dataclass(frozen=True)
class Report:
    """Results in a stable order: by subject, then as the gates stand in the configuration."""

    results: tuple[Result, ...]
    unread_subjects: tuple[Finding, ...] = ()
    """Files that look like subjects and are not."""
    parts: tuple["Report", ...] = field(default=(), compare=False, repr=False)
    """Nothing reads it. It stays for programs that pass it."""

    @cached_property
    def summary(self) -> dict[Verdict, int]:
        return {verdict: len(results) for verdict, results in self.by_verdict.items()}

    @cached_property
    def by_verdict(self) -> dict[Verdict, list[Result]]:
        grouped: dict[Verdict, list[Result]] = {verdict: [] for verdict in Verdict}
        for result in self.results:
            grouped[result.verdict].append(result)
        return grouped

    @cached_property
    def advised(self) -> list[Result]:
        """The results with advice."""
        return [result for result in self.results if result.outcome.advice]

    @property
    def verdict(self) -> Verdict:
        return Verdict.overall(verdict for verdict, count in self.summary.items() if count)

    @property
    def exit_code(self) -> ExitCode:
        return ExitCode.HALT if self.halts else self.verdict.exit_code

    @cached_property
    def halts(self) -> list[Result]:
        """The results with a design defect."""
        return [result for result in self.results if result.outcome.halts]

    @cached_property
    def by_key(self) -> dict[ResultKey, Result]:
        return {(result.subject, result.gate): result for result in self.results}

    @cached_property
    def by_subject(self) -> dict[str, tuple[Result, ...]]:
        return {subject: tuple(results) for subject, results in groupby(self.results, attrgetter("subject"))}

    def find(self, subject: str, gate: str) -> Result | None:
        return next((result for result in self.by_subject.get(subject, ()) if result.gate == gate), None)

    @cached_property
    def near_misses(self) -> list[Finding]:
        """One entry for each file that looks as if it should be read and is not."""
        return one_a_file(chain(self.unread_subjects, *(result.outcome.near_misses for result in self.results)))

    @cached_property
    def guesses(self) -> set[frozenset[Guess]]:
        """Each distinct set of guesses that a result has. Many results share one that is large."""
        return {result.outcome.guesses for result in self.results}

    @cached_property
    def guess_notices(self) -> list[str]:
        """Which files were read on a guess."""
        return list(notices_of(set(chain(*self.guesses))))

    @cached_property
    def idle_exemptions(self) -> list[str]:
        """The exemptions and markers that free nothing for any gate or subject."""
        outcomes = [result.outcome for result in self.results]
        offered = set(chain(*{outcome.exemptions for outcome in outcomes}))
        return sorted(offered.difference(*(outcome.exemptions_used for outcome in outcomes)))

    @property
    def notices(self) -> list[str]:
        """What every run says about how to read it."""
        halted = [NEEDS_A_PERSON] if self.halts else []
        blocked = [BLOCKED_IS_NOT_PASS] if self.summary[Verdict.BLOCKED] else []
        idle = [
            Message(
                "In this run, nothing is freed by {exemptions}.",
                exemptions=listed(self.idle_exemptions, 8, "or"),
            )
        ]
        return [*halted, *self.guess_notices, *(idle if self.idle_exemptions else []), *blocked, LIMIT_OF_PASS]

    def to_json(self) -> dict[str, Any]:
        return {
            "schema": SCHEMA,
            "verdict": self.verdict.value,
            "summary": {verdict.value: count for verdict, count in self.summary.items()},
            "notices": self.notices,
            "near_misses": [finding_json(finding) for finding in self.near_misses],
            "results": [result.to_json() for result in self.results],
        }


def one_a_file(findings: Iterable[Finding]) -> list[Finding]:
    """The first finding in each file, sorted."""
    first: dict[str, Finding] = {}
    for finding in findings:
        first.setdefault(finding.location.path, finding)
    return sorted(first.values())


def finding_json(finding: Finding) -> dict[str, Any]:
    details = {"key": finding.key, "place": finding.place, "use": finding.use, "why": finding.why}
    known = {name: text for name, text in details.items() if text}
    return {**finding.location._asdict(), "message": finding.message, **known}


def missing_json(missing: Missing) -> dict[str, Any]:
    return {
        "input": missing.input,
        "cause": missing.cause.value,
        "path": missing.path,
        "line": missing.location.line if missing.location else None,
        "detail": missing.detail,
        "trace": [str(step) for step in missing.trace],
        "near": list(missing.near),
        "expected": missing.expected,
    }
