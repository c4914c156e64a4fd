"""The record of what people linked and excluded. It lies beside the lock, with one decision a line."""

import json
from collections.abc import Mapping
from typing import Literal, NamedTuple, get_args

from workbench.model import Blocked, Cause, Location
from workbench.model.errors import too_new
from workbench.model.message import Message
from workbench.sources.source import Source

VERSION = 1

Action = Literal["link", "unlink", "exclude", "include"]
_ACTIONS = get_args(Action)


class Decision(NamedTuple):
    action: Action
    rule: str
    case: str = ""
    """Empty for a decision about an exclusion."""
    reason: str = ""
    detail: str = ""
    by: str = ""
    at: str = ""
    rule_wording: str = ""
    case_wording: str = ""

    @property
    def key(self) -> tuple[str, str]:
        """What it is about. A later decision about the same takes its place."""
        return self.rule, self.case

    @property
    def takes_back(self) -> bool:
        return self.action in ("unlink", "include")

    def taken_back(self) -> "Decision":
        return Decision("unlink" if self.case else "include", self.rule, self.case)

    def to_json(self) -> dict[str, str]:
        return {name: value for name, value in self._asdict().items() if value}


class Decisions(NamedTuple):
    """The links and exclusions of one record that nobody has taken back."""

    path: str
    standing: Mapping[tuple[str, str], Decision] = {}
    lines: Mapping[tuple[str, str], int] = {}

    def location(self, decision: Decision) -> Location:
        return Location.of_line(self.path, self.lines[decision.key])


def record_path(lock_path: str) -> str:
    """Rule ids mean something only with their lock, so each lock has a record of its own."""
    return f"{lock_path.removesuffix('.json')}.links.jsonl"


def read_decisions(source: Source) -> Decisions:
    """A line that cannot be read blocks the gate, since it may have taken a link back."""
    standing, lines = {}, {}
    for number, text in enumerate(source.text.split("\n"), 1):
        if text.strip():
            decision = _parse(text, source.path, number)
            standing[decision.key], lines[decision.key] = decision, number
    return Decisions(source.path, {key: one for key, one in standing.items() if not one.takes_back}, lines)


def _parse(text: str, path: str, number: int) -> Decision:
    try:
        fields = json.loads(text)
        version = fields.pop("version")
        if why := too_new(Message("the record of links"), version, VERSION):
            raise Blocked(Cause.UNREADABLE, why, Location.of_line(path, number))
        decision = Decision(**fields)
        if version == VERSION and _is_whole(decision):
            return decision
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        pass
    detail = Message(
        "this line is no link or exclusion that workbench wrote. After a merge, keep the lines of both sides."
    )
    raise Blocked(Cause.MALFORMED, detail, Location.of_line(path, number))


def _is_whole(decision: Decision) -> bool:
    if decision.action not in _ACTIONS or set(map(type, decision)) != {str}:
        return False
    names_a_case = decision.action in ("link", "unlink")
    return bool(decision.rule and decision.by and decision.at) and names_a_case == bool(decision.case)
