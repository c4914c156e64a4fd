"""Claims beside the commands that support or contradict them."""

from collections.abc import Iterator

from workbench.evidence import Json
from workbench.model import Verdict
from workbench.model.message import Message
from workbench.reports.lines import Line, Span, badge, line, muted, strong

_STATES = {
    "ended": Message("ended"),
    "running": Message("running"),
    "unknown": Message("unknown"),
    "refused": Message("refused"),
    "sent back": Message("sent back"),
}
_MEANINGS = {
    Verdict.PASS: Message("A command that ran bears this out."),
    Verdict.FAIL: Message("The agent said this, and what ran does not bear it out. Have it run again."),
    Verdict.UNPROVEN: Message("It may be true, but what ran does not prove it. Have it run again."),
    Verdict.BLOCKED: Message("The record of this turn cannot be checked."),
}


def state_word(state: str) -> str:
    """The recorded state of a command or a turn, as a message."""
    return _STATES.get(state, state)


def command_line(command: Json, indent: int = 0) -> Line:
    code = command["exit_code"]
    ending = (
        Span(Message("exit {code}", code=code), "fail" if code else "muted")
        if code is not None
        else Span(state_word(command["state"]), "unproven")
    )
    return line(Span("$ ", "accent"), command["command"], "  ", ending, indent=indent, hang=2)


def claim_lines(claim: Json, *, in_full: bool = False) -> Iterator[Line]:
    """The reason is in English, as the agent is given it. `in_full` adds what it comes to, and the commands' output."""
    yield line(badge(Verdict(claim["verdict"])), strong(f"  {claim['text']}"), muted(f"  {claim['kind']}"), hang=2)
    if in_full:
        yield line(Span(_MEANINGS[Verdict(claim["verdict"])], "accent"), indent=2)
    yield line(claim["reason"], indent=2)
    if claim["verdict"] != Verdict.PASS and claim.get("blocks") is False:
        yield line(muted(Message("The evidence points its way, so it gets a notice and does not block.")), indent=2)
    for command in claim["evidence"]:
        yield command_line(command, 2)
        if in_full:
            yield from (line(muted(text), indent=4) for text in command["output"].strip().splitlines()[-8:])
