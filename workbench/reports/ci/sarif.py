"""SARIF 2.1.0. Whatever is not a PASS is a result of level `error`."""

import json
import re
from typing import Any
from urllib.parse import quote

from workbench import __version__
from workbench.model import Location, Report, Result
from workbench.model.wording import printable
from workbench.reports.ci.remarks import CONFIGURATION, NOTHING_RAN, Remark, headline, remarks

_NEAR_MISS = "workbench/near-miss"
_NOTHING_RAN = "workbench/nothing-ran"


def render(report: Report) -> str:
    rules = {result.gate: result.title or result.gate for result in report.results}
    results = [_remark(result, remark) for result in report.results for remark in remarks(result)]
    if report.near_misses:
        rules.setdefault(_NEAR_MISS, "A file looks as if it should be read, and is not")
        results += [_result(_NEAR_MISS, "warning", near.message, near.location) for near in report.near_misses]
    if not report.results:
        rules[_NOTHING_RAN] = NOTHING_RAN
        results.append(_result(_NOTHING_RAN, "error", NOTHING_RAN, CONFIGURATION))
    notices = [{"level": "note", "message": _message(text)} for text in (headline(report), *report.notices)]
    driver = {
        "name": "workbench",
        "version": __version__,
        "rules": [{"id": printable(gate), "shortDescription": _message(title)} for gate, title in rules.items()],
    }
    run = {
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "invocations": [
            {"executionSuccessful": True, "exitCode": int(report.exit_code), "toolExecutionNotifications": notices}
        ],
        "results": results,
        "properties": {"verdict": report.verdict, "summary": report.summary},
    }
    return json.dumps({"version": "2.1.0", "runs": [run]}, ensure_ascii=False, indent=2) + "\n"


def _remark(result: Result, remark: Remark) -> dict[str, Any]:
    text = f"{remark.verdict} ({result.subject}): {remark.message}"
    entry = _result(result.gate, "error", text, remark.location)
    entry["properties"] = {"verdict": remark.verdict, "subject": printable(result.subject)}
    if remark.fingerprint:
        entry["partialFingerprints"] = {"workbench/v1": remark.fingerprint}
    return entry


def _result(rule: str, level: str, text: str, at: Location) -> dict[str, Any]:
    region = {"startLine": at.line}
    if (at.end_line, at.end_column) > (at.line, at.column):
        region |= {"startColumn": at.column, "endLine": at.end_line, "endColumn": at.end_column}
    place = {"artifactLocation": {"uri": quote(at.path, errors="surrogateescape")}, "region": region}
    return {
        "ruleId": printable(rule),
        "kind": "fail",
        "level": level,
        "message": _message(text),
        "locations": [{"physicalLocation": place}],
    }


def _message(text: str) -> dict[str, str]:
    """In SARIF, braces make a placeholder and square brackets a link."""
    return {"text": re.sub(r"[\\\[\]]", r"\\\g<0>", printable(text)).replace("{", "{{").replace("}", "}}")}
