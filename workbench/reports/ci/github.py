"""GitHub Actions workflow commands. Users' text appears only inside a command, where it cannot begin another."""

from workbench.model import Location, Report, Verdict
from workbench.model.wording import printable
from workbench.reports.ci.remarks import Checkout, headline, near_miss_line, remarks


def render(report: Report, checkout: Checkout) -> str:
    # The verdict comes first, because GitHub shows only the first few annotations of a step.
    level = "notice" if report.verdict is Verdict.PASS else "error"
    lines = [_command(level, "workbench", f"{headline(report)}. {' '.join(report.notices)}")]
    for result in report.results:
        for remark in remarks(result, checkout):
            title = f"{remark.label} {result.gate} ({result.subject})"
            level = "warning" if remark.is_advice else "error"
            # The log shows the message alone.
            lines.append(_command(level, title, f"{title}: {remark.message}", remark.location))
    for near in report.near_misses:
        lines.append(_command("warning", "Near miss", near_miss_line(near), near.location))
    return "".join(lines)


def _command(level: str, title: str, message: str, at: Location | None = None) -> str:
    properties: dict[str, object] = {"title": title}
    if at:
        properties |= {"file": at.path, "line": at.line, "endLine": max(at.line, at.end_line)}
        if at.line == at.end_line and at.end_column > at.column:
            properties |= {"col": at.column, "endColumn": at.end_column - 1}
    written = ",".join(f"{name}={_property(str(value))}" for name, value in properties.items())
    return f"::{level} {written}::{_data(message)}\n"


def _data(text: str) -> str:
    return printable(text).replace("%", "%25")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
