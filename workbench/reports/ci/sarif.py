"""SARIF 2.1.0, with all that GitHub's code scanning requires. Whatever is not a PASS is a result of level `error`."""

import hashlib
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import quote

from workbench import __version__
from workbench.model import Blocked, Location, Report, Result
from workbench.model.wording import printable
from workbench.reports.ci.line_hashes import line_hashes
from workbench.reports.ci.remarks import (
    NOTHING_RAN,
    Checkout,
    Remark,
    cut_off_notice,
    headline,
    most_important_first,
    remarks,
)

MOST_RESULTS = 25_000
"""GitHub refuses a run with more."""
_DESCRIPTION_LENGTH = 500
"""GitHub takes 1,024 characters, and escaping can double a text."""
_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"


class _Rule(NamedTuple):
    id: str
    title: str
    description: str
    help: str


_NEAR_MISS = _Rule(
    "workbench/near-miss",
    "A file looks as if it should be read, and is not",
    "The file misses a pattern of the configuration only narrowly, so no gate has checked it.",
    "Rename the file, or widen the pattern.",
)
_NOTHING_RAN = _Rule(
    "workbench/nothing-ran",
    NOTHING_RAN,
    "A run with no results is not a pass.",
    "Add a gate to the configuration, or select one that is there.",
)
_CUT_OFF = _Rule(
    "workbench/cut-off",
    "This report does not list everything",
    f"GitHub takes at most {MOST_RESULTS:,} results. An alert that is left out may show as fixed, and is not.",
    "Run `workbench check --format json` for the whole list.",
)


class _Alert(NamedTuple):
    """What SARIF calls a result."""

    rule: _Rule
    level: str
    text: str
    location: Location
    remark: Remark | None = None


def render(report: Report, checkout: Checkout) -> str:
    gates = {result.gate: _gate_rule(result) for result in report.results}
    gates |= {result.gate: _gate_rule(result) for result in report.results if result.outcome.limit}
    alerts, left_out = _alerts(report, gates, checkout)
    rules = dict.fromkeys([*gates.values(), *(alert.rule for alert in alerts)])
    notices = [{"level": "note", "message": _message(text)} for text in (headline(report), *report.notices)]
    if left_out:
        notices.append({"level": "warning", "message": _message(alerts[0].text)})
    run = {
        "tool": {"driver": {"name": "workbench", "version": __version__, "rules": list(map(_rule_json, rules))}},
        "columnKind": "unicodeCodePoints",
        "invocations": [
            {"executionSuccessful": True, "exitCode": int(report.exit_code), "toolExecutionNotifications": notices}
        ],
        "results": list(map(_alert_json, alerts, _identities(alerts, checkout))),
        "properties": {"verdict": report.verdict, "summary": report.summary, "left_out": left_out},
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, ensure_ascii=False, indent=2) + "\n"


def _gate_rule(result: Result) -> _Rule:
    title = result.title or result.gate
    description = f"{title}: a gate of the kind {result.kind}. {result.outcome.limit}".strip()
    advice = (
        "FAIL: change what the message names. BLOCKED: the gate could not check, and `workbench why` says what it "
        "lacks. UNPROVEN: its evidence is stale or not enough. None of the three is a pass."
    )
    return _Rule(result.gate, title, description, advice)


def _alerts(report: Report, gates: dict[str, _Rule], checkout: Checkout) -> tuple[list[_Alert], int]:
    """The alerts, and how many are left out. If any are, the first alert says so."""

    def alert(remark: Remark) -> _Alert:
        text = f"{remark.label} ({remark.result.subject}): {remark.message}"
        return _Alert(
            gates[remark.result.gate], "warning" if remark.is_advice else "error", text, remark.location, remark
        )

    listed = [remark for result in report.results for remark in remarks(result, checkout)]
    others = [_Alert(_NEAR_MISS, "warning", near.message, near.location) for near in report.near_misses]
    if not report.results:
        others.insert(0, _Alert(_NOTHING_RAN, "error", NOTHING_RAN, checkout.configuration))
    total = len(listed) + len(others)
    if total <= MOST_RESULTS:
        return [*map(alert, listed), *others], 0
    # A near miss is a file that nothing checked, so it outranks one more finding. It gets at most half of the room.
    room = MOST_RESULTS - 1
    kept = most_important_first(listed)[: room - min(len(others), room // 2)]
    left_out = total - room
    level = "error" if len(kept) < len(listed) else "warning"
    notice = _Alert(_CUT_OFF, level, cut_off_notice(left_out, total), checkout.configuration)
    return [notice, *map(alert, kept), *others[: room - len(kept)]], left_out


def _identities(alerts: list[_Alert], checkout: Checkout) -> Iterator[str]:
    """The `primaryLocationLineHash` of each alert. No two of a rule in a file are the same, so that none is merged."""
    lines = defaultdict(set)
    for alert in alerts:
        lines[alert.location.path].add(alert.location.line)
    hashes = defaultdict[str, dict[int, str]](dict)
    if checkout.files:
        for path, wanted in lines.items():
            with suppress(Blocked):
                hashes[path] = line_hashes(checkout.files.read(path), wanted)
    seen: Counter[tuple[str, str, str]] = Counter()
    for alert in alerts:
        path, line = alert.location.path, alert.location.line
        identity = hashes[path].get(line) or hashlib.sha256(printable(alert.text).encode()).hexdigest()[:16]
        key = (alert.rule.id, path, identity)
        seen[key] += 1
        yield identity if seen[key] == 1 else f"{identity}-{seen[key]}"


def _rule_json(rule: _Rule) -> dict[str, Any]:
    return {
        "id": printable(rule.id),
        "shortDescription": _message(printable(rule.title)[:_DESCRIPTION_LENGTH]),
        "fullDescription": _message(printable(rule.description)[:_DESCRIPTION_LENGTH]),
        "help": _message(rule.help),
    }


def _alert_json(alert: _Alert, identity: str) -> dict[str, Any]:
    at = alert.location
    end_line, end_column = max((at.end_line, at.end_column), (at.line, at.column))
    region = {"startLine": at.line, "startColumn": at.column, "endLine": end_line, "endColumn": end_column}
    place = {"artifactLocation": {"uri": quote(at.path, errors="surrogateescape")}, "region": region}
    entry: dict[str, Any] = {
        "ruleId": printable(alert.rule.id),
        "kind": "fail",
        "level": alert.level,
        "message": _message(alert.text),
        "locations": [{"physicalLocation": place}],
        "partialFingerprints": {"primaryLocationLineHash": identity},
    }
    if remark := alert.remark:
        entry["properties"] = {"verdict": remark.verdict, "subject": printable(remark.result.subject)}
        if remark.fingerprint:
            entry["partialFingerprints"]["workbench/v1"] = remark.fingerprint
    return entry


def _message(text: str) -> dict[str, str]:
    """In SARIF, braces make a placeholder and square brackets a link."""
    return {"text": re.sub(r"[\\\[\]]", r"\\\g<0>", printable(text)).replace("{", "{{").replace("}", "}}")}
