"""Markdown, for a job summary or a comment on a pull request."""

from workbench.model import Report, Verdict
from workbench.reports.ci.remarks import headline, remarks
from workbench.reports.escaping import markdown_header, markdown_row


def render(report: Report) -> str:
    parts = [f"## {headline(report)}\n", " ".join(report.notices) + "\n"]
    worst_first = sorted(report.results, key=lambda result: -result.verdict.severity)
    problems = [
        markdown_row(remark.verdict, result.subject, result.gate, str(remark.location), remark.message)
        for result in worst_first
        for remark in remarks(result)
    ]
    near = [markdown_row(near.location.path, near.message) for near in report.near_misses]
    passed = [
        markdown_row(result.subject, result.gate, result.outcome.claim, result.outcome.limit)
        for result in report.results
        if result.verdict is Verdict.PASS
    ]
    for title, columns, rows in (
        ("Did not pass", ("Verdict", "Subject", "Gate", "Where", "Why"), problems),
        ("Near misses", ("File", "Why"), near),
        ("Passed", ("Subject", "Gate", "Claim", "Limit"), passed),
    ):
        if rows:
            parts += [f"### {title}\n", markdown_header(*columns) + "".join(rows)]
    return "\n".join(parts)
