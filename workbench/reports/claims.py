"""Claims beside the commands that support or contradict them."""

from collections.abc import Iterator
from typing import Any

from workbench.model import Verdict
from workbench.model.message import Message
from workbench.reports.lines import Line, Span, badge, line, muted, strong

Json = dict[str, Any]


def command_line(command: Json, indent: int = 0) -> Line:
    code = command["exit_code"]
    ending = (
        Span(Message("exit {code}", code=code), "fail" if code else "muted")
        if code is not None
        else Span(command["state"], "unproven")
    )
    return line(Span("$ ", "accent"), command["command"], "  ", ending, indent=indent, hang=2)


def claim_lines(claim: Json, *, with_output: bool = False) -> Iterator[Line]:
    yield line(badge(Verdict(claim["verdict"])), strong(f"  {claim['text']}"), muted(f"  {claim['kind']}"), hang=2)
    yield line(claim["reason"], indent=2)
    if claim["verdict"] != Verdict.PASS and claim.get("blocks") is False:
        yield line(muted(Message("The evidence points its way, so it gets a notice and does not block.")), indent=2)
    for command in claim["evidence"]:
        yield command_line(command, 2)
        if with_output:
            yield from (line(muted(text), indent=4) for text in command["output"].strip().splitlines()[-8:])
