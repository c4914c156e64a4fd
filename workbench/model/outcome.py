"""What a gate concludes."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from workbench.model.finding import Finding, Location, in_order
from workbench.model.guesses import Guess
from workbench.model.message import Message, joined
from workbench.model.missing import Blocked, Cause, Missing
from workbench.model.verdict import Verdict
from workbench.model.wording import plural


@dataclass(frozen=True, slots=True)
class Outcome:
    """A verdict with its grounds. Build one with `judged`, `blocked` or `unproven`."""

    verdict: Verdict
    reason: str
    claim: str = ""
    """What a PASS asserts, with its counts."""
    limit: str = ""
    """What a PASS does not assert."""
    checked: Mapping[str, int] = field(default_factory=dict)
    findings: tuple[Finding, ...] = ()
    missing: tuple[Missing, ...] = ()
    exempted: tuple[Finding, ...] = ()
    """Matches that an exemption freed."""
    skipped: Mapping[str, int] = field(default_factory=dict)
    """How much was left out, by reason."""
    near_misses: tuple[Finding, ...] = ()
    """Files that look as if an input should read them, and that it does not."""
    halts: bool = False
    """Whether this FAIL is a design defect, which only a person can mend."""
    detail: object = field(default=None, compare=False)
    """What a kind worked out on the way, for a screen of its own. It is not part of the report."""
    advice: tuple[Finding, ...] = ()
    """What is shown like a finding, and fails nothing."""
    read_as: Mapping[str, int] = field(default_factory=dict)
    """How many files were read in each format."""
    guesses: frozenset[Guess] = frozenset()
    exemptions: frozenset[str] = field(default=frozenset(), compare=False)
    """A name for each exemption and marker that could have freed a match."""
    exemptions_used: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        if self.verdict is Verdict.PASS:
            if self.findings or self.missing:
                raise ValueError("a PASS cannot carry findings or missing inputs")
            if not self.claim or not any(count > 0 for count in self.checked.values()):
                raise ValueError("a PASS needs a claim and a count of what was checked")
        elif self.verdict is Verdict.FAIL and not self.findings:
            raise ValueError("a FAIL needs a finding")
        elif self.verdict is Verdict.BLOCKED and not self.missing:
            raise ValueError("a BLOCKED needs a missing input")

    @property
    def places(self) -> list[Location]:
        """Every place that a screen may show in its source."""
        found = [finding.location for finding in (*self.findings, *self.exempted, *self.advice)]
        return found + [one.location for one in self.missing if one.location]

    def with_missing(self, more: Sequence[Missing]) -> "Outcome":
        """This outcome, given that some of the input was not there: only a FAIL still stands."""
        if not more:
            return self
        missing = tuple(dict.fromkeys((*more, *self.missing)))
        if self.verdict is Verdict.FAIL:
            return replace(self, missing=missing)
        return replace(self, verdict=Verdict.BLOCKED, reason=_because(missing), claim="", missing=missing)


def judged(
    findings: Iterable[Finding],
    *,
    claim: str,
    checked: Mapping[str, int],
    tallies: Mapping[str, int] | None = None,
    exempted: Iterable[Finding] = (),
    skipped: Mapping[str, int] | None = None,
    advice: Iterable[Finding] = (),
) -> Outcome:
    """FAIL if there are findings, else PASS.

    Every count in `checked` is a loop that the gate ran, so a zero there raises `Blocked`, which the engine
    makes a BLOCKED result. Counts that may well be zero go in `tallies`; the report shows both together.
    """
    found = in_order(findings)
    left_out = {reason: count for reason, count in (skipped or {}).items() if count}
    if not found and (idle := [name for name, count in checked.items() if count <= 0]):
        amounts = [Message("{count} {reason}", count=count, reason=reason) for reason, count in left_out.items()]
        detail = Message(
            "there are no {things} to check ({skipped})" if amounts else "there are no {things} to check",
            things=idle[0],
            skipped=joined(", ", amounts),
        )
        raise Blocked(Cause.EMPTY, detail)
    return Outcome(
        Verdict.FAIL if found else Verdict.PASS,
        _summary(found) if found else claim,
        claim="" if found else claim,
        checked={**checked, **(tallies or {})},
        findings=found,
        exempted=in_order(exempted),
        skipped=left_out,
        advice=in_order(advice),
    )


def blocked(missing: Iterable[Missing]) -> Outcome:
    distinct = tuple(dict.fromkeys(missing))
    return Outcome(Verdict.BLOCKED, _because(distinct), missing=distinct)


def unproven(reason: str, findings: Iterable[Finding] = (), checked: Mapping[str, int] | None = None) -> Outcome:
    """There is evidence, but it is stale or not enough. The findings say where."""
    return Outcome(Verdict.UNPROVEN, reason, checked=checked or {}, findings=in_order(findings))


def combined(parts: Sequence[Outcome]) -> Outcome:
    """The outcome of a gate whose parts must all pass."""
    if len(parts) == 1:
        return parts[0]
    verdict = Verdict.overall(part.verdict for part in parts)
    findings = in_order(finding for part in parts for finding in part.findings)
    missing = tuple(dict.fromkeys(one for part in parts for one in part.missing))
    claims = list(dict.fromkeys(part.claim for part in parts))
    claim = reason = ""
    if verdict is Verdict.PASS:
        claim = (
            joined("; ", claims)
            if len(claims) <= 3
            else Message("all {count} checks hold, such as: {claim}", count=len(parts), claim=claims[0])
        )
        reason = claim
    elif verdict is Verdict.FAIL:
        reason = _summary(findings)
    elif verdict is Verdict.BLOCKED:
        reason = _because(missing)
    else:
        reason = next(part.reason for part in parts if part.verdict is verdict)
    return Outcome(
        verdict,
        reason,
        claim=claim,
        limit=joined(" ", dict.fromkeys(part.limit for part in parts if part.limit)),
        checked={Message("checks"): len(parts), **_total(part.checked for part in parts)},
        findings=findings,
        missing=missing,
        exempted=in_order(finding for part in parts for finding in part.exempted),
        advice=in_order(finding for part in parts for finding in part.advice),
        exemptions=frozenset(name for part in parts for name in part.exemptions),
        exemptions_used=frozenset(name for part in parts for name in part.exemptions_used),
        halts=any(part.halts for part in parts),
        detail=next((part.detail for part in parts if part.detail is not None), None),
        skipped=_total(part.skipped for part in parts),
        near_misses=in_order(finding for part in parts for finding in part.near_misses),
    )


def _total(counts: Iterable[Mapping[str, int]]) -> dict[str, int]:
    total: Counter[str] = Counter()
    for count in counts:
        total.update(count)
    return dict(total)


def _summary(findings: Sequence[Finding]) -> str:
    if len(findings) == 1:
        return findings[0].message
    return Message(
        "{findings}; the first: {message}", findings=plural(len(findings), "finding"), message=findings[0].message
    )


def _because(missing: Sequence[Missing]) -> str:
    if not missing:
        return ""
    if len(missing) == 1:
        return str(missing[0])
    return Message("{first} (and {count} more)", first=missing[0], count=len(missing) - 1)
